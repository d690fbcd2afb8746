//! Text scenes: one character a cell, top row first.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};

use super::Opening;
use crate::materials::{EMPTY, Id};
use crate::world::{Cell, MAX_SIDE, Size};
use crate::{Error, Result, World};

/// A full row of four-byte characters, and its line ending.
const MAX_LINE_BYTES: u64 = 4 * MAX_SIDE as u64 + 2;

pub fn read(input: impl Read, file: &str, opening: &Opening) -> Result<World> {
    let mut input = BufReader::new(input);
    let mut symbols: BTreeMap<char, Option<Id>> = [('.', Some(EMPTY)), (' ', Some(EMPTY))].into();
    let mut rows: Vec<Vec<Id>> = Vec::new();
    // Blank lines are rows only if more of the grid follows them.
    let (mut blank_lines, mut width) = (0, 0);
    for number in 1.. {
        let mut bytes = Vec::new();
        let read = input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes);
        if read.map_err(|error| Error::unreadable(file, error))? == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_end_matches(['\n', '\r']);
        let mistake = |message: String| Error::syntax(file, number, message);
        if bytes.len() as u64 > MAX_LINE_BYTES
            || !line.starts_with('#') && line.chars().count() > MAX_SIDE as usize
        {
            return Err(mistake(format!("a row may have at most {MAX_SIDE} cells")));
        }
        if line.starts_with('#') {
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
        let cell = |(column, symbol): (usize, char)| {
            let id =
                *symbols.entry(symbol).or_insert_with(|| opening.materials.with_symbol(symbol));
            let hint = match symbol == char::REPLACEMENT_CHARACTER
                || symbol.is_control() && !symbol.is_whitespace()
            {
                true => "if this is a save or a picture, its name must end in .sand, .png or .jpg",
                false => "`sandsweep materials` lists the symbols",
            };
            id.ok_or_else(|| {
                mistake(format!("column {column}: unknown character {symbol:?}; {hint}"))
            })
        };
        rows.push((1..).zip(line.chars()).map(cell).collect::<Result<_>>()?);
        width = width.max(line.chars().count());
        (opening.admit)(Size::new(width as u32, rows.len() as u32)?)?;
    }
    if rows.is_empty() {
        return Err(Error::unreadable(file, "there is no grid in it"));
    }
    let mut world = World::with_materials(width as u32, rows.len() as u32, opening.materials)?;
    for (y, row) in (0..).zip(rows) {
        (0..).zip(row).for_each(|(x, id)| world.put((x, y), id));
    }
    Ok(world)
}

impl World {
    /// The cells as a text scene. A material that has no symbol shows as `�`.
    pub fn to_text(&self) -> String {
        self.lines().collect()
    }

    /// Says so if the text would not read back.
    pub(crate) fn text_warning(&self) -> Option<String> {
        let present = self.present().into_iter().skip(1).map(|id| self.materials.get(id));
        let name =
            present.filter(|material| material.symbol.is_none()).map(|it| &it.name).next()?;
        Some(format!("{name} has no symbol, so the text cannot be read back; a .sand file can"))
    }

    pub(crate) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.lines().try_for_each(|line| out.write_all(line.as_bytes()))
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.rows().map(|row| row.iter().map(|&cell| self.symbol(cell)).chain(['\n']).collect())
    }

    pub(crate) fn symbol(&self, cell: Cell) -> char {
        let symbol = self.materials.get(cell.id()).symbol;
        symbol.unwrap_or(if cell.is_empty() { '.' } else { char::REPLACEMENT_CHARACTER })
    }
}
