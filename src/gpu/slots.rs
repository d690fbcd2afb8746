//! The numbers that materials have on the GPU.
//!
//! Only the materials that can occur in a world have a slot, so a world of few needs few planes,
//! whatever its table. Newcomers take the next slots, so that no cell is ever renumbered.

use crate::materials::{Id, Material, Materials, Reachable};
use crate::world::{Edit, SHADE_BITS, World};

const NO_SLOT: Id = Id::MAX;

#[derive(Clone)]
pub struct Slots {
    pub materials: Materials,
    /// The id in each slot.
    pub ids: Vec<Id>,
    /// The slot of each id.
    pub by_id: Vec<Id>,
    /// Whether anything can leave room temperature. A running world never loses that.
    pub has_heat: bool,
    /// Whether collapse is on, and whether it has anything that it could move.
    pub collapse: bool,
    pub has_falls: bool,
    /// Whether its nets are kept.
    pub has_nets: bool,
}

impl Slots {
    pub fn of_world(world: &World) -> Self {
        let (has_heat, collapse) = (world.has_heat(), world.collapse);
        Self::keeping(&world.materials, Vec::new(), world.present(), has_heat, collapse)
    }

    /// `ids` keep their places. `more`, and whatever can come of all these, follow.
    fn keeping(
        materials: &Materials,
        mut ids: Vec<Id>,
        more: Vec<Id>,
        has_heat: bool,
        collapse: bool,
    ) -> Self {
        let mut by_id = vec![NO_SLOT; materials.all().len()];
        (0..).zip(&ids).for_each(|(slot, &id)| by_id[usize::from(id)] = slot);
        let reachable = materials.reachable([ids.clone(), more].concat(), has_heat, collapse);
        for &id in &reachable.ids {
            if by_id[usize::from(id)] == NO_SLOT {
                by_id[usize::from(id)] = ids.len() as Id;
                ids.push(id);
            }
        }
        let Reachable { has_heat, has_falls, has_nets, .. } = reachable;
        Self { materials: materials.clone(), ids, by_id, has_heat, collapse, has_falls, has_nets }
    }

    /// These slots with what `edits` bring in, if any of that is new.
    pub fn admitting(&self, edits: &[Edit]) -> Option<Self> {
        let newcomers: Vec<_> = edits.iter().flat_map(Edit::materials).collect();
        let has_heat = self.has_heat || edits.iter().any(Edit::brings_heat);
        let is_known = newcomers.iter().all(|&id| self.has(id)) && has_heat == self.has_heat;
        (!is_known).then(|| {
            Self::keeping(&self.materials, self.ids.clone(), newcomers, has_heat, self.collapse)
        })
    }

    pub fn with_collapse(&self, collapse: bool) -> Self {
        Self::keeping(&self.materials, self.ids.clone(), Vec::new(), self.has_heat, collapse)
    }

    /// The same slots under another table, if that has a material for each.
    #[cfg(feature = "app")]
    pub fn under(&self, materials: &Materials) -> Option<Self> {
        let counterpart = |&id: &Id| {
            let found = materials.counterpart(&self.materials, id)?;
            let holds = [materials.get(found), self.materials.get(id)].map(|it| it.holds.is_some());
            (holds[0] == holds[1]).then_some(found)
        };
        let ids: Vec<_> = self.ids.iter().map(counterpart).collect::<Option<_>>()?;
        Some(Self::keeping(materials, ids, Vec::new(), self.has_heat, self.collapse))
    }

    pub fn has(&self, id: Id) -> bool {
        self.by_id[usize::from(id)] != NO_SLOT
    }

    pub fn of(&self, id: Id) -> u32 {
        self.by_id[usize::from(id)].into()
    }

    pub fn find(&self, id: Id) -> Option<u32> {
        self.has(id).then(|| self.of(id))
    }

    /// The material in each slot.
    pub fn iter(&self) -> impl Iterator<Item = &Material> + Clone {
        self.ids.iter().map(|&id| self.materials.get(id))
    }

    pub fn may_hold(&self, test: impl Fn(&Material) -> bool) -> bool {
        self.iter().any(test)
    }

    pub fn planes(&self) -> u32 {
        SHADE_BITS + self.ids.len().max(2).next_power_of_two().ilog2()
    }

    /// Four planes make a layer.
    pub fn layers(&self) -> usize {
        self.planes().div_ceil(4) as usize
    }
}
