//! The symbols of a text scene: the table's, and those that lines like `#: @ = iron at 800` give.

use std::collections::BTreeSet;

use crate::materials::{EMPTY, Id, SYMBOL_RULE, can_be_symbol};
use crate::names::{self, caseless};
use crate::temperature::Temperature;
use crate::world::{Legend, MAX_LEGEND, Point};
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

/// What a symbol stands for.
pub type Meaning = (Id, Temperature);

/// A name, and the number after its `at` if it has one. A material may itself be called `tea at 5`.
fn split<'a>(text: &'a str, materials: &Materials) -> (&'a str, Option<&'a str>) {
    let at = text.to_ascii_lowercase().replace('\t', " ").rfind(" at ");
    match at.filter(|_| materials.find(text, "").is_none()) {
        Some(at) => (text[..at].trim(), Some(text[at + 4..].trim())),
        None => (text, None),
    }
}

fn temperature(text: &str) -> Result<Temperature, String> {
    let number = text.trim_end_matches(['C', 'c', '°', ' ']).replace('−', "-");
    let shown: String = text.chars().take(40).collect();
    let celsius = number.parse().map_err(|_| format!("`{shown}` is no number of °C, like 800"))?;
    Temperature::from_celsius(celsius).map_err(|error| error.to_string())
}

fn meaning(text: &str, materials: &Materials) -> Option<Meaning> {
    let (name, number) = split(text, materials);
    let id = materials.find(name, "")?;
    Some((id, number.map_or(Ok(materials.get(id).thermal.fresh()), temperature).ok()?))
}

/// Adds what `comment`, a line that starts with `#`, defines. Most comments define nothing.
pub fn read_line(legend: &mut Legend, comment: &str, materials: &Materials) -> Result<(), Flaw> {
    let Some(rest) = comment.strip_prefix("#:").map(str::trim) else { return Ok(()) };
    // The symbol may itself be `=`.
    let Some((sign, _)) = rest.match_indices('=').find(|&(at, _)| at > 0) else { return Ok(()) };
    let (left, right) = (rest[..sign].trim(), rest[sign + 1..].trim());
    // A spreadsheet closes its quote, and pads the line with empty cells.
    let unpadded = right.trim_end_matches([',', ';', '\t', '"']);
    let right = if materials.find(right, "").is_some() { right } else { unpadded };
    let (right, number) = split(right, materials);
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
    let mut name = materials.get(id).name.clone();
    if let Some(number) = number {
        if id == EMPTY {
            return Err(Flaw::Mistake("empty space has no temperature".into()));
        }
        name += &format!(" at {}", temperature(number).map_err(Flaw::Mistake)?.celsius());
    }
    match legend.iter().find(|(given, _)| *given == symbol) {
        Some((_, other)) if *other != name => {
            return Err(Flaw::Mistake(format!("`{symbol}` already stands for {other}")));
        }
        None if legend.len() == MAX_LEGEND => {
            return Err(Flaw::Mistake(format!("a legend may have at most {MAX_LEGEND} lines")));
        }
        None if symbol != '.' => legend.push((symbol, name)),
        _ => {}
    }
    Ok(())
}

/// The first of `legends` that has the symbol wins. Its other letter case keeps the meaning that it
/// has in the table, if it has one.
pub fn look_up(symbol: char, legends: [&Legend; 2], materials: &Materials) -> Option<Meaning> {
    let mut lines = legends.into_iter().flatten();
    if let Some((_, text)) = lines.clone().find(|(given, _)| *given == symbol) {
        return meaning(text, materials);
    }
    let in_table =
        if matches!(symbol, '.' | ' ') { Some(EMPTY) } else { materials.with_symbol(symbol) };
    match in_table {
        Some(id) => Some((id, materials.get(id).thermal.fresh())),
        None => {
            meaning(&lines.find(|(given, _)| caseless(*given) == caseless(symbol))?.1, materials)
        }
    }
}

/// How a world is written.
pub struct Symbols {
    /// For each id, its symbols and their temperatures. Those of the legend come first.
    by_id: Vec<Vec<(char, Temperature)>>,
    /// The world's own legend, then lines for what would have no symbol.
    pub legend: Legend,
}

impl Symbols {
    pub fn of(world: &World) -> Self {
        let materials = &world.materials;
        let mut by_id = vec![Vec::new(); materials.all().len()];
        let mut legend = world.legend.clone();
        legend.retain(|(symbol, text)| {
            let add =
                |(id, temperature): Meaning| by_id[usize::from(id)].push((*symbol, temperature));
            meaning(text, materials).map(add).is_some()
        });
        let mut taken: BTreeSet<_> = legend.iter().map(|&(symbol, _)| caseless(symbol)).collect();
        for (symbols, material) in by_id.iter_mut().zip(materials.all()) {
            taken.extend(material.symbol.map(caseless));
            let own = material.symbol.filter(|&own| legend.iter().all(|line| line.0 != own));
            symbols.extend(own.map(|own| (own, material.thermal.fresh())));
        }
        by_id[usize::from(EMPTY)].push(('.', Temperature::ROOM));

        // A loaded cloner is written as the blank one.
        let blank = |id: Id| usize::from(materials.unloaded(id));
        let census = (0..).zip(world.census()).filter(|&(_, count)| count > 0);
        let present: Vec<_> = census.map(|(id, _)| (usize::from(id), blank(id))).collect();
        // Each starts its search at a place of its own, so it keeps its symbol from tick to tick.
        // The user's materials rank before later built-in ones, so those never change their
        // symbols.
        let mut lacking: Vec<_> = (0..by_id.len()).filter(|&id| by_id[id].is_empty()).collect();
        lacking.sort_by_key(|&id| materials.is_later_built_in(id as Id));
        for (rank, id) in lacking.into_iter().enumerate() {
            if present.iter().any(|&(_, blank)| blank == id) {
                let spare = SPARE.chars().cycle().skip(rank % SPARE.len()).take(SPARE.len());
                let symbol = spare.chain(MORE_SPARE).find(|&it| taken.insert(caseless(it)));
                let (symbol, material) = (symbol.unwrap_or('.'), &materials.all()[id]);
                by_id[id].push((symbol, material.thermal.fresh()));
                legend.push((symbol, material.name.clone()));
            }
        }
        present.iter().for_each(|&(id, blank)| by_id[id] = by_id[blank].clone());
        Self { by_id, legend }
    }

    /// Of the symbols for a cell's material, the one whose temperature is nearest its own.
    pub fn nearest(&self, world: &World, at: Point) -> (char, Temperature) {
        let symbols = self.by_id[usize::from(world.cell(at).id())].iter().copied();
        let gap =
            |&(_, it): &(char, Temperature)| it.steps().abs_diff(world.temperature(at).steps());
        symbols.min_by_key(gap).unwrap_or(('.', Temperature::ROOM))
    }
}
