//! Worlds to pictures and back.

mod decode;
mod foreign;
#[cfg(feature = "app")]
mod import;
mod own;
mod sampling;
pub mod shared;
mod unsupported;

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, Seek, Write};

use image::{DynamicImage, GenericImageView};
#[cfg(feature = "app")]
pub use import::Import;
pub use unsupported::{check_extension, check_start};

use super::Opening;
use crate::materials::BACKGROUND;
use crate::world::{Cell, MAX_SIDE, Point, SHADE_BITS, Size};
use crate::{Error, Materials, Result, World, memory};

/// A larger picture is shrunk, unless it is one of ours, with a pixel for each cell.
const PHOTO_BOUNDS: Size = Size { width: 4096, height: 4096 };

type Rgb = [u8; 3];

/// The colour of a pixel that is at least half opaque.
fn opaque(image::Rgba([red, green, blue, alpha]): image::Rgba<u8>) -> Option<Rgb> {
    (alpha >= 128).then_some([red, green, blue])
}

/// Hands `set` a value for each opaque pixel. `choose` is asked once for each colour.
fn convert(
    picture: &DynamicImage,
    mut choose: impl FnMut(Rgb) -> u16,
    mut set: impl FnMut(Point, u16),
) -> Result<()> {
    // By colour: the value plus one, or 0 if not known yet.
    let mut known: Vec<u16> = memory::zeroed(1 << 24)?;
    for (x, y, pixel) in picture.pixels() {
        let Some(color @ [red, green, blue]) = opaque(pixel) else { continue };
        let known = &mut known[u32::from_be_bytes([0, red, green, blue]) as usize];
        if *known == 0 {
            *known = choose(color).wrapping_add(1);
        }
        set((x as i32, y as i32), known.wrapping_sub(1));
    }
    Ok(())
}

fn dimensions(picture: &DynamicImage) -> Size {
    Size { width: picture.width(), height: picture.height() }
}

/// The picture with a pixel for each cell, and its key if it is one of ours.
fn load(
    mut input: impl BufRead + Seek,
    file: &str,
    opening: &Opening,
) -> Result<(DynamicImage, Option<own::Key>)> {
    let key = own::Key::read(&mut input, opening.materials);
    let mut picture =
        decode::decode(input).map_err(|error| Error::unreadable(file, error.to_string().trim()))?;
    let key = key.or_else(|| own::Key::recognise(&picture, opening.materials));
    let whole = dimensions(&picture);
    let usual =
        if key.is_some() { Size { width: MAX_SIDE, height: MAX_SIDE } } else { PHOTO_BOUNDS };
    let size = whole.shrunk_into(opening.picture_bounds.unwrap_or(usual));
    (opening.admit)(size)?;
    if size != whole && key.is_some() {
        picture = picture.resize_exact(size.width, size.height, image::imageops::Nearest);
    } else if size != whole {
        picture = picture.thumbnail_exact(size.width, size.height);
    }
    Ok((picture, key))
}

pub fn read(mut input: impl BufRead + Seek, file: &str, opening: &Opening) -> Result<World> {
    let chunks = shared::Chunks::find(&mut input);
    if chunks.carry_a_world() {
        return chunks.world(input, file, opening);
    }
    chunks.warn_of_lost_world(file, opening);
    let (mut picture, key) = load(input, file, opening)?;
    let mut world = World::empty(dimensions(&picture), opening.materials)?;
    if let Some(key) = key {
        key.warning().iter().for_each(|warning| (opening.warn)(format!("{file}: {warning}")));
        convert(&picture, |color| key.cell(color).0, |at, cell| world.set_fresh(at, Cell(cell)))?;
    } else {
        let guesser = foreign::Guesser::new(&mut picture, opening.materials);
        convert(&picture, |color| guesser.id(color), |at, id| world.put(at, id))?;
    }
    Ok(world)
}

/// The colour of every cell value. Colours that would coincide are nudged apart, so that a
/// picture tells its cells exactly. The first release's pictures are read by these same nudges.
fn colors(materials: &Materials) -> Vec<Rgb> {
    let mut taken = HashSet::from([BACKGROUND]);
    let mut colors = vec![BACKGROUND; 1 << SHADE_BITS];
    // Thousands of loaded cloners want the same colours, and each goes on where the last left off.
    let mut nudges = HashMap::new();
    for material in &materials.all()[1..] {
        for shade in 0..1 << SHADE_BITS {
            let wanted = material.look.shade(shade);
            let flips = |n: u32, channel: u32| {
                (0..8).map(|bit| (n >> (3 * bit + channel) & 1) << bit).sum::<u32>() as u8
            };
            let mut nudged = nudges
                .entry(wanted)
                .or_insert(0..)
                .map(|n| [0, 1, 2].map(|channel| wanted[channel as usize] ^ flips(n, channel)));
            colors.extend(nudged.find(|&color| taken.insert(color)));
        }
    }
    colors
}

