//! Guessing materials for a drawing or a photo.

use image::DynamicImage;

use super::sampling::{self, Background, FAINT, is_grey, is_near};
use super::{Rgb, colors};
use crate::Materials;
use crate::dice::CERTAIN;
use crate::materials::{EMPTY, Id, Material, Reaction};
use crate::world::Cell;

/// Black, a pen's dark blue, and chalk.
const INKS: [Rgb; 3] = [[0; 3], [16, 24, 96], [255; 3]];

/// Whether a world can be made of it without burning, dissolving, blowing up or flooding.
pub fn is_harmless(material: &Material, materials: &Materials) -> bool {
    let blasts = |id: Id| materials.get(id).blast.is_some();
    let is_hot = |id: Id| materials.get(id).is_in("hot") || blasts(id);
    let harms = |rule: &Reaction| {
        let flares = |id| blasts(id) || is_hot(id) && rule.chance >= CERTAIN / 2;
        let clones = |id| materials.get(id).cloned.is_some();
        let corrodes = rule.other_becomes == Some(EMPTY) && !rule.with.iter().all(|&id| is_hot(id));
        let emits = rule.other_becomes.is_some() && rule.involves(EMPTY);
        rule.becomes.is_some_and(|id| flares(id) || clones(id))
            || rule.other_becomes.is_some_and(is_hot)
            || corrodes
            || emits
    };
    !material.is_in("hot")
        && material.blast.is_none()
        && material.cloned.is_none()
        && !material.reactions.iter().any(harms)
        && !material.decay.iter().any(|decay| is_hot(decay.into))
}

pub struct Guesser {
    background: Background,
    candidates: Vec<(Rgb, Id)>,
    /// The candidates are the picture's own paints, which may be mixed with the background.
    unmixes: bool,
    rock: Id,
}

impl Guesser {
    /// Also takes shadows out of the picture.
    pub fn new(picture: &mut DynamicImage, materials: &Materials) -> Self {
        let (background, rock) =
            (sampling::background(picture), materials.id("rock").unwrap_or(EMPTY));
        let paints = match background {
            Background::Plain(plain) => {
                sampling::remove_shadows(picture, plain);
                sampling::paints(picture, plain)
            }
            _ => None,
        };
        let is_allowed = |&(_, id): &(Rgb, Id)| match id {
            EMPTY => background == Background::Busy,
            // A drawing goes on giving the materials that it always gave.
            _ if materials.is_later_built_in(id) => false,
            _ => is_harmless(materials.get(id), materials),
        };
        let shades = (0..).zip(colors(materials)).map(|(value, color)| (color, Cell(value).id()));
        let inks =
            INKS.map(|ink| (ink, rock)).into_iter().filter(|_| background != Background::Busy);
        let candidates = shades.filter(is_allowed).chain(inks.clone()).collect();
        let by_table = Self { background, candidates, unmixes: false, rock };
        match paints {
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
        let unmixed = sampling::squared_distance(color, paint);
        let (Background::Plain(plain), true) = (self.background, self.unmixes) else {
            return unmixed;
        };
        let (cover, rest) = sampling::unmix(color, plain, paint);
        unmixed.min(rest + (1.0 - cover) * f32::from(FAINT).powi(2))
    }
}
