//! Text scenes: one character a cell, top row first.

mod comments;
mod grid;
mod lines;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, Read, Write};

use comments::Comments;
use grid::{Grid, Row};
use lines::{Lines, MAX_LINE_BYTES, MAX_LINES};

use super::Opening;
use super::legend::{self, Flaw, Meaning, Symbols};
use crate::materials::can_be_symbol;
use crate::world::{Legend, MAX_SIDE, Rect};
use crate::{Error, Result, World};

fn unknown_character(character: char, file: &str, (line, column): (usize, usize)) -> Error {
    let is_binary = character == char::REPLACEMENT_CHARACTER
        || character.is_control() && !character.is_whitespace();
    let hint = match character {
        '#' => comments::ADVICE,
        _ if is_binary => {
            "text must be UTF-8, and a save or a picture needs its extension, like .sand or .png"
        }
        _ => "`sandsweep materials` lists the symbols, and a line like `#: @ = flower` adds one",
    };
    Error::syntax(file, line, format!("column {column}: unknown character {character:?}; {hint}"))
}

/// A scene's lines, sorted by kind. Its symbols are looked up last, since a legend may stand below
/// the grid.
struct Scene<'a> {
    file: &'a str,
    opening: &'a Opening<'a>,
    legend: Legend,
    comments: Comments,
    grid: Grid,
}

impl Scene<'_> {
    fn warn(&self, line: usize, message: String) {
        (self.opening.warn)(Error::syntax(self.file, line, message).to_string());
    }

    fn add_comment(&mut self, line: usize, comment: &str) -> Result<()> {
        self.comments.add(line, comment);
        match legend::read_line(&mut self.legend, comment, self.opening.materials) {
            Err(Flaw::Mistake(message)) => return Err(Error::syntax(self.file, line, message)),
            Err(Flaw::Doubt(why)) => self.warn(line, format!("taken as a comment, since {why}")),
            Ok(()) => {}
        }
        Ok(())
    }

    fn add_row(&mut self, line: usize, text: &str) -> Result<()> {
        // What no legend can mend is told at once.
        let is_hopeless = |&(_, it): &(usize, char)| !can_be_symbol(it) && !". \t".contains(it);
        if let Some((column, character)) = (1..).zip(text.trim_end().chars()).find(is_hopeless) {
            return Err(unknown_character(character, self.file, (line, column)));
        }
        self.grid.add(line, text, self.file)?.map_or(Ok(()), self.opening.admit)
    }

    fn look_up(&self, symbol: char) -> Option<Meaning> {
        legend::look_up(symbol, [&self.legend, self.opening.legend], self.opening.materials)
    }

    /// What each character of `rows` stands for.
    fn meanings(&self, rows: &[Row]) -> Result<BTreeMap<char, Meaning>> {
        let mut meanings = BTreeMap::new();
        for row in rows {
            for (column, symbol) in (1..).zip(row.text.chars()) {
                if let Entry::Vacant(entry) = meanings.entry(symbol) {
                    let unknown = || unknown_character(symbol, self.file, (row.line, column));
                    entry.insert(self.look_up(symbol).ok_or_else(unknown)?);
                }
            }
        }
        Ok(meanings)
    }

    /// A legend's letter that the grid has only in the other case was probably meant for that.
    fn warn_of_letter_case(&self, rows: &[Row], meanings: &BTreeMap<char, Meaning>) {
        let is_given = |symbol: char| self.legend.iter().any(|it| it.0 == symbol);
        for (given, name) in self.legend.iter().filter(|it| !meanings.contains_key(&it.0)) {
            let twins = given.to_lowercase().chain(given.to_uppercase());
            let twin = twins.filter(|&it| !is_given(it)).find_map(|it| meanings.get_key_value(&it));
            if let Some((&twin, &(id, _))) = twin.filter(|it| Some(*it.1) != self.look_up(*given))
                && let Some(row) = rows.iter().find(|row| row.text.contains(twin))
            {
                let own = &self.opening.materials.get(id).name;
                self.warn(
                    row.line,
                    format!("`{twin}` is {own}; the legend makes only `{given}` {name}"),
                );
            }
        }
    }

    fn finish(mut self) -> Result<World> {
        let grid = std::mem::take(&mut self.grid);
        let Some((size, rows)) = grid.finish(self.file, |it| self.look_up(it).is_some())? else {
            return Err(match self.comments.complaint(None) {
                Some((line, complaint)) => Error::syntax(self.file, line, complaint),
                None => Error::unreadable(self.file, "there is no grid in it"),
            });
        };
        (self.opening.admit)(size)?;
        let meanings = self.meanings(&rows)?;
        if let Some((line, complaint)) = self.comments.complaint(Some(size.width as usize)) {
            self.warn(line, complaint);
        }
        self.warn_of_letter_case(&rows, &meanings);
        let mut world = World::empty(size, self.opening.materials)?;
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.text.chars()) {
                let (id, temperature) = meanings[&symbol];
                world.put((x, y), id);
                world.set_temperature((x, y), temperature);
            }
        }
        Ok(World { legend: self.legend, ..world })
    }
}

pub fn read(input: impl Read, file: &str, opening: &Opening) -> Result<World> {
    let (legend, comments, grid) = Default::default();
    let (mut scene, mut lines) =
        (Scene { file, opening, legend, comments, grid }, Lines::new(input));
    for line in 1.. {
        let Some(bytes) = lines.next().map_err(|error| Error::unreadable(file, error))? else {
            break;
        };
        let mistake = |message| Err(Error::syntax(file, line, message));
        if line > MAX_LINES {
            return mistake(format!("a scene may have at most {MAX_LINES} lines"));
        }
        if bytes.len() > MAX_LINE_BYTES {
            return mistake(format!("a row may have at most {MAX_SIDE} cells"));
        }
        // A spreadsheet may put a comment in quotes, and name its separator on the first line.
        match &*String::from_utf8_lossy(&bytes) {
            "sep=," | "sep=;" if line == 1 => {}
            text if text.starts_with("\"#") => scene.add_comment(line, &text[1..])?,
            text if text.starts_with('#') => scene.add_comment(line, text)?,
            text => scene.add_row(line, text)?,
        }
    }
    scene.finish()
}

impl World {
    /// The cells as a text scene. Legend lines, like `#: @ = flower`, come first: those of the
    /// scene that the world was read from, then one for each material that has no symbol.
    pub fn to_text(&self) -> String {
        self.text_of(self.size.rect())
    }

    pub(crate) fn text_of(&self, area: Rect) -> String {
        self.lines(area).collect()
    }

    pub(crate) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.lines(self.size.rect()).try_for_each(|line| out.write_all(line.as_bytes()))
    }

    fn lines(&self, area: Rect) -> impl Iterator<Item = String> {
        let mut symbols = Symbols::of(self);
        let legend = std::mem::take(&mut symbols.legend);
        let row = move |y| {
            area.columns().map(|x| symbols.nearest(self, (x, y)).0).chain(['\n']).collect()
        };
        let legend = legend.into_iter().map(|(symbol, name)| format!("#: {symbol} = {name}\n"));
        legend.chain(area.rows().map(row))
    }
}
