//! The handles by which a call says what its kernel reads and writes.
//!
//! A call lists them all, but for what every kernel may have: `tick`, `table`, its own uniform
//! `call`, and the worklists. One that is missing, or that the kernel does not use, is a panic when
//! the tick is planned.

use wgpu::Buffer;

use super::grid::{CELL_LAYERS, Grid};
use super::layers::{Bundle, Layer};
use super::scratch::{Allocation, Scratch};
use crate::world::Field;

#[derive(Clone)]
pub enum Binding {
    /// As `planes0` to `planes3`.
    Cells,
    /// The marks and inventories of the tiles.
    Activity,
    /// Under its own name, followed by the number of each layer unless it is coarse.
    Field(&'static Field),
    /// A field in the place of the cells, so that the helpers of `planes.wgsl` work on it.
    AsPlanes(&'static Field),
    /// For a mover, as `planes0`.
    Bundle(Bundle),
    Layers(&'static str, Layer),
    Scratch(&'static Scratch),
    /// Scratch that a tick has left, for a kernel that is no part of one.
    Kept(&'static str, Allocation),
    Buffer(Named),
}

/// A buffer with an owner of its own, and its name in shaders.
#[derive(Clone)]
pub struct Named {
    pub name: &'static str,
    pub buffer: Buffer,
}

impl Named {
    pub fn new(name: &'static str, buffer: Buffer) -> Self {
        Self { name, buffer }
    }
}

pub const CELLS: Binding = Binding::Cells;
pub const ACTIVITY: Binding = Binding::Activity;

/// Lists handles: `bind![CELLS, ACTIVITY, MOVES]`.
macro_rules! bind {
    ($($handle:expr),* $(,)?) => { &[$($crate::gpu::kit::Binding::from(&$handle)),*] };
}
pub(crate) use bind;

impl From<&Self> for Binding {
    fn from(binding: &Self) -> Self {
        binding.clone()
    }
}

impl From<&Named> for Binding {
    fn from(named: &Named) -> Self {
        Self::Buffer(named.clone())
    }
}

impl From<&Bundle> for Binding {
    fn from(bundle: &Bundle) -> Self {
        Self::Bundle(bundle.clone())
    }
}

impl From<&'static Scratch> for Binding {
    fn from(scratch: &'static Scratch) -> Self {
        Self::Scratch(scratch)
    }
}

impl From<&'static Field> for Binding {
    fn from(field: &'static Field) -> Self {
        Self::Field(field)
    }
}

/// What a name in a shader stands for.
#[derive(Clone)]
pub enum Bound {
    Allocated(Allocation),
    /// It is allocated when the plan is finished.
    Scratch(&'static Scratch),
}

impl Binding {
    /// Under each name that it may have in a shader.
    pub fn resolved(&self, grid: &Grid) -> Vec<(String, Bound)> {
        let bound = |buffer: &Buffer| Bound::Allocated(Allocation::Buffer(buffer.clone()));
        let part = |layer: &Layer| Bound::Allocated(Allocation::Part(layer.clone()));
        let layers = |name: &str, layers: &[Layer]| {
            let layer = |n| (format!("{name}{n}"), part(layers.get(n).unwrap_or(&grid.stubs[n])));
            (0..CELL_LAYERS).map(layer).collect()
        };
        match self {
            Self::Cells => layers("planes", &grid.layers),
            Self::Activity => vec![("activity".into(), bound(&grid.activity))],
            Self::Field(field) if field.is_coarse() => {
                grid.layers_of(field).iter().map(|it| (field.name.into(), part(it))).collect()
            }
            Self::Field(field) => layers(field.name, grid.layers_of(field)),
            Self::AsPlanes(field) => layers("planes", grid.layers_of(field)),
            Self::Bundle(bundle) => vec![("planes0".into(), bound(&bundle.buffer))],
            Self::Layers(name, layers) => vec![((*name).into(), part(layers))],
            Self::Scratch(scratch) => {
                scratch.names.iter().map(|&name| (name.into(), Bound::Scratch(scratch))).collect()
            }
            Self::Kept(name, kept) => vec![((*name).into(), Bound::Allocated(kept.clone()))],
            Self::Buffer(Named { name, buffer }) => vec![((*name).into(), bound(buffer))],
        }
    }
}
