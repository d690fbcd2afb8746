//! What `atomic.rs` is in a page: a file is gathered in memory, and downloads when it is finished.

use std::io::{self, Write};
use std::path::Path;

use crate::{Error, Result, browser, memory};

pub struct Draft {
    bytes: Vec<u8>,
    name: String,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self { bytes: Vec::new(), name: path.display().to_string() })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn finish(self) -> io::Result<()> {
        browser::download(&self.name, &self.bytes).map_err(browser::failure)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        memory::reserve(&mut self.bytes, bytes.len()).map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn write(path: &Path, fill: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    fill(&mut draft).and_then(|()| draft.finish()).map_err(Error::io(path))
}
