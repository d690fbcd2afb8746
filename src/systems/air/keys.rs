//! What a material does to the air and the air to it, and the keys that say so.

use glam::IVec2;

use super::numbers::*;
use crate::Result;
use crate::materials::{Draft, EMPTY, Glossary, HEADINGS, Id, Kind, Material, Node, Sweep};

pub const KEYS: &[&str] = &[
    "airtight",
    "blown_at",
    "lift",
    "blows",
    "expands",
    "draws",
    "above_pressure",
    "below_pressure",
];

const AIR_DENSITY: f64 = 1.2;
/// The `lift` of a gas that weighs nothing.
const FULL_LIFT: f64 = 0.15;
const SQUARE_CELLS: f64 = (NODE_SIDE * NODE_SIDE) as f64;
/// In kilopascals, and in kilopascals a tick.
const MOST_PRESSURE: f64 = 10_000.0;
const VACUUM: f64 = -100.0;
const MOST_RATE: f64 = 1000.0;
/// In cells a tick.
const FASTEST_FAN: f64 = 4.0;

/// Speeds and pressures are in steps, and what it adds is for each cell and tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aero {
    pub is_airtight: bool,
    /// The wind above which it is blown, if it ever is.
    pub blown_at: Option<i32>,
    /// What it adds to the wind upward, while it has room to move that way.
    pub lift: i32,
    /// The wind that it makes as a fan. That is along one axis.
    pub blows: IVec2,
    pub source: Option<Source>,
    pub above: Option<Trigger>,
    pub below: Option<Trigger>,
}

/// It changes the pressure, until that is at a limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    /// It is negative for one that draws air.
    pub rate: i32,
    pub limit: i32,
    /// The limit is then that of a full square, and it also takes pressure back down to its limit.
    pub is_vapour: bool,
}

impl Source {
    /// What so many cells in one square add in a tick.
    pub fn change(self, count: i32, pressure: i32) -> i32 {
        let (way, most) = (self.rate.signum(), self.rate.abs() * count);
        match self.is_vapour {
            true => (self.limit / 64 * count.pow(3) / 64 - pressure).clamp(-most, most),
            false => way * ((self.limit - pressure) * way).clamp(0, most),
        }
    }
}

/// A change into another material, when the pressure is past a threshold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trigger {
    pub pressure: i32,
    pub into: Id,
}

impl Aero {
    pub fn stirs(&self) -> bool {
        self.lift != 0 || self.blows != IVec2::ZERO || self.source.is_some()
    }

    /// Whether a world that has it needs its air: it stirs that, or changes even in still air.
    pub fn needs_air(&self) -> bool {
        self.stirs() || self.triggered(0).is_some()
    }

    pub fn triggered(&self, pressure: i32) -> Option<Id> {
        let above = self.above.filter(|it| pressure > it.pressure);
        above.or(self.below.filter(|it| pressure < it.pressure)).map(|it| it.into)
    }
}

impl Material {
    /// What it bursts into, and the pressure that it holds for each node that it spans.
    pub fn bursting(&self) -> Option<(Id, u32)> {
        let debris = self.solidity.debris.filter(|_| self.aero.is_airtight)?;
        Some((debris, holding_pressure(self.solidity.strength)))
    }

    /// What it lends to a wall that it is part of.
    pub fn bracing(&self) -> u32 {
        match self.bursting() {
            Some(_) => (1 + self.solidity.strength / BRACING_STEP).min(UNBREAKABLE - 1),
            None if self.aero.is_airtight => UNBREAKABLE,
            None => 0,
        }
    }

    /// What pressure can make of it.
    pub fn pressure_products(&self) -> impl Iterator<Item = Id> + use<> {
        let triggered = self.aero.above.into_iter().chain(self.aero.below).map(|it| it.into);
        triggered.chain(self.bursting().map(|(debris, _)| debris))
    }

    /// Whether air only seeps through it. A wind goes on through a heap that it can blow away, or
    /// the least such heap would turn it aside.
    pub fn chokes(&self) -> bool {
        let is_dense = self.is_loose() && self.kind != Kind::Gas;
        is_dense && self.aero.blown_at.is_none_or(|wind| wind > WIND_STEPS)
    }

