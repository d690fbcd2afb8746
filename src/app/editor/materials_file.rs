//! A file of materials, as it was when it was read.

use std::path::{Path, PathBuf};

use crate::app::source_text;
use crate::materials::MAX_SOURCE;
use crate::{Materials, Result};

#[derive(Clone)]
pub struct MaterialsFile {
    pub path: PathBuf,
    pub table: Materials,
}

impl MaterialsFile {
    pub(super) async fn read(path: &Path) -> Result<Self> {
        let source = source_text::read(path, MAX_SOURCE).await?;
        let table = Materials::from_toml(&source, &path.display().to_string())?;
        Ok(Self { path: path.into(), table })
    }
}
