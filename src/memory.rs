//! Allocations as large as a world. They may fail, and that is an error, not a crash.

use crate::{Error, Result};

fn shortage<T>(count: usize) -> Error {
    let mebibytes = count.saturating_mul(size_of::<T>()).div_ceil(1 << 20);
    Error::TooLarge(format!(
        "out of memory: another {mebibytes} MiB are needed; try a smaller size"
    ))
}

pub fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(count).map_err(|()| shortage::<T>(count))
}

/// Makes room for `more` items.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| shortage::<T>(items.len() + more))
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    reserve(&mut list, items.len())?;
    list.extend(items);
    Ok(list)
}
