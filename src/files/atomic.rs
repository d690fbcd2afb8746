//! Writing a file so that a kill or a full disk leaves the old one whole.

use std::collections::BTreeSet;
use std::fs::{DirEntry, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::{Error, Result};

const PREFIX: &str = ".sandsweep-";
const RANDOM_LETTERS: usize = 6;
const SUFFIX: &str = ".draft";
/// The first release's drafts have no suffix and no lock, so they are judged by age and contents.
const STALE_AFTER: Duration = Duration::from_secs(3600);

/// A file that takes its place only when it is finished. It is locked for as long as it is wanted.
pub struct Draft {
    out: BufWriter<NamedTempFile>,
    target: PathBuf,
}

impl Draft {
    /// Making a draft and dropping it tells whether `path` can be written.
    pub fn new(path: &Path) -> Result<Self> {
        Self::beside(path).map_err(Error::io(path))
    }

    fn beside(path: &Path) -> io::Result<Self> {
        // Through a link, the file is replaced and the link stays.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut builder = tempfile::Builder::new();
        match target.metadata() {
            Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
            Ok(old) if old.permissions().readonly() => {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            Ok(old) => _ = builder.permissions(old.permissions()),
            #[cfg(unix)]
            Err(_) => _ = builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666)),
            #[cfg(not(unix))]
            Err(_) => {}
        }
        let folder = target.parent().unwrap_or(&target);
        remove_stale_drafts(folder);
        builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX);
        loop {
            // The draft's own name would only confuse the message.
            let file = builder.tempfile_in(folder).map_err(|error| match error.kind() {
                kind @ io::ErrorKind::NotFound => {
                    io::Error::new(kind, "that folder does not exist")
                }
                kind => io::Error::new(kind, format!("cannot write there: {kind}")),
            })?;
            // Where locks do not work, nobody can take one to remove the draft either.
            _ = file.as_file().lock();
            // Until it was locked, another process could take it for stale.
            if file.path().exists() {
                return Ok(Self { out: BufWriter::new(file), target });
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        let file = self.out.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(&self.target)?;
        Ok(())
    }
}

/// Removes a draft whose process was killed. Any other file stays.
fn remove_if_stale(entry: &DirEntry) -> Option<()> {
    let name = entry.file_name();
    let (letters, suffix) =
        name.to_str()?.strip_prefix(PREFIX)?.split_at_checked(RANDOM_LETTERS)?;
    let metadata = entry.metadata().ok()?;
    if !metadata.is_file() || !letters.chars().all(|it| it.is_ascii_alphanumeric()) {
        return None;
    }
    let file = File::open(entry.path()).ok()?;
    let is_stale = match suffix {
        SUFFIX => file.try_lock().is_ok(),
        "" if metadata.modified().ok()?.elapsed().ok()? > STALE_AFTER => {
            let mut start = Vec::new();
            (&file).take(16).read_to_end(&mut start).ok()?;
            start.is_empty()
                || super::save::has_magic(&start)
                || image::guess_format(&start).is_ok()
        }
        _ => false,
    };
    is_stale.then(|| _ = std::fs::remove_file(entry.path()))
}

/// Looks through each folder once, so that writing many files into one stays cheap.
fn remove_stale_drafts(folder: &Path) {
    static SEARCHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if SEARCHED.lock().is_ok_and(|mut searched| searched.insert(folder.into())) {
        folder.read_dir().into_iter().flatten().flatten().for_each(|it| _ = remove_if_stale(&it));
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub fn write(path: &Path, fill: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    fill(&mut draft).and_then(|()| draft.finish()).map_err(Error::io(path))
}
