//! Threads and files, as a desktop has them. These futures block, and are ready when first polled.

mod exits;
mod watch;

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use exits::{on_sudden_exit, watch_for_exits};
pub use watch::Watch;

use crate::files::atomic::{self, Draft};
use crate::gpu::{Context, Gpu};
use crate::{Error, Result};

pub fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    std::thread::spawn(|| pollster::block_on(work()));
}

/// Lets frames be drawn in the midst of long work, which a thread does by itself.
pub async fn take_turns() {}

pub async fn receive<T>(
    inbox: &flume::Receiver<T>,
    patience: Duration,
) -> Result<T, flume::RecvTimeoutError> {
    inbox.recv_timeout(patience)
}

/// The ticks that are queued on the GPU may take this long.
pub fn slice(gpu: &Gpu) -> Duration {
    Duration::from_millis(if gpu.is_software() { 50 } else { 12 })
}

/// So that a new material seldom waits for the compiler.
pub fn compile_rest(gpu: &Gpu, context: &Context) {
    gpu.compile_rest(context);
}

fn own_folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "Sandsweep")
}

/// For what can be made again. A user with no home has none.
pub fn cache_folder() -> Option<PathBuf> {
    own_folders().map(|it| it.cache_dir().into())
}

/// The platform's place, or the temporary folder for a user with no home.
pub fn data_folder() -> PathBuf {
    own_folders().map_or_else(|| std::env::temp_dir().join("sandsweep"), |it| it.data_dir().into())
}

/// Where else work may go when the data folder fails and nobody can be asked.
pub fn refuges() -> Vec<PathBuf> {
    std::env::home_dir().into_iter().chain([std::env::temp_dir()]).collect()
}

/// The user's, or else the working folder.
pub fn pictures_folder() -> PathBuf {
    let folders = directories::UserDirs::new();
    let folder = folders.as_ref().and_then(|it| it.picture_dir()).filter(|it| it.is_dir());
    folder.map(PathBuf::from).or(std::env::current_dir().ok()).unwrap_or_default()
}

pub async fn read(path: &Path) -> Result<impl BufRead + Seek + use<>> {
    File::open(path).map(BufReader::new).map_err(Error::io(path))
}

/// Writes a file of the data folder.
pub async fn keep(path: &Path, fill: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).map_err(Error::io(folder))?;
    atomic::write(path, fill)
}

/// The files of a part of the data folder, and when each was written.
pub async fn list(folder: &Path) -> Result<Vec<(PathBuf, SystemTime)>> {
    let dated = |path: PathBuf| Some((path.clone(), path.metadata().ok()?.modified().ok()?));
    let entries = folder.read_dir().into_iter().flatten().flatten();
    Ok(entries.filter_map(|entry| dated(entry.path())).collect())
}

pub async fn remove(path: &Path) -> Result<()> {
    std::fs::remove_file(path).map_err(Error::io(path))
}

/// The right to write an autosave. It is a locked file, which the system unlocks even after a
/// crash.
pub struct Claim(Option<(File, PathBuf)>);

impl Claim {
    /// None if another window has it. Where files cannot be locked, every window gets it.
    pub async fn take(folder: &Path, name: &str) -> Option<Self> {
        let path = folder.join(name);
        let Ok(file) = std::fs::create_dir_all(folder).and_then(|()| File::create(&path)) else {
            return Some(Self(None));
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            _ => Some(Self(Some((file, path)))),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.iter().for_each(|(_, path)| _ = std::fs::remove_file(path));
    }
}

/// Writes the built-in manual to a file, for the user's browser to show.
pub fn open_manual(_: &egui::Context, notices: &crate::app::notices::Notices) {
    const MANUAL: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/manual.html"));
    let (path, notices) = (data_folder().join("manual.html"), notices.clone());
    spawn(async move || {
        if let Err(error) = keep(&path, |out| io::Write::write_all(out, MANUAL)).await {
            return notices.problem(error);
        }
        match open::that_detached(&path) {
            Ok(()) => notices.say(format!("Your browser is opening {}", path.display())),
            Err(_) => {
                notices.problem(format!("No browser was found. The manual is {}", path.display()))
            }
        }
    });
}
