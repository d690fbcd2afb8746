//! What a system declares.

use std::sync::Arc;

use crate::Result;
use crate::cpu::Notes;
use crate::gpu::kit::{Grid, HostObjects, Mark, Plan, Program, Record, TickValue, Trait};
use crate::materials::{Draft, Material, OwnKeys};
use crate::world::{Field, Slots, World};

type CopyObjects = fn(&World) -> Arc<dyn HostObjects>;

/// Everything in it is optional: start from [`System::BLANK`].
pub struct System {
    /// Those that it adds to a material's entry.
    pub keys: &'static [&'static str],
    /// Reads the keys that name no other material. The material has only its name, look, kind,
    /// density and moves so far.
    pub read_keys: fn(&OwnKeys, &mut Material) -> Result<()>,
    /// Reads the others, once every system has done that.
    pub resolve_keys: fn(&mut Draft) -> Result<()>,
    /// Works out what follows from the whole table, once every system has done that too.
    pub finish_table: fn(&mut Draft),

    pub fields: &'static [&'static Field],
    /// If it has a list of objects, this copies them from a world.
    pub objects: Option<CopyObjects>,
    /// The most balls that it can make in a tick.
    pub most_thrown: fn(&Grid) -> usize,

    /// The `KERNELS` of each of its `kernels!`, so that they can be compiled ahead of time.
    #[cfg_attr(not(feature = "wgpu-30"), expect(dead_code, reason = "nothing compiles ahead"))]
    pub kernels: &'static [&'static [&'static Program]],
    pub marks: &'static [&'static Mark],
    pub traits: &'static [&'static Trait],
    pub records: &'static [Record],
    pub tick_values: &'static [TickValue],
    /// Numbers for shaders. These, its marks and its traits share one set of names.
    pub constants: &'static [(&'static str, u32)],
}

impl System {
    pub const BLANK: Self = Self {
        keys: &[],
        read_keys: |_, _| Ok(()),
        resolve_keys: |_| Ok(()),
        finish_table: |_| {},
        fields: &[],
        objects: None,
        most_thrown: |_| 0,
        kernels: &[],
        marks: &[],
        traits: &[],
        records: &[],
        tick_values: &[],
        constants: &[],
    };
}

/// One step of a tick.
pub struct Phase {
    /// Whether it can change anything in a world. Both engines skip it if not.
    pub is_needed: fn(&Slots) -> bool,
    /// Whether it can run in a classic world, which has no inventories and no worklists.
    pub suits_classic: fn(&Slots) -> bool,
    /// It must be right in a world that does not need it, too.
    pub cpu: fn(&mut World, &mut Notes),
    pub gpu: fn(&mut Plan) -> Result<()>,
}

impl Phase {
    /// Every world has it, and it does nothing.
    pub const IDLE: Self =
        Self { is_needed: |_| true, suits_classic: |_| false, cpu: |_, _| {}, gpu: |_| Ok(()) };
}

/// What the engine itself declares, and then every system.
pub fn all() -> impl Iterator<Item = &'static System> {
    std::iter::once(&crate::gpu::SHARED).chain(super::SYSTEMS.iter().flatten().copied())
}

/// Each system's name, with the places of its phases in a tick.
#[cfg(feature = "app")]
pub fn named() -> impl Iterator<Item = (&'static str, Vec<usize>)> {
    let places = |name| (0..super::TICK.len()).filter(|&n| super::MODULES[n] == name).collect();
    let systems = super::MODULES.iter().zip(super::SYSTEMS).filter(|(_, system)| system.is_some());
    systems.map(move |(&name, _)| (name, places(name)))
}

/// Makes the modules of the systems, `SYSTEMS` and `TICK` from one list.
macro_rules! tick {
    (@module $(#[$only:meta])? mod $name:ident) => { $(#[$only])? pub mod $name; };
    (@module $(#[$only:meta])? use $name:ident) => {};
    (@system mod $name:ident) => { Some(&$name::SYSTEM) };
    (@system use $name:ident) => { None };
    ($($(#[$only:meta])? $how:ident $name:ident => $phase:ident,)*) => {
        $(system::tick!(@module $(#[$only])? $how $name);)*
        static SYSTEMS: &[Option<&System>] = &[$($(#[$only])? system::tick!(@system $how $name)),*];
        /// For each phase, the module that has it.
        #[cfg(feature = "app")]
        static MODULES: &[&str] = &[$($(#[$only])? stringify!($name)),*];
        pub static TICK: &[&Phase] = &[$($(#[$only])? &$name::$phase),*];
    };
}
pub(super) use tick;
