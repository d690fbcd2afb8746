//! A save, packed for a link. docs/files.md specifies it.
//!
//! It has the same sections. The table is given as its difference from a frozen one, the balls
//! as their [`launches`], and [`model`] takes the place of zlib, at about half the size. Unpacking
//! gives an ordinary save, so there is only one reader of worlds.

mod coder;
mod difference;
mod launches;
mod model;
#[cfg(test)]
mod tests;

use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use launches::LAUNCH_BYTES;
use model::{Layout, Model};

use super::read::{START_BYTES, checked, newer, sections};
use super::write::{section, with_checksum};
use super::{BALLS, BODIES, CELLS, TABLE, Tag};
use crate::materials::MAX_SOURCE;
use crate::world::{Field, Size};
use crate::{Error, Result, World, memory};

/// The first byte. Any change to how sections are coded needs another.
const FORMAT: u8 = 1;
/// The tables that links name by their second byte, from 1. None may ever change or go. Add one if
/// the built-in table has grown so far from the last that links are long.
const FROZEN_TABLES: [&str; 1] = [include_str!("../../../../assets/frozen/links-1.toml")];
/// For all sections together. It is enough for 4096x4096 cells with every field.
const MOST_BYTES: usize = 192 << 20;
const TEXT: Layout = Layout { step: 1, row: 0 };

/// A section's tag as a number, its length, and its layout.
type Header = [u32; 4];

fn layout(tag: Tag, size: Size) -> Layout {
    match (tag, Field::all().find(|field| field.tag == tag)) {
        (CELLS, _) => Layout { step: 2, row: 2 * size.width },
        (BALLS, _) => Layout { step: LAUNCH_BYTES as u32, row: 0 },
        (BODIES, _) => Layout { step: 4, row: 0 },
        (_, Some(field)) => Layout {
            step: field.parts() as u32,
            row: field.row_length(size) as u32 * field.bits.div_ceil(8),
        },
        _ => TEXT,
    }
}

fn code_header(model: &mut Model<impl coder::Coder>, header: Header) -> Option<Header> {
    let mut words = header.map(u32::to_le_bytes);
    model.code(words.as_flattened_mut(), 0, Layout { step: 16, row: 0 })?;
    Some(words.map(u32::from_le_bytes))
}

/// None if it takes more than `most_bytes`.
pub fn pack(world: &World, most_bytes: usize) -> Option<Vec<u8>> {
    // Each takes a few bits at the least, and looking for its launch takes time.
    if world.balls.len() > most_bytes {
        return None;
    }
    let save = world.to_bytes().ok()?;
    let mut model = Model::new(coder::Writer::new(most_bytes));
    let mut room = MOST_BYTES;
    for (tag, payload) in sections(&checked(&save)?[START_BYTES..], "").ok()? {
        let mut contents = Vec::new();
        ZlibDecoder::new(payload).read_to_end(&mut contents).ok()?;
        if tag == TABLE {
            contents = difference::between(FROZEN_TABLES.last()?.as_bytes(), &contents);
        } else if tag == BALLS {
            contents = launches::from_balls(&contents, world.sky.gravity)?;
        }
        room = room.checked_sub(contents.len())?;
        let (kind, layout) = (u32::from_le_bytes(tag), layout(tag, world.size));
        code_header(&mut model, [kind, contents.len() as u32, layout.step, layout.row])?;
        model.code(&mut contents, kind, layout)?;
    }
    code_header(&mut model, Header::default())?;
    let mut packed = [&[FORMAT, FROZEN_TABLES.len() as u8], &*model.coder.finish()].concat();
    let mut checksum = flate2::Crc::new();
    checksum.update(&packed);
    packed.extend(checksum.sum().to_le_bytes());
    (packed.len() <= most_bytes).then_some(packed)
}

/// Gives the bytes of a save. One that was not packed stays as it is.
pub fn unpack(packed: Vec<u8>, name: &str) -> Result<Vec<u8>> {
    if super::has_magic(&packed) {
        return Ok(packed);
    }
    let damaged = || Error::unreadable(name, "it is damaged or cut short");
    let Some(&[format, table, ref coded @ ..]) = checked(&packed) else { return Err(damaged()) };
    let frozen = FROZEN_TABLES.get(usize::from(table).wrapping_sub(1));
    let Some(frozen) = frozen.filter(|_| format == FORMAT) else {
        return Err(newer(name, format!("link format {format}, table {table}")));
    };
    let (mut model, mut room) = (Model::new(coder::Reader::new(coded)), MOST_BYTES);
    let mut all = Vec::new();
    loop {
        let [kind, length, step, row] =
            code_header(&mut model, Header::default()).ok_or_else(damaged)?;
        if kind == 0 {
            break;
        }
        room = room.checked_sub(length as usize).ok_or_else(damaged)?;
        let (tag, mut contents) = (kind.to_le_bytes(), memory::zeroed(length as usize)?);
        model.code(&mut contents, kind, Layout { step, row }).ok_or_else(damaged)?;
        if tag == TABLE {
            // Two texts, each after its length.
            let most = 2 * (4 + MAX_SOURCE);
            contents = difference::apply(frozen.as_bytes(), &contents, most).ok_or_else(damaged)?;
            room = room.saturating_sub(contents.len());
        } else if tag == BALLS {
            contents = launches::to_balls(&contents).ok_or_else(damaged)?;
        }
        all.push((tag, contents));
    }
    let mut save = Vec::new();
    let written = with_checksum(&mut save, |out| {
        all.into_iter().try_for_each(|(tag, contents)| {
            section(&mut (&mut *out, Compression::fast()), tag, |it| it.write_all(&contents))
        })
    });
    written.map(|()| save).map_err(|error| Error::unreadable(name, error))
}
