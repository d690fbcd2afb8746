//! Naming a material without a string.

use xxhash_rust::xxh3::xxh3_64;

use super::{Id, Materials};
use crate::{Error, Result, names};

/// Stands for a material by its name, so it is valid in every table that has that name, and in a
/// world that was saved and loaded again. [`Materials::handle`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialHandle(u64);

impl MaterialHandle {
    /// No material, for [`Edits::replace`](crate::Edits::replace).
    pub const EMPTY: Self = Self(0);

    pub(super) fn of(name: &str) -> Self {
        match names::folded(name).as_str() {
            "empty" => Self::EMPTY,
            name => Self(xxh3_64(name.as_bytes())),
        }
    }
}

impl Materials {
    /// The handle for a name. If there is no such material, the error suggests one.
    pub fn handle(&self, name: &str) -> Result<MaterialHandle> {
        self.id(name).map(|id| self.handle_of(id))
    }

    /// The name for a handle, if this table has the material.
    pub fn name(&self, handle: MaterialHandle) -> Option<&str> {
        self.0.by_handle.get(&handle).map(|&id| self.get(id).name.as_str())
    }

    /// A loaded cloner has the handle of a blank one.
    pub(crate) fn handle_of(&self, id: Id) -> MaterialHandle {
        self.0.handles[usize::from(id)]
    }

    pub(crate) fn resolve(&self, handle: MaterialHandle) -> Result<Id> {
        let foreign = || Error::Invalid("a handle names a material that this world lacks".into());
        self.0.by_handle.get(&handle).copied().ok_or_else(foreign)
    }

    pub(crate) fn id(&self, name: &str) -> Result<Id> {
        let unknown = || Error::Invalid(names::unknown("material", name, self.names()));
        self.0.by_handle.get(&MaterialHandle::of(name)).copied().ok_or_else(unknown)
    }
}
