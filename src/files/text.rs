//! Text scenes: one character a cell, top row first.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read, Write};
use std::iter::Peekable;

use super::Opening;
use super::legend::{self, Flaw, Meaning, Symbols};
use crate::materials::{MAX_IDS, can_be_symbol};
use crate::world::{Legend, MAX_LEGEND, MAX_SIDE, Rect, Size};
use crate::{Error, Result, World, memory};

/// A full row of four-byte characters.
const MAX_LINE_BYTES: usize = 4 * MAX_SIDE as usize;
/// Comments and blank lines included, so that endless input ends.
const MAX_LINES: usize = 1 << 20;
/// More different characters than this cannot all be symbols, even in two cases.
const MAX_CHARACTERS: usize = 4 * (MAX_IDS + MAX_LEGEND);

/// Splits as [`crate::names::with_unix_line_ends`] does, and cuts off a line that is too long.
struct Lines<R: Read> {
    bytes: Peekable<io::Bytes<BufReader<R>>>,
    /// Blank lines that have been read and not yet given out.
    blank: usize,
}

impl<R: Read> Lines<R> {
    fn skips(&mut self, byte: u8) -> bool {
        self.bytes.next_if(|next| next.as_ref().is_ok_and(|&next| next == byte)).is_some()
    }

    fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        if self.blank > 0 {
            self.blank -= 1;
            return Ok(Some(line));
        }
        while line.len() <= MAX_LINE_BYTES {
            match self.bytes.next().transpose()? {
                None if line.is_empty() => return Ok(None),
                None | Some(b'\n') => break,
                Some(b'\r') => {
                    let more = (0..MAX_LINES).take_while(|_| self.skips(b'\r')).count();
                    self.blank = if self.skips(b'\n') { 0 } else { more };
                    break;
                }
                Some(byte) => line.push(byte),
            }
        }
        Ok(Some(line))
    }
}

/// The characters of a grid. They are looked up last, since a legend may stand below it.
#[derive(Default)]
struct Characters {
    numbers: BTreeMap<char, u16>,
    /// By number: the character, and the line and column where it first stands.
    seen: Vec<(char, usize, usize)>,
}

impl Characters {
    fn number(&mut self, character: char, line: usize, column: usize) -> u16 {
        *self.numbers.entry(character).or_insert_with(|| {
            self.seen.push((character, line, column));
            (self.seen.len() - 1) as u16
        })
    }

    fn meanings(&self, legend: &Legend, file: &str, opening: &Opening) -> Result<Vec<Meaning>> {
        let meaning = |&(character, line, column): &(char, usize, usize)| {
            let hint = match character == char::REPLACEMENT_CHARACTER
                || character.is_control() && !character.is_whitespace()
            {
                true => {
                    "text must be UTF-8, and a save or a picture needs its extension, like .sand or .png"
                }
                false => {
                    "`sandsweep materials` lists the symbols, and a line like `#: @ = flower` adds one"
                }
            };
            let unknown = || format!("column {column}: unknown character {character:?}; {hint}");
            legend::look_up(character, [legend, opening.legend], opening.materials)
                .ok_or_else(|| Error::syntax(file, line, unknown()))
        };
        self.seen.iter().map(meaning).collect()
    }
}

pub fn read(input: impl Read, file: &str, opening: &Opening) -> Result<World> {
    let mut lines = Lines { bytes: BufReader::new(input).bytes().peekable(), blank: 0 };
    let (mut characters, mut legend) = (Characters::default(), Legend::new());
    let mut rows: Vec<Vec<u16>> = Vec::new();
    // Blank lines are rows only if more of the grid follows them.
    let (mut blank_lines, mut width) = (0, 0);
    for number in 1.. {
        let Some(bytes) = lines.next().map_err(|error| Error::unreadable(file, error))? else {
            break;
        };
        let line = String::from_utf8_lossy(&bytes);
        let (length, mistake) =
            (line.chars().count(), |message| Error::syntax(file, number, message));
        if number > MAX_LINES {
            return Err(mistake(format!("a scene may have at most {MAX_LINES} lines")));
        }
        if bytes.len() > MAX_LINE_BYTES || !line.starts_with('#') && length > MAX_SIDE as usize {
            return Err(mistake(format!("a row may have at most {MAX_SIDE} cells")));
        }
        if line.starts_with('#') {
            match legend::read_line(&mut legend, &line, opening.materials) {
                Err(Flaw::Mistake(message)) => return Err(mistake(message)),
                Err(Flaw::Doubt(why)) => {
                    (opening.warn)(mistake(format!("taken as a comment, since {why}")).to_string())
                }
                Ok(()) => {}
            }
            continue;
        }
        if line.trim().is_empty() {
            blank_lines += usize::from(!rows.is_empty());
            continue;
        }
        if rows.len() + blank_lines >= MAX_SIDE as usize {
            return Err(mistake(format!("a scene may have at most {MAX_SIDE} rows")));
        }
        rows.resize(rows.len() + std::mem::take(&mut blank_lines), Vec::new());
        let (mut row, known) = (Vec::new(), characters.seen.len());
        memory::reserve(&mut row, length)?;
        row.extend(
            (1..).zip(line.chars()).map(|(column, it)| characters.number(it, number, column)),
        );
        rows.push(row);
        // What no legend can mend is told at once.
        let is_hopeless = |&(it, ..): &(char, _, _)| !can_be_symbol(it) && !matches!(it, '.' | ' ');
        if characters.seen[known..].iter().any(is_hopeless)
            || characters.seen.len() > MAX_CHARACTERS
        {
            characters.meanings(&legend, file, opening)?;
        }
        width = width.max(length);
        (opening.admit)(Size::new(width as u32, rows.len() as u32)?)?;
    }
    if rows.is_empty() {
        return Err(Error::unreadable(file, "there is no grid in it"));
    }
    let meanings = characters.meanings(&legend, file, opening)?;
    let mut world = World::with_materials(width as u32, rows.len() as u32, opening.materials)?;
    for (y, row) in (0..).zip(rows) {
        for (x, number) in (0..).zip(row) {
            let (id, temperature) = meanings[usize::from(number)];
            world.put((x, y), id);
            world.set_temperature((x, y), temperature);
        }
    }
    Ok(World { legend, ..world })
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
