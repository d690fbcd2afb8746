//! One entry of the table, with every name resolved.

use std::ops::RangeInclusive;

use super::{Aero, Blast, Condition, Electric, Passage, Pressure, Repose, Solidity, Thermal};
use crate::temperature::Temperature;

/// A position in the table. Ids change when the table does, so they stay out of files and hashes.
pub type Id = u16;

/// The id of an empty cell.
pub const EMPTY: Id = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Solid,
    Powder,
    Liquid,
    Gas,
}

/// A move to one of the eight neighbours. `y` grows downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    Rise,
    Fall,
}

/// Where the other party of a reaction lies. The values are bits of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Above = 1,
    Below = 2,
    Left = 4,
    Right = 8,
    /// Either of those two.
    Beside = 12,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Movement {
    /// The move list, as each face of the either-side coin orders it.
    pub tries: Vec<[Step; 2]>,
    /// An extra try before the list: the first step whose bound is above a random byte.
    pub first_try: Vec<(u32, Step)>,
    /// On how many ticks in 256 the material acts.
    pub activity: u32,
    /// How far, out of 256, its first try follows the air around it.
    pub drift: u32,
    pub corner_rule: bool,
    /// The most moves that it takes in a tick; 0 if it has none.
    pub speed: u32,
}

impl Movement {
    pub const ALWAYS: u32 = 256;
    pub const MAX_SPEED: u32 = 8;

    /// Whether it is exactly that of sand, or of a bubble.
    pub fn is_classic(&self) -> bool {
        let list = |y: i32| [0, -y, y].map(|x| [Step { x, y }; 2]);
        (self.tries == list(1) || self.tries == list(-1))
            && self.first_try.is_empty()
            && self.activity == Self::ALWAYS
            && self.corner_rule
            && self.speed == 1
    }

    /// Its move straight down or up, if it has one in the direction of its sweep.
    pub fn straight(&self) -> Option<Step> {
        let step = Step { x: 0, y: if self.sweep()? == Sweep::Fall { 1 } else { -1 } };
        self.tries.iter().any(|[listed, _]| *listed == step).then_some(step)
    }

    /// The sweep of the first move that goes up or down; none for a fixed material.
    pub fn sweep(&self) -> Option<Sweep> {
        let vertical = self.tries.iter().map(|[step, _]| step.y).find(|&y| y != 0);
        match vertical {
            Some(-1) => Some(Sweep::Rise),
            _ => (!self.tries.is_empty()).then_some(Sweep::Fall),
        }
    }
}

/// A temperature that goes from one party of a reaction to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handover {
    /// The own cell gets the other's.
    Takes,
    /// The other gets the own cell's, unless that is the room's. So a cloner that was placed with
    /// its load already in it pours that as it is painted.
    Gives,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reaction {
    /// Which ids it reacts with, sorted.
    pub with: Vec<Id>,
    /// A set of [`Side`] bits.
    pub sides: u32,
    /// Out of [`crate::dice::CERTAIN`].
    pub chance: u32,
    pub becomes: Option<Id>,
    pub other_becomes: Option<Id>,
    /// The temperatures of its own cell at which it happens.
    pub range: RangeInclusive<Temperature>,
    /// The steps that it adds to its own cell, and to the other if that changes.
    pub heat: i32,
    pub handover: Option<Handover>,
    pub condition: Option<Condition>,
}

impl Reaction {
    pub const ANY_SIDE: u32 = Side::Above as u32 | Side::Below as u32 | Side::Beside as u32;

    /// One that happens at any temperature, and has no effect yet.
    pub fn meeting(with: Vec<Id>, sides: u32, chance: u32) -> Self {
        let range = Temperature::MIN..=Temperature::MAX;
        Self {
            with,
            sides,
            chance,
            becomes: None,
            other_becomes: None,
            range,
            heat: 0,
            handover: None,
            condition: None,
        }
    }

    /// Whether it can happen in a world that has no temperatures.
    pub fn happens_in_room(&self) -> bool {
        self.range.contains(&Temperature::ROOM)
    }

    pub fn products(&self) -> impl Iterator<Item = Id> {
        self.becomes.into_iter().chain(self.other_becomes)
    }

