//! A drawing or a photo as a few colours, each of which the user can give a material.

use std::io::{BufRead, Seek};
use std::sync::Arc;

use image::{GenericImageView, RgbaImage};

use super::foreign::Guesser;
use super::{Rgb, convert, dimensions, load, opaque, own, sampling, shared};
use crate::files::Opening;
use crate::materials::{BACKGROUND, EMPTY, Id};
use crate::world::{Point, Size};
use crate::{Materials, Result, World, memory};

const PREVIEW: Size = Size { width: 512, height: 512 };

/// The pixels of much the same colour, for all of which the same material was guessed.
#[derive(Clone, Debug, PartialEq)]
pub struct Swatch {
    pub color: Rgb,
    pub pixels: usize,
    pub material: Id,
}

/// Until a swatch is changed, its world is the one that opening the picture gives.
#[derive(Clone)]
pub struct Import {
    pub size: Size,
    pub materials: Materials,
    /// Some may have no pixels.
    pub swatches: Vec<Swatch>,
    /// For each pixel, the number of its swatch from 1, or 0 if it is transparent.
    numbers: Arc<Vec<u16>>,
    /// The picture itself, as large as a preview.
    pub original: Arc<RgbaImage>,
}

impl Import {
    /// None for one of our own pictures, which names its materials or carries a world.
    pub fn read(
        mut input: impl BufRead + Seek,
        file: &str,
        opening: &Opening,
    ) -> Result<Option<Self>> {
        let chunks = shared::Chunks::find(&mut input);
        if chunks.carry_a_world() || own::Key::read(&mut input, opening.materials).is_some() {
            return Ok(None);
        }
        input.rewind().map_err(crate::Error::io(file.as_ref()))?;
        let (mut picture, None) = load(input, file, opening)? else { return Ok(None) };
        chunks.warn_of_lost_world(file, opening);
        let size = dimensions(&picture);
        let small = size.shrunk_into(PREVIEW);
        let original = Arc::new(picture.thumbnail_exact(small.width, small.height).into_rgba8());
        let guesser = Guesser::new(&mut picture, opening.materials);
        let paints = sampling::paints(&picture, [255; 3]).unwrap_or_else(|| {
            // Pixel art has few colours, and each is meant.
            let colors =
                sampling::points(&picture).filter_map(|(x, y)| opaque(picture.get_pixel(x, y)));
            Vec::from_iter(colors.collect::<std::collections::BTreeSet<_>>())
        });
        let swatch = |color| Swatch { color, pixels: 0, material: guesser.id(color) };
        let mut swatches: Vec<_> = paints.into_iter().map(swatch).collect();
        let mut numbers: Vec<u16> = memory::zeroed(size.cells())?;
        let choose = |color| {
            let own = swatch(color);
            let alike = (1..).zip(&swatches).filter(|(_, it)| it.material == own.material);
            let nearest =
                alike.min_by_key(|it| sampling::squared_distance(it.1.color, color) as u32);
            nearest.map(|(number, _)| number).unwrap_or_else(|| {
                swatches.push(own);
                swatches.len() as u16
            })
        };
        let width = size.width as usize;
        convert(&picture, choose, |(x, y), number| {
            numbers[y as usize * width + x as usize] = number
        })?;
        for &number in numbers.iter().filter(|&&number| number > 0) {
            swatches[usize::from(number) - 1].pixels += 1;
        }
        let materials = opening.materials.clone();
        Ok(Some(Self { size, materials, swatches, numbers: numbers.into(), original }))
    }

    /// The index of the swatch at a cell of the picture, as it is when scaled to `size`.
    pub fn swatch_at(&self, (x, y): Point, size: Size) -> Option<usize> {
        size.index(x, y)?;
        let scaled = |along: i32, new: u32, old: u32| {
            ((2 * along as u64 + 1) * u64::from(old) / (2 * u64::from(new))) as i32
        };
        let (x, y) =
            (scaled(x, size.width, self.size.width), scaled(y, size.height, self.size.height));
        usize::from(self.numbers[self.size.index(x, y)?]).checked_sub(1)
    }

    /// It is shrunk to fit `bounds`.
    pub fn world(&self, bounds: Size) -> Result<World> {
        let size = self.size.shrunk_into(bounds);
        let mut world = World::empty(size, &self.materials)?;
        for at in size.rect().points() {
            if let Some(swatch) = self.swatch_at(at, size) {
                world.put(at, self.swatches[swatch].material);
            }
        }
        Ok(world)
    }

    /// What it will look like, with all but the swatch `picked` dimmed.
    pub fn preview(&self, picked: Option<usize>) -> RgbaImage {
        let size = self.size.shrunk_into(PREVIEW);
        RgbaImage::from_fn(size.width, size.height, |x, y| {
            let swatch = self.swatch_at((x as i32, y as i32), size);
            let [red, green, blue] = match swatch.map_or(EMPTY, |it| self.swatches[it].material) {
                EMPTY => BACKGROUND,
                id => self.materials.get(id).look.shade(2),
            };
            image::Rgba([
                red,
                green,
                blue,
                if picked.is_none() || picked == swatch { 255 } else { 50 },
            ])
        })
    }
}

impl PartialEq for Import {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.numbers, &other.numbers) && self.swatches == other.swatches
    }
}

impl std::fmt::Debug for Import {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Import({}, {:?})", self.size, self.swatches)
    }
}
