//! Reading a save of any version. Version 1 has the same parts as version 2, in one stream.

use std::collections::BTreeMap;
use std::io::{BufReader, Read};

use flate2::read::ZlibDecoder;

use super::{
    BALLS, BODIES, CELLS, HEAD, INSTRUMENTS, JOINTS, LEGEND, MAGIC, OPEN_EDGES, SKY, TABLE, Tag,
    VERSION, is_known,
};
use crate::materials::{EMPTY, Id, MAX_IDS, MAX_SOURCE, can_be_symbol};
use crate::systems::collapse::{Body, HOLDS, Joint};
use crate::world::flight::{MAX_MASS, MAX_PULL, MAX_SPEED, MAX_STARS, real};
use crate::world::{
    Ball, Carried, Cell, Field, Legend, MAX_BALLS, MAX_LEGEND, MAX_SIDE, Settings, Size, Sky, Star,
};
use crate::{Error, Materials, Result, World, memory};

/// The magic and the version.
pub(super) const START_BYTES: usize = 12;
/// Deflate cannot shrink anything by more than this.
const BEST_RATIO: usize = 1032;
const MAX_NAME_BYTES: usize = 256;
/// In a legend, a temperature may follow the name.
const MAX_MEANING_BYTES: usize = MAX_NAME_BYTES + 32;
#[cfg(feature = "app")]
const MAX_NOTE_BYTES: usize = 1 << 18;

type Sections<'a> = BTreeMap<Tag, &'a [u8]>;

pub(super) fn newer(file: &str, sign: String) -> Error {
    Error::unreadable(file, format!("a newer Sandsweep wrote it ({sign}); update to open it"))
}

fn damaged(file: &str, sign: &str) -> Error {
    Error::unreadable(file, format!("the save is damaged ({sign})"))
}

/// What comes before the checksum that ends `bytes`, if that is right.
pub(super) fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (covered, &checksum) = bytes.split_last_chunk()?;
    let mut crc = flate2::Crc::new();
    crc.update(covered);
    (crc.sum().to_le_bytes() == checksum).then_some(covered)
}

pub fn read(mut input: impl Read, file: &str, admit: &dyn Fn(Size) -> Result<()>) -> Result<World> {
    let unreadable = |error| Error::unreadable(file, error);
    let mut bytes = Vec::new();
    input.by_ref().take(START_BYTES as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    let version =
        bytes.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok()).map(u32::from_le_bytes);
    match version {
        Some(1..=VERSION) => input.read_to_end(&mut bytes).map_err(unreadable)?,
        Some(0) | None => return Err(Error::unreadable(file, "it is not a Sandsweep save")),
        Some(other) => {
            return Err(newer(file, format!("format {other}; this one reads up to {VERSION}")));
        }
    };
    let Some(covered) = checked(&bytes).filter(|covered| covered.len() >= START_BYTES) else {
        return Err(Error::unreadable(
            file,
            "the save is damaged or cut short (its checksum is wrong)",
        ));
    };
    let contents = &covered[START_BYTES..];
    let sections = (version != Some(1)).then(|| sections(contents, file)).transpose()?;
    Reader { contents: inflating(contents), sections, file }
        .world(covered.len() * BEST_RATIO, admit)
}

/// The note of a save that has one. Only the start of the file is read.
#[cfg(feature = "app")]
pub fn read_note(input: impl Read) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(MAX_NOTE_BYTES as u64).read_to_end(&mut bytes).ok()?;
    let (_, payload, _) =
        first_section(bytes.get(START_BYTES..)?).filter(|it| it.0 == super::NOTE)?;
    Reader { contents: inflating(payload), sections: None, file: "" }.text(MAX_NOTE_BYTES).ok()
}

/// A tag, its payload, and the rest.
fn first_section(bytes: &[u8]) -> Option<(Tag, &[u8], &[u8])> {
    let (tag, rest) = bytes.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (payload, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    Some((*tag, payload, rest))
}

pub(super) fn sections<'a>(mut bytes: &'a [u8], file: &str) -> Result<Sections<'a>> {
    let mut sections = Sections::new();
    while !bytes.is_empty() {
        let (tag, payload, rest) =
            first_section(bytes).ok_or_else(|| damaged(file, "a section ends early"))?;
        if !is_known(tag) && tag[0].is_ascii_uppercase() {
            return Err(newer(file, format!("it needs the section `{}`", tag.escape_ascii())));
        }
        if is_known(tag) && sections.insert(tag, payload).is_some() {
            return Err(damaged(file, "a section comes twice"));
        }
        bytes = rest;
    }
    Ok(sections)
}

fn inflating(payload: &[u8]) -> BufReader<ZlibDecoder<&[u8]>> {
    BufReader::new(ZlibDecoder::new(payload))
}

pub(super) struct Reader<'a> {
    contents: BufReader<ZlibDecoder<&'a [u8]>>,
    /// None in version 1.
    sections: Option<Sections<'a>>,
    file: &'a str,
}