    pub fn involves(&self, other: Id) -> bool {
        self.with.binary_search(&other).is_ok()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decay {
    pub into: Id,
    /// Out of [`crate::dice::CERTAIN`], each tick.
    pub chance: u32,
    /// The steps that it adds.
    pub heat: i32,
    pub condition: Option<Condition>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// The darkest and the lightest shade.
    pub colors: [[u8; 3]; 2],
    pub glow: u8,
    /// It casts no shadow, although it is a solid or a powder.
    pub is_clear: bool,
}

impl Look {
    /// The colour of one of the four shades.
    pub fn shade(&self, shade: u8) -> [u8; 3] {
        let [dark, light] = self.colors.map(|color| color.map(u32::from));
        let weight = u32::from(shade);
        std::array::from_fn(|i| ((dark[i] * (3 - weight) + light[i] * weight + 1) / 3) as u8)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    pub name: String,
    /// What the palette shows in place of the name, unless it is empty.
    pub label: String,
    pub description: String,
    pub symbol: Option<char>,
    /// The heading that it stands under in the palette.
    pub section: String,
    /// The palette leaves it out.
    pub is_hidden: bool,
    pub look: Look,
    /// The groups that its entry lists.
    pub groups: Vec<String>,
    pub kind: Kind,
    pub movement: Movement,
    pub density: u32,
    /// What it sinks and floats by among loose materials. Liquids that mix have that of their solvent.
    pub settling_density: u32,
    /// The chance that a run flows, out of [`crate::dice::CERTAIN`].
    pub flow: u32,
    pub repose: Option<Repose>,
    /// The same for all liquids that mix with each other. Those that are not it are *solutes*.
    pub solvent: Option<Id>,
    pub is_solute: bool,
    pub pressure: Option<Pressure>,
    pub reactions: Vec<Reaction>,
    pub decay: Vec<Decay>,
    pub blast: Option<Blast>,
    pub thermal: Thermal,
    /// It warms what faces it, while it is hot enough to glow.
    pub radiates: bool,
    pub solidity: Solidity,
    pub electric: Electric,
    pub passage: Option<Passage>,
    pub aero: Aero,
    /// Whether a blast can throw it, and whether one can warm it.
    pub throwable: bool,
    pub scorches: bool,
    /// As a ball, it glances off solids and flies through what is fleeting.
    pub glances: bool,
    /// For a cloner that has been touched, what it emits. Such entries share the cloner's name.
    pub cloned: Option<Id>,
}

impl Material {
    /// Whether it has moves. Empty space and fixed materials have none.
    pub fn is_loose(&self) -> bool {
        !self.movement.tries.is_empty()
    }

    pub fn is_fluid(&self) -> bool {
        self.is_loose() && matches!(self.kind, Kind::Liquid | Kind::Gas)
    }

    pub fn is_liquid(&self) -> bool {
        self.is_loose() && self.kind == Kind::Liquid
    }

    pub fn is_gas(&self) -> bool {
        self.is_loose() && self.kind == Kind::Gas
    }

    /// Whether it can be stood on. A bubble is a powder that rises, and cannot.
    pub fn is_solid(&self) -> bool {
        !self.is_fluid() && self.movement.sweep() != Some(Sweep::Rise)
    }

    pub fn is_powder(&self) -> bool {
        self.is_loose() && self.is_solid()
    }

    /// Whether a blast goes no further.
    pub fn shields(&self) -> bool {
        self.solidity.strength > 0
    }

    /// Flames, smoke, the flash of a blast and their like.
    pub fn is_fleeting(&self) -> bool {
        !self.decay.is_empty() && (self.kind == Kind::Gas || self.blast.is_some())
    }

    /// What is fleeting and has no moves, such as a blast or the trail of lightning. It is no
    /// solid: it neither falls nor supports anything, and it is no wall to a ball.
    pub fn is_flash(&self) -> bool {
        self.is_fleeting() && !self.is_loose() && !self.solidity.is_anchored
    }

    pub fn is_flame(&self) -> bool {
        self.is_gas() && self.is_fleeting() && self.thermal.keeps_temperature
    }

    /// What bodies float by: from 1 to 32,767.
    pub fn whole_density(&self) -> u32 {
        (self.density / 1000).clamp(1, i16::MAX as u32)
    }

    /// What its reactions, its decay and its changes of phase can make.
    pub fn products(&self) -> impl Iterator<Item = Id> {
        let made = self.reactions.iter().flat_map(Reaction::products);
        let changed = self.thermal.changes().map(|change| change.into);
        made.chain(self.decay.iter().map(|decay| decay.into)).chain(changed)
    }

    pub fn is_in(&self, group: &str) -> bool {
        self.groups.iter().any(|own| own == group)
    }

    /// Whether it is a powder that is lighter than water.
    pub fn makes_rafts(&self) -> bool {
        self.is_powder() && self.density < 1_000_000
    }

    /// Whether it is a liquid that siphons, or a roof that can seal one. What emits lets air in.
    pub fn holds_vacuum(&self) -> bool {
        let emits =
            self.reactions.iter().any(|it| it.involves(EMPTY) && it.other_becomes.is_some());
        self.pressure.map_or(!self.is_loose() && !emits, |it| it.siphons)
    }

    /// Whether it lets every liquid through: as a valve, or as a pump that drives it `toward` a side.
    pub fn passes_pressure(&self, toward: Option<(i32, i32)>) -> bool {
        let passage = self.passage.as_ref().filter(|it| it.admits_all_liquids);
        passage.is_some_and(|it| it.toward.map(|step| (step.x, step.y)) == toward)
    }

    /// Whether both are liquids with weight, of which neither sinks through the other.
    pub fn is_one_with(&self, other: &Self) -> bool {
        self.pressure.is_some()
            && other.pressure.is_some()
            && self.settling_density == other.settling_density
    }

    /// Whether it makes `liquid` splash.
    pub fn drops_into(&self, liquid: &Self) -> bool {
        self.movement.sweep() == Some(Sweep::Fall)
            && self.settling_density >= liquid.settling_density
    }

    /// Whether it trades places with `lower` when it lies on top of it.
    pub fn sinks_through(&self, lower: &Self) -> bool {
        self.settling_density > lower.settling_density
            && self.is_loose()
            && lower.is_loose()
            && (self.is_fluid() || lower.is_fluid())
    }
}
