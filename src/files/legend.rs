//! The symbols of a text scene: the table's, and those that lines like `#: @ = flower` give.

use std::collections::BTreeSet;

use crate::materials::{EMPTY, Id, SYMBOL_RULE, can_be_symbol};
use crate::names::{self, caseless};
use crate::world::{Legend, MAX_LEGEND};
use crate::{Materials, World};

/// For materials that have no symbol. Beyond these come letters that have only one case.
const SPARE: &str = "@%&*+$!?~^=<>:;/|()[]{}_-,";
const MORE_SPARE: std::ops::RangeFrom<char> = '\u{1401}'..;

/// Why a line that looks like a legend's is none.
pub enum Flaw {
    Mistake(String),
    /// It may well be a comment from before there were legends, like `#: g = 9.8`.
    Doubt(String),
}

/// Adds what `comment`, a line that starts with `#`, defines. Most comments define nothing.
pub fn read_line(legend: &mut Legend, comment: &str, materials: &Materials) -> Result<(), Flaw> {
    let Some(rest) = comment.strip_prefix("#:").map(str::trim) else { return Ok(()) };
    // The symbol may itself be `=`.
    let Some((sign, _)) = rest.match_indices('=').find(|&(at, _)| at > 0) else { return Ok(()) };
    let (left, right) = (rest[..sign].trim(), rest[sign + 1..].trim());
    let bad_symbol = || format!("a legend's symbol must be {SYMBOL_RULE}");
    let (symbol, id) = match (left.parse::<char>(), materials.id(right)) {
        (Ok(symbol), Ok(id)) if can_be_symbol(symbol) || (symbol, id) == ('.', EMPTY) => {
            (symbol, id)
        }
        (Err(_), Err(_)) => return Ok(()),
        (Err(_), Ok(_)) if left.chars().count() > 2 => return Err(Flaw::Doubt(bad_symbol())),
        (_, Ok(_)) => return Err(Flaw::Mistake(bad_symbol())),
        (Ok(symbol), Err(unknown)) => {
            let has_meaning = symbol == '.' || materials.with_symbol(symbol).is_some();
            return Err(match has_meaning && names::nearest(right, materials.names()).is_none() {
                true => Flaw::Doubt("it names no material".into()),
                false => Flaw::Mistake(unknown.to_string()),
            });
        }
    };
    let name = &materials.get(id).name;
    match legend.iter().find(|(given, _)| caseless(*given) == caseless(symbol)) {
        Some((_, other)) if other != name => {
            return Err(Flaw::Mistake(format!(
                "`{symbol}` already stands for {other}, in either letter case"
            )));
        }
        None if legend.len() == MAX_LEGEND => {
            return Err(Flaw::Mistake(format!("a legend may have at most {MAX_LEGEND} lines")));
        }
        None if symbol != '.' => legend.push((symbol, name.clone())),
        _ => {}
    }
    Ok(())
}

/// The first of `legends` that has the symbol wins, and the table comes last.
pub fn look_up(symbol: char, legends: [&Legend; 2], materials: &Materials) -> Option<Id> {
    let mut lines = legends.into_iter().flatten();
    match lines.find(|(given, _)| caseless(*given) == caseless(symbol)) {
        Some((_, name)) => materials.find(name, ""),
        None if matches!(symbol, '.' | ' ') => Some(EMPTY),
        None => materials.with_symbol(symbol),
    }
}

/// How a world is written.
pub struct Symbols {
    pub by_id: Vec<char>,
    /// The world's own legend, then lines for what would have no symbol.
    pub legend: Legend,
}

impl Symbols {
    pub fn of(world: &World) -> Self {
        let materials = &world.materials;
        let mut legend = world.legend.clone();
        legend.retain(|(_, name)| materials.find(name, "").is_some());
        let mut taken: BTreeSet<_> = legend.iter().map(|&(symbol, _)| caseless(symbol)).collect();
        let mut by_id: Vec<_> = materials.all().iter().map(|it| it.symbol).collect();
        by_id[usize::from(EMPTY)] = Some('.');
        by_id.iter_mut().for_each(|it| _ = it.take_if(|&mut own| !taken.insert(caseless(own))));
        for (symbol, name) in legend.iter().rev() {
            by_id[materials.find(name, "").map_or(0, usize::from)] = Some(*symbol);
        }

        // A loaded cloner is written as the blank one.
        let blank = |id: Id| materials.find(&materials.get(id).name, "").map_or(0, usize::from);
        let census = (0..).zip(world.census()).filter(|&(_, count)| count > 0);
        let present: Vec<_> = census.map(|(id, _)| (usize::from(id), blank(id))).collect();
        // Each starts its search at a place of its own, so it keeps its symbol from tick to tick.
        let lacking: Vec<_> = (0..by_id.len()).filter(|&id| by_id[id].is_none()).collect();
        for (rank, id) in lacking.into_iter().enumerate() {
            if present.iter().any(|&(_, blank)| blank == id) {
                let spare = SPARE.chars().cycle().skip(rank % SPARE.len()).take(SPARE.len());
                by_id[id] = spare.chain(MORE_SPARE).find(|&it| taken.insert(caseless(it)));
                legend.extend(by_id[id].map(|symbol| (symbol, materials.all()[id].name.clone())));
            }
        }
        present.iter().for_each(|&(id, blank)| by_id[id] = by_id[blank]);
        Self { by_id: by_id.into_iter().map(|it| it.unwrap_or('.')).collect(), legend }
    }
}
