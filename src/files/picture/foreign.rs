//! Guessing materials for a drawing or a photo.

use std::collections::{BTreeMap, HashSet};

use image::{DynamicImage, GenericImageView};

use super::{Rgb, colors, opaque};
use crate::Materials;
use crate::dice::CERTAIN;
use crate::materials::{EMPTY, Id, Material, Reaction};
use crate::world::Cell;

/// Within this of the background in every channel is background: the grain of paper, a shadow.
const FAINT: u8 = 48;
/// Channels this close together make a grey.
const NEUTRAL: u8 = 24;
/// Black, a pen's dark blue, and chalk.
const INKS: [Rgb; 3] = [[0; 3], [16, 24, 96], [255; 3]];
/// About this many pixels a side are looked at to find the background and the paints.
const SAMPLES: u32 = 256;
/// Neighbours this close in every channel lie in one area of paint.
const FLAT: u8 = 8;
/// In samples.
const SMALLEST_AREA: usize = 16;
/// JPEG spreads one paint this far.
const SAME_PAINT: u8 = 20;
const FEW_COLORS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Background {
    Plain(Rgb),
    Transparent,
    /// As in most photos.
    Busy,
}

fn is_near(a: Rgb, b: Rgb, by: u8) -> bool {
    (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= by)
}

fn is_grey([red, green, blue]: Rgb) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) <= NEUTRAL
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

fn background(picture: &DynamicImage) -> Background {
    let (width, height) = picture.dimensions();
    let color = |(x, y)| opaque(picture.get_pixel(x, y));
    let all: Vec<_> =
        along(height).flat_map(|y| along(width).map(move |x| (x, y))).map(color).collect();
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
    // White is paper even inside a frame, or a maze would come out as its own negative.
    let is_paper = |color: &Rgb| is_grey(*color) && color[1] >= 200;
    let paper = median(all.iter().flatten().copied().filter(is_paper).collect());
    let backdrop = median(edge.iter().flatten().copied().collect());
    let paper = paper.filter(|_| share(&all, paper) >= 0.4);
    let backdrop =
        backdrop.filter(|_| share(&edge, backdrop) >= 0.5 && share(&all, backdrop) >= 0.2);
    paper.or(backdrop).map_or(Background::Busy, Background::Plain)
}

/// Whether a world can be made of it without burning, dissolving, blowing up or flooding.
fn is_harmless(material: &Material, materials: &Materials) -> bool {
    let blasts = |id: Id| materials.get(id).blast.is_some();
    let is_hot = |id: Id| materials.get(id).is_in("hot") || blasts(id);
    let harms = |rule: &Reaction| {
        let flares = |id| blasts(id) || is_hot(id) && rule.chance >= CERTAIN / 2;
        let clones = |id| materials.get(id).holds.is_some();
        let corrodes = rule.other_becomes == Some(EMPTY) && !rule.with.iter().all(|&id| is_hot(id));
        let emits = rule.other_becomes.is_some() && rule.involves(EMPTY);
        rule.becomes.is_some_and(|id| flares(id) || clones(id))
            || rule.other_becomes.is_some_and(is_hot)
            || corrodes
            || emits
    };
    !material.is_in("hot")
        && material.blast.is_none()
        && material.holds.is_none()
        && !material.reactions.iter().any(harms)
        && !material.decay.iter().any(|decay| is_hot(decay.into))
}

/// The colours that fill areas of a smooth-edged drawing, commonest first. All its other colours
/// are mixtures at their edges. A picture with few colours has no such edges, and gives none.
fn paints(picture: &DynamicImage) -> Option<Vec<Rgb>> {
    let (width, height) = picture.dimensions();
    let color = |x: u32, y: u32| opaque(picture.get_pixel(x.min(width - 1), y.min(height - 1)));
    let (mut seen, mut bins) = (HashSet::new(), BTreeMap::<Rgb, Bin>::new());
    for (x, y) in along(height).flat_map(|y| along(width).map(move |x| (x, y))) {
        let Some(own) = color(x, y) else { continue };
        seen.insert(own);
        let bin = bins.entry(own.map(|channel| channel / 16)).or_default();
        let around = [color(x + 1, y), color(x, y + 1), color(x + 1, y + 1)];
        let is_flat = around.iter().all(|it| it.is_some_and(|other| is_near(own, other, FLAT)));
        bin.flat += usize::from(is_flat);
        bin.colors.push(own);
    }
    // A textured area is nowhere flat, but it is larger than any edge.
    let large = along(width).count() * along(height).count() / 50;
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
    (seen.len() > FEW_COLORS).then_some(paints)
}

/// The samples of much the same colour, and how many of them are like their neighbours.
#[derive(Default)]
struct Bin {
    colors: Vec<Rgb>,
    flat: usize,
}

pub struct Guesser {
    background: Background,
    candidates: Vec<(Rgb, Id)>,
    /// The candidates are the picture's own paints, which may be mixed with the background.
    unmixes: bool,
    rock: Id,
}

impl Guesser {
    pub fn new(picture: &DynamicImage, materials: &Materials) -> Self {
        let (background, rock) = (background(picture), materials.id("rock").unwrap_or(EMPTY));
        let is_allowed = |&(_, id): &(Rgb, Id)| match id {
            EMPTY => background == Background::Busy,
            _ => is_harmless(materials.get(id), materials),
        };
        let shades = (0..).zip(colors(materials)).map(|(value, color)| (color, Cell(value).id()));
        let inks =
            INKS.map(|ink| (ink, rock)).into_iter().filter(|_| background != Background::Busy);
        let candidates = shades.filter(is_allowed).chain(inks.clone()).collect();
        let by_table = Self { background, candidates, unmixes: false, rock };
        match paints(picture).filter(|_| matches!(background, Background::Plain(_))) {
            Some(paints) => {
                let paints = paints.into_iter().map(|paint| (paint, by_table.id(paint)));
                let candidates = paints.filter(|&(_, id)| id != EMPTY).chain(inks).collect();
                Self { candidates, unmixes: true, ..by_table }
            }
            None => by_table,
        }
    }

    pub fn id(&self, color: Rgb) -> Id {
        match self.background {
            Background::Plain(plain) if is_near(color, plain, FAINT) => EMPTY,
            Background::Plain(_) | Background::Transparent if is_grey(color) => self.rock,
            _ => {
                let costs = self.candidates.iter().map(|&(own, id)| (self.cost(color, own), id));
                costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(EMPTY, |(_, id)| id)
            }
        }
    }

    /// How badly `paint` explains `color`. At the edge of a stroke, paint is mixed with the
    /// background, and should not turn into a rim of some paler material.
    fn cost(&self, color: Rgb, paint: Rgb) -> f32 {
        let from =
            |origin: Rgb, to: Rgb| [0, 1, 2].map(|i| f32::from(to[i]) - f32::from(origin[i]));
        let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let unmixed = dot(from(paint, color), from(paint, color));
        let (Background::Plain(plain), true) = (self.background, self.unmixes) else {
            return unmixed;
        };
        let (seen, full) = (from(plain, color), from(plain, paint));
        let cover = (dot(seen, full) / dot(full, full).max(1.0)).clamp(0.0, 1.0);
        let rest = [0, 1, 2].map(|i| seen[i] - cover * full[i]);
        unmixed.min(dot(rest, rest) + (1.0 - cover) * f32::from(FAINT).powi(2))
    }
}
