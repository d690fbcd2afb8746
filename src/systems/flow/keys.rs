//! The keys that say how a material flows.

use crate::Result;
use crate::dice::CERTAIN;
use crate::materials::{Kind, Material, Node, OwnKeys, Sweep};

pub const KEYS: &[&str] = &["flow", "viscosity", "repose"];

/// The slope at which a powder comes to rest, as a staircase whose treads are 0, 1 or 2 cells wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repose {
    /// The width of [`Self::ROWS`] treads together.
    pub width: u32,
}

impl Repose {
    pub const ROWS: u32 = 32;

    fn read(node: &Node) -> Result<Self> {
        let width = f64::from(Self::ROWS) / node.number(27.0..=80.0)?.to_radians().tan();
        Ok(Self { width: width.round() as u32 })
    }

    /// How far the row below `y` must reach past that row.
    pub fn tread(self, y: i32) -> u32 {
        let row = y as u32 % Self::ROWS;
        (row + 1) * self.width / Self::ROWS - row * self.width / Self::ROWS
    }
}

pub fn read(keys: &OwnKeys, material: &mut Material) -> Result<()> {
    check_is_liquid(&keys.with_defaults, &["viscosity"], material)?;
    material.repose = repose(&keys.with_defaults, material)?;
    if material.repose.is_some_and(|it| it.width < Repose::ROWS) {
        // A slide would bring any face down to 45°.
        let movement = &mut material.movement;
        movement.tries.retain(|[step, _]| step.x == 0);
        movement.first_try.clear();
    }
    chance(&keys.with_defaults, material).map(|chance| material.flow = chance)
}

/// A built-in angle means nothing to moves or a flow that the user has replaced.
fn repose(keys: &Node, material: &Material) -> Result<Option<Repose>> {
    let Some(node) = keys.unless_cleared("repose") else { return Ok(None) };
    let falls = material.is_powder() && material.movement.straight().is_some();
    if node.by_user && !falls {
        return Err(node.error("`repose` needs a powder that has `down` among its moves"));
    }
    let mut own_keys = ["moves", "first_try", "flow"].into_iter().filter_map(|key| keys.get(key));
    let applies = node.by_user || falls && !own_keys.any(|it| it.by_user);
    Ok(Some(Repose::read(node)?).filter(|_| applies))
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
    let always_flows = kind == Kind::Liquid || material.repose.is_some();
    let usual = if always_flows || kind == Kind::Gas { CERTAIN } else { CERTAIN / 2 };
    let stated = keys.optional("flow", |node| match node.flag() {
        Ok(flows) => Ok(u32::from(flows) * usual),
        Err(_) => node.fraction(CERTAIN).map_err(|_| node.expected("true, false, or 0 to 1")),
    })?;
    let chance = stated.unwrap_or(if always_flows { usual } else { 0 });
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
