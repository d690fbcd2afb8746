//! Choosing who plays, among the built-in species and the user's files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::roster::check_names_differ;
use super::script::{MAX_BYTES, Script};
use super::{Bear, Cheetah, Entrant, Lion, Roster, Species, Stone, Torero};
use crate::{Error, Result, files, names};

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
    pub source: &'static str,
    rust: fn() -> Arc<dyn Species>,
}

pub const BUILT_IN: &[BuiltIn] =
    built_in![Bear true, Lion true, Cheetah true, Stone false, Torero true,];

impl BuiltIn {
    pub fn entrant(&self) -> Entrant {
        let script = Script::compile(self.source, self.name).expect("the tests compile it");
        Entrant { script: Some(Arc::new(script)), ..Entrant::in_rust((self.rust)()) }
    }
}

impl Entrant {
    pub fn open(path: &Path) -> Result<Self> {
        Self::of_source(&files::read_text(path, MAX_BYTES)?, path)
    }

    /// A species takes the name of its file.
    pub fn name_of(path: &Path) -> String {
        path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, " ")
    }

    pub fn of_source(source: &str, path: &Path) -> Result<Self> {
        let script = Some(Arc::new(Script::of_user(source, path)?));
        Ok(Self { name: Self::name_of(path), file: Some(path.to_owned()), script, rust: None })
    }
}

impl Roster {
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
}
