//! What the program asks of a table on the user's behalf: its palette, its warnings, and how
//! a world goes from one table to another.

use super::{Id, Material, Materials, layers};
use crate::Result;

impl Materials {
    /// The ids of `entries` under their headings, in the order given.
    pub(crate) fn sections<'a>(
        entries: impl Iterator<Item = (Id, &'a Material)>,
    ) -> Vec<(&'a str, Vec<Id>)> {
        let mut sections: Vec<(&str, Vec<Id>)> =
            ["Powders", "Liquids", "Solids", "Gases"].map(|heading| (heading, Vec::new())).into();
        for (id, material) in entries {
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

    /// What is allowed in the user's file, but probably not meant.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The same material as `id` of another table. A user's own and a built-in one are never the
    /// same, whichever of them has the name in each table.
    pub(crate) fn counterpart(&self, other: &Self, id: Id) -> Option<Id> {
        let material = other.get(id);
        let found = match other.is_users(id) {
            true => self.find(&material.name, ""),
            false => self.find_built_in(layers::undisplaced_name(&material.name), ""),
        };
        let blank = found.filter(|&found| self.is_users(found) == other.is_users(id))?;
        let cloned = material.cloned.and_then(|cloned| self.counterpart(other, cloned));
        let loaded = cloned.and_then(|cloned| self.0.loaded_cloners.get(&(blank, cloned)));
        Some(loaded.copied().unwrap_or(blank))
    }

    /// The same user's file over today's built-in table, unless that makes no difference.
    pub(crate) fn updated(&self) -> Result<Option<Self>> {
        if self.has_todays_base() {
            return Ok(None);
        }
        let today = Self::from_toml(self.source(), "the world's own materials")?;
        Ok((today.all() != self.all()).then_some(today))
    }

    /// This user's file over the built-in table of `world`, so that giving a file does not also
    /// retune an old world. A file that needs today's built-in materials gets them.
    pub(crate) fn over_base_of(&self, world: &Self) -> Self {
        let rebased =
            (self.base() != world.base()).then(|| Self::layered(world.base(), self.source(), ""));
        rebased.and_then(Result::ok).unwrap_or_else(|| self.clone())
    }
}
