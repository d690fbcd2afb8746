//! Our own PNGs, in which each colour stands for one cell value.

use std::collections::{BTreeSet, HashMap};
use std::io::{BufRead, Seek, Write};

use image::{DynamicImage, GenericImageView};

use super::foreign::is_harmless;
use super::sampling::{points, squared_distance};
use super::{Rgb, colors, opaque};
use crate::materials::{EMPTY, Id, MAX_SOURCE};
use crate::world::{Cell, SHADE_BITS};
use crate::{Materials, World, names};

/// The text chunk that marks a PNG as ours.
const MARK: (&str, &str) = ("Software", "Sandsweep");
/// The chunk with a line for each material: its shades, its name and what it clones, between tabs.
const KEY: &str = "Sandsweep materials";
/// Ends the line of a user's own material, for which no built-in one of that name may be taken.
const OWN: &str = "own";
const SHADES: usize = 1 << SHADE_BITS;

/// What the colours of one picture stand for.
pub struct Key {
    exact: HashMap<Rgb, Cell>,
    /// For colours that were painted in later. Blasts are left out, or highlights would explode. So
    /// are later built-in materials, so that a picture goes on giving what it always gave.
    candidates: Vec<(Rgb, Id)>,
    /// Materials of the picture that the table lacks.
    missing: BTreeSet<String>,
}

fn lines(materials: &Materials, colors: &[Rgb], ids: impl Iterator<Item = Id>) -> String {
    let line = |id: Id| {
        let shades = colors[usize::from(id) * SHADES..][..SHADES].iter();
        let shades: Vec<_> = shades.map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}")).collect();
        let (name, cloned) = materials.full_name(id);
        let own = if materials.is_users(id) { format!("\t{OWN}") } else { String::new() };
        format!("{}\t{name}\t{cloned}{own}\n", shades.join(" "))
    };
    ids.map(line).collect()
}

/// The first release wrote no key: its colours follow from its table and the user's file.
fn first_release_lines(materials: &Materials) -> Option<String> {
    let then = Materials::of_first_release(materials.source(), "")
        .or_else(|_| Materials::of_first_release("", ""))
        .ok()?;
    Some(lines(&then, &colors(&then), 0..then.all().len() as Id))
}

impl Key {
    pub fn write(
        world: &World,
        colors: &[Rgb],
        encoder: &mut png::Encoder<impl Write>,
    ) -> Result<(), png::EncodingError> {
        encoder.add_text_chunk(MARK.0.into(), MARK.1.into())?;
        encoder.add_itxt_chunk(
            KEY.into(),
            lines(&world.materials, colors, world.present().into_iter()),
        )
    }

    /// None if the picture is not ours.
    pub fn read(input: impl BufRead + Seek, materials: &Materials) -> Option<Self> {
        let png = png::Decoder::new(input).read_info().ok()?;
        let mut plain = png.info().uncompressed_latin1_text.iter();
        plain.find(|chunk| (&*chunk.keyword, &*chunk.text) == MARK)?;
        let lines = match png.info().utf8_text.iter().find(|chunk| chunk.keyword == KEY).cloned() {
            Some(mut chunk) => {
                chunk.decompress_text_with_limit(MAX_SOURCE).and_then(|()| chunk.get_text()).ok()?
            }
            None => first_release_lines(materials)?,
        };
        Self::of_lines(&lines, materials)
    }

    /// An editor drops the mark when it saves. But no other picture is nearly all our exact
    /// colours, with all the shades of a material.
    pub fn recognise(picture: &DynamicImage, materials: &Materials) -> Option<Self> {
        let mut key = Self::of_lines(&first_release_lines(materials)?, materials)?;
        let colors = points(picture).filter_map(|(x, y)| opaque(picture.get_pixel(x, y)));
        let cells: Vec<_> = colors.map(|color| key.exact.get(&color).map(|cell| cell.0)).collect();
        let distinct = Vec::from_iter(cells.iter().flatten().copied().collect::<BTreeSet<_>>());
        let has_shades =
            distinct.chunk_by(|&a, &b| Cell(a).id() == Cell(b).id()).any(|it| it.len() == SHADES);
        key.candidates.retain(|&(_, id)| is_harmless(materials.get(id), materials));
        (has_shades && 5 * cells.iter().flatten().count() >= 4 * cells.len()).then_some(key)
    }

    fn of_lines(lines: &str, materials: &Materials) -> Option<Self> {
        let mut key =
            Self { exact: HashMap::new(), candidates: Vec::new(), missing: BTreeSet::new() };
        for (value, color) in (0..).zip(colors(materials)) {
            let (id, material) = (Cell(value).id(), materials.get(Cell(value).id()));
            key.exact.insert(color, Cell::new(id, Cell(value).shade().into()));
            let is_plain = material.cloned.is_none() && material.blast.is_none();
            if is_plain && !materials.is_later_built_in(id) {
                key.candidates.push((color, id));
            }
        }
        for line in lines.lines().take(crate::materials::MAX_IDS) {
            let fields: Vec<_> = line.split('\t').collect();
            let [shades, name, cloned, ref rest @ ..] = fields[..] else { continue };
            let is_same = |&id: &Id| rest != [OWN] || materials.is_users(id);
            let Some(id) = materials.find(name, cloned).filter(is_same) else {
                key.missing.insert(names::printable(name).chars().take(80).collect());
                continue;
            };
            for (shade, digits) in (0..).zip(shades.split(' ')) {
                let [_, color @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
                key.exact.insert(color, Cell::new(id, shade));
            }
        }
        Some(key)
    }

    pub fn warning(&self) -> Option<String> {
        let names: Vec<_> = self.missing.iter().take(8).map(String::as_str).collect();
        let names = Some(names.join(", ")).filter(|names| !names.is_empty())?;
        Some(format!(
            "the materials of the nearest colours stand in for {names}; --materials can add them"
        ))
    }

    pub fn cell(&self, color: Rgb) -> Cell {
        let distance = |&&(other, _): &&(Rgb, Id)| squared_distance(color, other) as u32;
        let nearest = || self.candidates.iter().min_by_key(distance).map_or(EMPTY, |&(_, id)| id);
        self.exact.get(&color).copied().unwrap_or_else(|| Cell::new(nearest(), 0))
    }
}
