//! What a material does in a circuit, as kernels read it.

use super::keys::Role;
use crate::gpu::kit::{Entry, Packer, Record, Trait, UNCHANGED, record};
use crate::materials::{EMPTY, Id, Material};
use crate::world::Slots;

/// It has a role in circuits.
pub static ELECTRIC: Trait = Trait::new("ELECTRIC", |it, _| it.electric.role != Role::None);

/// A role is four bits, which the kernels keep as planes. The first says whether it is a source.
pub const SOURCE_PLANE: u32 = 0;
/// What the other three mean for a source.
pub const ONLY_CONDUCTORS_PLANE: u32 = 1;
pub const INVERTED_PLANE: u32 = 2;
pub const FEELS_WARMTH_PLANE: u32 = 3;
/// What they mean for anything else.
pub const CONDUCTOR_PLANE: u32 = 1;
pub const CROSSING_PLANE: u32 = 2;
pub const CONSUMER_PLANE: u32 = 3;
/// The whole role of a crossing, which is a conductor too.
pub const CROSSING: u32 = 1 << CONDUCTOR_PLANE | 1 << CROSSING_PLANE;

record! {
    struct ElectricRecord as "electric" {
        role: 4,
        /// It senses materials or time.
        senses: bool,
        /// It has other forms.
        switches: bool,
        /// One of those has a temperature of its own.
        reheats: bool,
        /// No other system can tell them apart.
        is_quiet: bool,
        /// The first slot that it joins.
        family: 16,
        /// Its forms with power and without, or `UNCHANGED`.
        powered: 16,
        unpowered: 16,
        /// The set that it senses, or 0.
        sensed: 32,
        period: 32,
    }
}

pub const RECORD: Record = Record::of_each_material(&ElectricRecord::LAYOUT, pack);

/// Whether switching it sets a temperature.
pub fn reheats(material: &Material, slots: &Slots) -> bool {
    let has_start = |id| id == EMPTY || slots.materials.get(id).thermal.start.is_some();
    slots.has_heat && material.electric.forms().any(|id| slots.has(id) && has_start(id))
}

/// Whether it goes to and fro with a form that differs in nothing but looks, and in what senses it.
fn is_quiet(id: Id, slots: &Slots) -> bool {
    let own = slots.materials.get(id);
    let (Some(twin), None) = (own.electric.forms().next(), own.electric.forms().nth(1)) else {
        return false;
    };
    let other = slots.materials.get(twin);
    let plain = |it: &Material| Material {
        name: String::new(),
        label: String::new(),
        description: String::new(),
        section: String::new(),
        symbol: None,
        is_hidden: false,
        look: Default::default(),
        electric: Default::default(),
        ..it.clone()
    };
    let mut reactions = slots.iter().flat_map(|it| &it.reactions);
    let mut counts = slots.iter().flat_map(Material::conditions).flat_map(|it| &it.neighbors);
    // What moves, and what is moved through, goes by whether its neighbours are of its own
    // material.
    !own.is_loose()
        && own.passage.is_none()
        && slots.has(twin)
        && other.electric.forms().eq([id])
        && other.electric.unpowered.is_some() == own.electric.powered.is_some()
        && other.electric.role == own.electric.role
        && plain(own) == plain(other)
        && !reheats(own, slots)
        && reactions.all(|it| it.involves(id) == it.involves(twin))
        && counts.all(|it| it.of.contains(&id) == it.of.contains(&twin))
}

fn role_bits(role: &Role) -> u32 {
    match role {
        Role::None => 0,
        Role::Conductor => 1 << CONDUCTOR_PLANE,
        Role::Crossing => CROSSING,
        Role::Consumer => 1 << CONSUMER_PLANE,
        Role::Source(it) => {
            1 << SOURCE_PLANE
                | u32::from(it.only_conductors) << ONLY_CONDUCTORS_PLANE
                | u32::from(it.is_inverted) << INVERTED_PLANE
                | u32::from(it.feels_warmth) << FEELS_WARMTH_PLANE
        }
    }
}

fn pack(id: Id, material: &Material, packer: &mut Packer) -> Entry {
    let (slots, electric) = (packer.slots, &material.electric);
    let first_to_join = || slots.iter().position(|it| it.electric.joins(electric));
    let form = |form: Option<Id>| form.and_then(|id| slots.find(id)).unwrap_or(UNCHANGED);
    let touching = electric.supply().map(|it| &it.touching).filter(|it| !it.is_empty());
    let period = electric.supply().map_or(0, |it| it.period);
    let record = ElectricRecord {
        role: role_bits(&electric.role),
        senses: period > 0 || touching.is_some(),
        switches: electric.forms().next().is_some(),
        reheats: reheats(material, slots),
        is_quiet: is_quiet(id, slots),
        family: (electric.role != Role::None).then(first_to_join).flatten().unwrap_or(0) as u32,
        powered: form(electric.powered),
        unpowered: form(electric.unpowered),
        sensed: touching.map_or(0, |ids| packer.store_set(ids)),
        period,
    };
    record.packed()
}
