//! Names for materials and sets of them, in which no hidden form appears.

use std::collections::{BTreeMap, BTreeSet};

use crate::Materials;
use crate::app::sand::titles::{spoken, title};
use crate::materials::forms::{self, Form};
use crate::materials::{Condition, EMPTY, Id, Kind, Material};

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
    forms: Vec<Option<(Id, Form)>>,
    /// What comes of each stage, other than what it is a stage of.
    yields: BTreeMap<Id, Set>,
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
        let forms = forms::classify(materials);
        let yields = (0..).zip(&forms).filter_map(|(id, form)| {
            let (owner, _) = form.filter(|it| it.1 == Form::Stage)?;
            Some((id, &forms::yields(materials, id) - &[owner].into()))
        });
        let yields = yields.collect();
        Self { materials: materials.clone(), forms, yields, groups: groups(materials) }
    }

    pub fn get(&self, id: Id) -> &Material {
        self.materials.get(id)
    }

    /// The pickable material that it is, or is a form of.
    pub fn owner(&self, id: Id) -> Option<Id> {
        self.forms[usize::from(id)].map(|(owner, _)| owner)
    }

    pub fn is(&self, id: Id, form: Form) -> bool {
        self.forms[usize::from(id)].is_some_and(|it| it.1 == form)
    }

    /// What to tell of when `product` is made: itself or, for a stage, what comes of it.
    pub fn results(&self, product: Id) -> Set {
        self.yields.get(&product).cloned().unwrap_or_else(|| [product].into())
    }

    pub fn are_alike(&self, one: Id, other: Id) -> bool {
        self.owner(one) == self.owner(other)
    }

    /// All that a world can come to contain, but for empty space, loaded cloners and stages.
    pub fn nameable(&self) -> impl Iterator<Item = (Id, &Material)> {
        self.materials.listed().filter(|&(id, _)| self.is_nameable(id))
    }

    pub fn is_nameable(&self, id: Id) -> bool {
        self.owner(id).is_some() && !self.is(id, Form::Stage)
    }

    pub fn name(&self, id: Id) -> String {
        let owner = self.get(self.owner(id).unwrap_or(id));
        // A remark in a label, like "(classic rule)", would break up a sentence.
        let title = title(owner);
        let name = title.split_once(" (").map_or(&*title, |(name, _)| name);
        match id {
            EMPTY => "empty space".into(),
            _ if self.is(id, Form::Burning) => format!("burning {name}"),
            _ if self.is(id, Form::Switched) && owner.electric.powered == Some(id) => {
                format!("a powered {name}")
            }
            _ => name.into(),
        }
    }

    /// One for all the forms of a material, in the order given.
    pub fn names(&self, ids: impl IntoIterator<Item = Id>) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let firsts = ids.into_iter().filter(|&id| self.owner(id).is_some_and(|it| seen.insert(it)));
        firsts.map(|id| self.name(id)).collect()
    }

    /// Like ", at rest and with 3 or more cells of water around", or empty.
    pub fn condition(&self, condition: Option<&Condition>, subject: Id) -> String {
        let Some(condition) = condition else { return String::new() };
        let counts = condition.neighbors.iter().map(|it| {
            let amount = match (*it.count.start(), *it.count.end()) {
                (_, 0) => "without".into(),
                (1, 8) => "with".into(),
                (0, 1) => "with at most 1 cell of".into(),
                (1, 1) => "with exactly 1 cell of".into(),
                (least, most) if least == most => format!("with exactly {most} cells of"),
                (least, 8) => format!("with {least} or more cells of"),
                (0, most) => format!("with at most {most} cells of"),
                (least, most) => format!("with {least} to {most} cells of"),
            };
            format!("{amount} {} around", self.set(&it.of.iter().copied().collect(), subject))
        });
        let sight = condition.sees.iter().map(|it| {
            format!("in sight of {}", self.set(&it.of.iter().copied().collect(), subject))
        });
        let parts = condition.at_rest.then(|| "at rest".into()).into_iter();
        let parts = parts.chain(counts).chain(sight);
        format!(", {}", list(parts.collect(), "and"))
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
            set.iter().copied().filter(|&id| self.get(id).cloned.is_none()).collect();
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
        let is_fuel =
            (fuel.is_in("flammable") || product.thermal.keeps_temperature) && !fuel.is_in("hot");
        product.blast.is_some_and(|it| it.power > 0) || product.is_in("hot") && is_fuel
    }
}
