//! State beside the cells. A system declares a [`Field`] once, and saving, hashing, comparing,
//! undo, copying, resizing, transfers and every mover then see to it.

use std::sync::LazyLock;

use super::{Cell, Nodes, Point, Setting, Settings, Size, Slots, World};
use crate::materials::Material;
use crate::{Result, memory, systems};

/// On the GPU, so many bits of a cell or of a field make a layer.
pub const LAYER_BITS: u32 = 4;
/// What a ball has room for. Each carried field takes whole layers of it.
pub const MAX_CARRIED_BITS: u32 = 28;

#[derive(Clone, Copy)]
pub enum Placement {
    /// A value for each particle, which goes where that goes, in flight too. An empty cell has the
    /// blank value.
    Carried,
    /// A value for each cell, which only its system changes. No mover, brush or paste touches it.
    Fixed,
    /// Values for each *node*, which is a rectangle of cells.
    Coarse(Nodes),
}

/// A static, which its system lists.
pub struct Field {
    /// Shaders know its buffers by this.
    pub name: &'static str,
    pub placement: Placement,
    /// Up to 16.
    pub bits: u32,
    /// The value of a world that does not have it. Memory has each value XOR this, so that it
    /// starts out right.
    pub blank: u16,
    /// For a carried field, what a material is painted with.
    pub fresh: fn(&Material) -> u16,
    /// Whether a world must have room for it. It must if [`Slots::has_had`] it, unless the values
    /// no longer matter.
    pub is_needed: fn(&Slots) -> bool,
    /// Its section of a save. It starts with a capital letter, and must never change.
    pub tag: [u8; 4],
    /// Its name in a world's hash, which must never change either.
    pub hashed_as: &'static str,
    /// A switch of the world that it needs. That is saved with the first field that has it.
    pub setting: Option<Setting>,
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.name)
    }
}

impl Field {
    /// Those of every system. They are sorted, so that no hash depends on the order of a tick.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        static ALL: LazyLock<Vec<&Field>> = LazyLock::new(|| {
            let mut all = Vec::from_iter(systems::all().flat_map(|it| it.fields).copied());
            all.sort_by_key(|field| field.hashed_as);
            let carried = all.iter().filter(|field| field.is_carried());
            let bits: u32 = carried.map(|it| it.layers() * LAYER_BITS).sum();
            assert!(bits <= MAX_CARRIED_BITS, "a ball has no room for {bits} carried bits");
            all
        });
        ALL.iter().copied()
    }

    pub fn carried() -> impl Iterator<Item = &'static Self> + Clone {
        Self::all().filter(|field| field.is_carried())
    }

    pub fn is_carried(&self) -> bool {
        matches!(self.placement, Placement::Carried)
    }

    pub fn is_coarse(&self) -> bool {
        matches!(self.placement, Placement::Coarse(_))
    }

    pub fn is_allowed_by(&self, settings: Settings) -> bool {
        self.setting.is_none_or(|setting| settings.has(setting))
    }

    /// The setting that is saved with it.
    pub fn kept_setting(&self) -> Option<Setting> {
        self.setting.filter(|_| Self::all().find(|it| it.setting == self.setting) == Some(self))
    }

    /// The largest value.
    pub fn most(&self) -> u16 {
        u16::MAX >> (u16::BITS - self.bits)
    }

    pub fn layers(&self) -> u32 {
        self.bits.div_ceil(LAYER_BITS)
    }

    /// Where a carried field starts in a [`Carried`].
    pub fn first_bit(&self) -> u32 {
        Self::carried().take_while(|&other| other != self).map(|it| it.layers() * LAYER_BITS).sum()
    }

    /// The place of a cell's first value, in a world of `size`.
    pub fn index(&self, size: Size, (x, y): Point) -> usize {
        match self.placement {
            Placement::Coarse(Nodes { sides: [wide, high], parts, .. }) => {
                (y as u32 / high * self.nodes(size).width + x as u32 / wide) as usize * parts
            }
            _ => y as usize * size.width as usize + x as usize,
        }
    }
}

/// All carried fields of one particle, each as memory has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Carried(pub u32);

impl Carried {
    /// Those that a material is painted with.
    pub fn fresh(material: &Material) -> Self {
        Field::carried().fold(Self::default(), |all, it| all.with(it, (it.fresh)(material)))
    }

    pub fn get(self, field: &Field) -> u16 {
        (self.0 >> field.first_bit()) as u16 & field.most() ^ field.blank
    }

    pub fn with(self, field: &Field, value: u16) -> Self {
        Self(self.0 ^ u32::from(self.get(field) ^ value) << field.first_bit())
    }
}

