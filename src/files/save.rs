//! The `.sand` format, which docs/files.md specifies.

use std::io::{self, Read, Write};

use flate2::{Compression, CrcWriter, read::ZlibDecoder, write::ZlibEncoder};

use crate::materials::{EMPTY, Id, MAX_IDS, MAX_SOURCE};
use crate::world::flight::{MAX_MASS, MAX_PULL, MAX_SPEED, MAX_STARS, real};
use crate::world::{Ball, Cell, MAX_BALLS, MAX_SIDE, Size, Sky, Star};
use crate::{Error, Materials, Result, World};

const MAGIC: &[u8; 8] = b"SANDSWP\n";
const VERSION: u32 = 1;
/// Deflate cannot shrink anything by more than this.
const BEST_RATIO: usize = 1032;

fn put_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    out.write_all(&(text.len() as u32).to_le_bytes())?;
    out.write_all(text.as_bytes())
}

pub fn write(world: &World, out: &mut impl Write) -> io::Result<()> {
    let mut checked = CrcWriter::new(out);
    checked.write_all(MAGIC)?;
    checked.write_all(&VERSION.to_le_bytes())?;
    let mut body = io::BufWriter::new(ZlibEncoder::new(&mut checked, Compression::fast()));
    macro_rules! put {
        ($($number:expr),*) => {{ $(body.write_all(&$number.to_le_bytes())?;)* }};
    }

    put!(world.size.width, world.size.height, world.tick, world.seed, world.speed);
    put_text(&mut body, world.materials.source())?;
    let present = world.present();
    let mut numbers = vec![0; world.materials.all().len()];
    put!(present.len() as u32 - 1);
    for (number, &id) in (0..).zip(&present).skip(1) {
        numbers[usize::from(id)] = number;
        let (name, held) = world.materials.full_name(id);
        put_text(&mut body, name)?;
        put_text(&mut body, held)?;
    }
    for row in world.rows() {
        let bytes: Vec<_> =
            row.iter().map(|cell| cell.renumbered(&numbers).0.to_le_bytes()).collect();
        body.write_all(bytes.as_flattened())?;
    }
    put!(world.sky.gravity, world.sky.stars.len() as u32);
    for star in &world.sky.stars {
        put!(star.position[0], star.position[1], star.mass);
    }
    put!(world.balls.len() as u32);
    for ball in &world.balls {
        put!(ball.position[0], ball.position[1], ball.velocity[0], ball.velocity[1]);
        put!(ball.cell.renumbered(&numbers).0, u8::from(ball.rising), ball.wait);
    }
    body.into_inner()?.finish()?;
    let checksum = checked.crc().sum();
    checked.write_all(&checksum.to_le_bytes())
}

pub fn read(mut input: impl Read, file: &str, admit: &dyn Fn(Size) -> Result<()>) -> Result<World> {
    let unreadable = |error| Error::unreadable(file, error);
    let mut bytes = Vec::new();
    input.by_ref().take(12).read_to_end(&mut bytes).map_err(unreadable)?;
    let version =
        bytes.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok()).map(u32::from_le_bytes);
    match version {
        Some(VERSION) => input.read_to_end(&mut bytes).map_err(unreadable)?,
        Some(newer @ 2..) => {
            let message = format!(
                "it is from a newer Sandsweep (format {newer}; this one reads up to {VERSION})"
            );
            return Err(Error::unreadable(file, message));
        }
        _ => return Err(Error::unreadable(file, "it is not a Sandsweep save")),
    };
    let (covered, checksum) = bytes.split_at(bytes.len() - 4);
    let mut crc = flate2::Crc::new();
    crc.update(covered);
    if covered.len() < 12 || crc.sum().to_le_bytes() != checksum {
        return Err(Error::unreadable(
            file,
            "the save is damaged or cut short (its checksum is wrong)",
        ));
    }
    let body = io::BufReader::new(ZlibDecoder::new(&covered[12..]));
    Reader { body, file }.world(covered.len() * BEST_RATIO, admit)
}

struct Reader<'a, R> {
    body: R,
    file: &'a str,
}

impl<R: Read> Reader<'_, R> {
    fn require(&self, sound: bool, what: &str) -> Result<()> {
        if sound {
            Ok(())
        } else {
            Err(Error::unreadable(self.file, format!("the save is damaged ({what})")))
        }
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        let filled = self.body.read_exact(bytes).is_ok();
        self.require(filled, "its data ends early")
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn unsigned(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn signed(&mut self, cap: i32) -> Result<i32> {
        let number = i32::from_le_bytes(self.take()?);
        self.require((-cap..=cap).contains(&number), "a number is out of range").map(|()| number)
    }

    fn count(&mut self, most: usize) -> Result<usize> {
        let count = self.unsigned()? as usize;
        self.require(count <= most, "a list is too long").map(|()| count)
    }

    fn text(&mut self, most: usize) -> Result<String> {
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
        let materials = Materials::of_first_release(&self.text(MAX_SOURCE)?, self.file)?;
        let mut ids = vec![EMPTY];
        for _ in 0..self.count(MAX_IDS - 1)? {
            let (name, held) = (self.text(256)?, self.text(256)?);
            let unknown = || {
                Error::unreadable(
                    self.file,
                    format!("it uses the material {name:?}, which this Sandsweep lacks"),
                )
            };
            ids.push(materials.find(&name, &held).filter(|&id| id != EMPTY).ok_or_else(unknown)?);
        }

        // The cells grow as they arrive, so a file cannot claim more memory than it fills.
        let mut cells = Vec::new();
        let mut row = vec![[0; 2]; size.width as usize];
        for _ in 0..size.height {
            self.fill(row.as_flattened_mut())?;
            for &bytes in &row {
                cells.push(self.cell(bytes, &ids)?);
            }
        }

        let mut sky = Sky { gravity: self.signed(MAX_PULL)?, ..Sky::default() };
        for _ in 0..self.count(MAX_STARS)? {
            sky.stars.push(Star {
                position: self.position()?,
                mass: self.signed(Star::new([0.0; 2], MAX_MASS).mass)?,
            });
        }
        let balls =
            (0..self.count(MAX_BALLS)?).map(|_| self.ball(size, &ids)).collect::<Result<_>>()?;
        Ok(World { size, cells, tick, seed, materials, sky, balls, speed })
    }

    fn ball(&mut self, size: Size, ids: &[Id]) -> Result<Ball> {
        let (position, velocity) =
            (self.position()?, [self.signed(MAX_SPEED)?, self.signed(MAX_SPEED)?]);
        let cell = self.take().and_then(|bytes| self.cell(bytes, ids))?;
        let ball =
            Ball { position, velocity, cell, rising: self.take()? != [0], wait: self.unsigned()? };
        let inside = size.index(ball.point().0, ball.point().1).is_some();
        self.require(
            inside && !cell.is_empty() && !(ball.rising && ball.wait > 0),
            "a ball is impossible",
        )
        .map(|()| ball)
    }
}
