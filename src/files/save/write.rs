//! Writing a save, always in the newest version.

use std::io::{self, Write};

use flate2::{Compression, CrcWriter, write::ZlibEncoder};

use super::instruments::put_instruments;
use super::{
    BALLS, BODIES, CELLS, HEAD, INSTRUMENTS, JOINTS, LEGEND, MAGIC, NOTE, OPEN_EDGES, SKY, TABLE,
    Tag, VERSION,
};
use crate::systems::collapse::{Body, Joint};
use crate::world::Field;
use crate::{World, memory};

macro_rules! put {
    ($out:expr, $($number:expr),*) => {{ $($out.write_all(&$number.to_le_bytes())?;)* }};
}
pub(super) use put;

pub(super) fn put_text(out: &mut dyn Write, text: &str) -> io::Result<()> {
    put!(out, text.len() as u32);
    out.write_all(text.as_bytes())
}

/// How many `items` there are, and then the words of each.
fn put_list<'a, T, Words: IntoIterator<Item = u32>>(
    out: &mut dyn Write,
    items: &'a [T],
    words: impl Fn(&'a T) -> Words,
) -> io::Result<()> {
    put!(out, items.len() as u32);
    items.iter().flat_map(words).try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

/// A section is gathered, since its length comes first.
struct Payload(Vec<u8>);

impl Write for Payload {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        memory::reserve(&mut self.0, bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn section(
    (out, level): &mut (impl Write, Compression),
    tag: Tag,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut contents = io::BufWriter::new(ZlibEncoder::new(Payload(Vec::new()), *level));
    fill(&mut contents)?;
    let Payload(payload) = contents.into_inner()?.finish()?;
    out.write_all(&tag)?;
    put!(out, payload.len() as u64);
    out.write_all(&payload)
}

/// A row's low bytes come apart from its high ones, which compress far better.
fn put_field(out: &mut dyn Write, world: &World, field: &Field) -> io::Result<()> {
    if field.kept_setting().is_some() {
        let has_values = world.has_values(field);
        put!(out, u8::from(has_values));
        if !has_values {
            return Ok(());
        }
    }
    let (length, width) = (field.row_length(world.size), field.bits.div_ceil(8) as usize);
    for start in (0..field.length(world.size)).step_by(length) {
        for byte in 0..width {
            let row = (start..).take(length).map(|n| world.fields.value(field, n));
            out.write_all(&row.map(|value| value.to_le_bytes()[byte]).collect::<Vec<_>>())?;
        }
    }
    for ball in world.balls.iter().filter(|_| field.is_carried()) {
        out.write_all(&ball.carried.get(field).to_le_bytes()[..width])?;
    }
    Ok(())
}

/// Puts the magic, the version and the checksum around the sections that `fill` writes.
pub(super) fn with_checksum<Out: Write>(
    out: Out,
    fill: impl FnOnce(&mut CrcWriter<Out>) -> io::Result<()>,
) -> io::Result<()> {
    let mut file = CrcWriter::new(out);
    file.write_all(MAGIC)?;
    put!(file, VERSION);
    fill(&mut file)?;
    let checksum = file.crc().sum();
    file.write_all(&checksum.to_le_bytes())
}

pub fn write(world: &World, note: Option<&str>, out: &mut impl Write) -> io::Result<()> {
    with_checksum(out, |file| write_sections(world, note, file))
}

fn write_sections(world: &World, note: Option<&str>, file: &mut impl Write) -> io::Result<()> {
    let out = &mut (file, Compression::fast());
    if let Some(note) = note {
        section(out, NOTE, |contents| put_text(contents, note))?;
    }
    section(out, HEAD, |contents| {
        put!(contents, world.size.width, world.size.height, world.tick, world.seed, world.speed);
        Ok(())
    })?;
    // The table is most of a small save, and too short for haste to gain anything.
    section(&mut (&mut out.0, Compression::best()), TABLE, |contents| {
        put_text(contents, world.materials.base())?;
        put_text(contents, world.materials.source())
    })?;
    let mut numbers = vec![0; world.materials.all().len()];
    section(out, CELLS, |contents| {
        let present = world.present();
        put!(contents, present.len() as u32 - 1);
        for (number, &id) in (0..).zip(&present).skip(1) {
            numbers[usize::from(id)] = number;
            let (name, cloned) = world.materials.full_name(id);
            put_text(contents, name)?;
            put_text(contents, cloned)?;
        }
        world.rows().try_for_each(|row| {
            let bytes: Vec<_> =
                row.iter().map(|cell| cell.renumbered(&numbers).0.to_le_bytes()).collect();
            contents.write_all(bytes.as_flattened())
        })
    })?;
    section(out, SKY, |contents| {
        put!(contents, world.sky.gravity, world.sky.stars.len() as u32);
        for star in &world.sky.stars {
            put!(contents, star.position[0], star.position[1], star.mass);
        }
        Ok(())
    })?;
    section(out, BALLS, |contents| {
        put!(contents, world.balls.len() as u32);
        for ball in &world.balls {
            put!(contents, ball.position[0], ball.position[1], ball.velocity[0], ball.velocity[1]);
            put!(contents, ball.cell.renumbered(&numbers).0, u8::from(ball.rising), ball.wait);
        }
        Ok(())
    })?;
    for field in Field::all().filter(|field| world.shows(field)) {
        section(out, field.tag, |contents| put_field(contents, world, field))?;
    }
    if !world.bodies.is_empty() {
        section(out, BODIES, |contents| put_list(contents, &world.bodies, Body::words))?;
    }
    if !world.joints.is_empty() {
        section(out, JOINTS, |contents| put_list(contents, &world.joints, Joint::words))?;
    }
    if world.settings.open_edges {
        section(out, OPEN_EDGES, |_| Ok(()))?;
    }
    if !world.legend.is_empty() {
        section(out, LEGEND, |contents| {
            put!(contents, world.legend.len() as u32);
            for (symbol, name) in &world.legend {
                put!(contents, u32::from(*symbol));
                put_text(contents, name)?;
            }
            Ok(())
        })?;
    }
    if world.instruments != Default::default() {
        section(out, INSTRUMENTS, |contents| put_instruments(contents, &world.instruments))?;
    }
    Ok(())
}
