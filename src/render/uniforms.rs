//! The structs that the drawing shaders take.

/// `View` in `view.wgsl`.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct View {
    pub level: u32,
    pub width: u32,
    pub height: u32,
    pub strips: u32,
    pub visible: [u32; 4],
    pub kept: [u32; 4],
    pub canvas_size: [u32; 2],
    pub since: u32,
    pub now: u32,
    pub viewport: [f32; 4],
    pub bounds: [f32; 4],
    pub corner: [f32; 2],
    pub corner_cell: [f32; 2],
    pub texels_per_pixel: f32,
    pub pixels_per_cell: f32,
    pub pixels_per_point: f32,
    pub trail_ticks: f32,
    pub shows_heat: u32,
    pub shows_nets: u32,
    pub pointed: [u32; 2],
    pub lighting_corner: [f32; 2],
    pub lighting_size: [f32; 2],
    pub haze_size: [f32; 2],
    pub lighting_step: u32,
    pub deepest: u32,
    pub blocks: u32,
    pub streak_time: f32,
    pub lamps: [u32; 2],
    pub rays_size: [f32; 2],
    pub tick: u32,
    pub droplet_ticks: f32,
}

/// `Disc` in `stars.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Disc {
    pub centre: [f32; 2],
    pub radius: f32,
    pub padding: f32,
}
