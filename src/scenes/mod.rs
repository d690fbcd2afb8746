//! The built-in scenes. Each is drawn for the size of its world, but for the lessons.

mod air;
mod board;
mod contraptions;
mod counter;
mod demo;
mod easel;
mod everything;
mod factory;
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

use crate::world::Size;
use crate::{Error, Materials, Result, World, names};
pub(crate) use easel::Easel;
pub use lessons::LESSONS;

#[cfg(feature = "app")]
pub const DEFAULT_SIZE: Size = Size { width: 1024, height: 576 };

pub struct Scene {
    pub name: &'static str,
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program shows it"))]
    pub description: &'static str,
    /// The size that it is made for, if any.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program chooses one"))]
    pub own_size: Option<Size>,
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program plays it"))]
    pub opens_paused: bool,
    draw: fn(&mut Easel),
}

const fn scene(name: &'static str, description: &'static str, draw: fn(&mut Easel)) -> Scene {
    Scene { name, description, own_size: None, opens_paused: false, draw }
}

/// The scenes that are there to be looked at.
pub const GALLERY: &[Scene] = &[
    scene(
        "demo",
        "Fuses open letters of sand, oil and fireworks, by a volcano and a storm",
        demo::demo,
    ),
    scene("hourglass", "Fine sand runs through a neck of glass", machines::hourglass),
    scene("galton", "Seeds bounce down pegs and pile up in a bell curve", machines::galton),
    scene("dam", "A wall of water runs over a ridge, and up the far wall", shores::dam),
    scene("beach", "A wave maker rocks a boat, and its swell breaks on the sand", shores::beach),
    scene("rapids", "A river runs over boulders and two falls", shores::rapids),
    scene("waterworks", "Jets, locks, fountains and a siphon", waterworks::waterworks),
    scene("volcano", "Lava bombs, a snowy peak, a forest and the sea", landscapes::volcano),
    scene(
        "forest",
        "A fire spreads through the trees, which fall as they burn",
        landscapes::forest,
    ),
    scene("caves", "A lake wells up in caves, where gas gathers in pockets", waterworks::caves),
    scene("demolition", "A fuse runs under a town, and topples its towers", town::demolition),
    scene("harbour", "A crane loads a barge, and logs roll into the sea", contraptions::harbour),
    scene(
        "chain_reaction",
        "Wheels roll down ramps, and dominoes fall in turn",
        contraptions::chain_reaction,
    ),
    scene("bridge", "A cart crosses a bridge; click DROP to overload it", works::bridge),
    scene("siege", "Click SHOOT, and a catapult throws lead at a tower", works::siege),
    scene("mill", "Water, wind and a motor turn wheels; click the switches", works::mill),
    scene("fountain", "A water tower drives three fountains", waterworks::fountain),
    scene("foundry", "Four metals melt their plugs, pour, and set in moulds", heat::foundry),
    scene("still", "Alcohol boils off water, and drips from a cold roof", heat::still),
    scene("rain_cycle", "A hot sea steams, and rain runs back off a mountain", heat::rain_cycle),
    scene("wind_tunnel", "Fog streams round a wing, and swirls behind a post", air::wind_tunnel),
    scene("desert", "A gale drives dunes and dust past the cacti", air::desert),
    scene("boiler", "Steam bursts glass, lifts a lid, trips a sensor and jets", air::boiler),
    scene("counter", "Gates count on a display; click RUN, STEP and RESET", counter::counter),
    scene("factory", "Water is pumped, heated and poured; click the switches", factory::factory),
    scene("everything", "Every material, in jars with what it acts on", everything::everything),
    scene("orbit", "A ring of a hundred thousand grains round a star", machines::orbit),
    scene("empty", "Nothing yet", |_| {}),
];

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
    GALLERY.iter().chain(LESSONS).chain(WORKLOADS)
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
