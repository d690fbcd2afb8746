//! The numbers that materials have on the GPU.
//!
//! The materials that can occur get the lowest slots, so a world of few needs few planes and short
//! kernels. The rest of the table follows them, so widening to it renumbers nothing.

use crate::materials::{Id, Material, Materials};
use crate::world::SHADE_BITS;

#[derive(Clone)]
pub struct Slots {
    pub materials: Materials,
    /// The id in each slot.
    pub ids: Vec<Id>,
    /// The slot of each id.
    pub by_id: Vec<Id>,
    /// The ids that can occur, sorted. Passes that none of them needs are left out.
    pub possible: Vec<Id>,
    /// How many slots the kernels know.
    compiled: usize,
}

impl Slots {
    pub fn new(materials: &Materials, present: Vec<Id>) -> Self {
        let possible = materials.reachable(present);
        let mut ids: Vec<Id> = (0..materials.all().len() as Id).collect();
        ids.sort_by_key(|id| !possible.contains(id));
        let mut by_id = vec![0; ids.len()];
        for (slot, &id) in (0..).zip(&ids) {
            by_id[usize::from(id)] = slot;
        }
        Self { materials: materials.clone(), ids, by_id, compiled: possible.len(), possible }
    }

    /// These slots with `newcomers` possible too, if any is new. Kernels are then compiled for the
    /// whole table, so that someone trying one material after another waits for the compiler once.
    pub fn admitting(&self, newcomers: Vec<Id>) -> Option<Self> {
        newcomers.iter().any(|id| self.possible.binary_search(id).is_err()).then(|| Self {
            possible: self.materials.reachable(newcomers.into_iter().chain(self.possible.clone())),
            compiled: self.ids.len(),
            ..self.clone()
        })
    }

    pub fn of(&self, id: Id) -> u32 {
        self.by_id[usize::from(id)].into()
    }

    pub fn is_compiled(&self, id: Id) -> bool {
        (self.of(id) as usize) < self.compiled
    }

    /// The ids and materials that the kernels know, by slot.
    pub fn compiled(&self) -> impl Iterator<Item = (Id, &Material)> + Clone {
        self.ids[..self.compiled].iter().map(|&id| (id, self.materials.get(id)))
    }

    pub fn may_hold(&self, test: impl Fn(&Material) -> bool) -> bool {
        self.possible.iter().any(|&id| test(self.materials.get(id)))
    }

    pub fn planes(&self) -> u32 {
        SHADE_BITS + bits_for(self.compiled)
    }

    /// Four planes share a buffer.
    pub fn buffers(&self) -> usize {
        self.planes().div_ceil(4) as usize
    }
}

/// The bits that tell `count` things apart, and at least one.
pub fn bits_for(count: usize) -> u32 {
    count.max(2).next_power_of_two().ilog2()
}
