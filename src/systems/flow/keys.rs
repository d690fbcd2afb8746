//! The keys that say how a material flows.

use crate::Result;
use crate::dice::CERTAIN;
use crate::materials::{Kind, Material, Node, OwnKeys, Sweep};

pub const KEYS: &[&str] = &["flow", "viscosity"];

pub fn read(keys: &OwnKeys, material: &mut Material) -> Result<()> {
    check_is_liquid(&keys.with_defaults, &["viscosity"], material)?;
    chance(&keys.with_defaults, material).map(|chance| material.flow = chance)
}

/// Fails if the user has given one of `liquid_keys` to something else.
pub fn check_is_liquid(keys: &Node, liquid_keys: &[&str], material: &Material) -> Result<()> {
    let mut own_keys = liquid_keys.iter().filter_map(|key| keys.get(key)).filter(|it| it.by_user);
    match own_keys.next().filter(|_| material.kind != Kind::Liquid) {
        Some(node) => Err(node.error(format!("`{}` needs `kind = \"liquid\"`", node.key))),
        None => Ok(()),
    }
}

/// The chance to flow, out of [`CERTAIN`].
pub fn chance(keys: &Node, material: &Material) -> Result<u32> {
    let (kind, movement) = (material.kind, &material.movement);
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
