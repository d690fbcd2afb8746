//! What heat does to a material, and the keys that say so.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::Result;
use crate::materials::{Draft, EMPTY, Glossary, Id, Kind, Material, Node, OwnKeys};
use crate::temperature::{self, CELSIUS, ROOM_STEPS, SPAN, STEPS_PER_DEGREE, Temperature};

pub const KEYS: &[&str] =
    &["temperature", "conductivity", "holds_temperature", "above", "below", "ignition"];

/// A conductivity is a chance, counted in so many coins.
pub const CONDUCTIVITY_BITS: u32 = 7;
const BEST_CONDUCTOR: u32 = 1 << CONDUCTIVITY_BITS;
/// That of empty space, which limits how fast a surface comes to room temperature.
pub const AIR_CONDUCTIVITY: u32 = BEST_CONDUCTOR / 8;
/// The least distance, in steps, from a threshold to a start that is not stated.
const LEAST_MARGIN: i32 = 10 * STEPS_PER_DEGREE;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thermal {
    /// The `temperature` that it states.
    pub start: Option<Temperature>,
    pub conductivity: u32,
    /// Nothing that it touches changes its temperature.
    pub keeps_temperature: bool,
    pub above: Option<PhaseChange>,
    pub below: Option<PhaseChange>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhaseChange {
    pub threshold: Temperature,
    pub into: Id,
    /// In steps.
    pub latent_heat: i32,
    /// The product is no colder than this, so that what ignites is as hot as it burns.
    pub floor: Temperature,
    /// A liquid that sets hard does so only on top of something, or a stream would grow branches.
    pub needs_support: bool,
}

impl Thermal {
    /// What it is painted at.
    pub fn fresh(&self) -> Temperature {
        self.start.unwrap_or_else(|| self.unstated_start())
    }

    /// The room's temperature, unless it would change phase there. It then starts on its own side
    /// of that change, and further from it the faster it would cool or warm, so that it lasts a
    /// while.
    fn unstated_start(&self) -> Temperature {
        let Some(change) = self.change_at(Temperature::ROOM) else { return Temperature::ROOM };
        let gap = change.threshold.steps() - ROOM_STEPS;
        let margin = (gap.abs() / 4).max(LEAST_MARGIN);
        let span = self.above.zip(self.below);
        let span = span.map(|(high, low)| high.threshold.steps() - low.threshold.steps());
        change.threshold.plus(gap.signum() * margin.min(span.map_or(margin, |it| it / 2)))
    }

    /// What it starts at when a rule makes it in the place of a cell that was at `replaced`.
    pub fn made_from(&self, replaced: Temperature) -> Temperature {
        let fresh = self.fresh();
        match fresh.cmp(&Temperature::ROOM) {
            _ if self.start.is_some() => fresh,
            Ordering::Greater => replaced.max(fresh),
            Ordering::Less => replaced.min(fresh),
            Ordering::Equal => replaced,
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = PhaseChange> {
        self.above.into_iter().chain(self.below)
    }

    /// The change whose threshold `temperature` is past.
    pub fn change_at(&self, temperature: Temperature) -> Option<PhaseChange> {
        let above = self.above.filter(|it| temperature > it.threshold);
        above.or(self.below.filter(|it| temperature < it.threshold))
    }

    /// Whether a world that has it needs temperatures.
    pub fn brings_heat(&self) -> bool {
        self.fresh() != Temperature::ROOM || self.change_at(Temperature::ROOM).is_some()
    }
}

pub fn celsius(node: &Node) -> Result<Temperature> {
    Temperature::from_celsius(node.number(CELSIUS)?)
}

/// The `heat` of a reaction or a decay, in steps.
pub fn heat(rule: &Node) -> Result<i32> {
    Ok(rule.optional("heat", |node| node.number(-SPAN..=SPAN))?.map_or(0, temperature::steps))
}

pub fn range(rule: &Node) -> Result<RangeInclusive<Temperature>> {
    let least = rule.optional("min_temperature", celsius)?.unwrap_or(Temperature::MIN);
    let most = rule.optional("max_temperature", celsius)?.unwrap_or(Temperature::MAX);
    let backward = || rule.error("`min_temperature` must not be above `max_temperature`");
    (least <= most).then_some(least..=most).ok_or_else(backward)
}

/// As yet without its changes of phase.
pub fn read(keys: &OwnKeys, material: &mut Material) -> Result<()> {
    let keys = keys.stated;
    let usual = match material.kind {
        _ if keys.flag_or("indestructible", false)? => 0,
        Kind::Solid | Kind::Gas => BEST_CONDUCTOR / 10,
        Kind::Powder => BEST_CONDUCTOR / 20,
        Kind::Liquid => BEST_CONDUCTOR / 5,
    };
    let conductivity = keys.optional("conductivity", |node| node.fraction(BEST_CONDUCTOR))?;
    material.thermal = Thermal {
        start: keys.optional("temperature", celsius)?,
        conductivity: conductivity.unwrap_or(usual),
        keeps_temperature: keys.flag_or("holds_temperature", false)?,
        ..Thermal::default()
    };
    Ok(())
}

/// A change, and where it was written.
type Stated<'a> = Option<(PhaseChange, &'a Node)>;

/// Fills in the changes of phase.
pub fn resolve(draft: &mut Draft) -> Result<()> {
    let Draft { ref mut table, owners, glossary, .. } = *draft;
    let mut stated: Vec<[Stated; 2]> = vec![[None; 2]];
    for (entry, material) in owners.iter().zip(&table[1..]) {
        let read = |key| change(&entry.keys, key, material, table, glossary);
        let rising = read("above")?.into_iter().chain(read("ignition")?);
        let (above, below) = (rising.min_by_key(|(it, _)| it.threshold), read("below")?);
        if let (Some((high, one)), Some((low, other))) = (above, below)
            && low.threshold > high.threshold
        {
            let message = format!("`below` must not have a higher temperature than `{}`", one.key);
            return Err(if other.by_user { other } else { one }.error(message));
        }
        stated.push([above, below]);
    }
    for (material, changes) in table.iter_mut().zip(&stated) {
        [material.thermal.above, material.thermal.below] = changes.map(|it| Some(it?.0));
    }
    // A built-in temperature does not suit a change of phase that the user has moved past it.
    for ((entry, material), changes) in owners.iter().zip(&mut table[1..]).zip(&stated[1..]) {
        let due = material.thermal.start.and_then(|start| material.thermal.change_at(start));
        let is_users = changes.iter().flatten().any(|(it, node)| Some(*it) == due && node.by_user);
        if is_users && entry.keys.get("temperature").is_some_and(|node| !node.by_user) {
            material.thermal.start = None;
        }
    }
    check_for_chases(table, &stated)
}

fn change<'a>(
    keys: &'a Node,
    key: &str,
    own: &Material,
    table: &[Material],
    glossary: &Glossary,
) -> Result<Stated<'a>> {
    let Some(node) = keys.unless_cleared(key) else { return Ok(None) };
    let ignites = key == "ignition";
    // A user who has made a built-in material proof against fire, or against everything, still has.
    let is_proof = ignites && !own.is_in("flammable") || keys.flag_or("indestructible", false)?;
    if is_proof && !node.by_user {
        return Ok(None);
    }
    let known = ["temperature", "into", "latent_heat"];
    node.allow(if ignites { &known[..2] } else { &known })?;
    let threshold = celsius(node.require("temperature")?)?;
    let into = match glossary.built_in("ember") {
        Some(ember) if ignites && node.get("into").is_none() => ember,
        _ => glossary.material(node.require("into")?)?,
    };
    let product = &table[usize::from(into)];
    let latent_heat = node.optional("latent_heat", |node| node.number(0.0..=SPAN))?;
    let sets_hard = own.is_liquid() && into != EMPTY && !product.is_loose();
    let change = PhaseChange {
        threshold,
        into,
        latent_heat: latent_heat.map_or(0, temperature::steps),
        floor: product.thermal.start.filter(|_| ignites).unwrap_or(Temperature::MIN),
        needs_support: key == "below" && sets_hard && threshold > Temperature::ROOM,
    };
    Ok(Some((change, node)))
}

