//! The data folder: autosaves, stamps, species and the list of recent files.

use std::io::Write;
use std::path::{Path, PathBuf};

use web_time::SystemTime;

use super::note::Note;
use super::stored_path::StoredPath;
use crate::app::system;
use crate::files::{self, atomic, picture};
use crate::world::Size;
use crate::{Result, World};

const THUMBNAIL: Size = Size { width: 256, height: 256 };
const RECENT_FILES: usize = 10;

#[derive(Clone)]
pub struct Storage {
    pub folder: PathBuf,
    /// Where else work may go when the data folder fails and nobody can be asked.
    pub refuges: Vec<PathBuf>,
}

impl Storage {
    pub fn usual() -> Self {
        Self { folder: system::data_folder(), refuges: system::refuges() }
    }

    pub fn species(&self) -> PathBuf {
        self.folder.join("species")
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

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(name).with_extension("sand")
    }

    pub async fn put(&self, name: &str, world: &World, note: &str) -> Result<()> {
        let path = self.path_of(name);
        system::keep(&path, |out| files::write_save(world, Some(note), out)).await?;
        // The world is safe without its picture.
        let picture = picture::thumbnail(world, world.size.shrunk_into(THUMBNAIL));
        _ = system::keep(&path.with_extension("png"), |out| picture::write_png(&picture, out))
            .await;
        Ok(())
    }

    pub fn name_of(path: &Path) -> String {
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// None if another window has it.
    pub async fn claim(&self, name: &str) -> Option<system::Claim> {
        system::Claim::take(&self.0.with_file_name("locks"), name).await
    }

    pub async fn has(&self, name: &str) -> bool {
        self.list().await.unwrap_or_default().iter().any(|it| it.path == self.path_of(name))
    }

    /// Newest first.
    pub async fn list(&self) -> Result<Vec<Shelved>> {
        let all = system::list(&self.0).await?.into_iter();
        let saves = all.filter(|(path, _)| files::has_extension(path, "sand"));
        let mut list: Vec<_> = saves.map(|(path, written)| Shelved { path, written }).collect();
        list.sort_by_key(|it| std::cmp::Reverse(it.written));
        Ok(list)
    }
}

impl Shelved {
    pub async fn picture(&self) -> Option<image::RgbaImage> {
        let file = system::read(&self.path.with_extension("png")).await.ok()?;
        let picture = image::load(file, image::ImageFormat::Png).ok()?;
        (picture.width().max(picture.height()) <= THUMBNAIL.width).then(|| picture.into_rgba8())
    }

    /// A stamp need not have one, and nor do the first release's autosaves.
    pub async fn note(&self) -> Option<Note> {
        Note::in_autosave(system::read(&self.path).await.ok()?)
    }

    pub async fn title(&self) -> Option<String> {
        self.note().await?.given_title()
    }

    /// For a stamp.
    pub async fn rename(&self, title: &str) -> Result<()> {
        let (file, note) = (system::read(&self.path).await?, Note::titled(title).to_json());
        let world = files::read_save(file, &self.path.display().to_string(), &|_| Ok(()))?;
        system::keep(&self.path, |out| files::write_save(&world, Some(&note), out)).await
    }

    /// Like "3 minutes ago".
    pub fn age(&self) -> String {
        format!("{} ago", indicatif::HumanDuration(self.written.elapsed().unwrap_or_default()))
    }

    pub async fn remove(&self) -> Result<()> {
        _ = system::remove(&self.path.with_extension("png")).await;
        system::remove(&self.path).await
    }
}
