//! Finding a picture's background and its paints, from a grid of samples.

use std::collections::{BTreeMap, HashSet, VecDeque};

use image::{DynamicImage, GenericImage, GenericImageView};

use super::{Rgb, opaque};

/// Within this of the background in every channel is background: the grain of paper, a shadow.
pub const FAINT: u8 = 48;
/// Channels this close together make a grey.
const NEUTRAL: u8 = 24;
/// About this many pixels a side are looked at to find the background and the paints.
const SAMPLES: u32 = 256;
/// Neighbours this close in every channel lie in one area of paint.
const FLAT: u8 = 8;
/// In samples.
const SMALLEST_AREA: usize = 16;
/// JPEG spreads one paint this far.
const SAME_PAINT: u8 = 20;
const FEW_COLORS: usize = 32;
const LARGEST_SPRITE: u32 = 64;
/// Light is judged in this many blocks a side. A shadow changes it this little from one to the
/// next.
const BLOCKS: u32 = 32;
const GRADUAL: u8 = 16;
/// Darker than this in any channel is not paper, even in a shadow.
const DARKEST_PAPER: u8 = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Background {
    Plain(Rgb),
    Transparent,
    /// As in most photos.
    Busy,
}

pub fn is_near(a: Rgb, b: Rgb, by: u8) -> bool {
    (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= by)
}

pub fn is_grey([red, green, blue]: Rgb) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) <= NEUTRAL
}

pub fn squared_distance(a: Rgb, b: Rgb) -> f32 {
    (0..3).map(|channel| f32::from(a[channel].abs_diff(b[channel])).powi(2)).sum()
}

/// How much of `plain` the `paint` must cover to come nearest to `color`, and the squared
/// distance left.
pub fn unmix(color: Rgb, plain: Rgb, paint: Rgb) -> (f32, f32) {
    let offset = |to: Rgb| [0, 1, 2].map(|i| f32::from(to[i]) - f32::from(plain[i]));
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let (seen, full) = (offset(color), offset(paint));
    let cover = (dot(seen, full) / dot(full, full).max(1.0)).clamp(0.0, 1.0);
    let rest = [0, 1, 2].map(|i| seen[i] - cover * full[i]);
    (cover, dot(rest, rest))
}

fn median(mut colors: Vec<Rgb>) -> Option<Rgb> {
    let middle = colors.len().checked_sub(1)? / 2;
    Some(
        [0, 1, 2]
            .map(|channel| colors.select_nth_unstable_by_key(middle, |it| it[channel]).1[channel]),
    )
}

fn along(side: u32) -> impl Iterator<Item = u32> {
    (0..side).step_by(side.div_ceil(SAMPLES) as usize)
}

/// The points of the grid, row by row.
pub fn points(picture: &DynamicImage) -> impl Iterator<Item = (u32, u32)> + use<> {
    let (width, height) = picture.dimensions();
    along(height).flat_map(move |y| along(width).map(move |x| (x, y)))
}

pub fn background(picture: &DynamicImage) -> Background {
    let (width, height) = picture.dimensions();
    let color = |(x, y)| opaque(picture.get_pixel(x, y));
    let all: Vec<_> = points(picture).map(color).collect();
    // The bottom edge is more often ground than background.
    let sides = along(height).flat_map(|y| [(0, y), (width - 1, y)]);
    let edge: Vec<_> = along(width).map(|x| (x, 0)).chain(sides).map(color).collect();
    let share = |colors: &[Option<Rgb>], color: Option<Rgb>| {
        let matches = |it: &&Option<Rgb>| match (**it, color) {
            (Some(own), Some(color)) => is_near(own, color, FAINT),
            (own, color) => own == color,
        };
        colors.iter().filter(matches).count() as f32 / colors.len() as f32
    };

    if share(&all, None) >= 0.2 {
        return Background::Transparent;
    }
    // White is paper even inside a frame or above deep ground, or a maze or a valley would
    // come out as its own negative.
    let is_paper = |color: &Rgb| is_grey(*color) && color[1] >= 200;
    let paper = median(all.iter().flatten().copied().filter(is_paper).collect());
    let backdrop = median(edge.iter().flatten().copied().collect());
    let is_sky = share(&edge[..along(width).count()], paper) >= 0.5 && share(&all, paper) >= 0.1;
    let paper = paper.filter(|_| share(&all, paper) >= 0.4 || is_sky);
    let backdrop =
        backdrop.filter(|_| share(&edge, backdrop) >= 0.5 && share(&all, backdrop) >= 0.2);
    paper.or(backdrop).map_or(Background::Busy, Background::Plain)
}

