//! What the palette offers of a table: its sections, its cards and a search.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use super::card::{Card, Wording};
use crate::Materials;
use crate::app::sand::titles::title;
use crate::materials::{Id, Material};
use crate::names::folded;

/// `assets/palette.toml` says what each is.
#[derive(serde::Deserialize)]
pub struct Usual {
    pub favourites: Vec<String>,
    not_by_kind: Vec<String>,
    pub also: HashMap<String, Vec<String>>,
}

pub static USUAL: LazyLock<Usual> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../assets/palette.toml")).expect("a test reads it")
});

pub struct Section {
    pub heading: String,
    pub members: Vec<Id>,
}

/// Kept from frame to frame, since a table may have thousands of materials.
pub struct Catalog {
    wording: Wording,
    /// Of pickable materials. None is empty.
    pub sections: Vec<Section>,
    cards: HashMap<Id, Arc<Card>>,
    last_search: (String, Vec<Id>),
}

/// The section that a material would be in, if it named none.
fn kind_of(material: &Material) -> &'static str {
    match material {
        _ if material.is_liquid() => "Liquids",
        _ if material.is_powder() => "Powders",
        _ if material.is_loose() => "Gases",
        _ => "Solids",
    }
}

/// A section's own members, and then those of other sections that one would look for in it.
fn widened(materials: &Materials, heading: &str, own: Vec<Id>) -> Vec<Id> {
    let named = USUAL.also.get(heading).into_iter().flatten();
    let named = named.filter_map(|name| materials.find(name, ""));
    let of_kind = materials.pickable().filter(|(_, material)| {
        kind_of(material) == heading && !USUAL.not_by_kind.contains(&material.section)
    });
    let all = own.into_iter().chain(named).chain(of_kind.map(|(id, _)| id));
    let mut seen = HashSet::new();
    all.filter(|&id| !materials.get(id).is_hidden && seen.insert(id)).collect()
}

impl Catalog {
    pub fn new(materials: &Materials) -> Self {
        let sections = Materials::sections(materials.pickable()).into_iter();
        let sections = sections.map(|(heading, members)| Section {
            heading: heading.into(),
            members: widened(materials, heading, members),
        });
        Self {
            wording: Wording::new(materials),
            sections: sections.collect(),
            cards: HashMap::new(),
            last_search: Default::default(),
        }
    }

    pub fn materials(&self) -> &Materials {
        &self.wording.materials
    }

    pub fn is_of(&self, materials: &Materials) -> bool {
        std::ptr::eq(self.materials().all(), materials.all())
    }

    /// The one that it names itself.
    pub fn section_of(&self, name: &str) -> Option<&Section> {
        let material = self.materials().get(self.materials().find(name, "")?);
        self.sections.iter().find(|it| it.heading.eq_ignore_ascii_case(&material.section))
    }

    /// A hidden form, which the eyedropper can take, has the card of what it is a form of.
    pub fn card(&mut self, id: Id) -> Arc<Card> {
        let id = self.wording.owner(id).unwrap_or(id);
        self.cards.entry(id).or_insert_with(|| Arc::new(self.wording.card(id))).clone()
    }

    /// The best first, and equals in the order of the table.
    pub fn search(&mut self, text: &str) -> &[Id] {
        let sought = folded(text);
        if self.last_search.0 != sought {
            let pickable = self.materials().pickable();
            let mut found: Vec<_> =
                pickable.filter_map(|(id, it)| Some((rank(it, &sought)?, id))).collect();
            found.sort();
            self.last_search = (sought, found.into_iter().map(|(_, id)| id).collect());
        }
        &self.last_search.1
    }
}

/// Lower is better. A label says that the name alone would mislead, so that name is no exact match.
fn rank(material: &Material, sought: &str) -> Option<usize> {
    let title = folded(&title(material));
    let names = format!("_{}_{title}_", folded(&material.name));
    let mut others = [&material.description, &material.section].into_iter().chain(&material.groups);
    let matches = [
        title == sought,
        names.contains(&format!("_{sought}_")),
        names.contains(&format!("_{sought}")),
        names.contains(sought),
        others.any(|text| folded(text).contains(sought)),
    ];
    matches.iter().position(|&is_match| is_match)
}