/// The fields that a world or a region has memory for, each with its nodes in row order.
#[derive(Clone, Default)]
pub struct Fields(pub Vec<(&'static Field, Vec<u16>)>);

impl Fields {
    /// Each value XOR the blank one. There are none if it has no memory.
    pub fn stored(&self, field: &Field) -> &[u16] {
        self.0.iter().find(|(own, _)| *own == field).map_or(&[], |(_, stored)| stored)
    }

    pub fn stored_mut(&mut self, field: &Field) -> &mut [u16] {
        self.0.iter_mut().find(|(own, _)| *own == field).map_or(&mut [], |(_, stored)| stored)
    }

    pub fn value(&self, field: &Field, index: usize) -> u16 {
        self.stored(field).get(index).copied().unwrap_or(0) ^ field.blank
    }

    /// Takes a field's memory now, while a shortage can still be an error.
    pub fn allocate(&mut self, field: &'static Field, size: Size) -> Result<()> {
        if self.stored(field).is_empty() {
            self.0.push((field, memory::zeroed(field.length(size))?));
        }
        Ok(())
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Field) -> bool) {
        self.0.retain(|(field, _)| is_kept(field));
    }

    pub fn try_clone(&self) -> Result<Self> {
        let copy = |(field, stored): &(_, Vec<u16>)| {
            memory::collect(stored.iter().copied()).map(|stored| (*field, stored))
        };
        self.0.iter().map(copy).collect::<Result<_>>().map(Self)
    }

    fn carried_mut(&mut self) -> impl Iterator<Item = &mut Vec<u16>> {
        self.0.iter_mut().filter(|(field, _)| field.is_carried()).map(|(_, stored)| stored)
    }
}

impl World {
    /// The value of a field at a cell of the world.
    pub(crate) fn value(&self, field: &Field, at: Point) -> u16 {
        self.fields.value(field, field.index(self.size, at))
    }

    /// A carried field stays blank in an empty cell.
    pub(crate) fn set_value(&mut self, field: &'static Field, at: Point, value: u16) {
        let index = field.index(self.size, at);
        let is_void = field.is_carried() && self.cells[index].is_empty();
        self.store(field, index, if is_void { 0 } else { value ^ field.blank });
    }

    /// Takes the field's memory if this is its first value that is not blank.
    pub(super) fn store(&mut self, field: &'static Field, index: usize, stored: u16) {
        if let Some(own) = self.fields.stored_mut(field).get_mut(index) {
            *own = stored;
        } else if stored != 0 {
            let mut all = vec![0; field.length(self.size)];
            all[index] = stored;
            self.fields.0.push((field, all));
        }
    }

    /// Whether any of its values, in the world or in flight, is not blank.
    pub(crate) fn has_values(&self, field: &Field) -> bool {
        let in_flight = || self.balls.iter().any(|ball| ball.carried.get(field) != field.blank);
        self.fields.stored(field).iter().any(|&stored| stored != 0)
            || field.is_carried() && in_flight()
    }

    /// Whether a field has a place in the world's save.
    pub(crate) fn shows(&self, field: &Field) -> bool {
        field.kept_setting().map_or_else(|| self.has_values(field), |it| self.settings.has(it))
    }

    /// Changes what a cell is. It keeps what it carries, unless it is emptied.
    pub(crate) fn set_cell(&mut self, at: Point, cell: Cell) {
        let index = self.index_of(at);
        self.cells[index] = cell;
        if cell.is_empty() {
            self.fields.carried_mut().for_each(|stored| stored[index] = 0);
        }
    }

    /// Sets a cell, with what its material is painted with.
    pub(crate) fn set_fresh(&mut self, at: Point, cell: Cell) {
        self.set_cell(at, cell);
        for field in Field::carried() {
            self.set_value(field, at, (field.fresh)(self.materials.get(cell.id())));
        }
    }

    pub(crate) fn particle(&self, at: Point) -> (Cell, Carried) {
        let add = |all: Carried, field| all.with(field, self.value(field, at));
        (self.cell(at), Field::carried().fold(Carried::default(), add))
    }

    pub(crate) fn set_particle(&mut self, at: Point, (cell, carried): (Cell, Carried)) {
        self.set_cell(at, cell);
        Field::carried().for_each(|field| self.set_value(field, at, carried.get(field)));
    }

    /// Swaps two particles, with all that they carry.
    pub(crate) fn swap(&mut self, a: Point, b: Point) {
        let (a, b) = (self.index_of(a), self.index_of(b));
        self.cells.swap(a, b);
        self.fields.carried_mut().for_each(|stored| stored.swap(a, b));
    }
}
