//! Hidden materials, as forms of the ones that a player can pick.

use std::collections::{BTreeSet, VecDeque};

use super::{EMPTY, Id, Material, Materials};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// It can be picked, or a player cannot tell it from what can, like a fish that swims the other
    /// way.
    Usual,
    /// Power or a click makes it.
    Switched,
    Burning,
    /// Any other, like the tip of a growing tree or a wet sponge.
    Stage,
}

/// For each id, the pickable material that it belongs to, and how. That is the first that switches
/// to it, or else the first that makes it. None if nothing does.
pub fn classify(materials: &Materials) -> Vec<Option<(Id, Form)>> {
    let usual = |(id, it): (Id, &Material)| match it.cloned {
        Some(_) => Some((materials.unloaded(id), Form::Usual)),
        None => (!it.is_hidden).then_some((id, Form::Usual)),
    };
    let mut forms: Vec<_> = (0..).zip(materials.all()).map(usual).collect();
    for counts_products in [false, true] {
        let known = materials.listed().filter_map(|(id, _)| Some((id, forms[usize::from(id)]?.0)));
        let mut makers: VecDeque<_> = known.collect();
        while let Some((maker, owner)) = makers.pop_front() {
            let it = materials.get(maker);
            let switched = it.electric.forms().chain(it.electric.pressed);
            let made = it.products().chain(it.solidity.debris).filter(|_| counts_products);
            for id in switched.chain(made) {
                if forms[usize::from(id)].is_none() {
                    let form = if counts_products {
                        made_form(materials, id, owner)
                    } else {
                        Form::Switched
                    };
                    forms[usize::from(id)] = Some((owner, form));
                    makers.push_back((id, owner));
                }
            }
        }
    }
    forms
}

fn made_form(materials: &Materials, id: Id, owner: Id) -> Form {
    let [it, usual] = [id, owner].map(|id| materials.get(id));
    match () {
        () if it.look == usual.look && it.products().any(|id| id == owner) => Form::Usual,
        () if it.is_in("hot") && !usual.is_in("hot") => Form::Burning,
        () => Form::Stage,
    }
}

/// The pickable materials that come of a stage when it is left alone, through any further stages.
pub fn yields(materials: &Materials, stage: Id) -> BTreeSet<Id> {
    let (mut seen, mut fresh) = (BTreeSet::from([stage]), vec![stage]);
    while let Some(it) = fresh.pop().map(|id| materials.get(id)) {
        let rules =
            it.reactions.iter().filter(|rule| rule.involves(EMPTY) && rule.happens_in_room());
        let products =
            rules.flat_map(|rule| rule.products()).chain(it.decay.iter().map(|it| it.into));
        fresh.extend(products.filter(|&id| seen.insert(id) && materials.get(id).is_hidden));
    }
    seen.retain(|&id| id != EMPTY && !materials.get(id).is_hidden);
    seen
}