/// If changes go round in a circle at any temperature, they do so one step past one of their
/// thresholds.
fn check_for_chases(table: &[Material], stated: &[[Stated; 2]]) -> Result<()> {
    for (first, changes) in stated.iter().enumerate() {
        for (change, step) in
            changes.iter().zip([1, -1]).filter_map(|(it, n)| Some((it.as_ref()?.0, n)))
        {
            let temperature = change.threshold.plus(step);
            let next = |&id: &usize| Some(table[id].thermal.change_at(temperature)?.into.into());
            let path = std::iter::successors(next(&first), next).take(table.len());
            let Some(length) = path.clone().position(|id| id == first) else { continue };

            let circle: Vec<usize> = std::iter::once(first).chain(path.take(length + 1)).collect();
            let taken = |&id: &usize| {
                let change = table[id].thermal.change_at(temperature);
                stated[id].into_iter().flatten().find(|it| Some(it.0) == change).map(|it| it.1)
            };
            let culprit = circle.iter().filter_map(taken).max_by_key(|it| (it.by_user, it.line));
            let names: Vec<_> = circle.iter().take(8).map(|&id| table[id].name.as_str()).collect();
            return Err(culprit.expect("a circle has a change").error(format!(
                "just {} {:?}, changes of phase would chase each other for ever: {}{}",
                if step > 0 { "above" } else { "below" },
                change.threshold,
                names.join(" to "),
                if circle.len() > names.len() { " and so on" } else { "" },
            )));
        }
    }
    Ok(())
}
