//! What a world may come to contain. Both engines leave out the phases and fields that it does not
//! need.
//!
//! Each such material has a *slot*, which is its number on the GPU. So a world of few materials
//! needs few planes, whatever its table. Newcomers take the next slots, and no cell is ever
//! renumbered.

use super::{Edit, Field, LAYER_BITS, SHADE_BITS, Settings, World};
use crate::materials::{Id, Material, Materials, Reachable, Start};
use crate::systems::air::AIR;
use crate::systems::collapse::HOLDS;
use crate::systems::heat::TEMPERATURE;

const NO_SLOT: Id = Id::MAX;

#[derive(Clone)]
pub struct Slots {
    pub materials: Materials,
    /// The id in each slot.
    pub ids: Vec<Id>,
    /// The slot of each id.
    pub by_id: Vec<Id>,
    /// The fields that it needs room for.
    pub fields: Vec<&'static Field>,
    /// Those that have had values. A running world never forgets one.
    filled: Vec<&'static Field>,
    /// Whether anything can leave room temperature. A running world never loses that.
    pub has_heat: bool,
    pub settings: Settings,
    /// Whether collapse is on, and has anything that it could move.
    pub has_falls: bool,
    /// Whether air is on, and is stirred or can be. It stays so until air is switched off.
    pub has_air: bool,
    /// Whether its nets are kept.
    pub has_nets: bool,
}

impl Slots {
    pub fn of_world(world: &World) -> Self {
        let none = Self {
            materials: world.materials.clone(),
            ids: Vec::new(),
            by_id: Vec::new(),
            fields: Vec::new(),
            filled: Field::all().filter(|field| world.has_values(field)).collect(),
            has_heat: false,
            settings: world.settings,
            has_air: false,
            has_falls: false,
            has_nets: false,
        };
        none.completed(world.present())
    }

    /// Its ids keep their slots. `more`, and whatever can come of all these, follow.
    pub fn completed(mut self, more: Vec<Id>) -> Self {
        self.by_id = vec![NO_SLOT; self.materials.all().len()];
        (0..).zip(&self.ids).for_each(|(slot, &id)| self.by_id[usize::from(id)] = slot);
        let has_heat = self.has_heat || self.has_had(&TEMPERATURE);
        let start = Start { has_heat, has_air: self.has_had(&AIR), settings: self.settings };
        let Reachable { ids, has_heat, has_falls, has_nets, has_air } =
            self.materials.reachable([self.ids.clone(), more].concat(), start);
        // A body outlasts its last cell by a tick.
        let has_falls = has_falls || self.settings.collapse && self.has_had(&HOLDS);
        for id in ids {
            if !self.has(id) {
                self.by_id[usize::from(id)] = self.ids.len() as Id;
                self.ids.push(id);
            }
        }
        (self.has_heat, self.has_falls, self.has_nets) = (has_heat, has_falls, has_nets);
        self.has_air = has_air;
        self.fields = Field::all().filter(|field| (field.is_needed)(&self)).collect();
        self
    }

    /// These slots with what `edits` bring in, if any of that is new.
    pub fn admitting(&self, edits: &[Edit]) -> Option<Self> {
        let newcomers: Vec<_> = edits.iter().flat_map(Edit::materials).collect();
        let is_brought = |field: &&Field| {
            field.is_allowed_by(self.settings) && edits.iter().any(|edit| edit.brings(field))
        };
        let brought = Field::all().filter(|field| !self.fields.contains(field)).filter(is_brought);
        let filled: Vec<_> = self.filled.iter().copied().chain(brought).collect();
        let is_known = newcomers.iter().all(|&id| self.has(id)) && filled == self.filled;
        (!is_known).then(|| Self { filled, ..self.clone() }.completed(newcomers))
    }

    /// These slots after an edit, if that switches a setting which they depend on.
    pub fn switched_by(&self, edit: &Edit) -> Option<Self> {
        let &Edit::Switch(setting, is_on) = edit else { return None };
        let settings = self.settings.with(setting, is_on);
        (settings != self.settings).then(|| Self { settings, ..self.clone() }.completed(Vec::new()))
    }

    /// The same slots under another table, if that has a material for each.
    #[cfg(feature = "app")]
    pub fn under(&self, materials: &Materials) -> Option<Self> {
        let counterpart = |&id: &Id| {
            let found = materials.counterpart(&self.materials, id)?;
            let [new, old] = [materials.get(found), self.materials.get(id)];
            (new.cloned.is_some() == old.cloned.is_some()).then_some(found)
        };
        let ids: Vec<_> = self.ids.iter().map(counterpart).collect::<Option<_>>()?;
        Some(Self { materials: materials.clone(), ids, ..self.clone() }.completed(Vec::new()))
    }

    /// Whether a field has, or may have had, values that are not blank.
    pub fn has_had(&self, field: &Field) -> bool {
        self.filled.contains(&field) || self.fields.contains(&field)
    }

    /// Those of its fields that have a value for each cell.
    pub fn fine_fields(&self) -> impl Iterator<Item = &'static Field> {
        self.fields.iter().copied().filter(|field| !field.is_coarse())
    }

    pub fn coarse_fields(&self) -> impl Iterator<Item = &'static Field> {
        self.fields.iter().copied().filter(|field| field.is_coarse())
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

    pub fn may_contain(&self, test: impl Fn(&Material) -> bool) -> bool {
        self.iter().any(test)
    }

    pub fn planes(&self) -> u32 {
        SHADE_BITS + self.ids.len().max(2).next_power_of_two().ilog2()
    }

    pub fn layers(&self) -> usize {
        self.planes().div_ceil(LAYER_BITS) as usize
    }
}
