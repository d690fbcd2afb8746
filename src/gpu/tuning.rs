//! How work is cut up for a kind of adapter. No result depends on it.

use wgpu::Features;

use super::Context;
use crate::world::{BLOCK_WIDTH, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tuning {
    /// The columns that one invocation owns, in a kernel whose workgroup shares a block.
    pub lanes: u32,
    /// The invocations that share an item, in a kernel that can do with any number. On lavapipe,
    /// eight for each block make a tick with many bodies nearly twice as long.
    pub most_sharing: u32,
    /// The invocations of a block's workgroup are one subgroup, and talk by shuffles.
    pub subgroups: bool,
    /// Buffers are read 64 bits at a time, as `quad.wgsl` describes.
    pub wide_loads: bool,
    /// Kernels are rewritten as `uniform_copies.rs` describes.
    pub copies_uniforms: bool,
    /// A world is small unless it has a side longer than this. `items.rs` says what that changes.
    pub longest_small_side: u32,
    /// This is the tuning of a large world.
    pub lists_tiles: bool,
    /// A workgroup takes several batches of items, so that fewer have nothing to do.
    pub takes_rounds: bool,
    /// The flood fill works in private memory, as `pieces.wgsl` describes.
    pub floods_privately: bool,
    /// Workgroups take their items in another order, which only tests want.
    pub shuffles_workgroups: bool,
    /// The most bytes of layers that share a buffer, if the device allows as many.
    pub bundle_bytes: u64,
    /// A dispatch over a list has rows of so many workgroups, of which the last may have some to
    /// spare. At 16384², a single row would be past WebGPU's limit.
    pub dispatch_width: u32,
    /// The cell updates in one of our own submissions, which stay far below a driver's watchdog.
    pub cells_per_submission: u64,
    /// The most bytes of a buffer that a transfer in pieces stages at once.
    pub transfer_bytes: u64,
}

impl Tuning {
    /// None is needed, but a software driver is faster with them.
    pub const FEATURES: Features = Features::SUBGROUP.union(Features::SHADER_INT64);
    /// A software driver pays for each barrier and each invocation, even one with nothing to do.
    pub const SOFTWARE: Self = Self {
        lanes: 4,
        most_sharing: 2,
        subgroups: false,
        wide_loads: false,
        copies_uniforms: false,
        longest_small_side: 640,
        lists_tiles: false,
        takes_rounds: true,
        floods_privately: true,
        shuffles_workgroups: false,
        bundle_bytes: u64::MAX,
        dispatch_width: 4096,
        cells_per_submission: 1 << 25,
        transfer_bytes: 8 << 20,
    };
    /// If it has subgroups of eight, such kernels need no barrier at all.
    pub const SHUFFLING: Self = Self { lanes: BLOCK_WIDTH / 8, subgroups: true, ..Self::SOFTWARE };
    /// Hardware wants many invocations, with few registers each.
    pub const HARDWARE: Self = Self {
        lanes: 1,
        most_sharing: BLOCK_WIDTH,
        longest_small_side: 2560,
        takes_rounds: false,
        floods_privately: false,
        cells_per_submission: 1 << 28,
        ..Self::SOFTWARE
    };

    pub fn for_world(self, size: Size) -> Self {
        Self { lists_tiles: size.width.max(size.height) > self.longest_small_side, ..self }
    }

    pub fn of(device: &wgpu::Device) -> Self {
        let adapter = device.adapter_info();
        let fits = [adapter.subgroup_min_size, adapter.subgroup_max_size] == [8; 2];
        let subgroups = fits && device.features().contains(Features::SUBGROUP);
        let is_vulkan = adapter.backend == wgpu::Backend::Vulkan;
        let wide_loads = is_vulkan && device.features().contains(Features::SHADER_INT64);
        let software = if subgroups { Self::SHUFFLING } else { Self::SOFTWARE };
        match adapter.device_type {
            wgpu::DeviceType::Cpu => Self { wide_loads, copies_uniforms: is_vulkan, ..software },
            _ => Self::HARDWARE,
        }
    }
}

impl Context {
    /// The same device and compiled kernels.
    pub(crate) fn tuned(&self, tuning: Tuning) -> Self {
        Self { tuning, ..self.clone() }
    }
}
