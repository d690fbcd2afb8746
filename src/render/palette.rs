//! The colours that the canvases are painted with. All that drawing knows of a material is here.

use wgpu::TextureView;

use crate::Result;
use crate::gpu::{Context, Grid};
use crate::materials::{BACKGROUND, EMPTY, Material, Materials, Role};

/// How much of a flame a cell counts for that sheds flames, so that they wrap their fuel.
const FUEL_FLAME: f32 = 0.12;

/// How cells are coloured.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    /// Each has its own colour and no more.
    #[default]
    Exact,
    /// Some glow, and liquids have a surface and a depth.
    Shaded,
    /// Gases are also left to the haze. Close up, their cells show through it.
    Hazy { is_close: bool },
}

/// What a material is to a circuit, as far as drawing cares.
pub const NO_ROLE: u32 = 0;
const OTHER_ROLE: u32 = 1;
pub const SHOWS_POWER: u32 = 2;

/// An entry of a palette, as `look_of` in `view.wgsl` reads it.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Look {
    dark: [u8; 4],
    light: [u8; 4],
    radiant: u32,
    /// [`SHOWS_POWER`], [`OTHER_ROLE`] for any other part of a circuit, or [`NO_ROLE`].
    role: u32,
}

fn bytes(color: [f32; 3], alpha: f32) -> [u8; 4] {
    [color[0], color[1], color[2], alpha].map(|it| (255.0 * it).round() as u8)
}

fn shares(color: [u8; 3]) -> [f32; 3] {
    color.map(|it| f32::from(it) / 255.0)
}

impl Style {
    /// That of a cell on the canvas.
    fn opacity(self, material: &Material) -> f32 {
        match self {
            Self::Hazy { is_close: true } if material.is_gas() => 0.6,
            Self::Hazy { .. } if material.is_gas() => match material.movement.drift {
                // What does not drift, such as a rocket or a bubble, is a thing of its own.
                0 if material.look.glow > 0 => 0.6,
                0 => 0.3,
                _ => 0.0,
            },
            _ => 1.0,
        }
    }
}

impl Look {
    fn of(material: &Material, style: Style, background: [u8; 3]) -> Self {
        let (opacity, shaded) = (style.opacity(material), f32::from(style != Style::Exact));
        let [dark, light] = material.look.colors.map(|color| {
            let (color, background) = (shares(color), shares(background));
            [0, 1, 2].map(|n| background[n] + (color[n] - background[n]) * opacity)
        });
        Self {
            dark: bytes(dark, shaded * opacity * f32::from(material.look.glow) / 255.0),
            light: bytes(light, shaded * f32::from(material.is_liquid())),
            radiant: (!material.is_gas() && material.look.glow == 0).into(),
            role: match material.electric.role {
                // A switch has its own colour for being closed, and must stay easy to find.
                _ if material.electric.is_control() => OTHER_ROLE,
                Role::None => NO_ROLE,
                Role::Conductor => SHOWS_POWER,
                _ => OTHER_ROLE,
            },
        }
    }

    fn flat(color: [f32; 3]) -> Self {
        Self { dark: bytes(color, 0.0), light: bytes(color, 0.0), ..Self::default() }
    }

    /// What a cell adds to `clouds` and to `flames` of `screen.wgsl`, in place of its two colours.
    fn as_gas(material: &Material, materials: &Materials) -> Self {
        let mean = |it: &Material| {
            let [dark, light] = it.look.colors.map(shares);
            [0, 1, 2].map(|n| (dark[n] + light[n]) / 2.0)
        };
        let glow = |it: &Material| f32::from(it.look.glow) / 255.0;
        let flame = |it: &Material| mean(it).map(|share| share * share * glow(it));
        if material.is_gas() {
            let cloud = 1.0 - glow(material);
            let dark = bytes(mean(material).map(|share| share * cloud), cloud);
            return Self { dark, light: bytes(flame(material), 1.0), ..Self::default() };
        }
        let emissions = material.reactions.iter().filter(|it| it.involves(EMPTY));
        let mut shed = emissions.filter_map(|it| it.other_becomes).map(|id| materials.get(id));
        let shed = shed.find(|it| it.is_flame() && material.look.glow > 0);
        let light = shed.map(|it| bytes(flame(it).map(|share| share * FUEL_FLAME), FUEL_FLAME));
        Self { light: light.unwrap_or_default(), ..Self::default() }
    }
}

/// A [`Look`] for each slot of a grid.
pub struct Palettes {
    pub colors: TextureView,
    /// As white as a cell is opaque.
    pub coverage: TextureView,
    pub gases: TextureView,
    /// A gas in flight has no haze, and so keeps its colour.
    pub balls: TextureView,
}

impl Palettes {
    pub fn blank(context: &Context) -> Result<Self> {
        let blank = context.table(vec![[0; 4]])?;
        let [colors, coverage, gases, balls] = [(); 4].map(|()| blank.clone());
        Ok(Self { colors, coverage, gases, balls })
    }

    pub fn new(context: &Context, grid: &Grid, style: Style, transparent: bool) -> Result<Self> {
        // Averaging with black for empty space leaves premultiplied colours.
        let background = if transparent { [0; 3] } else { BACKGROUND };
        let table = |empty: [u8; 3], look: &dyn Fn(&Material) -> Look| {
            let looks = grid.slots.iter().skip(1).map(look);
            let looks = [Look::flat(shares(empty))].into_iter().chain(looks);
            context.table(looks.map(bytemuck::cast).collect())
        };
        Ok(Self {
            colors: table(background, &|it| Look::of(it, style, background))?,
            coverage: table([0; 3], &|it| Look::flat([style.opacity(it); 3]))?,
            gases: table([0; 3], &|it| Look::as_gas(it, &grid.slots.materials))?,
            balls: table(background, &|it| Look::of(it, Style::Shaded, background))?,
        })
    }
}
