//! A table while the systems read their keys into it.

use super::document::Node;
use super::entry::Entry;
use super::glossary::Glossary;
use super::{Id, MAX_IDS, Material};
use crate::{Result, systems};

/// The keys of one entry.
pub struct OwnKeys<'a> {
    pub stated: &'a Node,
    /// With those that the table gives its kind, where it states none.
    pub with_defaults: Node,
}

pub struct Draft<'a> {
    /// By id.
    pub table: &'a mut [Material],
    /// The entry of every id but empty's. A loaded cloner has that of the blank one.
    pub owners: &'a [&'a Entry],
    pub glossary: &'a Glossary,
    /// By id.
    pub indestructible: &'a [bool],
    /// The default keys of each kind, and the rules of each group.
    pub kinds: &'a [Node],
    pub group_rules: &'a [Node],
}

/// Adds the loaded cloners to `table`, and has every system read the keys that name other
/// materials. Gives warnings for the user.
pub fn resolve(
    entries: &[Entry],
    table: &mut Vec<Material>,
    built_in_groups: &[String],
    group_rules: &[Node],
    kinds: &[Node],
) -> Result<Vec<String>> {
    let owners = &add_loaded_cloners(entries, table)?;
    let glossary = &Glossary::new(owners, table, built_in_groups)?;
    let mut indestructible = vec![false];
    for entry in owners {
        indestructible.push(entry.keys.flag_or("indestructible", false)?);
    }
    let indestructible = &indestructible;
    let mut draft = Draft { table, owners, glossary, indestructible, kinds, group_rules };
    systems::all().try_for_each(|system| (system.resolve_keys)(&mut draft))?;
    systems::all().for_each(|system| (system.finish_table)(&mut draft));
    Ok(glossary.doubtful_groups(entries))
}

/// Each thing that each cloner can copy gets an id. Gives the entry of every id but empty's.
fn add_loaded_cloners<'a>(
    entries: &'a [Entry],
    table: &mut Vec<Material>,
) -> Result<Vec<&'a Entry>> {
    let mut owners: Vec<&Entry> = entries.iter().collect();
    let cloneable: Vec<Id> = (1..)
        .zip(entries)
        .filter(|&(id, entry)| {
            table[usize::from(id)].is_loose() && entry.keys.get("clones").is_none()
        })
        .map(|(id, _)| id)
        .collect();
    for (index, entry) in entries.iter().enumerate() {
        let Some(node) = entry.keys.get("clones") else { continue };
        if table.len() + cloneable.len() > MAX_IDS {
            return Err(node.error(format!(
                "too many materials clone: each takes an id for every loose material, here {}, and a \
                 table has {MAX_IDS} ids",
                cloneable.len()
            )));
        }
        for &cloned in &cloneable {
            table.push(Material { cloned: Some(cloned), ..table[index + 1].clone() });
            owners.push(entry);
        }
    }
    Ok(owners)
}
