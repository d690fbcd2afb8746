//! Writing and reading plain buffers in pieces, so that staging memory does not grow with them.

use wgpu::Buffer;

use super::Gpu;
use crate::{Result, memory};

impl Gpu {
    /// The write comes before the next submission.
    pub async fn write<T: bytemuck::Pod>(
        &self,
        buffer: &Buffer,
        offset: u64,
        data: &[T],
    ) -> Result<()> {
        let most = self.tuning.transfer_bytes as usize;
        let pieces = bytemuck::cast_slice::<T, u8>(data).chunks(most);
        for (start, piece) in (offset..).step_by(most).zip(pieces) {
            self.initialize(buffer, start, piece);
            if piece.len() >= most / 8 {
                self.flush().await?;
            }
        }
        Ok(())
    }

    pub async fn storage_filled<T: bytemuck::Pod>(
        &self,
        label: &str,
        data: &[T],
    ) -> Result<Buffer> {
        let buffer = self.storage(label, size_of_val(data) as u64)?;
        self.write(&buffer, 0, data).await.map(|()| buffer)
    }

    /// The first `count` items of a buffer.
    pub async fn read<T: bytemuck::Pod>(&self, buffer: &Buffer, count: usize) -> Result<Vec<T>> {
        let (mut items, most) = (memory::zeroed::<T>(count)?, self.tuning.transfer_bytes as usize);
        let pieces = bytemuck::cast_slice_mut::<T, u8>(&mut items).chunks_mut(most);
        for (start, piece) in (0..).step_by(most).zip(pieces) {
            let range = start..start + piece.len() as u64;
            piece.copy_from_slice(
                &self
                    .ask(|encoder| {
                        let download = self.download(encoder, buffer, Some(range))?;
                        Ok(self.readback(vec![download], |parts| Ok(parts[0].to_vec())))
                    })
                    .await?,
            );
        }
        Ok(items)
    }
}
