//! Who plays.

use std::path::PathBuf;
use std::sync::Arc;

use super::Species;
#[cfg(feature = "app")]
use super::script::Script;
use super::species::MEMORY_WORDS;
use crate::{Error, Result, names};

pub const MAX_SPECIES: usize = 48;

/// A species in the form that each back end needs.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub file: Option<PathBuf>,
    #[cfg(feature = "app")]
    pub(super) script: Option<Arc<Script>>,
    pub(super) rust: Option<Arc<dyn Species>>,
}

impl Entrant {
    pub(super) fn in_rust(species: Arc<dyn Species>) -> Self {
        Self {
            name: species.name().to_owned(),
            file: None,
            #[cfg(feature = "app")]
            script: None,
            rust: Some(species),
        }
    }

    fn memory_words(&self) -> usize {
        #[cfg(feature = "app")]
        if let Some(script) = &self.script {
            return script.memory_words();
        }
        MEMORY_WORDS
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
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

    /// The first species that cannot run on the CPU.
    pub fn gpu_only(&self) -> Option<&Entrant> {
        self.iter().find(|entrant| entrant.rust.is_none())
    }

    /// The words of memory that are kept for each cell: an even number.
    pub(super) fn memory_words(&self) -> usize {
        self.iter().map(Entrant::memory_words).max().unwrap_or(0).max(1).next_multiple_of(2)
    }
}

impl std::ops::Deref for Roster {
    type Target = [Entrant];

    fn deref(&self) -> &[Entrant] {
        &self.0
    }
}

pub(super) fn check_names_differ(entrants: &[Entrant]) -> Result<()> {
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
