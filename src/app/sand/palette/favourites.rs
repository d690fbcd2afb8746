//! The materials that the palette opens on. The data folder remembers them.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::catalog::USUAL;
use crate::app::system;
use crate::files::atomic::Draft;
use crate::materials::Id;
use crate::{Materials, Result};

const FILE: &str = "favourites.json";
const LONGEST_FILE: u64 = 1 << 20;

#[derive(Clone)]
pub struct Favourites {
    path: PathBuf,
    /// Some may be of materials that only another world has.
    names: Vec<String>,
}

impl Favourites {
    /// The usual ones, unless the folder has a list that can be read.
    pub async fn load(folder: &Path) -> Self {
        let path = folder.join(FILE);
        let file = system::read(&path).await.ok();
        let stored = file.and_then(|it| serde_json::from_reader(it.take(LONGEST_FILE)).ok());
        Self { names: stored.unwrap_or_else(|| USUAL.favourites.clone()), path }
    }

    pub async fn store(&self) -> Result<()> {
        let write = |out: &mut Draft| out.write_all(&serde_json::to_vec_pretty(&self.names)?);
        system::keep(&self.path, write).await
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|it| it == name)
    }

    pub fn toggle(&mut self, name: &str) {
        match self.has(name) {
            true => self.names.retain(|it| it != name),
            false => self.names.push(name.into()),
        }
    }

    pub fn in_table(&self, materials: &Materials) -> Vec<Id> {
        self.names.iter().filter_map(|name| materials.find(name, "")).collect()
    }
}
