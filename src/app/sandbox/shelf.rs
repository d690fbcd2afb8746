//! The data folder: autosaves, stamps and the list of recent files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::{self, atomic, picture};
use crate::world::Size;
use crate::{Error, Result, World};

const THUMBNAIL: Size = Size { width: 256, height: 256 };
const RECENT_FILES: usize = 10;

#[derive(Clone)]
pub struct Storage(pub PathBuf);

impl Storage {
    /// The platform's place, or the temporary folder for a user with no home.
    pub fn usual() -> Self {
        let folders = directories::ProjectDirs::from("", "", "Sandsweep");
        Self(
            folders
                .map_or_else(|| std::env::temp_dir().join("sandsweep"), |it| it.data_dir().into()),
        )
    }

    pub fn autosaves(&self) -> Shelf {
        Shelf(self.0.join("autosaves"))
    }

    pub fn stamps(&self) -> Shelf {
        Shelf(self.0.join("stamps"))
    }

    /// Newest first.
    pub fn recent(&self) -> Vec<PathBuf> {
        let text = files::read_text(&self.0.join("recent.json"), 1 << 16).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// The list is a convenience, so a failure to keep it troubles nobody.
    pub fn note_recent(&self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        let older = self.recent().into_iter().filter(|old| *old != path);
        let list: Vec<_> = std::iter::once(path.clone()).chain(older).take(RECENT_FILES).collect();
        _ = std::fs::create_dir_all(&self.0);
        _ = atomic::write(&self.0.join("recent.json"), |out| {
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

    pub fn put(&self, name: &str, world: &World) -> Result<()> {
        std::fs::create_dir_all(&self.0).map_err(Error::io(&self.0))?;
        let path = self.0.join(name);
        world.save(path.with_extension("sand"))?;
        picture::save_png(
            &picture::thumbnail(world, world.size.shrunk_into(THUMBNAIL)),
            &path.with_extension("png"),
        )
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
