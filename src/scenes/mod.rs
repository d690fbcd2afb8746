//! The built-in scenes. Each is drawn for the size of its world, but for the lessons.

mod air;
mod board;
mod contraptions;
mod counter;
mod demo;
mod easel;
mod everything;
mod factory;
mod gallery;
mod heat;
mod landscapes;
mod lessons;
mod lettering;
mod machines;
mod shores;
mod sketch;
#[cfg(feature = "app")]
pub mod stamps;
#[cfg(all(test, feature = "app"))]
mod tests;
mod town;
mod waterworks;
mod workloads;
mod works;

use crate::world::{MAX_SIDE, Size};
use crate::{Error, Materials, Result, World, names};
pub(crate) use easel::Easel;
pub use gallery::SECTIONS;
use lessons::LESSONS;

#[cfg(feature = "app")]
pub const DEFAULT_SIZE: Size = Size { width: 1024, height: 576 };

pub struct Scene {
    pub name: &'static str,
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program shows it"))]
    pub title: &'static str,
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program shows it"))]
    pub description: &'static str,
    /// The size that it is made for, if any.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program chooses one"))]
    pub own_size: Option<Size>,
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program plays it"))]
    pub opens_paused: bool,
    /// It may not work in an upright world, or in a small one.
    #[cfg_attr(
        not(feature = "app"),
        expect(dead_code, reason = "only the program chooses a size")
    )]
    needs_width: bool,
    draw: fn(&mut Easel),
}

const fn scene(name: &'static str, description: &'static str, draw: fn(&mut Easel)) -> Scene {
    let title = name;
    Scene {
        name,
        title,
        description,
        own_size: None,
        opens_paused: false,
        needs_width: false,
        draw,
    }
}

/// About as many cells, at 16:9.
fn widescreen(size: Size) -> Size {
    let height = (size.cells() as u64 * 9 / 16).isqrt().max(1) as u32;
    Size { width: (height * 16 / 9).min(MAX_SIDE), height }
}

/// The scenes that are there to be timed. The benchmark also runs `dam`.
pub const WORKLOADS: &[Scene] = &[
    scene("rain", "30% sand, at random", workloads::rain),
    scene("slab", "The top half is sand", workloads::slab),
    scene("piles", "The bottom half has 128 columns of sand in every 256", workloads::piles),
    scene("mix", "25% sand, 10% bubbles and 5% rock, at random", workloads::mix),
    scene("sandbox", "A busy mix of the first release's 38 materials", workloads::sandbox),
    scene("trickle", "One thin stream falls on the settled scene", workloads::trickle),
    scene("settled", "The bottom half is sand and level water, at rest", workloads::settled),
    scene("surf", "Waves along the whole width of a sea", shores::surf),
    scene("vessels", "Pairs of vessels, 256 cells a side, find their level", workloads::vessels),
    scene("furnace", "30% sand, at 20 to 1500 °C, among heaters and coolers", workloads::furnace),
    scene("gale", "5% smoke, in eddies of wind everywhere", workloads::gale),
    scene("rubble", "Thousands of bodies fall, with collapse on", workloads::rubble),
    scene("circuits", "Rings of inverters, which all switch on every tick", workloads::circuits),
    scene("balls", "A million balls in orbit", workloads::balls),
];

pub fn all() -> impl Iterator<Item = &'static Scene> {
    SECTIONS.iter().flat_map(|section| section.scenes).chain(WORKLOADS)
}

pub fn find(name: &str) -> Result<&'static Scene> {
    let unknown = || Error::Invalid(names::unknown("scene", name, all().map(|scene| scene.name)));
    all().find(|scene| scene.name == names::folded(name)).ok_or_else(unknown)
}

/// The scene that an argument names, if it is no file's path.
#[cfg(feature = "app")]
pub fn named(argument: &std::path::Path) -> Option<&'static Scene> {
    find(argument.to_str()?).ok()
}

impl Scene {
    const fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    const fn wide(self) -> Self {
        Self { needs_width: true, ..self }
    }

    /// The nearest size to the one `wanted` at which it works.
    #[cfg(feature = "app")]
    pub fn size_for(&self, wanted: Size) -> Size {
        const LEAST: Size = Size { width: 512, height: 288 };
        let is_too_narrow = self.needs_width && wanted.width < wanted.height.max(LEAST.width);
        let wide = std::cmp::max_by_key(widescreen(wanted), LEAST, |size| size.width);
        self.own_size.unwrap_or(if is_too_narrow { wide } else { wanted })
    }

    /// Its size where none is asked for.
    #[cfg(feature = "app")]
    pub fn usual_size(&self) -> Size {
        self.own_size.unwrap_or(DEFAULT_SIZE)
    }

    pub fn world(&self, size: Size, seed: u64, materials: &Materials) -> Result<World> {
        let mut easel = Easel::new(World { seed, ..World::empty(size, materials)? });
        (self.draw)(&mut easel);
        Ok(easel.world)
    }
}

impl World {
    /// A built-in scene, as listed by `sandsweep scenes`, drawn at the given size.
    pub fn scene(
        name: &str,
        width: u32,
        height: u32,
        seed: u64,
        materials: &Materials,
    ) -> Result<Self> {
        find(name)?.world(Size::new(width, height)?, seed, materials)
    }
}