/// Evens out the light on photographed paper. A shadow comes on gradually, and a grey shape does
/// not.
pub fn remove_shadows(picture: &mut DynamicImage, paper: Rgb) {
    let (width, height) = picture.dimensions();
    let is_light = |color: Rgb| color.iter().all(|&channel| channel >= DARKEST_PAPER);
    if !is_light(paper) || width.min(height) < BLOCKS {
        return;
    }
    let block_at = |x: u32, y: u32| (y * BLOCKS / height * BLOCKS + x * BLOCKS / width) as usize;
    let mut samples = vec![Vec::new(); (BLOCKS * BLOCKS) as usize];
    for (x, y) in points(picture) {
        samples[block_at(x, y)].extend(opaque(picture.get_pixel(x, y)));
    }
    let medians: Vec<_> = samples.into_iter().map(median).collect();

    // The paper's colour in each block. It spreads through the paper, then under what is drawn.
    let mut light: Vec<_> =
        medians.iter().map(|it| it.filter(|&it| is_near(it, paper, GRADUAL))).collect();
    for is_under_drawing in [false, true] {
        let mut queue: VecDeque<_> = (0..light.len()).filter(|&it| light[it].is_some()).collect();
        while let Some(block) = queue.pop_front() {
            let (side, own) = (BLOCKS as usize, light[block].unwrap_or(paper));
            let is_beside = |other: &usize| (other % side).abs_diff(block % side) <= 1;
            let around = [block.wrapping_sub(1), block + 1, block.wrapping_sub(side), block + side];
            for other in around.into_iter().filter(|&it| it < side * side).filter(is_beside) {
                let shaded = medians[other].filter(|&it| is_near(it, own, GRADUAL) && is_light(it));
                let found = if is_under_drawing { Some(own) } else { shaded };
                if light[other].is_none() && found.is_some() {
                    light[other] = found;
                    queue.push_back(other);
                }
            }
        }
    }
    if light.iter().flatten().all(|&it| is_near(it, paper, GRADUAL)) {
        return;
    }
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (mut pixel, own) = (picture.get_pixel(x, y), light[block_at(x, y)].unwrap_or(paper));
        for i in 0..3 {
            pixel[i] = (f32::from(pixel[i]) * f32::from(paper[i]) / f32::from(own[i])) as u8;
        }
        picture.put_pixel(x, y, pixel);
    }
}

/// The colours that fill areas of a smooth-edged drawing, commonest first. All its other colours
/// are mixtures at their edges. Pixel art has no such edges, and gives none.
pub fn paints(picture: &DynamicImage, plain: Rgb) -> Option<Vec<Rgb>> {
    let (width, height) = picture.dimensions();
    let color = |x: u32, y: u32| opaque(picture.get_pixel(x.min(width - 1), y.min(height - 1)));
    let (mut seen, mut bins) = (HashSet::new(), BTreeMap::<Rgb, Bin>::new());
    for (x, y) in points(picture) {
        let Some(own) = color(x, y) else { continue };
        seen.insert(own);
        let bin = bins.entry(own.map(|channel| channel / 16)).or_default();
        let around = [color(x + 1, y), color(x, y + 1), color(x + 1, y + 1)];
        let is_flat = around.iter().all(|it| it.is_some_and(|other| is_near(own, other, FLAT)));
        bin.flat += usize::from(is_flat);
        bin.colors.push(own);
    }
    // A textured area is nowhere flat, but it is larger than any edge.
    let large = points(picture).count() / 50;
    let is_area =
        |bin: &Bin| bin.flat >= SMALLEST_AREA || bin.colors.len() > large.max(SMALLEST_AREA);
    let mut areas: Vec<_> = bins.into_values().filter(is_area).collect();
    areas.sort_by_key(|bin| std::cmp::Reverse(bin.colors.len()));
    let mut paints: Vec<Rgb> = Vec::new();
    for color in areas.into_iter().filter_map(|bin| median(bin.colors)) {
        if paints.len() < FEW_COLORS && !paints.iter().any(|&it| is_near(it, color, SAME_PAINT)) {
            paints.push(color);
        }
    }
    let is_mixture = |&&color: &&Rgb| {
        let mut others = seen.iter().map(|&paint| unmix(color, plain, paint));
        others.any(|(cover, rest)| (0.1..0.9).contains(&cover) && rest < f32::from(FLAT))
    };
    let has_soft_edges = seen.len() > FEW_COLORS
        || width.max(height) > LARGEST_SPRITE && seen.iter().filter(is_mixture).count() > 2;
    has_soft_edges.then_some(paints)
}

/// The samples of much the same colour, and how many of them are like their neighbours.
#[derive(Default)]
struct Bin {
    colors: Vec<Rgb>,
    flat: usize,
}
