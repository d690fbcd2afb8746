//! The table of materials, which both engines interpret.

#[cfg(feature = "app")]
mod adding;
mod document;
mod draft;
mod entry;
#[cfg(feature = "app")]
mod for_users;
#[cfg(feature = "app")]
pub(crate) mod forms;
mod glossary;
mod handle;
#[cfg(feature = "app")]
mod ignition;
mod layers;
mod likeness;
mod material;
#[cfg(feature = "app")]
mod pouring;
mod reach;
#[cfg(all(test, feature = "app"))]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

pub(crate) use document::Node;
pub(crate) use draft::{Draft, OwnKeys};
pub(crate) use entry::Entry;
pub(crate) use glossary::Glossary;
pub use handle::MaterialHandle;
pub(crate) use layers::was_anchored;
pub(crate) use material::{
    Decay, EMPTY, Handover, Id, Kind, Look, Material, Movement, Reaction, Side, Step, Sweep,
};
pub(crate) use reach::{Reachable, Start};

// The systems' shares of a material.
pub(crate) use crate::systems::{
    air::keys::Aero,
    blasts::keys::Blast,
    collapse::keys::Solidity,
    electricity::keys::{Electric, Role, Supply},
    flow::keys::Repose,
    heat::keys::{PhaseChange, Thermal},
    passages::keys::{HEADINGS, Passage},
    pressure::keys::Pressure,
    reactions::condition::Condition,
};

use crate::systems::heat::keys::AIR_CONDUCTIVITY;
use crate::{Error, Result, names};

/// The most materials that a file may add. It never shrinks, however many are built in.
const MAX_ADDED: usize = 3000;
/// The most ids: empty, the materials, and one for each load that each cloner can have. A cell
/// has 14 bits for one.
pub(crate) const MAX_IDS: usize = 1 << 14;
/// The longest materials file, in bytes.
pub(crate) const MAX_SOURCE: usize = 1 << 20;
/// The colour of empty space.
pub(crate) const BACKGROUND: [u8; 3] = [0x12, 0x15, 0x1d];

pub(crate) const SYMBOL_RULE: &str = "one character other than `.`, `#` and space";

pub(crate) fn can_be_symbol(symbol: char) -> bool {
    !matches!(symbol, '.' | '#') && !symbol.is_whitespace() && !symbol.is_control()
}

macro_rules! joined {
    ($($file:literal)*) => {
        concat!($(include_str!(concat!("../../assets/materials/", $file, ".toml")), "\n",)*)
    };
}

/// One text, as saves carry it. The palette has its sections in this order.
const BUILT_IN: &str = joined!(
    "common" "powders" "liquids" "solids" "gases" "earths" "fire" "fuels" "explosives"
    "metals" "scrap" "chemistry" "nuclear" "weather" "food" "life" "animals" "machines" "air"
    "electricity" "powered_parts" "moving_parts" "lessons"
);

/// A table of materials: the built-in ones, and any that a TOML file adds or changes.
///
/// Clones are cheap.
#[derive(Clone, Debug)]
pub struct Materials(Arc<Table>);

#[derive(Debug)]
struct Table {
    by_id: Vec<Material>,
    handles: Vec<MaterialHandle>,
    by_handle: HashMap<MaterialHandle, Id>,
    /// By the ids of the blank cloner and of its load.
    loaded_cloners: HashMap<(Id, Id), Id>,
    /// How many ids after empty's are built in.
    built_in: usize,
    /// The built-in table that it was made from, and the user's file. Saves carry both.
    base: String,
    source: String,
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program shows them"))]
    warnings: Vec<String>,
}

impl Default for Materials {
    /// The built-in table.
    fn default() -> Self {
        static TABLE: LazyLock<Materials> = LazyLock::new(|| {
            Materials::from_toml("", "").expect("the built-in table is checked by the tests")
        });
        TABLE.clone()
    }
}

impl Materials {
    /// The built-in table with the entries of `source` added, or merged key by key into those of
    /// the same name. Errors call the source `file`.
    pub fn from_toml(source: &str, file: &str) -> Result<Self> {
        Self::layered(BUILT_IN, source, file)
    }

    /// As [`Self::from_toml`], over the first release's built-in table.
    pub(crate) fn of_first_release(source: &str, file: &str) -> Result<Self> {
        Self::layered(layers::FIRST_RELEASE, source, file)
    }

