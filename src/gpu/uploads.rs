//! Writes that take effect in the order of an encoder's commands.
//!
//! The queue's own writes all land before the next submission, so a uniform could contain only one
//! value for a whole encoder. Here each value gets its own place in a chunk, and the encoder copies
//! it from there. A fixed ring would have to know when the caller's encoder has run. A full chunk
//! is dropped instead, and wgpu frees it after its last use.

use wgpu::{Buffer, BufferUsages, CommandEncoder};

use super::context::{Context, lock};
use crate::Result;

const CHUNK_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Uploads {
    /// The chunk that is being filled, and the bytes used.
    current: Option<(Buffer, u64)>,
}

impl Context {
    pub(crate) fn upload<T: bytemuck::Pod>(
        &self,
        encoder: &mut CommandEncoder,
        buffer: &Buffer,
        data: &[T],
    ) -> Result<()> {
        self.upload_at(encoder, buffer, 0, data)
    }

    pub(super) fn upload_at<T: bytemuck::Pod>(
        &self,
        encoder: &mut CommandEncoder,
        buffer: &Buffer,
        offset: u64,
        data: &[T],
    ) -> Result<()> {
        let bytes = size_of_val(data) as u64;
        let mut uploads = lock(&self.uploads);
        let (chunk, start) = match uploads.current.take() {
            Some((chunk, used)) if used + bytes <= chunk.size() => (chunk, used),
            _ => (self.buffer("uploads", bytes.max(CHUNK_BYTES), BufferUsages::COPY_SRC)?, 0),
        };
        self.initialize(&chunk, start, data);
        encoder.copy_buffer_to_buffer(&chunk, start, buffer, offset, bytes);
        uploads.current = Some((chunk, start + bytes));
        Ok(())
    }
}