impl Reader<'_> {
    fn enter(&mut self, tag: Tag) -> Result<()> {
        if let Some(sections) = &self.sections {
            let payload =
                sections.get(&tag).ok_or_else(|| damaged(self.file, "a section is missing"))?;
            self.contents = inflating(payload);
        }
        Ok(())
    }

    pub(super) fn require(&self, sound: bool, what: &str) -> Result<()> {
        if sound { Ok(()) } else { Err(damaged(self.file, what)) }
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        let filled = self.contents.read_exact(bytes).is_ok();
        self.require(filled, "its data ends early")
    }

    pub(super) fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    pub(super) fn unsigned(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    pub(super) fn signed(&mut self, cap: i32) -> Result<i32> {
        let number = i32::from_le_bytes(self.take()?);
        self.require((-cap..=cap).contains(&number), "a number is out of range").map(|()| number)
    }

    pub(super) fn count(&mut self, most: usize) -> Result<usize> {
        let count = self.unsigned()? as usize;
        self.require(count <= most, "a list is too long").map(|()| count)
    }

    pub(super) fn text(&mut self, most: usize) -> Result<String> {
        let mut bytes = vec![0; self.count(most)?];
        self.fill(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn position(&mut self) -> Result<[i64; 2]> {
        let position = [self.take()?, self.take()?].map(i64::from_le_bytes);
        let near = position.iter().all(|&along| real(along).abs() <= f64::from(4 * MAX_SIDE));
        self.require(near, "a position is out of range").map(|()| position)
    }

    fn cell(&self, bytes: [u8; 2], ids: &[Id]) -> Result<Cell> {
        let cell = Cell(u16::from_le_bytes(bytes));
        let known = usize::from(cell.id()) < ids.len() && (cell.id() != EMPTY || cell.is_empty());
        self.require(known, "a cell has no material").map(|()| cell.renumbered(ids))
    }

    fn world(&mut self, most_bytes: usize, admit: &dyn Fn(Size) -> Result<()>) -> Result<World> {
        self.enter(HEAD)?;
        let size = Size::new(self.unsigned()?, self.unsigned()?)
            .map_err(|error| Error::unreadable(self.file, error))?;
        self.require(
            2 * size.cells() <= most_bytes,
            &format!("it is too short for a {size} world"),
        )?;
        admit(size)?;
        let [tick, seed] = [self.take()?, self.take()?].map(u64::from_le_bytes);
        let speed = self.unsigned()?;
        self.require(tick < 1 << 62 && speed > 0, "a number is out of range")?;
        let materials = self.table()?;
        self.enter(CELLS)?;
        let ids = self.names(&materials)?;
        let cells = self.cells(size, &ids)?;
        let sky = self.sky()?;
        self.enter(BALLS)?;
        let balls =
            (0..self.count(MAX_BALLS)?).map(|_| self.ball(size, &ids)).collect::<Result<_>>()?;
        let (legend, blank) = (self.legend()?, World::of_cells(size, cells, &materials));
        let settings = Settings { open_edges: self.has(OPEN_EDGES), ..Settings::OFF };
        let mut world = World { tick, seed, settings, sky, balls, speed, legend, ..blank };
        for field in Field::all() {
            if self.has(field.tag) {
                self.field(&mut world, field)?;
            }
        }
        if self.has(BODIES) {
            self.require(world.settings.collapse, "it has bodies, and collapse is off")?;
            world.fields.allocate(&HOLDS, size)?;
            world.adopt_bodies(self.bodies(size)?);
        }
        if self.has(JOINTS) {
            self.require(self.has(BODIES), "it has joints, and no bodies")?;
            world.adopt_joints(&self.joints()?, (0, 0));
        }
        if self.has(INSTRUMENTS) {
            self.enter(INSTRUMENTS)?;
            world.instruments = self.instruments()?.into();
        }
        Ok(world)
    }

    fn bodies(&mut self, size: Size) -> Result<Vec<Body>> {
        self.enter(BODIES)?;
        let (mut room, mut bodies) = (World::room_for_bodies(size), Vec::new());
        for _ in 0..self.count(room as usize)? {
            let mut state = [0; Body::STATE_WORDS];
            self.words(&mut state)?;
            let unsound = || damaged(self.file, "a body has a number that is out of range");
            let mut body = Body::blank(state, &mut room).ok_or_else(unsound)?;
            self.words(&mut body.shape.words)?;
            bodies.push(body);
        }
        Ok(bodies)
    }

    fn joints(&mut self) -> Result<Vec<Joint>> {
        self.enter(JOINTS)?;
        let count = self.count(Joint::MOST)?;
        let joint = |_| {
            let mut words = [0; Joint::WORDS];
            self.words(&mut words)?;
            let unsound = || damaged(self.file, "a joint has a number that is out of range");
            Joint::from_words(words).ok_or_else(unsound)
        };
        (0..count).map(joint).collect()
    }

    fn words(&mut self, words: &mut [u32]) -> Result<()> {
        words.iter_mut().try_for_each(|word| self.unsigned().map(|read| *word = read))
    }

    fn has(&self, tag: Tag) -> bool {
        self.sections.as_ref().is_some_and(|sections| sections.contains_key(&tag))
    }

    fn field(&mut self, world: &mut World, field: &'static Field) -> Result<()> {
        self.enter(field.tag)?;
        if let Some(setting) = field.kept_setting() {
            world.switch(setting, true);
            if self.take()? == [0] {
                return Ok(());
            }
        }
        world.fields.allocate(field, world.size)?;
        for y in field.nodes(world.size).rect().rows() {
            let row = self.values(field, field.row_length(world.size))?;
            for (x, parts) in (0..).zip(row.chunks(field.parts())) {
                match field.is_coarse() {
                    true => world.set_node(field, (x, y), parts),
                    false => world.set_value(field, (x, y), parts[0]),
                }
            }
        }
        for ball in world.balls.iter_mut().filter(|_| field.is_carried()) {
            ball.carried = ball.carried.with(field, self.values(field, 1)?[0]);
        }
        Ok(())
    }

    /// All their low bytes come first, and then, if the field has any, their high ones.
    fn values(&mut self, field: &Field, count: usize) -> Result<Vec<u16>> {
        let mut bytes = vec![0; 2 * count];
        self.fill(&mut bytes[..count * field.bits.div_ceil(8) as usize])?;
        let (low, high) = bytes.split_at(count);
        let joined = low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high]));
        let values: Vec<_> = joined.collect();
        let all_fit = values.iter().all(|&value| value <= field.most());
        self.require(all_fit, "a number is out of range").map(|()| values)
    }

    fn table(&mut self) -> Result<Materials> {
        if self.sections.is_none() {
            return Materials::of_first_release(&self.text(MAX_SOURCE)?, self.file);
        }
        self.enter(TABLE)?;
        let (base, source) = (self.text(MAX_SOURCE)?, self.text(MAX_SOURCE)?);
        // The checksum is right, so the table was good where it was written.
        Materials::layered(&base, &source, "its materials")
            .map_err(|error| newer(self.file, error.to_string()))
    }

    /// The id of each number that the cells use.
    fn names(&mut self, materials: &Materials) -> Result<Vec<Id>> {
        let mut ids = vec![EMPTY];
        for _ in 0..self.count(MAX_IDS - 1)? {
            let (name, cloned) = (self.text(MAX_NAME_BYTES)?, self.text(MAX_NAME_BYTES)?);
            let unknown = || damaged(self.file, &format!("its table lacks the material {name:?}"));
            ids.push(materials.find(&name, &cloned).filter(|&id| id != EMPTY).ok_or_else(unknown)?);
        }
        Ok(ids)
    }

    fn cells(&mut self, size: Size, ids: &[Id]) -> Result<Vec<Cell>> {
        // Pages are touched as the rows arrive, so a file cannot take more memory than it fills.
        let mut cells = Vec::new();
        memory::reserve(&mut cells, size.cells())?;
        let mut row = vec![[0; 2]; size.width as usize];
        for _ in 0..size.height {
            self.fill(row.as_flattened_mut())?;
            for &bytes in &row {
                cells.push(self.cell(bytes, ids)?);
            }
        }
        Ok(cells)
    }

    fn sky(&mut self) -> Result<Sky> {
        self.enter(SKY)?;
        let mut sky = Sky { gravity: self.signed(MAX_PULL)?, ..Sky::default() };
        for _ in 0..self.count(MAX_STARS)? {
            sky.stars.push(Star {
                position: self.position()?,
                mass: self.signed(Star::new([0.0; 2], MAX_MASS).mass)?,
            });
        }
        Ok(sky)
    }

    fn legend(&mut self) -> Result<Legend> {
        if !self.has(LEGEND) {
            return Ok(Legend::new());
        }
        self.enter(LEGEND)?;
        let mut legend = Legend::new();
        for _ in 0..self.count(MAX_LEGEND)? {
            let symbol = char::from_u32(self.unsigned()?).filter(|&it| can_be_symbol(it));
            let symbol = symbol.ok_or_else(|| damaged(self.file, "a symbol is impossible"))?;
            legend.push((symbol, self.text(MAX_MEANING_BYTES)?));
        }
        Ok(legend)
    }

    fn ball(&mut self, size: Size, ids: &[Id]) -> Result<Ball> {
        let (position, velocity) =
            (self.position()?, [self.signed(MAX_SPEED)?, self.signed(MAX_SPEED)?]);
        let cell = self.take().and_then(|bytes| self.cell(bytes, ids))?;
        let (rising, wait, carried) = (self.take()? != [0], self.unsigned()?, Carried::default());
        let ball = Ball { position, velocity, cell, carried, rising, wait };
        let inside = size.index(ball.point().0, ball.point().1).is_some();
        self.require(
            inside && !cell.is_empty() && !(ball.rising && ball.wait > 0),
            "a ball is impossible",
        )
        .map(|()| ball)
    }
}
