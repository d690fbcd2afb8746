//! Laying a user's file over a built-in table.
//!
//! A file that the first release took must go on meaning the same. Its author could not know the
//! names and symbols of later built-in materials, so where they clash, the built-in one gives way.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::document::Node;
use super::entry::Entry;
use super::{MAX_ADDED, Material};
use crate::Result;
use crate::names::{caseless, folded};

pub const FIRST_RELEASE: &str = include_str!("../../assets/frozen/first-release.toml");

const DISPLACED: &str = "built_in_";

/// The first release's names, with their symbols.
static ORIGINALS: LazyLock<Vec<(String, Option<char>)>> = LazyLock::new(|| {
    let entries = Node::parse(FIRST_RELEASE, "", false).and_then(|it| Entry::list(&it));
    let symbol = |entry: &Entry| entry.keys.get("symbol")?.text().ok()?.parse().ok();
    let entries = entries.expect("the frozen table is checked by the tests");
    entries.iter().map(|entry| (entry.name.clone(), symbol(entry))).collect()
});

pub fn original_names() -> impl Iterator<Item = &'static str> {
    ORIGINALS.iter().map(|(name, _)| name.as_str())
}

pub fn is_original(name: &str) -> bool {
    original_names().any(|original| original == name)
}

/// The first release's table has no key for that.
pub fn was_anchored(name: &str) -> bool {
    ["rock", "wall", "spout", "clone", "drain", "geyser"].contains(&name)
}

/// What a built-in material is called once a user's has taken its name.
pub fn displaced_name(name: &str) -> String {
    format!("{DISPLACED}{name}")
}

#[cfg(feature = "app")]
pub fn undisplaced_name(name: &str) -> &str {
    name.strip_prefix(DISPLACED).unwrap_or(name)
}

/// The built-in entries, changed and followed by the user's.
pub fn merge(mut entries: Vec<Entry>, own: Vec<Entry>) -> Result<Vec<Entry>> {
    let most = entries.len() + MAX_ADDED;
    // The user's own names differ from each other.
    let built_in = entries.len();
    for entry in own {
        let namesake = entries[..built_in].iter_mut().find(|known| known.is_named(&entry.name));
        if let Some(known) = namesake {
            let stands_alone =
                entry.keys.get("color").or(entry.keys.unless_cleared("like")).is_some();
            if is_original(&known.name) || !stands_alone {
                known.merge(entry);
                continue;
            }
            known.name = displaced_name(&known.name);
        }
        if entries.len() == most {
            return Err(entry.keys.error(format!("a file may add at most {MAX_ADDED} materials")));
        }
        entries.push(entry);
    }
    Ok(entries)
}

/// Gives out the symbols, built-in ones first, so that a clash is blamed on the user's line.
pub fn assign_symbols(entries: &[Entry], materials: &mut [Material]) -> Result<()> {
    let symbols = entries.iter().enumerate().filter_map(|(i, e)| Some((i, e.keys.get("symbol")?)));
    let mut claims: Vec<_> = symbols.collect();
    claims.sort_by_key(|(_, node)| (node.by_user, node.line));
    let mut owners: BTreeMap<String, (usize, &Node)> = BTreeMap::new();
    for (index, node) in claims {
        let symbol = node.text()?.parse::<char>().ok().filter(|&it| super::can_be_symbol(it));
        let symbol = symbol.ok_or_else(|| node.expected(super::SYMBOL_RULE))?;
        if let Some((owner, claim)) = owners.insert(caseless(symbol), (index, node)) {
            let owner = &mut materials[owner];
            let is_original = ORIGINALS.contains(&(folded(&owner.name), owner.symbol));
            if is_original || claim.by_user == node.by_user {
                let owner = &owner.name;
                return Err(node.error(format!("the symbol `{symbol}` is taken by {owner}")));
            }
            owner.symbol = None;
        }
        materials[index].symbol = Some(symbol);
    }
    Ok(())
}
