//! The parts of machines, and the keys that make a solid one. docs/machines.md has the rule.

use glam::IVec2;

use super::fixed::ONE;
use super::numbers::*;
use crate::Result;
use crate::materials::{HEADINGS, Node};

const KEYS: [&str; 5] = ["pivots", "drives", "pushes", "conveys", "flexible"];
/// The keys give forces as the weight of so many cells of water.
const WATER: f64 = 1000.0;
const MOST_FORCE: f64 = 100_000.0;

/// Of those that make joints, new cells are fitted in this order, from the last to the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum PartKind {
    #[default]
    None,
    Piston = PART_PISTON,
    Pivot = PART_PIVOT,
    Rope = PART_ROPE,
    Belt = PART_BELT,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Part {
    pub kind: PartKind,
    /// The edge that it pushes or conveys toward. A motor's is that toward which its top moves.
    pub edge: u32,
    /// In [`ONE`]s of a cell a tick, or of a radian for a motor. A plain pivot has 0.
    pub speed: i32,
    /// The most that each of its cells gives, as a sum of densities. A motor's is at an arm of a
    /// cell.
    pub force: i32,
}

impl Part {
    pub fn makes_joints(&self) -> bool {
        !matches!(self.kind, PartKind::None | PartKind::Belt)
    }

    pub fn is_belt(&self) -> bool {
        self.kind == PartKind::Belt
    }

    /// Whether it is fitted afresh when it is painted over a solid.
    pub fn is_refitted(&self) -> bool {
        matches!(self.kind, PartKind::Pivot | PartKind::Piston)
    }

    pub fn heading(&self) -> IVec2 {
        let step = HEADINGS[self.edge as usize].1;
        IVec2::new(step.x, step.y)
    }

    /// A belt moves what is loose by a cell in so many ticks.
    pub fn period(&self) -> u32 {
        2 * (ONE / 2 / self.speed) as u32
    }
}

pub fn read(keys: &Node) -> Result<Part> {
    let mut stated = KEYS.iter().filter_map(|key| keys.unless_off(key));
    if let (Some(one), Some(other)) = (stated.next(), stated.next()) {
        let message = format!("`{}` does not go with `{}`", one.key, other.key);
        return Err(if other.by_user { other } else { one }.error(message));
    }
    let fixed = |number: f64| (number * f64::from(ONE)).round() as i32;
    let number = |node: &Node, key, range, usual| -> Result<f64> {
        Ok(node.optional(key, |node| node.number(range))?.unwrap_or(usual))
    };
    let force = |node, key, usual| Ok((number(node, key, 1.0..=MOST_FORCE, usual)? * WATER) as i32);
    if let Some(node) = keys.unless_off("drives") {
        node.allow(&["turning", "speed", "torque"])?;
        let senses = [("clockwise", 2), ("anticlockwise", 0), ("counterclockwise", 0)];
        let edge = node.require("turning")?.choice("direction", &senses)?;
        let speed = fixed(number(node, "speed", 0.05..=10.0, 1.0)?.to_radians());
        let force: Result<_> = force(node, "torque", 400.0);
        return Ok(Part { kind: PartKind::Pivot, edge, speed, force: force? });
    }
    if let Some(node) = keys.unless_off("pushes") {
        node.allow(&["toward", "speed", "force"])?;
        let edges = [0, 1, 2, 3].map(|edge| (HEADINGS[edge].0, edge as u32));
        let edge = node.require("toward")?.choice("direction", &edges)?;
        let speed = fixed(number(node, "speed", 0.05..=2.0, 0.25)?);
        return Ok(Part {
            kind: PartKind::Piston,
            edge,
            speed,
            force: force(node, "force", 50.0)?,
        });
    }
    if let Some(node) = keys.unless_off("conveys") {
        node.allow(&["toward", "speed"])?;
        let edge = node.require("toward")?.choice("direction", &[("left", 0), ("right", 2)])?;
        let speed = ONE / 2 / (0.5 / number(node, "speed", 0.02..=0.5, 0.5)?).round() as i32;
        return Ok(Part { kind: PartKind::Belt, edge, speed, force: 0 });
    }
    let kind = match (keys.flag_or("pivots", false)?, keys.flag_or("flexible", false)?) {
        (true, _) => PartKind::Pivot,
        (_, true) => PartKind::Rope,
        _ => PartKind::None,
    };
    Ok(Part { kind, ..Part::default() })
}
