//! How work is cut up for a kind of adapter. No result depends on it.

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Columns that one invocation of a sweep owns.
    pub lanes: u32,
    /// Pairs of columns that one invocation of the checkerboard walks.
    pub pairs: u32,
    /// The cell updates in one of our own submissions, which stay far below a driver's watchdog.
    pub cells_per_submission: u64,
    /// The most bytes of a buffer that a blocking transfer stages at once.
    pub transfer_bytes: u64,
}

impl Tuning {
    /// A software driver pays for each barrier and each invocation.
    pub const SOFTWARE: Self =
        Self { lanes: 4, pairs: 8, cells_per_submission: 1 << 25, transfer_bytes: 8 << 20 };
    /// Hardware wants a block to fill a warp, and neighbouring invocations on neighbouring words.
    pub const HARDWARE: Self =
        Self { lanes: 2, pairs: 1, cells_per_submission: 1 << 28, ..Self::SOFTWARE };

    pub fn of(adapter: &wgpu::AdapterInfo) -> Self {
        if adapter.device_type == wgpu::DeviceType::Cpu { Self::SOFTWARE } else { Self::HARDWARE }
    }
}
