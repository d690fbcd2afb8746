//! The system's fonts, for characters that the built-in ones lack. None is looked at until there is
//! such a one.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex};

use egui::epaint::text::{FallbackRequest, FontInsert, FontProvider, Fonts, TextOptions};
use egui::{FontData, FontDefinitions, FontId};
use fontdb::{Database, FaceInfo};

use crate::gpu::lock;

/// Their glyphs are bitmaps, which egui cannot draw, or only placeholders.
const USELESS: [&str; 2] = ["ColorEmoji", "LastResort"];

pub fn add_fallbacks(context: &egui::Context) {
    context.add_font_provider(provider(|database| database.load_system_fonts()));
}

fn provider(load: impl FnOnce(&mut Database) + Send + 'static) -> Arc<dyn FontProvider> {
    let shelf = LazyLock::new(|| Mutex::new(Shelf::new(load)));
    Arc::new(move |request: &FallbackRequest| {
        lock(&shelf).font_for(request.cluster.chars().next()?)
    })
}

struct Shelf {
    database: Database,
    /// One face of each family, the best last.
    unopened: Vec<fontdb::ID>,
    /// Each with a set of fonts that has only it, which knows its characters.
    opened: Vec<(FontInsert, Fonts)>,
}

/// Lower is more like the built-in font.
fn oddness(face: &FaceInfo) -> impl Ord + use<> {
    let name = face.post_script_name.clone();
    let is_plain = ["Sans", "Gothic", "UI"].iter().any(|word| name.contains(word));
    let weight = face.weight.0.abs_diff(fontdb::Weight::NORMAL.0);
    let is_distorted =
        face.style != fontdb::Style::Normal || face.stretch != fontdb::Stretch::Normal;
    (is_distorted, weight, face.monospaced, !is_plain, name)
}

impl Shelf {
    fn new(load: impl FnOnce(&mut Database)) -> Self {
        let mut database = Database::new();
        load(&mut database);
        let is_useless =
            |face: &FaceInfo| USELESS.iter().any(|it| face.post_script_name.contains(it));
        let mut faces: Vec<_> = database.faces().filter(|it| !is_useless(it)).collect();
        faces.sort_by_cached_key(|face| oddness(face));
        let mut families = HashSet::new();
        faces.retain(|face| families.insert(face.families.first().map(|(name, _)| name)));
        let unopened = faces.iter().rev().map(|face| face.id).collect();
        Self { database, unopened, opened: Vec::new() }
    }

    fn font_for(&mut self, character: char) -> Option<FontInsert> {
        let offer = |(font, fonts): &mut (FontInsert, Fonts)| {
            fonts.has_glyph(&FontId::default(), character).then(|| font.clone())
        };
        let mut found = self.opened.iter_mut().find_map(offer);
        while found.is_none() {
            let id = self.unopened.pop()?;
            found = self.open(id).and_then(|it| offer(self.opened.push_mut(it)));
        }
        found
    }

    fn open(&mut self, id: fontdb::ID) -> Option<(FontInsert, Fonts)> {
        // SAFETY: The file is mapped, and must not change. Systems replace a font's file, and do
        // not rewrite it.
        let (bytes, index) = unsafe { self.database.make_shared_face_data(id) }?;
        let font =
            FontInsert::new(&format!("system {id}"), FontData::from_blob(bytes, index), Vec::new());
        // A provider's font is passed over if it is broken, where one of the definitions would
        // panic.
        let only = font.clone();
        let only: Arc<dyn FontProvider> = Arc::new(move |_: &FallbackRequest| Some(only.clone()));
        let options = TextOptions { max_texture_side: 1024, ..TextOptions::default() };
        Some((font, Fonts::new(options, FontDefinitions::empty()).with_font_providers(vec![only])))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    /// egui's monospace font stands in for the system's, so that the test needs none installed.
    #[test]
    fn fonts_are_loaded_when_a_character_needs_one_and_not_before() {
        static IS_LOADED: AtomicBool = AtomicBool::new(false);
        let mut definitions = FontDefinitions::default();
        let hack = definitions.font_data.remove("Hack").unwrap();
        definitions.families.values_mut().for_each(|names| names.retain(|it| it != "Hack"));
        let system = provider(move |database| {
            IS_LOADED.store(true, Ordering::Relaxed);
            database.load_font_data(b"no font".into());
            database.load_font_data(hack.bytes().into());
        });
        let mut fonts =
            Fonts::new(TextOptions::default(), definitions).with_font_providers(vec![system]);
        let mut shows =
            |text| (fonts.has_glyphs(&FontId::default(), text), IS_LOADED.load(Ordering::Relaxed));
        assert_eq!(shows("sand, песок, 20 °C…"), (true, false));
        assert_eq!(shows("ավազ"), (true, true));
        assert_eq!(shows("砂"), (false, true));
    }
}