    /// The most that it is drawn sideways into an updraught. It is negative for a downdraught.
    pub fn gathering_wind(&self) -> i32 {
        GATHERING * self.movement.drift as i32 * self.aero.lift.signum()
    }

    /// The wind in which it hovers, nearly. Eddies keep what a strong wind carries at its height.
    pub fn hovering_wind(&self) -> i32 {
        let movement = &self.movement;
        let falls = self.kind != Kind::Gas && movement.sweep() == Some(Sweep::Fall);
        let speed = (movement.activity * movement.speed).min(256) as i32 * (WIND_STEPS / 256);
        match self.is_gas() {
            // A third of its moves go sideways.
            true if self.aero.lift != 0 => speed * 2 / 3,
            false if falls => speed * 15 / 16,
            _ => 0,
        }
    }
}

fn wind(cells_a_tick: f64) -> i32 {
    (cells_a_tick * f64::from(WIND_STEPS)).round() as i32
}

pub(super) fn pressure(kilopascals: f64) -> i32 {
    (kilopascals * f64::from(PRESSURE_STEPS)).round() as i32
}

/// `rate` is that of a full square. The slightest still counts.
fn source(rate: f64, limit: f64) -> Option<Source> {
    let each = pressure(rate.abs() / SQUARE_CELLS).max(1) * rate.signum() as i32;
    (rate != 0.0).then(|| Source { rate: each, limit: pressure(limit), is_vapour: false })
}

/// Reads what is stated. [`add_defaults`] has the rest.
pub fn resolve(draft: &mut Draft) -> Result<()> {
    let Draft { ref mut table, owners, glossary, .. } = *draft;
    for (entry, material) in owners.iter().zip(&mut table[1..]) {
        material.aero = read(&entry.keys, material.is_loose(), glossary)?;
    }
    Ok(())
}

fn read(keys: &Node, is_loose: bool, glossary: &Glossary) -> Result<Aero> {
    // `false` takes a value away. A built-in key that no longer fits the material is dropped.
    let stated = |key| keys.unless_cleared(key).filter(|node| node.flag().ok() != Some(false));
    let only_if = |key, fits: bool, what: &str| match stated(key) {
        Some(node) if !fits && node.by_user => Err(node.error(format!("`{key}` needs {what}"))),
        node => Ok(node.filter(|_| fits)),
    };
    let if_fixed = |key| only_if(key, !is_loose, "a material with no moves");
    let trigger = |key| if_fixed(key)?.map(|node| trigger(node, glossary)).transpose();
    let blown_at = only_if("blown_at", is_loose, "a material with moves")?.map(|node| {
        node.number(0.0..=7.0).map_err(|_| node.expected("false, or a speed from 0 to 7"))
    });
    let lift = stated("lift").map_or(Ok(0.0), |node| node.number(-1.0..=1.0))?;
    let aero = Aero {
        is_airtight: if_fixed("airtight")?.map_or(Ok(false), Node::flag)?,
        blown_at: blown_at.transpose()?.map(wind),
        lift: wind(lift / SQUARE_CELLS),
        blows: stated("blows").map_or(Ok(IVec2::ZERO), fan)?,
        source: match (stated("expands"), stated("draws")) {
            (Some(one), Some(other)) => {
                let blamed = if one.by_user { one } else { other };
                return Err(blamed.error("`expands` does not go with `draws`; set one to false"));
            }
            (Some(node), None) => expansion(node.allow(&["rate", "up_to", "vapour"])?)?,
            (None, Some(node)) => {
                stated_source(node.allow(&["rate", "down_to"])?, "down_to", VACUUM)?
            }
            (None, None) => None,
        },
        above: trigger("above_pressure")?,
        below: trigger("below_pressure")?,
    };
    match stated("airtight").filter(|_| aero.is_airtight && is_in_the_air(&aero)) {
        Some(node) => Err(node.error("what stirs or senses the air cannot be `airtight`")),
        None => Ok(aero),
    }
}

fn is_in_the_air(aero: &Aero) -> bool {
    aero.stirs() || aero.above.or(aero.below).is_some()
}

