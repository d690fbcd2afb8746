//! The keys that say how a material flows.

use super::document::Node;
use super::{Kind, Movement, Pressure, Sweep};
use crate::Result;
use crate::dice::CERTAIN;

const LIQUID_KEYS: [&str; 4] = ["viscosity", "pressure", "jets", "splash"];

/// The chance to flow, out of [`CERTAIN`], and what pressure does to it.
pub fn read(keys: &Node, kind: Kind, movement: &Movement) -> Result<(u32, Option<Pressure>)> {
    let mut own_keys = LIQUID_KEYS.iter().filter_map(|key| keys.get(key)).filter(|it| it.by_user);
    if let Some(node) = own_keys.next().filter(|_| kind != Kind::Liquid) {
        return Err(node.error(format!("`{}` needs `kind = \"liquid\"`", node.key)));
    }
    let chance = chance(keys, kind, movement)?;
    let is_runny = chance > CERTAIN / 2;
    let pressure = Pressure {
        is_runny,
        jets: keys.flag_or("jets", is_runny)?,
        splashes: keys.flag_or("splash", is_runny)?,
    };
    let has_weight = kind == Kind::Liquid && movement.sweep() == Some(Sweep::Fall) && chance > 0;
    Ok((chance, (keys.flag_or("pressure", false)? && has_weight).then_some(pressure)))
}

fn chance(keys: &Node, kind: Kind, movement: &Movement) -> Result<u32> {
    let usual = if matches!(kind, Kind::Liquid | Kind::Gas) { CERTAIN } else { CERTAIN / 2 };
    let stated = keys.optional("flow", |node| match node.flag() {
        Ok(flows) => Ok(u32::from(flows) * usual),
        Err(_) => node.fraction(CERTAIN).map_err(|_| node.expected("true, false, or 0 to 1")),
    })?;
    let chance = stated.unwrap_or(if kind == Kind::Liquid { usual } else { 0 });
    let by_user = keys.get("flow").filter(|node| node.by_user);
    if kind == Kind::Gas && movement.sweep() != Some(Sweep::Rise) {
        let advice = "only a gas that rises can flow; give it sideways `moves` instead";
        return by_user.filter(|_| chance > 0).map_or(Ok(0), |node| Err(node.error(advice)));
    }
    // A built-in viscosity means nothing to a flow that the user has replaced.
    let viscosity = keys.get("viscosity").filter(|it| it.by_user || by_user.is_none());
    let drag = viscosity.map(|node| node.fraction(CERTAIN)).transpose()?.unwrap_or(0);
    let slowed = u64::from(chance) * u64::from(CERTAIN - drag) / u64::from(CERTAIN);
    Ok(if movement.tries.is_empty() { 0 } else { slowed as u32 })
}
