//! Writing a file so that a kill or a full disk leaves the old one whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// A file that takes its place only when it is finished.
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
        // The draft's own name would only confuse the message.
        let file = builder.prefix(".sandsweep-").tempfile_in(target.parent().unwrap_or(&target));
        let file = file.map_err(|error| match error.kind() {
            kind @ io::ErrorKind::NotFound => io::Error::new(kind, "that folder does not exist"),
            kind => io::Error::new(kind, format!("cannot write there: {kind}")),
        })?;
        Ok(Self { out: BufWriter::new(file), target })
    }

    pub fn finish(self) -> io::Result<()> {
        let file = self.out.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(&self.target)?;
        Ok(())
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
