//! Adding a file's materials to those that a world has of its own. The result is one text, as a
//! save carries it, with the comments and the layout of both.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{DocumentMut, Item, Table};

use super::Materials;
use super::document::Node;
use super::entry::Entry;
use crate::names::{self, folded};
use crate::{Error, Result};

/// What errors call the result.
const COMBINED: &str = "the world's materials together with the file's";
/// A message names at most so many materials.
const MOST_NAMED: usize = 8;

pub struct Addition {
    pub table: Materials,
    /// The materials that the world defines otherwise. It keeps its own.
    redefined: Vec<String>,
    /// The file's materials whose symbols the world's own have.
    without_symbol: Vec<String>,
}

impl Addition {
    /// What of `file` did not come through, if anything. `remedy` says how to take the file's
    /// instead.
    pub fn clash(&self, file: &str, remedy: &str) -> Option<String> {
        let listed = |names: &[String]| {
            let shown = names.iter().take(MOST_NAMED).map(|name| format!("`{name}`"));
            let rest =
                (names.len() > MOST_NAMED).then(|| format!("{} more", names.len() - MOST_NAMED));
            (!names.is_empty()).then(|| shown.chain(rest).collect::<Vec<_>>().join(", "))
        };
        let parts = [
            listed(&self.redefined).map(|it| format!("the world keeps its own {it}")),
            listed(&self.without_symbol).map(|it| format!("the symbol of {it} is taken")),
        ];
        let told = parts.into_iter().flatten().collect::<Vec<_>>().join(", and ");
        (!told.is_empty())
            .then(|| format!("{file} clashes with the world's materials: {told}. {remedy}"))
    }
}

/// The keys of each material, by its folded name.
fn entries(source: &str) -> Result<BTreeMap<String, Node>> {
    let list = Entry::list(&Node::parse(source, COMBINED, true)?)?;
    Ok(list.into_iter().map(|entry| (folded(&entry.name), entry.keys)).collect())
}

/// Whether a world's entry is a copy of a file's, which may have lost its symbol to one of
/// `symbols`.
fn is_copy(own: &Node, in_file: Option<&Node>, symbols: &BTreeSet<String>) -> bool {
    in_file.is_some_and(|in_file| {
        let mut in_file = in_file.clone();
        if own.get("symbol").is_none()
            && symbol_of(&in_file).is_some_and(|it| symbols.contains(&it))
        {
            in_file.retain(|key| key != "symbol");
        }
        own.is_same_as(&in_file)
    })
}

fn symbol_of(keys: &Node) -> Option<String> {
    Some(keys.get("symbol")?.text().ok()?.to_lowercase())
}

fn editable(source: &str) -> Result<DocumentMut> {
    names::with_unix_line_ends(source).parse().map_err(|error| Error::unreadable(COMBINED, error))
}

/// The table that holds the entries, which is made if there is none.
fn material_table(document: &mut DocumentMut) -> &mut Table {
    let key = document.iter().next().map_or("material", |(key, _)| key).to_owned();
    let mut table = std::mem::take(&mut document[&key]).into_table().unwrap_or_default();
    table.set_implicit(true);
    document[&key] = Item::Table(table);
    document[&key].as_table_mut().expect("it has just been made a table")
}

/// Has tables written after all others, in place of where they stood in their own file.
struct MoveToEnd;

impl VisitMut for MoveToEnd {
    fn visit_table_mut(&mut self, table: &mut Table) {
        table.set_position(Some(isize::MAX));
        visit_table_mut(self, table);
    }
}

impl Materials {
    /// This world's table, with the materials of `file` added to its own. If an `earlier` text of
    /// the same file has been added, the new one takes the place of what came from that.
    pub(crate) fn adding(&self, file: &Self, earlier: &str) -> Result<Addition> {
        let (mut redefined, mut without_symbol) = (Vec::new(), Vec::new());
        if ["", earlier.trim(), file.source().trim()].contains(&self.source().trim()) {
            return Ok(Addition { table: file.over_base_of(self), redefined, without_symbol });
        }
        let (mut own, added, earlier) =
            (entries(self.source())?, entries(file.source())?, entries(earlier)?);
        let symbols_in = |own: &BTreeMap<_, _>| own.values().filter_map(symbol_of).collect();
        let symbols = symbols_in(&own);
        own.retain(|name, keys| {
            is_copy(keys, added.get(name), &symbols) || !is_copy(keys, earlier.get(name), &symbols)
        });
        let symbols = symbols_in(&own);

        let (mut document, mut additions) = (editable(self.source())?, editable(file.source())?);
        let table = material_table(&mut document);
        table.retain(|name, _| own.contains_key(&folded(name)));
        for (name, mut item) in std::mem::take(material_table(&mut additions)) {
            let keys = &added[&folded(&name)];
            let has_lost_symbol = match own.get(&folded(&name)) {
                Some(kept) if is_copy(kept, Some(keys), &symbols) => {
                    symbol_of(kept) != symbol_of(keys)
                }
                Some(_) => {
                    redefined.push(name);
                    continue;
                }
                None => {
                    let is_taken = symbol_of(keys).is_some_and(|it| symbols.contains(&it));
                    if let Some(symbol) = keys.get("symbol").filter(|_| is_taken) {
                        item.as_table_like_mut().and_then(|it| it.remove(&symbol.key));
                    }
                    MoveToEnd.visit_item_mut(&mut item);
                    table.insert(&name, item);
                    is_taken
                }
            };
            without_symbol.extend(has_lost_symbol.then_some(name));
        }
        let source = document.to_string();
        let table = Self::layered(self.base(), &source, COMBINED)
            .or_else(|_| Self::from_toml(&source, COMBINED))?;
        Ok(Addition { table, redefined, without_symbol })
    }
}
