//! Who plays.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::script::Script;
use super::species::MEMORY_WORDS;
use super::{Bear, Cheetah, Lion, Species, Stone, Torero};
use crate::{Error, Result, names};

pub const MAX_SPECIES: usize = 48;

macro_rules! built_in {
    ($($species:ident $plays:literal,)*) => {
        &[$(BuiltIn {
            name: stringify!($species),
            plays_by_default: $plays,
            source: include_str!(concat!("../../assets/species/", stringify!($species), ".wgsl")),
            rust: || Arc::new($species),
        },)*]
    };
}

pub struct BuiltIn {
    pub name: &'static str,
    pub plays_by_default: bool,
    source: &'static str,
    rust: fn() -> Arc<dyn Species>,
}

pub const BUILT_IN: &[BuiltIn] =
    built_in![Bear true, Lion true, Cheetah true, Stone false, Torero true,];

/// A species in the form that each back end needs.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub file: Option<PathBuf>,
    pub(super) script: Option<Arc<Script>>,
    pub(super) rust: Option<Arc<dyn Species>>,
}

impl BuiltIn {
    pub fn entrant(&self) -> Entrant {
        let script = Script::compile(self.source, self.name).expect("the tests compile it");
        Entrant { script: Some(Arc::new(script)), ..Entrant::in_rust((self.rust)()) }
    }
}

impl Entrant {
    pub(super) fn in_rust(species: Arc<dyn Species>) -> Self {
        Self { name: species.name().to_owned(), file: None, script: None, rust: Some(species) }
    }

    /// The species takes the name of its file.
    pub fn open(path: &Path) -> Result<Self> {
        let script = Some(Arc::new(Script::open(path)?));
        let name =
            path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        Ok(Self { name, file: Some(path.to_owned()), script, rust: None })
    }

    fn is_named(&self, name: &str) -> bool {
        names::folded(&self.name) == names::folded(name)
    }
}

#[derive(Clone)]
pub struct Roster(Vec<Entrant>);

impl Roster {
    pub fn new(entrants: Vec<Entrant>) -> Result<Self> {
        if !(1..=MAX_SPECIES).contains(&entrants.len()) {
            return Err(Error::Invalid(format!("an arena takes 1 to {MAX_SPECIES} species")));
        }
        check_names_differ(&entrants)?;
        Ok(Self(entrants))
    }

    /// The usual species and those in `files`. `only` picks among the built-in ones, and also among
    /// the files if it names any of them.
    pub fn choose(only: &[String], files: &[PathBuf]) -> Result<Self> {
        let mut all: Vec<_> = BUILT_IN.iter().map(BuiltIn::entrant).collect();
        for file in files {
            all.push(Entrant::open(file)?);
        }
        check_names_differ(&all)?;
        if let Some(name) = only.iter().find(|name| !all.iter().any(|it| it.is_named(name))) {
            let known = all.iter().map(|entrant| entrant.name.as_str());
            return Err(Error::Invalid(names::unknown("species", name, known)));
        }
        let named = |entrant: &Entrant| only.iter().any(|name| entrant.is_named(name));
        let picks_files = all[BUILT_IN.len()..].iter().any(named);
        let plays = |&(index, entrant): &(usize, &Entrant)| match BUILT_IN.get(index) {
            Some(built_in) if only.is_empty() => built_in.plays_by_default,
            None if !picks_files => true,
            _ => named(entrant),
        };
        Self::new(all.iter().enumerate().filter(plays).map(|(_, it)| it.clone()).collect())
    }

    /// The first species that cannot run on the CPU.
    pub fn gpu_only(&self) -> Option<&Entrant> {
        self.iter().find(|entrant| entrant.rust.is_none())
    }

    /// The words of memory that are kept for each cell: an even number.
    pub(super) fn memory_words(&self) -> usize {
        let words = |it: &Entrant| it.script.as_ref().map_or(MEMORY_WORDS, |it| it.memory_words());
        self.iter().map(words).max().unwrap_or(0).max(1).next_multiple_of(2)
    }
}

impl std::ops::Deref for Roster {
    type Target = [Entrant];

    fn deref(&self) -> &[Entrant] {
        &self.0
    }
}

fn check_names_differ(entrants: &[Entrant]) -> Result<()> {
    for (index, entrant) in entrants.iter().enumerate() {
        if entrants[..index].iter().any(|earlier| earlier.is_named(&entrant.name)) {
            let taken = format!("there is already a species named `{}`", entrant.name);
            return Err(Error::Invalid(match &entrant.file {
                Some(file) => format!("{}: {taken}; rename the file", file.display()),
                None => taken,
            }));
        }
    }
    Ok(())
}
