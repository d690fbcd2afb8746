//! The materials of a world as kernels read them. It is all data, so no shader depends on a table.
//!
//! First come the records of each slot, one from every [`Record::of_each_material`]. Then comes
//! what those have stored, such as lists of rules.

use std::collections::HashMap;

use super::record::{Entry, Layout};
use crate::materials::{Id, Material};
use crate::systems;
use crate::world::Slots;

/// In place of a slot: the cell stays as it is.
pub const UNCHANGED: u32 = 0xffff;

type Pack = fn(Id, &Material, &mut Packer) -> Entry;

/// A kind of record that a system puts in the table.
pub struct Record {
    layout: &'static Layout,
    pack: Option<Pack>,
}

impl Record {
    /// Shaders find it by a slot.
    pub const fn of_each_material(layout: &'static Layout, pack: Pack) -> Self {
        Self { layout, pack: Some(pack) }
    }

    /// Shaders find it by the place that [`Packer::store`] gave.
    pub const fn stored(layout: &'static Layout) -> Self {
        Self { layout, pack: None }
    }
}

fn records() -> impl Iterator<Item = &'static Record> {
    systems::all().flat_map(|system| system.records)
}

/// For each kind of record, the name and the text of the file that reads it.
pub fn record_files() -> impl Iterator<Item = (String, String)> {
    let per_slot = records().filter(|record| record.pack.is_some()).count();
    let mut nth = 0;
    records().map(move |Record { layout, pack }| {
        let wgsl = match pack {
            Some(_) => layout.wgsl("slot", &format!("slot * {per_slot}u + {nth}u")),
            None => layout.wgsl("index", "index"),
        };
        nth += usize::from(pack.is_some());
        (format!("records/{}", layout.name), wgsl)
    })
}

pub fn entries(slots: &Slots) -> Vec<Entry> {
    let packs: Vec<Pack> = records().filter_map(|record| record.pack).collect();
    let mut packer = Packer::new(slots, slots.ids.len() * packs.len());
    let mut entries = Vec::new();
    for (&id, material) in slots.ids.iter().zip(slots.iter()) {
        entries.extend(packs.iter().map(|pack| pack(id, material, &mut packer)));
    }
    [entries, packer.stored].concat()
}

/// What a record may need beyond its material.
pub struct Packer<'a> {
    pub slots: &'a Slots,
    /// Those of the loose materials, sorted.
    densities: Vec<u32>,
    stored: Vec<Entry>,
    /// Where `stored` will stand in the table.
    first: usize,
    places: HashMap<Vec<Entry>, u32>,
}

impl<'a> Packer<'a> {
    fn new(slots: &'a Slots, first: usize) -> Self {
        let loose = slots.iter().filter(|material| material.is_loose());
        let mut densities: Vec<_> = loose.map(|material| material.settling_density).collect();
        densities.sort_unstable();
        densities.dedup();
        let places = HashMap::from([(Vec::new(), 0)]);
        Self { slots, densities, stored: Vec::new(), first, places }
    }

    /// Its place in the order of densities.
    pub fn rank(&self, material: &Material) -> u32 {
        self.densities.partition_point(|&other| other < material.settling_density) as u32
    }

    /// Where `entries` start in the table, or 0 if there are none. Equal lists are stored once.
    pub fn store(&mut self, entries: Vec<Entry>) -> u32 {
        *self.places.entry(entries).or_insert_with_key(|entries| {
            self.stored.extend(entries);
            (self.first + self.stored.len() - entries.len()) as u32
        })
    }

    /// As [`Self::store`], for a set of materials: a bit for each slot.
    pub fn store_set(&mut self, ids: &[Id]) -> u32 {
        let mut entries = vec![[0; 4]; self.slots.ids.len().div_ceil(128)];
        for slot in ids.iter().filter_map(|&id| self.slots.find(id)) {
            entries.as_flattened_mut()[slot as usize / 32] |= 1 << (slot % 32);
        }
        self.store(entries)
    }
}
