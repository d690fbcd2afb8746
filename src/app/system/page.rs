//! Tasks and files, as a page has them. The data folder is in the browser's storage, any other file
//! that is read is one that the user has picked or dropped, and any other that is written
//! downloads.

use std::io::{self, BufRead, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flume::RecvTimeoutError;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use web_time::SystemTime;

use crate::app::notices::Notices;
use crate::files::atomic::Draft;
use crate::gpu::{Context, Gpu};
use crate::{Error, Result, browser, memory};

pub fn spawn(work: impl AsyncFnOnce() + 'static) {
    wasm_bindgen_futures::spawn_local(async move { work().await });
}

/// Lets frames be drawn in the midst of long work.
pub async fn take_turns() {
    browser::pause(0.0).await;
}

pub async fn receive<T>(
    inbox: &flume::Receiver<T>,
    patience: Duration,
) -> Result<T, RecvTimeoutError> {
    let message = async { inbox.recv_async().await.map_err(|_| RecvTimeoutError::Disconnected) };
    if patience == Duration::MAX {
        return message.await;
    }
    let timeout = async {
        browser::pause((1e3 * patience.as_secs_f64()).ceil()).await;
        Err(RecvTimeoutError::Timeout)
    };
    futures_lite::future::or(message, timeout).await
}

/// The ticks that are queued on the GPU may take this long. It is more than on a desktop, since
/// frames take turns with the worker.
pub fn slice(gpu: &Gpu) -> Duration {
    Duration::from_millis(if gpu.is_software() { 100 } else { 24 })
}

/// A page compiles only what its world needs. The rest would hold that up, and drain a phone.
pub fn compile_rest(_: &Gpu, _: &Context) {}

/// No name of a user's file has a slash.
pub fn data_folder() -> PathBuf {
    "/".into()
}

pub fn refuges() -> Vec<PathBuf> {
    Vec::new()
}

pub fn pictures_folder() -> PathBuf {
    PathBuf::new()
}

/// A page is told of no exit in time.
pub fn on_sudden_exit(_: &Gpu, _: impl Fn()) {}

fn storage_failure(error: JsValue) -> Error {
    Error::Invalid(browser::failure(error).to_string())
}

pub async fn read(path: &Path) -> Result<impl BufRead + Seek + use<>> {
    let array = browser::read(&path.to_string_lossy()).await;
    let array = array.map_err(|error| Error::io(path)(browser::failure(error)))?;
    let mut bytes = memory::zeroed(array.length() as usize)?;
    array.copy_to(&mut bytes);
    Ok(Cursor::new(bytes))
}

/// Writes a file of the data folder.
pub async fn keep(path: &Path, fill: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    fill(&mut draft).map_err(Error::io(path))?;
    let bytes = Uint8Array::from(draft.bytes());
    drop(draft);
    browser::keep(&path.to_string_lossy(), bytes).await.map_err(storage_failure)
}

/// The files of a part of the data folder, and when each was written.
pub async fn list(folder: &Path) -> Result<Vec<(PathBuf, SystemTime)>> {
    let dated = |pair: JsValue| {
        let pair = Array::from(&pair);
        let since_1970 = Duration::from_millis(pair.get(1).as_f64()? as u64);
        Some((pair.get(0).as_string()?.into(), SystemTime::UNIX_EPOCH + since_1970))
    };
    let pairs = browser::list(&folder.to_string_lossy()).await.map_err(storage_failure)?;
    Ok(pairs.iter().filter_map(dated).collect())
}

pub async fn remove(path: &Path) -> Result<()> {
    browser::remove(&path.to_string_lossy()).await.map_err(storage_failure)
}

/// The right to write an autosave. It is one of the browser's locks, which end with their tab.
pub struct Claim(String);

impl Claim {
    /// None if another tab has it.
    pub async fn take(_: &Path, name: &str) -> Option<Self> {
        browser::claim(name).await.is_truthy().then(|| Self(name.into()))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        browser::release(&self.0);
    }
}

/// Only another tab can change a file, and only one of the data folder.
pub struct Watch(PathBuf);

impl Watch {
    pub fn new(path: &Path, _: &Notices) -> Self {
        Self(path.into())
    }

    pub fn has_changed(&self) -> bool {
        browser::take_change(&self.0.to_string_lossy())
    }
}

/// It lies beside the page.
pub fn open_manual(context: &egui::Context, _: &Notices) {
    context.open_url(egui::OpenUrl::new_tab("manual.html"));
}
