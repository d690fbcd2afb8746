//! The data folder: autosaves, stamps and the list of recent files.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::files::{self, atomic, picture};
use crate::world::Size;
use crate::{Error, Result, World};

const THUMBNAIL: Size = Size { width: 256, height: 256 };
const RECENT_FILES: usize = 10;

/// A path in JSON, whose strings cannot hold every name.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPath {
    Text(String),
    Raw(OsString),
}

impl From<PathBuf> for StoredPath {
    fn from(path: PathBuf) -> Self {
        path.into_os_string().into_string().map_or_else(Self::Raw, Self::Text)
    }
}

impl From<StoredPath> for PathBuf {
    fn from(stored: StoredPath) -> Self {
        match stored {
            StoredPath::Text(text) => text.into(),
            StoredPath::Raw(raw) => raw.into(),
        }
    }
}

#[derive(Clone)]
pub struct Storage {
    pub folder: PathBuf,
    /// Where else work may go when the data folder fails and nobody can be asked.
    pub refuges: Vec<PathBuf>,
}

impl Storage {
    /// The platform's place, or the temporary folder for a user with no home.
    pub fn usual() -> Self {
        let folders = directories::ProjectDirs::from("", "", "Sandsweep");
        Self {
            folder: folders
                .map_or_else(|| std::env::temp_dir().join("sandsweep"), |it| it.data_dir().into()),
            refuges: std::env::home_dir().into_iter().chain([std::env::temp_dir()]).collect(),
        }
    }

    pub fn autosaves(&self) -> Shelf {
        Shelf(self.folder.join("autosaves"))
    }

    pub fn stamps(&self) -> Shelf {
        Shelf(self.folder.join("stamps"))
    }

    /// Newest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        let text = files::read_text(&self.folder.join("recent.json"), 1 << 16).unwrap_or_default();
        let list: Vec<StoredPath> = serde_json::from_str(&text).unwrap_or_default();
        list.into_iter().map(PathBuf::from).collect()
    }

    /// The list is a convenience, so a failure to keep it troubles nobody.
    pub fn note_recent(&self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        let older = self.recent().into_iter().filter(|old| *old != path);
        let newest_first = std::iter::once(path.clone()).chain(older);
        let list: Vec<_> = newest_first.take(RECENT_FILES).map(StoredPath::from).collect();
        _ = std::fs::create_dir_all(&self.folder);
        _ = atomic::write(&self.folder.join("recent.json"), |out| {
            out.write_all(&serde_json::to_vec(&list)?)
        });
    }
}

/// A folder of saves, each with a small picture beside it.
#[derive(Clone)]
pub struct Shelf(PathBuf);

#[derive(Clone)]
pub struct Shelved {
    pub path: PathBuf,
    written: SystemTime,
}

impl Shelf {
    /// A name that no other window will choose.
    pub fn new_name() -> String {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        format!("{seconds}-{:08x}", rand::random::<u32>())
    }

    pub fn put(&self, name: &str, world: &World, note: Option<&str>) -> Result<()> {
        std::fs::create_dir_all(&self.0).map_err(Error::io(&self.0))?;
        let path = self.0.join(name);
        files::save_with_note(world, &path.with_extension("sand"), note)?;
        // The world is safe without its picture.
        let picture = picture::thumbnail(world, world.size.shrunk_into(THUMBNAIL));
        _ = picture::save_png(&picture, &path.with_extension("png"));
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.join(name).with_extension("sand").is_file()
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Shelved> {
        let shelved = |entry: io::Result<std::fs::DirEntry>| {
            let path =
                Some(entry.ok()?.path()).filter(|path| files::has_extension(path, "sand"))?;
            Some(Shelved { written: path.metadata().ok()?.modified().ok()?, path })
        };
        let mut list: Vec<_> =
            self.0.read_dir().into_iter().flatten().filter_map(shelved).collect();
        list.sort_by_key(|it| std::cmp::Reverse(it.written));
        list
    }
}

impl Shelved {
    pub fn picture(&self) -> Option<image::RgbaImage> {
        let picture = image::open(self.path.with_extension("png")).ok()?;
        (picture.width().max(picture.height()) <= THUMBNAIL.width).then(|| picture.into_rgba8())
    }

    /// Like "3 minutes ago".
    pub fn age(&self) -> String {
        format!("{} ago", indicatif::HumanDuration(self.written.elapsed().unwrap_or_default()))
    }

    pub fn remove(&self) -> Result<()> {
        _ = std::fs::remove_file(self.path.with_extension("png"));
        std::fs::remove_file(&self.path).map_err(Error::io(&self.path))
    }
}
