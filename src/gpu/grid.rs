//! The buffers that hold the cells, and the start of every shader that reads them.

use wgpu::Buffer;

use super::Gpu;
use super::cast::Cast;
use super::shader::{Source, wgsl};
use super::tick::tile_count;
use crate::Result;
use crate::world::Size;

/// Four planes of 32 cells.
pub type Word = [u32; 4];
pub const WORD_BYTES: u64 = size_of::<Word>() as u64;

/// How a pass uses the planes.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    ReadOnly,
    /// Each word has one writer.
    Exclusive,
    /// Invocations change different cells of one word.
    Shared,
}

#[derive(Clone)]
pub struct Grid {
    pub size: Size,
    pub cast: Cast,
    /// Each holds four planes, band by band from the top, each band from left to right.
    pub planes: Vec<Buffer>,
    /// As described in `stamps.wgsl`.
    pub stamps: Buffer,
}

impl Source {
    /// The start of a shader that reads cells from so many buffers.
    pub fn for_planes(buffers: usize, access: Access) -> Self {
        Self::new()
            .constant("BUFFERS", buffers as u32)
            .constant("READ_ONLY", access == Access::ReadOnly)
            .constant("EXCLUSIVE", access == Access::Exclusive)
            .constant("SHARED", access == Access::Shared)
            .with(wgsl!("planes"))
    }
}

impl Cast {
    /// The start of a simulation pass.
    pub fn pass_source(&self, access: Access) -> Source {
        Source::for_planes(self.buffers(), access).with(wgsl!("tick")).with(wgsl!("stamps"))
    }
}

pub fn word_count(size: Size) -> u64 {
    u64::from(size.width) * u64::from(size.bands())
}

impl Gpu {
    /// Fails at once if the largest buffer that a world may need is too large.
    pub fn check_fits(&self, size: Size) -> Result<()> {
        let bytes =
            u64::from(size.width.next_multiple_of(32)) * u64::from(size.bands()) * WORD_BYTES;
        if bytes > self.largest_buffer() {
            self.storage("planes", bytes)?;
        }
        Ok(())
    }
}

impl Grid {
    pub fn new(gpu: &Gpu, size: Size, cast: Cast) -> Result<Self> {
        gpu.check_fits(size)?;
        let stamps = gpu.storage("stamps", u64::from(tile_count(size)) * 16)?;
        Self { size, cast: cast.clone(), planes: Vec::new(), stamps }.recast(gpu, cast)
    }

    /// The same cells, with as many more planes as `cast` needs.
    pub fn recast(&self, gpu: &Gpu, cast: Cast) -> Result<Self> {
        let mut planes = self.planes.clone();
        while planes.len() < cast.buffers() {
            planes.push(gpu.storage("planes", word_count(self.size) * WORD_BYTES)?);
        }
        Ok(Self { size: self.size, cast, planes, stamps: self.stamps.clone() })
    }

    pub fn wake(&self, gpu: &Gpu, now: u32) -> Result<()> {
        gpu.write(&self.stamps, 0, &vec![[now, 0, 0, 0]; tile_count(self.size) as usize])
    }

    /// The buffers under the names that shaders know them by.
    pub fn resources(&self) -> Vec<(&'static str, &Buffer)> {
        let planes = ["planes0", "planes1", "planes2"].into_iter().zip(&self.planes);
        planes.chain([("stamps", &self.stamps)]).collect()
    }
}
