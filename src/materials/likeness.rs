//! The key `like`, by which a material takes another for its *model*.

use std::collections::HashMap;

use super::document::Node;
use super::entry::Entry;
use super::layers;
use crate::{Result, names};

/// The keys that tell a material from its model, and so are never inherited.
pub const IDENTITY: &[&str] = &["description", "label", "symbol", "hidden", "like"];
/// Where a model names itself as a product, its heir makes itself.
const PRODUCTS: &[&str] = &["becomes", "other_becomes", "into", "debris"];
/// The longest chain of models.
const MAX_DEPTH: usize = 16;

/// Gives each entry the keys of its models that it lacks, and notes which those models are.
pub fn inherit(entries: &mut [Entry]) -> Result<()> {
    let by_name: HashMap<_, _> =
        entries.iter().enumerate().map(|(index, it)| (names::folded(&it.name), index)).collect();
    let models: Vec<_> =
        (0..entries.len()).map(|it| model_of(it, entries, &by_name)).collect::<Result<_>>()?;
    let mut chains = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let chain = std::iter::successors(models[index], |&model| models[model]);
        let chain: Vec<_> = chain.take(MAX_DEPTH + 1).collect();
        if chain.len() > MAX_DEPTH {
            let circles = chain[..MAX_DEPTH].contains(&chain[MAX_DEPTH]);
            return Err(entry.keys.require("like")?.error(match circles {
                true => "`like` goes round in a circle".into(),
                false => format!("a chain of `like` has at most {MAX_DEPTH} steps"),
            }));
        }
        chains.extend((!chain.is_empty()).then_some((index, chain)));
    }
    // So each model is complete before its heirs copy it.
    chains.sort_by_key(|(_, chain)| chain.len());
    for (index, chain) in chains {
        let inherited = keys_for(&entries[index], &entries[chain[0]]);
        let mut keys = entries[index].keys.clone();
        // Honey that is like water, and says that it dissolves in water, does not mean in itself.
        keys.for_each_text(&mut |node| {
            let name = node.text().unwrap_or_default();
            node.spares_heirs = chain.iter().any(|&it| entries[it].answers_to(name, node.by_user));
        });
        keys.inherit(&inherited);
        entries[index].keys = keys;
        entries[index].models = chain.iter().map(|&it| names::folded(&entries[it].name)).collect();
    }
    Ok(())
}

fn model_of(
    index: usize,
    entries: &[Entry],
    by_name: &HashMap<String, usize>,
) -> Result<Option<usize>> {
    let Some(node) = entries[index].keys.unless_cleared("like") else { return Ok(None) };
    let name = names::folded(node.text()?);
    let namesake = by_name.get(&name).copied();
    // A user's honey that is like honey means the built-in one whose name it has taken.
    let displaced = by_name.get(&layers::displaced_name(&name)).copied();
    let model = displaced.filter(|_| !node.by_user || namesake == Some(index)).or(namesake);
    let known = entries.iter().map(|it| it.name.as_str());
    let unknown = || node.error(names::unknown("material", node.text().unwrap_or_default(), known));
    model.map(Some).ok_or_else(unknown)
}

fn keys_for(heir: &Entry, model: &Entry) -> Node {
    let mut keys = model.keys.clone();
    // A first try and a drift belong to their list of moves.
    let has_moves = heir.keys.get("moves").is_some();
    keys.retain(|key| {
        !(IDENTITY.contains(&key) || has_moves && ["first_try", "drift"].contains(&key))
    });
    keys.for_each_text(&mut |node| {
        let is_product = PRODUCTS.contains(&names::folded(&node.key).as_str());
        if is_product && node.text().is_ok_and(|name| model.answers_to(name, node.by_user)) {
            node.set_text(&heir.name, heir.by_user);
        }
    });
    keys
}
