//! How work is cut up for a kind of adapter. No result depends on it.

use crate::world::BLOCK_WIDTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tuning {
    /// Columns that one invocation of a sweep owns.
    pub lanes: u32,
    /// The invocations of a sweep are one subgroup, and talk by shuffles.
    pub subgroups: bool,
    /// The cell updates in one of our own submissions, which stay far below a driver's watchdog.
    pub cells_per_submission: u64,
    /// The most bytes of a buffer that a blocking transfer stages at once.
    pub transfer_bytes: u64,
}

impl Tuning {
    /// A software driver pays for each barrier and each invocation.
    pub const SOFTWARE: Self =
        Self { lanes: 8, subgroups: false, cells_per_submission: 1 << 25, transfer_bytes: 8 << 20 };
    /// Hardware wants a block to fill a warp, and neighbouring invocations on neighbouring words.
    pub const HARDWARE: Self = Self { lanes: 2, cells_per_submission: 1 << 28, ..Self::SOFTWARE };

    pub fn of(device: &wgpu::Device) -> Self {
        let adapter = device.adapter_info();
        if adapter.device_type != wgpu::DeviceType::Cpu {
            return Self::HARDWARE;
        }
        let sizes = [adapter.subgroup_min_size, adapter.subgroup_max_size];
        let fits = sizes == [BLOCK_WIDTH / Self::SOFTWARE.lanes; 2];
        let subgroups = fits && device.features().contains(wgpu::Features::SUBGROUP);
        Self { subgroups, ..Self::SOFTWARE }
    }
}