fn fan(node: &Node) -> Result<IVec2> {
    let step =
        node.allow(&["toward", "speed"])?.require("toward")?.choice("direction", &HEADINGS)?;
    let speed = node.optional("speed", |it| it.number(0.0..=FASTEST_FAN))?.unwrap_or(3.0);
    Ok(IVec2::new(step.x, step.y) * wind(speed))
}

fn expansion(node: &Node) -> Result<Option<Source>> {
    let is_vapour = node.optional("vapour", Node::flag)?.unwrap_or(false);
    Ok(stated_source(node, "up_to", MOST_PRESSURE)?.map(|it| Source { is_vapour, ..it }))
}

/// The limit lies between 0 and `furthest`, which is also its default.
fn stated_source(node: &Node, limit: &str, furthest: f64) -> Result<Option<Source>> {
    let rate = node.require("rate")?.number(0.0..=MOST_RATE)?;
    let limit = node.optional(limit, |it| it.number(furthest.min(0.0)..=furthest.max(0.0)))?;
    Ok(source(rate.copysign(furthest), limit.unwrap_or(furthest)))
}

fn trigger(node: &Node, glossary: &Glossary) -> Result<Trigger> {
    let threshold = node.allow(&["pressure", "into"])?.require("pressure")?;
    let pressure = pressure(threshold.number(VACUUM..=MOST_PRESSURE)?);
    let into = node.require("into")?;
    match glossary.material(into)? {
        EMPTY => Err(into.expected("a material, and not `empty`")),
        into => Ok(Trigger { pressure, into }),
    }
}

/// Gives each material what follows from its other keys, where it states nothing.
pub fn add_defaults(draft: &mut Draft) {
    for (id, entry) in (1..).zip(draft.owners) {
        let (material, is_unstated) = (&draft.table[id], |key| entry.keys.get(key).is_none());
        let mut aero = material.aero.clone();
        if is_unstated("blown_at") {
            aero.blown_at = usual_blown_at(material).map(wind);
        }
        if !aero.is_airtight && is_unstated("lift") {
            aero.lift = wind(usual_lift(material) / SQUARE_CELLS);
        }
        if !aero.is_airtight && is_unstated("expands") && aero.source.is_none() {
            aero.source = usual_source(material, draft.table);
        }
        if is_unstated("airtight") {
            let is_open = material.passage.as_ref().is_some_and(|it| {
                it.toward.is_none() && it.admits.iter().any(|&id| draft.table[id as usize].is_gas())
            });
            let is_thin = material.is_loose() || material.kind == Kind::Gas || material.is_flash();
            aero.is_airtight = !(is_open || is_thin || is_in_the_air(&aero));
        }
        draft.table[id].aero = aero;
    }
}

fn density(material: &Material) -> f64 {
    f64::from(material.density) / 1000.0
}

fn usual_blown_at(material: &Material) -> Option<f64> {
    let keeps_its_rule = material.movement.is_classic();
    if material.is_gas() {
        return Some(0.0);
    }
    let is_blown = material.is_loose() && !material.is_liquid() && !keeps_its_rule;
    Some(0.15 + (density(material) / 1000.0).powi(2)).filter(|&speed| is_blown && speed < 7.0)
}

/// A gas drags the air along if it goes the way that its density says.
fn usual_lift(material: &Material) -> f64 {
    let lightness = (AIR_DENSITY - density(material)) / AIR_DENSITY.max(density(material));
    let rises = material.movement.sweep() == Some(Sweep::Rise);
    if material.is_gas() && rises == (lightness > 0.0) { FULL_LIFT * lightness } else { 0.0 }
}

/// A flash expands by its power, and so does the vapour of a liquid.
fn usual_source(material: &Material, table: &[Material]) -> Option<Source> {
    let condenses =
        material.thermal.below.is_some_and(|it| table[usize::from(it.into)].is_liquid());
    match material.blast {
        Some(blast) if material.is_flash() => {
            source(f64::from(8 * blast.power).min(MOST_RATE), MOST_PRESSURE)
        }
        _ if material.is_gas() && condenses => {
            source(16.0, 3000.0).map(|it| Source { is_vapour: true, ..it })
        }
        _ => None,
    }
}