    /// As [`Self::from_toml`], over the built-in table `base`.
    pub(crate) fn layered(base: &str, source: &str, file: &str) -> Result<Self> {
        if source.len() > MAX_SOURCE {
            return Err(Error::unreadable(file, "a materials file may be at most 1 MiB"));
        }
        let document = Node::parse(base, "built-in materials", false)?;
        let built_in = Entry::list(&document)?;
        let group_rules = document.optional("group", Node::members)?.unwrap_or_default();
        let kinds = document.optional("kind", Node::members)?.unwrap_or_default();
        let groups = built_in.iter().map(Entry::groups).collect::<Result<Vec<_>>>()?.concat();
        let own = Entry::list(&Node::parse(source, file, true)?)?;
        let (built_in, mut entries) = (built_in.len(), layers::merge(built_in, own)?);
        if entries.len() >= MAX_IDS {
            return Err(Error::unreadable(file, "there are too many materials"));
        }
        likeness::inherit(&mut entries)?;
        let look = Look { colors: [BACKGROUND; 2], glow: 0, is_clear: false };
        let thermal = Thermal { conductivity: AIR_CONDUCTIVITY, ..Thermal::default() };
        let mut by_id =
            vec![Material { name: "empty".into(), look, thermal, ..Material::default() }];
        for entry in &entries {
            by_id.push(entry.material(kinds)?);
        }
        layers::assign_symbols(&entries, &mut by_id[1..])?;
        let warnings = draft::resolve(&entries, &mut by_id, &groups, group_rules, kinds)?;
        let handles: Vec<_> = by_id.iter().map(|it| MaterialHandle::of(&it.name)).collect();
        // Backward, so that a blank cloner wins over the loaded ones that share its name.
        let by_handle: HashMap<_, _> =
            handles.iter().copied().zip(0..by_id.len() as Id).rev().collect();
        let loaded = (0..).zip(&by_id).zip(&handles);
        let loaded_cloners = loaded
            .filter_map(|((id, it), name)| Some(((by_handle[name], it.cloned?), id)))
            .collect();
        let (base, source) = (base.into(), source.into());
        let table =
            Table { by_id, handles, by_handle, loaded_cloners, built_in, base, source, warnings };
        Ok(Self(Arc::new(table)))
    }

    /// The names of the materials, in the order of the table.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.listed().map(|(_, material)| material.name.as_str())
    }

    /// Every entry, indexed by id.
    pub(crate) fn all(&self) -> &[Material] {
        &self.0.by_id
    }

    pub(crate) fn get(&self, id: Id) -> &Material {
        &self.0.by_id[usize::from(id)]
    }

    pub(crate) fn source(&self) -> &str {
        &self.0.source
    }

    pub(crate) fn base(&self) -> &str {
        &self.0.base
    }

    /// The entries that users see: all but empty space and loaded cloners.
    pub(crate) fn listed(&self) -> impl Iterator<Item = (Id, &Material)> {
        (0..).zip(self.all()).skip(1).filter(|(_, material)| material.cloned.is_none())
    }

    /// The listed entries that a palette offers.
    pub(crate) fn pickable(&self) -> impl Iterator<Item = (Id, &Material)> {
        self.listed().filter(|(_, material)| !material.is_hidden)
    }

    /// The first release's materials, in its order.
    pub(crate) fn originals(&self) -> impl Iterator<Item = Id> {
        layers::original_names().filter_map(|name| self.find(name, ""))
    }

    pub(crate) fn has_todays_base(&self) -> bool {
        self.base() == BUILT_IN
    }

    /// Whether the user's file made it, and did not only change it.
    pub(crate) fn is_users(&self, id: Id) -> bool {
        usize::from(self.unloaded(id)) > self.0.built_in
    }

    /// Whether it is built in, and came after the first release.
    pub(crate) fn is_later_built_in(&self, id: Id) -> bool {
        let name = names::folded(&self.get(id).name);
        (1..=self.0.built_in).contains(&usize::from(id)) && !layers::is_original(&name)
    }

    /// As [`Self::find`], but never a user's material that has taken a built-in one's name.
    pub(crate) fn find_built_in(&self, name: &str, cloned: &str) -> Option<Id> {
        let displaced = self.find(&layers::displaced_name(name), cloned);
        displaced.filter(|&id| self.is_later_built_in(id)).or_else(|| self.find(name, cloned))
    }

    /// For a loaded cloner, the blank one. Anything else is itself.
    pub(crate) fn unloaded(&self, id: Id) -> Id {
        self.find(&self.get(id).name, "").unwrap_or(EMPTY)
    }

    /// What identifies `id` in any table: its name, and the name of its load or "".
    pub(crate) fn full_name(&self, id: Id) -> (&str, &str) {
        let material = self.get(id);
        (&material.name, material.cloned.map_or("", |cloned| &self.get(cloned).name))
    }

    /// The reverse of [`Self::full_name`]. A cloner that can no longer pick up `cloned` comes back
    /// blank.
    pub(crate) fn find(&self, name: &str, cloned: &str) -> Option<Id> {
        let id_of = |name| self.0.by_handle.get(&MaterialHandle::of(name)).copied();
        let blank = id_of(name)?;
        let loaded = id_of(cloned).and_then(|cloned| self.0.loaded_cloners.get(&(blank, cloned)));
        Some(loaded.copied().unwrap_or(blank))
    }

    pub(crate) fn with_symbol(&self, symbol: char) -> Option<Id> {
        let same = |own: char| names::caseless(own) == names::caseless(symbol);
        self.listed().find(|(_, material)| material.symbol.is_some_and(same)).map(|(id, _)| id)
    }
}
