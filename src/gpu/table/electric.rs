//! What a material does in a circuit, packed for `electricity/`, and what passes it, for `passage/`.

use super::reactions::{Rules, UNCHANGED};
use super::{Entry, flags};
use crate::gpu::slots::Slots;
use crate::materials::{EMPTY, HEADINGS, Id, Material, Role};

/// A role is four bits, which mean one thing for a source and another for the rest.
const ROLE: u32 = 15;
const CONDUCTOR: u32 = 2;
const CROSSING: u32 = CONDUCTOR | 4;
const LOAD: u32 = 8;
const SOURCE: u32 = 1;
const ONLY_CONDUCTORS: u32 = 2;
const INVERTED: u32 = 4;
const FEELS_WARMTH: u32 = 8;
/// Beside the role: it senses materials or time; it has other forms; one of those has a temperature of its
/// own; and no other pass can tell them apart.
const SENSES: u32 = 1 << 4;
const SWITCHES: u32 = 1 << 5;
const REHEATS: u32 = 1 << 6;
const QUIET: u32 = 1 << 7;
const ANY_HEADING: u32 = HEADINGS.len() as u32;

pub const CONSTANTS: &[(&str, u32)] = &[
    ("ROLE", ROLE),
    ("CROSSING", CROSSING),
    ("SENSES", SENSES),
    ("SWITCHES", SWITCHES),
    ("REHEATS", REHEATS),
    ("QUIET", QUIET),
    ("ANY_HEADING", ANY_HEADING),
];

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
    // What moves, and what is moved through, goes by whether its neighbours are of its own material.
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

/// The role and flags, below the first slot that it joins; its forms with power and without; the set that it
/// senses, or 0; and its period.
pub fn entry(id: Id, slots: &Slots, rules: &mut Rules) -> Entry {
    let material = slots.materials.get(id);
    let electric = &material.electric;
    let first_to_join = || slots.iter().position(|it| it.electric.joins(electric));
    let family = (electric.role != Role::None).then(first_to_join).flatten().unwrap_or(0) as u32;
    let role = match &electric.role {
        Role::None => 0,
        Role::Conductor => CONDUCTOR,
        Role::Crossing => CROSSING,
        Role::Load => LOAD,
        Role::Source(it) => {
            let bits = [
                (ONLY_CONDUCTORS, it.only_conductors),
                (INVERTED, it.is_inverted),
                (FEELS_WARMTH, it.feels_warmth),
                (SENSES, it.period > 0 || !it.touching.is_empty()),
            ];
            SOURCE | flags(&bits)
        }
    };
    let bits = [
        (SWITCHES, electric.forms().next().is_some()),
        (REHEATS, reheats(material, slots)),
        (QUIET, is_quiet(id, slots)),
    ];
    let [powered, unpowered] = [electric.powered, electric.unpowered]
        .map(|it| it.and_then(|id| slots.find(id)).unwrap_or(UNCHANGED));
    let touching = electric.supply().map(|it| &it.touching).filter(|it| !it.is_empty());
    [
        role | flags(&bits) | family << 16,
        powered | unpowered << 16,
        touching.map_or(0, |ids| rules.store_set(ids, slots)),
        electric.supply().map_or(0, |it| it.period),
    ]
}

/// The set that it admits, and the edge that it drives them toward.
pub fn passage(material: &Material, slots: &Slots, rules: &mut Rules) -> Entry {
    material.passage.as_ref().map_or([0; 4], |it| {
        let edge = HEADINGS.iter().position(|&(_, step)| Some(step) == it.toward);
        [rules.store_set(&it.admits, slots), edge.map_or(ANY_HEADING, |edge| edge as u32), 0, 0]
    })
}