pub fn write(world: &World, out: &mut impl Write) -> io::Result<()> {
    let colors = colors(&world.materials);
    let mut encoder = png::Encoder::new(out, world.size.width, world.size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    own::Key::write(world, &colors, &mut encoder)?;
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer()?;
    for row in world.rows() {
        let row: Vec<Rgb> = row.iter().map(|cell| colors[usize::from(cell.0)]).collect();
        pixels.write_all(row.as_flattened())?;
    }
    pixels.finish()?;
    Ok(writer.finish()?)
}

/// The world at `size`, with the cells of a pixel averaged and balls as dots.
#[cfg(feature = "app")]
pub fn thumbnail(world: &World, size: Size) -> image::RgbaImage {
    let colors = colors(&world.materials);
    sketch(world, size, |_, (cell, _)| colors[usize::from(cell.0)])
}

/// As [`thumbnail`], in the colours of the heat view.
#[cfg(feature = "app")]
pub fn heat_thumbnail(world: &World, size: Size) -> image::RgbaImage {
    sketch(world, size, |_, (cell, temperature)| match cell.is_empty() {
        true => BACKGROUND,
        false => crate::scales::color(crate::scales::HEAT, temperature.celsius()),
    })
}

/// As [`thumbnail`], with the pressure of the air view in empty cells.
#[cfg(feature = "app")]
pub fn pressure_thumbnail(world: &World, size: Size) -> image::RgbaImage {
    let colors = colors(&world.materials);
    sketch(world, size, |at, (cell, _)| match cell.is_empty() {
        true => crate::scales::color(crate::scales::PRESSURE, world.air_in_square(at).pressure),
        false => colors[usize::from(cell.0)],
    })
}

/// As [`thumbnail`], in the colours of the stress view.
#[cfg(feature = "app")]
pub fn stress_thumbnail(world: &World, size: Size) -> image::RgbaImage {
    let colors = colors(&world.materials);
    sketch(world, size, |at, (cell, _)| match world.stress_at(at) {
        Some(stress) => crate::scales::color(crate::scales::STRESS, 100.0 * stress),
        None => colors[usize::from(cell.0)].map(|channel| channel / 5 * 2),
    })
}

#[cfg(feature = "app")]
fn sketch(
    world: &World,
    size: Size,
    color: impl Fn((i32, i32), (Cell, crate::temperature::Temperature)) -> Rgb,
) -> image::RgbaImage {
    let span = |pixel: u32, pixels: u32, cells: u32| {
        let first = pixel * cells / pixels;
        first as i32..((pixel + 1) * cells / pixels).max(first + 1) as i32
    };
    let pixel = |[red, green, blue]: Rgb| image::Rgba([red, green, blue, 255]);
    let mut picture = image::RgbaImage::from_fn(size.width, size.height, |x, y| {
        let (columns, rows) =
            (span(x, size.width, world.size.width), span(y, size.height, world.size.height));
        let mut sum = [0; 3];
        for at in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let own = color(at, (world.cell(at), world.temperature(at)));
            sum = [0, 1, 2].map(|channel| sum[channel] + usize::from(own[channel]));
        }
        pixel(sum.map(|total| (total / (columns.len() * rows.len())) as u8))
    });
    for ball in &world.balls {
        let (x, y) = ball.point();
        let (x, y) =
            (x as u32 * size.width / world.size.width, y as u32 * size.height / world.size.height);
        picture.put_pixel(
            x,
            y,
            pixel(color(ball.point(), (ball.cell, ball.carried.temperature()))),
        );
    }
    picture
}

/// Writes any picture as a PNG.
#[cfg(feature = "app")]
pub fn save_png(picture: &image::RgbaImage, path: &std::path::Path) -> Result<()> {
    super::atomic::write(path, |out| write_png(picture, out))
}

#[cfg(feature = "app")]
pub fn write_png(picture: &image::RgbaImage, out: &mut impl Write) -> io::Result<()> {
    picture.write_with_encoder(image::codecs::png::PngEncoder::new(out)).map_err(io::Error::other)
}
