//! Names for materials and sets of them, in which no hidden form appears.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::super::{spoken, title};
use crate::Materials;
use crate::materials::{EMPTY, Id, Kind, Material};

/// A longer list ends in "or 7 more".
const MOST_NAMED: usize = 5;
const MOST_EXCEPTIONS: usize = 3;

pub type Set = BTreeSet<Id>;

struct Group {
    /// Like "any liquid" and "most liquids".
    all: String,
    most: String,
    members: Vec<Id>,
}

pub struct Wording {
    pub materials: Materials,
    /// For each id, the pickable material that it is, or is a form of. None if nothing makes it.
    owners: Vec<Option<Id>>,
    groups: Vec<Group>,
}

/// "a, b or c", where `last` is "or".
pub fn list(mut items: Vec<String>, last: &str) -> String {
    if items.len() > MOST_NAMED + 1 {
        let more = items.drain(MOST_NAMED..).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((end, start @ [_, ..])) => format!("{} {last} {end}", start.join(", ")),
        _ => items.concat(),
    }
}

/// A hidden material belongs to the first that switches to it, or else to the first that makes it.
fn owners(materials: &Materials) -> Vec<Option<Id>> {
    let own = |(id, it): (Id, &Material)| match it.holds {
        Some(_) => Some(materials.unloaded(id)),
        None => (!it.is_hidden).then_some(id),
    };
    let mut owners: Vec<_> = (0..).zip(materials.all()).map(own).collect();
    for counts_products in [false, true] {
        let owned = materials.listed().map(|(id, _)| id);
        let mut makers: VecDeque<_> =
            owned.filter(|&id| owners[usize::from(id)].is_some()).collect();
        while let Some(maker) = makers.pop_front() {
            let it = materials.get(maker);
            let switched = it.electric.forms().chain(it.electric.pressed);
            let made = it.products().chain(it.solidity.debris).filter(|_| counts_products);
            for form in switched.chain(made) {
                if owners[usize::from(form)].is_none() {
                    owners[usize::from(form)] = owners[usize::from(maker)];
                    makers.push_back(form);
                }
            }
        }
    }
    owners
}

fn groups(materials: &Materials) -> Vec<Group> {
    let mut groups = BTreeMap::<_, Vec<Id>>::new();
    for (id, material) in materials.listed() {
        let kind = match material.kind {
            Kind::Solid => ("any solid", "most solids"),
            Kind::Powder => ("any powder", "most powders"),
            Kind::Liquid => ("any liquid", "most liquids"),
            Kind::Gas => ("any gas", "most gases"),
        };
        let loose = material.is_loose().then_some(("anything loose", "most loose things"));
        let automatic = [("anything", "most things"), kind].into_iter().chain(loose);
        let own = material.groups.iter().map(|group| group_phrases(&spoken(group)));
        for phrases in automatic.map(|(all, most)| (all.into(), most.into())).chain(own) {
            groups.entry(phrases).or_default().push(id);
        }
    }
    groups.into_iter().map(|((all, most), members)| Group { all, most, members }).collect()
}

/// Any word can name a group, so this guesses which are adjectives.
fn group_phrases(name: &str) -> (String, String) {
    let endings = ["ble", "ic", "ive", "ous", "ing", "ed", "ant", "hot", "cold", "wet", "sweet"];
    match endings.iter().any(|ending| name.ends_with(ending)) {
        true => (format!("anything {name}"), format!("most {name} things")),
        false => (format!("any {name}"), format!("most kinds of {name}")),
    }
}

impl Wording {
    pub fn new(materials: &Materials) -> Self {
        Self { materials: materials.clone(), owners: owners(materials), groups: groups(materials) }
    }

    pub fn get(&self, id: Id) -> &Material {
        self.materials.get(id)
    }

    pub fn owner(&self, id: Id) -> Option<Id> {
        self.owners[usize::from(id)]
    }

    pub fn are_alike(&self, one: Id, other: Id) -> bool {
        self.owner(one) == self.owner(other)
    }

    /// All that a world can come to hold, but for empty space and loaded cloners.
    pub fn makeable(&self) -> impl Iterator<Item = (Id, &Material)> {
        self.materials.listed().filter(|&(id, _)| self.owner(id).is_some())
    }

    /// Whether power or a click makes it of a pickable material.
    pub fn is_switched_form(&self, id: Id) -> bool {
        let owner = self.get(self.owner(id).unwrap_or(EMPTY));
        self.get(id).is_hidden
            && [owner.electric.powered, owner.electric.pressed].contains(&Some(id))
    }

    pub fn name(&self, id: Id) -> String {
        let owner = self.get(self.owner(id).unwrap_or(id));
        // A remark in a label, like "(classic rule)", would break up a sentence.
        let title = title(owner);
        let name = title.split_once(" (").map_or(&*title, |(name, _)| name);
        match id {
            EMPTY => "empty space".into(),
            _ if self.get(id).is_hidden && owner.electric.powered == Some(id) => {
                format!("a powered {name}")
            }
            _ => name.into(),
        }
    }

    /// Each name once, in the order given.
    pub fn names(&self, ids: impl IntoIterator<Item = Id>) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let firsts = ids.into_iter().filter(|&id| self.owner(id).is_some_and(|it| seen.insert(it)));
        firsts.map(|id| self.name(id)).collect()
    }

    /// Like "any solid or any powder (not glass)". `subject` is never named as an exception.
    pub fn set(&self, set: &Set, subject: Id) -> String {
        let is_missed = |id: &&Id| {
            let it = self.get(**id);
            let is_indestructible = it.solidity.strength == u32::MAX
                || it.blast.is_some() && it.solidity.is_anchored && !it.scorches;
            !(set.contains(id) || it.is_hidden || is_indestructible || **id == subject)
        };
        let mut rest: Set =
            set.iter().copied().filter(|&id| self.get(id).holds.is_none()).collect();
        let (mut phrases, mut exceptions) = (Vec::new(), Set::new());
        while rest.len() > MOST_EXCEPTIONS {
            let fits = self.groups.iter().map(|group| {
                let covered = group.members.iter().filter(|id| rest.contains(id)).count();
                let missed = group.members.iter().filter(is_missed).count();
                (covered.saturating_sub(2 * missed), group)
            });
            let best = fits.max_by_key(|(gain, it)| (*gain, std::cmp::Reverse(it.members.len())));
            let Some((MOST_EXCEPTIONS.., group)) = best else { break };
            let missed: Vec<_> = group.members.iter().filter(is_missed).collect();
            if exceptions.len() + missed.len() <= MOST_EXCEPTIONS {
                exceptions.extend(missed);
                phrases.push(group.all.clone());
            } else {
                phrases.push(group.most.clone());
            }
            group.members.iter().for_each(|id| _ = rest.remove(id));
        }
        let whole = list([self.names(rest), phrases].concat(), "or");
        match exceptions.is_empty() {
            true => whole,
            false => format!("{whole} (not {})", list(self.names(exceptions), "or")),
        }
    }

    /// Whether a material that becomes `product` has caught fire.
    pub fn burns(&self, fuel: Id, product: Id) -> bool {
        let (fuel, product) = (self.get(fuel), self.get(product));
        product.blast.is_some()
            || product.is_in("hot")
                && (fuel.is_in("flammable") || product.thermal.holds)
                && !fuel.is_in("hot")
    }
}
