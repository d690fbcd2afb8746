//! A path in JSON, whose strings cannot contain every name.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPath {
    Text(String),
    #[cfg(not(target_family = "wasm"))]
    Raw(std::ffi::OsString),
}

impl From<PathBuf> for StoredPath {
    fn from(path: PathBuf) -> Self {
        match path.into_os_string().into_string() {
            #[cfg(not(target_family = "wasm"))]
            Err(raw) => Self::Raw(raw),
            text => Self::Text(text.unwrap_or_default()),
        }
    }
}

impl From<StoredPath> for PathBuf {
    fn from(stored: StoredPath) -> Self {
        match stored {
            StoredPath::Text(text) => text.into(),
            #[cfg(not(target_family = "wasm"))]
            StoredPath::Raw(raw) => raw.into(),
        }
    }
}
