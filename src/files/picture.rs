//! Worlds to pictures and back.

use std::collections::HashSet;
use std::io::{self, BufRead, Seek, Write};

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use super::Opening;
use crate::materials::{BACKGROUND, EMPTY, Id};
use crate::world::{Cell, MAX_SIDE, SHADE_BITS, Size};
use crate::{Error, Materials, Result, World};

/// A larger picture is shrunk, unless it is one of ours, with a pixel for each cell.
const PHOTO_BOUNDS: Size = Size { width: 4096, height: 4096 };
const MAX_PIXELS: usize = 16384 * 16384;
/// The text chunk that marks a PNG as ours.
const MARK: (&str, &str) = ("Software", "Sandsweep");

type Rgb = [u8; 3];

fn number([red, green, blue]: Rgb) -> usize {
    usize::from(red) << 16 | usize::from(green) << 8 | usize::from(blue)
}

/// The colour of every cell value. Colours that would coincide are nudged apart, so that a
/// picture tells its cells exactly.
fn colors(materials: &Materials) -> Vec<Rgb> {
    let mut taken = HashSet::from([BACKGROUND]);
    let mut colors = vec![BACKGROUND; 1 << SHADE_BITS];
    for material in &materials.all()[1..] {
        for shade in 0..1 << SHADE_BITS {
            let wanted = material.look.shade(shade);
            let flips = |n: u32, channel: u32| {
                (0..8).map(|bit| (n >> (3 * bit + channel) & 1) << bit).sum::<u32>() as u8
            };
            let mut nudged = (0..)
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
    encoder.add_text_chunk(MARK.0.into(), MARK.1.into())?;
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
pub fn thumbnail(world: &World, size: Size) -> RgbaImage {
    let colors = colors(&world.materials);
    let span = |pixel: u32, pixels: u32, cells: u32| {
        let first = pixel * cells / pixels;
        first as i32..((pixel + 1) * cells / pixels).max(first + 1) as i32
    };
    let opaque = |[red, green, blue]: Rgb| image::Rgba([red, green, blue, 255]);
    let mut picture = RgbaImage::from_fn(size.width, size.height, |x, y| {
        let (columns, rows) =
            (span(x, size.width, world.size.width), span(y, size.height, world.size.height));
        let mut sum = [0; 3];
        for at in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
            sum = [0, 1, 2].map(|channel| {
                sum[channel] + usize::from(colors[usize::from(world[at].0)][channel])
            });
        }
        opaque(sum.map(|total| (total / (columns.len() * rows.len())) as u8))
    });
    for ball in &world.balls {
        let (x, y) = ball.point();
        let (x, y) =
            (x as u32 * size.width / world.size.width, y as u32 * size.height / world.size.height);
        picture.put_pixel(x, y, opaque(colors[usize::from(ball.cell.0)]));
    }
    picture
}

fn decode(input: impl BufRead + Seek) -> image::ImageResult<DynamicImage> {
    let mut reader = ImageReader::new(input).with_guessed_format()?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(1 << 30);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width as usize * height as usize > MAX_PIXELS || decoder.total_bytes() > 1 << 30 {
        let limit = "the limit is 268 million pixels and 1 GiB";
        return Err(io::Error::other(format!(
            "a picture of {width}x{height} is too large; {limit}"
        ))
        .into());
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

pub fn read(mut input: impl BufRead + Seek, file: &str, opening: &Opening) -> Result<World> {
    let marked = |info: &png::Info| {
        info.uncompressed_latin1_text.iter().any(|chunk| (&*chunk.keyword, &*chunk.text) == MARK)
    };
    let is_ours = png::Decoder::new(&mut input).read_info().is_ok_and(|png| marked(png.info()));
    input.rewind().map_err(|error| Error::unreadable(file, error))?;
    let mut picture =
        decode(input).map_err(|error| Error::unreadable(file, error.to_string().trim()))?;

    let whole = Size { width: picture.width(), height: picture.height() };
    let usual = if is_ours { Size { width: MAX_SIDE, height: MAX_SIDE } } else { PHOTO_BOUNDS };
    let size = whole.shrunk_into(opening.picture_bounds.unwrap_or(usual));
    (opening.admit)(size)?;
    if size != whole && is_ours {
        picture = picture.resize_exact(size.width, size.height, image::imageops::Nearest);
    } else if size != whole {
        picture = picture.thumbnail_exact(size.width, size.height);
    }

    let mut world = World::empty(size, opening.materials);
    let mut matcher = Matcher::new(opening.materials);
    for (x, y, image::Rgba([red, green, blue, alpha])) in image::GenericImageView::pixels(&picture)
    {
        let at = (x as i32, y as i32);
        match matcher.cell([red, green, blue]) {
            _ if alpha < 128 => {}
            cell if is_ours => world[at] = cell,
            cell => world.put(at, cell.id()),
        }
    }
    Ok(world)
}

/// Finds the nearest material colour, and remembers it.
struct Matcher {
    /// Blasts are left out, or a photo's highlights would explode.
    candidates: Vec<(Rgb, Id)>,
    /// By colour: the cell's value plus one, or 0 if not known yet.
    known: Vec<u16>,
}

impl Matcher {
    fn new(materials: &Materials) -> Self {
        let mut known = vec![0; 1 << 24];
        let mut candidates = Vec::new();
        for (value, color) in (0..).zip(colors(materials)) {
            let (id, shade) = (Cell(value).id(), Cell(value).shade());
            known[number(color)] = Cell::new(id, shade.into()).0 + 1;
            let material = materials.get(id);
            if material.holds.is_none() && material.blast.is_none() {
                candidates.push((color, id));
            }
        }
        Self { candidates, known }
    }

    fn cell(&mut self, color: Rgb) -> Cell {
        let known = &mut self.known[number(color)];
        if *known == 0 {
            let distance = |(other, _): &&(Rgb, Id)| {
                (0..3).map(|i| u32::from(color[i].abs_diff(other[i])).pow(2)).sum::<u32>()
            };
            *known = Cell::new(
                self.candidates.iter().min_by_key(distance).map_or(EMPTY, |&(_, id)| id),
                0,
            )
            .0 + 1;
        }
        Cell(*known - 1)
    }
}

/// Writes any picture as a PNG.
pub fn save_png(picture: &RgbaImage, path: &std::path::Path) -> Result<()> {
    super::atomic::write(path, |out| {
        picture
            .write_with_encoder(image::codecs::png::PngEncoder::new(out))
            .map_err(io::Error::other)
    })
}
