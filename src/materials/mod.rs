//! The table of materials, which the GPU passes are compiled from and the CPU interprets.

mod chemistry;
mod document;
mod entry;
mod material;
mod moves;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

pub(crate) use material::{
    Blast, Decay, EMPTY, Id, Kind, Look, Material, Movement, Reaction, Side, Step, Sweep,
};

use crate::{Error, Result, names};
use document::Node;
use entry::Entry;

/// The most materials in a table, built-in ones included.
const MAX_MATERIALS: usize = 255;
/// The most ids: empty, the materials, and one for each thing that each cloner can hold.
pub(crate) const MAX_IDS: usize = 1024;
/// The longest materials file, in bytes.
pub(crate) const MAX_SOURCE: usize = 1 << 20;
/// The colour of empty space.
pub(crate) const BACKGROUND: [u8; 3] = [0x12, 0x15, 0x1d];

const BUILT_IN: &str = include_str!("../../assets/materials.toml");

/// A table of materials: the built-in ones, and any that a TOML file adds or changes.
///
/// Clones are cheap.
#[derive(Clone, Debug)]
pub struct Materials(Arc<Table>);

#[derive(Debug)]
struct Table {
    by_id: Vec<Material>,
    /// The user's file, which saves carry along.
    source: String,
}

impl Default for Materials {
    /// The built-in table.
    fn default() -> Self {
        static TABLE: LazyLock<Materials> = LazyLock::new(|| {
            Materials::from_toml("", "").expect("the built-in table is checked by the tests")
        });
        TABLE.clone()
    }
}

impl Materials {
    /// The built-in table with the entries of `source` added, or merged key by key into those of
    /// the same name. Errors call the source `file`.
    pub fn from_toml(source: &str, file: &str) -> Result<Self> {
        Self::build(source, file, false)
    }

    /// As [`Self::from_toml`], for the source inside a save. There the user's symbols win over
    /// built-in ones, so that a save outlives additions to the built-in table.
    pub(crate) fn from_saved(source: &str, file: &str) -> Result<Self> {
        Self::build(source, file, true)
    }

    fn build(source: &str, file: &str, symbols_yield: bool) -> Result<Self> {
        if source.len() > MAX_SOURCE {
            return Err(Error::unreadable(file, "a materials file may be at most 1 MiB"));
        }
        let mut entries = Entry::list(Node::parse(BUILT_IN, "built-in materials", false)?)?;
        for entry in Entry::list(Node::parse(source, file, true)?)? {
            let full = entries.len() == MAX_MATERIALS;
            match entries.iter_mut().find(|known| known.is_named(&entry.name)) {
                Some(known) => known.merge(entry),
                None if full => {
                    let limit = format!("{MAX_MATERIALS} materials, built-in ones included");
                    return Err(entry.keys.error(format!("a table holds at most {limit}")));
                }
                None => entries.push(entry),
            }
        }
        let look = Look { colors: [BACKGROUND; 2], glow: 0 };
        let mut by_id = vec![Material { name: "empty".into(), look, ..Material::default() }];
        for entry in &entries {
            by_id.push(entry.material()?);
        }
        entry::assign_symbols(&entries, &mut by_id[1..], symbols_yield)?;
        chemistry::resolve(&entries, &mut by_id)?;
        Ok(Self(Arc::new(Table { by_id, source: source.to_owned() })))
    }

    /// The names of the materials, in the order of the table.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.listed().map(|(_, material)| material.name.as_str())
    }

    /// Every entry, indexed by id.
    pub(crate) fn all(&self) -> &[Material] {
        &self.0.by_id
    }

    pub(crate) fn get(&self, id: Id) -> &Material {
        &self.0.by_id[usize::from(id)]
    }

    pub(crate) fn source(&self) -> &str {
        &self.0.source
    }

    /// The entries that users see: all but empty space and loaded cloners.
    pub(crate) fn listed(&self) -> impl Iterator<Item = (Id, &Material)> {
        (0..).zip(self.all()).skip(1).filter(|(_, material)| material.holds.is_none())
    }

    /// The listed ids under their headings, in the order of the table.
    pub(crate) fn sections(&self) -> Vec<(&str, Vec<Id>)> {
        let mut sections: Vec<(&str, Vec<Id>)> =
            ["Powders", "Liquids", "Solids", "Gases"].map(|heading| (heading, Vec::new())).into();
        for (id, material) in self.listed() {
            match sections
                .iter_mut()
                .find(|(heading, _)| heading.eq_ignore_ascii_case(&material.section))
            {
                Some((_, members)) => members.push(id),
                None => sections.push((&material.section, vec![id])),
            }
        }
        sections.retain(|(_, members)| !members.is_empty());
        sections
    }

    pub(crate) fn id(&self, name: &str) -> Result<Id> {
        self.find(name, "")
            .ok_or_else(|| Error::Invalid(names::unknown("material", name, self.names())))
    }

    /// What identifies `id` in any table: its name, and the name of what it holds or "".
    pub(crate) fn full_name(&self, id: Id) -> (&str, &str) {
        let material = self.get(id);
        (&material.name, material.holds.map_or("", |held| &self.get(held).name))
    }

    /// The reverse of [`Self::full_name`]. A cloner that can no longer hold `held` comes back blank.
    pub(crate) fn find(&self, name: &str, held: &str) -> Option<Id> {
        let (name, held) = (names::folded(name), names::folded(held));
        let mut namesakes = (0..self.all().len() as Id)
            .filter(|&id| names::folded(&self.get(id).name) == name)
            .peekable();
        let blank = *namesakes.peek()?;
        Some(namesakes.find(|&id| names::folded(self.full_name(id).1) == held).unwrap_or(blank))
    }

    pub(crate) fn with_symbol(&self, symbol: char) -> Option<Id> {
        let same = |own: char| own.to_lowercase().eq(symbol.to_lowercase());
        self.listed().find(|(_, material)| material.symbol.is_some_and(same)).map(|(id, _)| id)
    }

    /// The ids that can ever appear in a world that starts with `present`, sorted, empty first.
    pub(crate) fn reachable(&self, present: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut found: std::collections::BTreeSet<Id> = present.into_iter().collect();
        found.insert(EMPTY);
        loop {
            let mut products = Vec::new();
            for material in found.iter().map(|&id| self.get(id)) {
                products.extend(material.decay.iter().map(|decay| decay.into));
                for reaction in &material.reactions {
                    if reaction.with.iter().any(|other| found.contains(other)) {
                        products.extend(reaction.becomes.iter().chain(&reaction.other_becomes));
                    }
                }
            }
            let before = found.len();
            found.extend(products);
            if found.len() == before {
                return found.into_iter().collect();
            }
        }
    }
}
