//! The structs that the drawing shaders take.

use crate::materials::{Material, Role};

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
    pub is_plain: u32,
    pub padding: [u32; 3],
}

/// An entry of the palette, as `look_of` in `view.wgsl` reads it.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Look {
    pub dark: [u8; 4],
    pub light: [u8; 4],
    radiant: u32,
    /// 2 if power shows on it, 1 for any other part of a circuit, and 0 for the rest.
    role: u32,
}

impl Look {
    pub fn of(material: &Material) -> Self {
        let with_alpha = |[red, green, blue]: [u8; 3], alpha| [red, green, blue, alpha];
        let [dark, light] = material.look.colors;
        Self {
            dark: with_alpha(dark, material.look.glow),
            light: with_alpha(light, 255 * u8::from(material.is_liquid())),
            radiant: (!material.is_gas() && material.look.glow == 0).into(),
            role: match material.electric.role {
                // A switch has its own colour for being closed, and must stay easy to find.
                _ if material.electric.is_control() => 1,
                Role::None => 0,
                Role::Conductor => 2,
                _ => 1,
            },
        }
    }

    pub const WHITE: Self =
        Self { dark: [255, 255, 255, 0], light: [255, 255, 255, 0], radiant: 0, role: 0 };
}

/// `Disc` in `stars.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Disc {
    pub centre: [f32; 2],
    pub radius: f32,
    pub padding: f32,
}
