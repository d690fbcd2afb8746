//! Exchanges and reactions, with the table of rules and the masks that find where they may apply.

use std::collections::{BTreeMap, BTreeSet};

use super::cast::Cast;
use super::circuit::{Circuit, NO};
use super::grid::Access;
use super::passes::{Builder, List, Tuning, with_worklists};
use super::shader::wgsl;
use super::tick::tile_count;
use crate::Result;
use crate::dice::purpose;
use crate::materials::{Id, Material, Reaction};

/// A product that leaves its cell as it is.
const UNCHANGED: u32 = 0xfff;
/// Beyond this many, sets of partners are merged. The masks then find more blocks than they must.
const MAX_MASKS: usize = 32;

pub fn add(builder: &mut Builder) -> Result<()> {
    let (gpu, cast) = (builder.gpu, &builder.grid.cast);
    let reacts = |material: &Material| {
        let meets =
            |reaction: &Reaction| cast.possible.iter().any(|&other| reaction.involves(other));
        !material.decay.is_empty() || material.reactions.iter().any(meets)
    };
    if !cast.exchanges(&cast.possible) && !cast.may_hold(reacts) {
        return Ok(());
    }
    let wgsl = source(cast, builder.tuning);
    builder.offer("rules", gpu.storage_with("rules", &rules(cast))?);
    builder.schedule("checkerboard", "list_checkerboard", tile_count(builder.grid.size))?;
    for list in [List::EvenBands, List::OddBands] {
        builder.offer("turn", gpu.uniform("turn", &[list as u32]));
        builder.call("checkerboard", &wgsl, "checkerboard", builder.listed(list))?;
    }
    Ok(())
}

pub fn source(cast: &Cast, tuning: Tuning) -> String {
    let mut source = with_worklists(cast.with_traits(cast.pass_source(Access::Exclusive)), false)
        .constants(&[("PAIRS", tuning.pairs), ("SLOTS", cast.members().count() as u32)])
        .constant("TRACKS_MOVED", cast.tracks_moved())
        .with(wgsl!("checkerboard"));
    let finder = may_react(cast);
    if let Some(finder) = &finder {
        source = source.with(wgsl!("reactions")).with(finder);
    }
    source.constant("HAS_REACTIONS", finder.is_some()).expand()
}

/// The function that finds cells which decay or touch a partner, if any can.
fn may_react(cast: &Cast) -> Option<String> {
    let mut by_partners: BTreeMap<BTreeSet<Id>, Vec<Id>> = BTreeMap::new();
    for (id, material) in cast.members() {
        let partners = material.reactions.iter().flat_map(|reaction| reaction.with.iter().copied());
        let partners: BTreeSet<Id> = partners.filter(|&other| cast.is_compiled(other)).collect();
        if !partners.is_empty() && material.decay.is_empty() {
            by_partners.entry(partners).or_default().push(id);
        }
    }
    let mut masks = vec![(BTreeSet::new(), BTreeSet::new()); by_partners.len().min(MAX_MASKS)];
    for (n, (partners, owners)) in by_partners.into_iter().enumerate() {
        masks[n % MAX_MASKS].0.extend(owners);
        masks[n % MAX_MASKS].1.extend(partners);
    }

    let mut circuit = Circuit::new("0u");
    let columns = ["left", "right"].map(|word| cast.word_wires(&mut circuit, word));
    let among = |ids: &BTreeSet<Id>| {
        cast.members().map(|(id, _)| Some(ids.contains(&id))).collect::<Vec<_>>()
    };
    let mut found = NO;
    for (own, other) in [(&columns[0], &columns[1]), (&columns[1], &columns[0])] {
        let decays = circuit.lookup(own, &cast.answers(|material| !material.decay.is_empty()));
        found = circuit.or(found, decays);
        for (owners, partners) in &masks {
            let partners = [own, other].map(|column| circuit.lookup(column, &among(partners)));
            let touched = circuit.apply("next_to({0}, {1})", &partners);
            let owners = circuit.lookup(own, &among(owners));
            let meets = circuit.and(owners, touched);
            found = circuit.or(found, meets);
        }
    }
    (found != NO).then(|| {
        circuit.function("may_react(left: Word, right: Word)", "u32", &[(String::new(), found)])
    })
}

/// The `rules` of `reactions.wgsl`.
fn rules(cast: &Cast) -> Vec<u32> {
    let slots = cast.members().count();
    let mut words = vec![0; slots * (slots + 1)];
    let mut known: BTreeMap<Vec<[u32; 3]>, u32> = BTreeMap::new();
    let product = |id: Option<Id>| id.map_or(UNCHANGED, |id| cast.slot(id));
    let rule = |number: u32, chance, [own, other]: [Option<Id>; 2], sides: u32| {
        [chance, product(own) | product(other) << 12 | sides << 24, purpose::REACT + 4 * number]
    };
    for (slot, (_, material)) in cast.members().enumerate() {
        let with = |(other, _)| {
            let applying = (0..).zip(&material.reactions).filter(|(_, it)| it.involves(other));
            applying
                .map(|(n, it)| rule(n, it.chance, [it.becomes, it.other_becomes], it.sides))
                .collect()
        };
        let decay = (0..)
            .zip(&material.decay)
            .map(|(n, it)| rule(n, it.chance, [Some(it.into), None], Reaction::ANY_SIDE));
        for (column, list) in cast.members().map(with).chain([decay.collect()]).enumerate() {
            let entry = *known.entry(list).or_insert_with_key(|list| {
                let start = words.len() as u32;
                words.extend(list.as_flattened());
                start << 8 | list.len() as u32
            });
            words[slot * (slots + 1) + column] = entry;
        }
    }
    words
}
