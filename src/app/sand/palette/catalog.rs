//! What the palette offers of a table: its sections, a search, and the materials last used.

use std::collections::HashMap;
use std::sync::Arc;

use super::card::{Card, Wording};
use crate::Materials;
use crate::app::sand::titles::title;
use crate::materials::{Id, Material};
use crate::names::folded;

pub const RECENTS: usize = 5;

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

impl Catalog {
    pub fn new(materials: &Materials) -> Self {
        let sections = Materials::sections(materials.pickable()).into_iter();
        let sections =
            sections.map(|(heading, members)| Section { heading: heading.into(), members });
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

    pub fn section_of(&self, name: &str) -> Option<usize> {
        let id = self.materials().find(name, "")?;
        self.sections.iter().position(|section| section.members.contains(&id))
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

/// Each keeps its place until a newcomer takes it, so that none moves under the pointer.
#[derive(Default)]
pub struct Recents {
    /// Names, each with when it was last used.
    places: Vec<(String, u64)>,
    uses: u64,
}

impl Recents {
    pub fn note(&mut self, name: &str) {
        self.uses += 1;
        let is_full = self.places.len() == RECENTS;
        match self.places.iter_mut().min_by_key(|(it, used)| (it != name, *used)) {
            Some(place) if is_full || place.0 == name => *place = (name.into(), self.uses),
            _ => self.places.push((name.into(), self.uses)),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.places.iter().map(|(name, _)| name.as_str())
    }
}
