//! The scenes that are there to be looked at.

use super::{
    LESSONS, Scene, air, contraptions, counter, demo, everything, factory, heat, landscapes,
    machines, scene, shores, town, waterworks, works,
};

pub struct Section {
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the program shows it"))]
    pub title: &'static str,
    pub scenes: &'static [Scene],
}

pub const SECTIONS: &[Section] = &[
    Section { title: "Start here", scenes: FIRST },
    Section { title: "Water", scenes: WATER },
    Section { title: "Fire and heat", scenes: HEAT },
    Section { title: "Bodies and machines", scenes: BODIES },
    Section { title: "Air", scenes: AIR },
    Section { title: "Circuits", scenes: CIRCUITS },
    Section { title: "Lessons", scenes: LESSONS },
];

const FIRST: &[Scene] = &[
    scene("demo", "A tower topples, a wave runs, and a gale carries the smoke", demo::demo)
        .titled("Stormy bay"),
    scene("hourglass", "Fine sand runs through a neck of glass", machines::hourglass)
        .titled("Hourglass"),
    scene("galton", "Seeds bounce down pegs and pile up in a bell curve", machines::galton)
        .titled("Galton board"),
    scene("orbit", "A ring of a hundred thousand grains round a star", machines::orbit)
        .titled("Orbit"),
    scene("everything", "Every material, in jars with what it acts on", everything::everything)
        .titled("Every material"),
    scene("empty", "Nothing yet, and room for anything", |_| {}).titled("Empty world"),
];

const WATER: &[Scene] = &[
    scene("dam", "A wall of water runs over a ridge, and up the far wall", shores::dam)
        .titled("Dam break"),
    scene("beach", "A wave maker rocks a boat, and its swell breaks on the sand", shores::beach)
        .titled("Beach")
        .wide(),
    scene("rapids", "A river runs over boulders and two falls", shores::rapids).titled("Rapids"),
    scene("fountain", "A water tower drives three fountains", waterworks::fountain)
        .titled("Fountains"),
    scene("waterworks", "Jets, locks, fountains and a siphon", waterworks::waterworks)
        .titled("Waterworks"),
    scene("caves", "A lake wells up in caves, where gas gathers in pockets", waterworks::caves)
        .titled("Flooded caves"),
];

const HEAT: &[Scene] = &[
    scene("volcano", "Lava bombs, a snowy peak, a forest and the sea", landscapes::volcano)
        .titled("Volcano"),
    scene(
        "forest",
        "A fire spreads through the trees, which fall as they burn",
        landscapes::forest,
    )
    .titled("Forest fire"),
    scene("foundry", "Four metals melt their plugs, pour, and set in moulds", heat::foundry)
        .titled("Foundry"),
    scene("still", "Alcohol boils off water, and drips from a cold roof", heat::still)
        .titled("Still"),
    scene("rain_cycle", "A hot sea steams, and rain runs back off a mountain", heat::rain_cycle)
        .titled("Rain cycle")
        .wide(),
];

const BODIES: &[Scene] = &[
    scene("demolition", "A fuse runs under a town, and topples its towers", town::demolition)
        .titled("Demolition")
        .wide(),
    scene(
        "chain_reaction",
        "Wheels roll down ramps, and dominoes fall in turn",
        contraptions::chain_reaction,
    )
    .titled("Chain reaction")
    .wide(),
    scene("harbour", "A crane loads a barge, and logs roll into the sea", contraptions::harbour)
        .titled("Harbour")
        .wide(),
    scene("bridge", "A cart crosses a bridge; click DROP to overload it", works::bridge)
        .titled("Bridge")
        .wide(),
    scene("siege", "Click SHOOT, and a catapult throws lead at a tower", works::siege)
        .titled("Siege")
        .wide(),
    scene("mill", "Water, wind and a motor turn wheels; click the switches", works::mill)
        .titled("Mills")
        .wide(),
];

const AIR: &[Scene] = &[
    scene("wind_tunnel", "Fog streams round a wing, and swirls behind a post", air::wind_tunnel)
        .titled("Wind tunnel")
        .wide(),
    scene("desert", "A gale drives dunes and dust past the cacti", air::desert)
        .titled("Desert storm"),
    scene("boiler", "Steam bursts glass, lifts a lid, trips a sensor and jets", air::boiler)
        .titled("Boilers")
        .wide(),
];

const CIRCUITS: &[Scene] = &[
    scene("counter", "Gates count on a display; click RUN, STEP and RESET", counter::counter)
        .titled("Counter")
        .wide(),
    scene("factory", "Water is pumped, heated and poured; click the switches", factory::factory)
        .titled("Factory")
        .wide(),
];
