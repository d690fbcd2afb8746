//! What the names in a table stand for.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Node;
use super::entry::Entry;
use super::{EMPTY, Id, Kind, Material, layers};
use crate::{Error, Result, names};

const AUTOMATIC: [&str; 6] = ["anything", "loose", "solids", "powders", "liquids", "gases"];

#[derive(Default)]
struct Named {
    /// Its own id, then those of its loaded cloners.
    ids: Vec<Id>,
    /// Those of the materials that are like it.
    heirs: Vec<Id>,
    by_user: bool,
}

pub struct Glossary {
    materials: BTreeMap<String, Named>,
    groups: BTreeMap<String, Vec<Id>>,
    /// The groups that exist without the user's file.
    built_in_groups: BTreeSet<String>,
    /// Those whose entry has `conducts`.
    conductors: BTreeSet<Id>,
    id_count: usize,
}

impl Glossary {
    /// `owners` has the entry of every id but empty's. `built_in_groups` exist even if the user's
    /// file has taken all their members out.
    pub fn new(owners: &[&Entry], table: &[Material], built_in_groups: &[String]) -> Result<Self> {
        let built_in_groups: BTreeSet<_> =
            AUTOMATIC.map(String::from).iter().chain(built_in_groups).cloned().collect();
        let mut groups: BTreeMap<_, _> =
            built_in_groups.iter().map(|name| (name.clone(), Vec::new())).collect();
        let mut materials =
            BTreeMap::from([("empty".to_owned(), Named { ids: vec![EMPTY], ..Named::default() })]);
        for (id, entry) in (1..).zip(owners) {
            let name = names::folded(&entry.name);
            if name == "empty" || AUTOMATIC.contains(&name.as_str()) {
                return Err(entry.keys.error(format!("the name `{name}` is reserved")));
            }
            let unseen = Named { by_user: entry.by_user, ..Named::default() };
            materials.entry(name).or_insert(unseen).ids.push(id);

            let material = &table[usize::from(id)];
            let kind = match material.kind {
                Kind::Solid => "solids",
                Kind::Powder => "powders",
                Kind::Liquid => "liquids",
                Kind::Gas => "gases",
            };
            let automatic =
                ["anything", kind].into_iter().chain(material.is_loose().then_some("loose"));
            for group in automatic.map(String::from).chain(material.groups.clone()) {
                groups.entry(group).or_default().push(id);
            }
        }
        let mut conductors = BTreeSet::new();
        for (id, entry) in (1..).zip(owners) {
            conductors.extend(entry.keys.flag_or("conducts", false)?.then_some(id));
            for model in &entry.models {
                materials.entry(model.clone()).or_default().heirs.push(id);
            }
        }
        for node in owners.iter().flat_map(|entry| entry.keys.list("groups")) {
            let group = names::folded(node.text()?);
            let is_known_to_author = |material: &Named| {
                material.by_user == node.by_user || layers::is_original(&group) || group == "empty"
            };
            if materials.get(&group).is_some_and(is_known_to_author) {
                return Err(node.error(format!("`{group}` is a material, so it cannot be a group")));
            }
        }
        Ok(Self { materials, groups, built_in_groups, conductors, id_count: table.len() })
    }

    /// A built-in rule goes on meaning the built-in material when a user's has taken its name.
    fn named(&self, name: &str, asker: &Node) -> Option<&Named> {
        let displaced = self.materials.get(&layers::displaced_name(name));
        displaced.filter(|it| !asker.by_user && !it.by_user).or(self.materials.get(name))
    }

    pub fn material(&self, node: &Node) -> Result<Id> {
        let found = self.named(&names::folded(node.text()?), node);
        found.map(|it| it.ids[0]).ok_or_else(|| unknown(node, "material", self.materials.keys()))
    }

    pub fn id_of(&self, entry: &Entry) -> Option<Id> {
        self.materials.get(&names::folded(&entry.name)).map(|it| it.ids[0])
    }

    pub fn built_in(&self, name: &str) -> Option<Id> {
        self.materials.get(name).filter(|it| !it.by_user).map(|it| it.ids[0])
    }

    pub fn conducts(&self, id: Id) -> bool {
        self.conductors.contains(&id)
    }

    /// The ids that `with` names and `except` does not, sorted.
    pub fn set(&self, with: &[Node], except: &[Node]) -> Result<Vec<Id>> {
        let mut is_in = vec![false; self.id_count];
        for (nodes, wanted) in [(with, true), (except, false)] {
            for node in nodes {
                self.members(node)?
                    .concat()
                    .into_iter()
                    .for_each(|id| is_in[usize::from(id)] = wanted);
            }
        }
        Ok((0..).zip(is_in).filter_map(|(id, is_in)| is_in.then_some(id)).collect())
    }

    /// The ids of a group, or of a material and of those that are like it. Where one layer has a
    /// material and the other a group of the same name, each means its own.
    fn members(&self, node: &Node) -> Result<[&[Id]; 2]> {
        let name = names::folded(node.text()?);
        match (self.named(&name, node), self.groups.get(&name)) {
            (Some(material), Some(group)) if material.by_user != node.by_user => Ok([group, &[]]),
            (Some(material), _) if node.spares_heirs => Ok([&material.ids, &[]]),
            (Some(material), _) => Ok([&material.ids, &material.heirs]),
            (None, Some(group)) => Ok([group, &[]]),
            (None, None) => {
                let known = self.groups.keys().chain(self.materials.keys());
                Err(unknown(node, "material or group", known))
            }
        }
    }

    /// Any word makes a group, so a slip in one is no error. These are the likely slips.
    pub fn doubtful_groups(&self, entries: &[Entry]) -> Vec<String> {
        let word = |node: &Node| node.text().map(names::folded).unwrap_or_default();
        let rules =
            entries.iter().flat_map(|it| ["reactions", "absorbs"].map(|key| it.keys.list(key)));
        let partners = rules
            .flatten()
            .flat_map(|rule| ["with", "material", "except"].map(|key| rule.list(key)));
        let in_use: BTreeSet<_> =
            partners.flatten().map(word).filter(|name| self.groups.contains_key(name)).collect();
        let doubt = |node: &Node| {
            let group = word(node);
            let others = self.built_in_groups.union(&in_use).filter(|&other| *other != group);
            let near = names::nearest(&group, others.map(String::as_str))?;
            // One that a rule asks for was probably meant, unless the same slip was made twice.
            let is_slip = !in_use.contains(&group)
                || self.built_in_groups.contains(near)
                    && near.len() > 4
                    && strsim::damerau_levenshtein(&group, near) == 1;
            let message = format!("`{group}` makes a new group; did you mean `{near}`?");
            is_slip.then(|| node.error(message).to_string())
        };
        let listed = entries.iter().flat_map(|entry| entry.keys.list("groups"));
        listed
            .filter(|node| !self.built_in_groups.contains(&word(node)))
            .filter_map(doubt)
            .collect()
    }
}

fn unknown<'a>(node: &Node, what: &str, known: impl Iterator<Item = &'a String>) -> Error {
    node.error(names::unknown(what, node.text().unwrap_or_default(), known.map(String::as_str)))
}
