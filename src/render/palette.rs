//! The colours that the canvases are painted with. All that drawing knows of a material is here.

use wgpu::TextureView;

use crate::Result;
use crate::gpu::{Context, Grid};
use crate::materials::{BACKGROUND, EMPTY, Kind, Material, Materials, Role};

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

/// How open a cell is, to light and to the haze. An opaque one has 0, and a liquid 255.
pub const CLEAR: u8 = 16;
pub const VACANT: u8 = 32;
pub const GASEOUS: u8 = 64;

/// The flash of an explosive, and not that of a machine or a kernel of corn.
pub fn makes_fireball(material: &Material) -> bool {
    material.is_flash() && material.look.glow > 0 && material.blast.is_some_and(|it| it.power > 0)
}

/// Its cells are joined into a line, as those of lightning's trail are.
pub fn is_bolt(material: &Material) -> bool {
    material.is_flash() && material.kind == Kind::Gas && material.look.glow > 0
}

fn openness(material: &Material) -> u8 {
    match material.kind {
        Kind::Liquid => u8::MAX,
        Kind::Gas => GASEOUS,
        _ if material.look.is_clear => CLEAR,
        _ => 0,
    }
}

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
            Self::Hazy { is_close: true } if material.is_gas() || is_bolt(material) => 0.6,
            Self::Hazy { .. } if is_bolt(material) => 0.0,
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
            light: bytes(light, shaded * f32::from(openness(material)) / 255.0),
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

    /// What a cell adds to `clouds`, `flames` and `matter` of `screen.wgsl`, in place of the first
    /// three members.
    fn as_gas(material: &Material, materials: &Materials) -> Self {
        let mean = |it: &Material| {
            let [dark, light] = it.look.colors.map(shares);
            [0, 1, 2].map(|n| (dark[n] + light[n]) / 2.0)
        };
        let glow = |it: &Material| f32::from(it.look.glow) / 255.0;
        let flame = |it: &Material| mean(it).map(|share| share * share * glow(it));
        let with_matter = |dark, light, matter: [bool; 4]| {
            let radiant = u32::from_le_bytes(matter.map(|it| u8::MAX * u8::from(it)));
            Self { dark, light, radiant, ..Self::default() }
        };
        if material.is_gas() || is_bolt(material) {
            let cloud = 1.0 - glow(material);
            let dark = bytes(mean(material).map(|share| share * cloud), cloud);
            let matter = [false, false, is_bolt(material), true];
            return with_matter(dark, bytes(flame(material), 0.0), matter);
        }
        if makes_fireball(material) {
            return with_matter([0; 4], bytes(flame(material), 1.0), [false, false, false, true]);
        }
        let emissions = material.reactions.iter().filter(|it| it.involves(EMPTY));
        let mut shed = emissions.filter_map(|it| it.other_becomes).map(|id| materials.get(id));
        let shed = shed.find(|it| it.is_flame() && material.look.glow > 0);
        let light = shed.map(|it| bytes(flame(it).map(|share| share * FUEL_FLAME), 0.0));
        let (is_fuel, is_liquid) = (light.is_some(), material.is_liquid());
        let matter = [!is_fuel && !is_liquid, !is_fuel && is_liquid, false, is_fuel];
        with_matter([0; 4], light.unwrap_or_default(), matter)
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
        let mut vacant = Look::flat(shares(background));
        vacant.light[3] = VACANT;
        let table = |empty: Look, look: &dyn Fn(&Material) -> Look| {
            let looks = grid.slots.iter().skip(1).map(look);
            let looks = [empty].into_iter().chain(looks);
            context.table(looks.map(bytemuck::cast).collect())
        };
        Ok(Self {
            colors: table(vacant, &|it| Look::of(it, style, background))?,
            coverage: table(Look::default(), &|it| Look::flat([style.opacity(it); 3]))?,
            gases: table(Look::default(), &|it| Look::as_gas(it, &grid.slots.materials))?,
            balls: table(vacant, &|it| Look::of(it, Style::Shaded, background))?,
        })
    }
}
