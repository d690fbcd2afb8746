//! The keys that say how a material moves.

use crate::materials::{Kind, Movement, Node, Step};
use crate::{Result, names};

pub const KEYS: &[&str] = &["moves", "first_try", "activity", "drift", "speed", "corner_rule"];

const LEFT: &[i32] = &[-1];
const STRAIGHT: &[i32] = &[0];
const RIGHT: &[i32] = &[1];
const EITHER: &[i32] = &[-1, 1];

/// The sideways parts that a word stands for, and its vertical part.
type Direction = (&'static [i32], i32);

const DIRECTIONS: &[(&str, Direction)] = &[
    ("down", (STRAIGHT, 1)),
    ("down-left", (LEFT, 1)),
    ("down-right", (RIGHT, 1)),
    ("down-either", (EITHER, 1)),
    ("left", (LEFT, 0)),
    ("right", (RIGHT, 0)),
    ("either", (EITHER, 0)),
    ("up", (STRAIGHT, -1)),
    ("up-left", (LEFT, -1)),
    ("up-right", (RIGHT, -1)),
    ("up-either", (EITHER, -1)),
];

/// A material's kind may follow from its moves, so these are read before any other system's keys.
pub fn read(keys: &Node, kind: Option<Kind>) -> Result<Movement> {
    let usual: &[Direction] = match kind {
        _ if keys.get("moves").is_some() => &[],
        Some(Kind::Powder | Kind::Liquid) => &[(STRAIGHT, 1), (EITHER, 1)],
        Some(Kind::Gas) => &[(STRAIGHT, -1), (EITHER, -1), (EITHER, 0)],
        Some(Kind::Solid) | None => &[],
    };
    let mut tries: Vec<_> = usual.iter().copied().flat_map(expand).collect();
    for node in keys.list("moves") {
        let steps: Vec<_> = expand(node.choice("direction", DIRECTIONS)?).collect();
        if steps.iter().any(|[step, _]| tries.iter().any(|[known, _]| known == step)) {
            return Err(node.error(format!("`{}` repeats an earlier move", node.text()?)));
        }
        tries.extend(steps);
    }
    // A built-in first try means nothing to a list that the user has replaced.
    let replaced = keys.get("moves").is_some_and(|moves| moves.by_user);
    let weights = keys.get("first_try").filter(|weights| weights.by_user || !replaced);
    let activity = keys.optional("activity", |node| node.fraction(Movement::ALWAYS))?;
    let speed = keys.optional("speed", |node| node.whole(1..=Movement::MAX_SPEED))?;
    let first_try = weights.map(|node| first_try(node, &tries)).transpose()?.unwrap_or_default();
    // Nor does a built-in drift, which would blow away the lean of the user's own weights.
    let reweighted = replaced || weights.is_some_and(|weights| weights.by_user);
    let share = keys.get("drift").filter(|share| share.by_user || !reweighted);
    let drift = share.map(|node| drift(node, &first_try, &tries)).transpose()?.unwrap_or(0);
    Ok(Movement {
        first_try,
        speed: if tries.is_empty() { 0 } else { speed.unwrap_or(1) },
        tries,
        activity: activity.unwrap_or(Movement::ALWAYS),
        drift,
        corner_rule: keys.flag_or("corner_rule", true)?,
    })
}

/// One of the eight directions, for a key in which `either` would mean nothing.
pub fn single_step(node: &Node) -> Result<Step> {
    let single = DIRECTIONS.iter().filter_map(|&(name, direction)| match direction {
        (&[x], y) => Some((name, Step { x, y })),
        _ => None,
    });
    node.choice("direction", &Vec::from_iter(single))
}

/// The wind may turn a first try to its other side, which must be a move too.
fn drift(node: &Node, first_try: &[(u32, Step)], tries: &[[Step; 2]]) -> Result<u32> {
    let drift = node.fraction(Movement::ALWAYS)?;
    let can_turn = |step: Step| tries.iter().any(|[it, _]| *it == Step { x: -step.x, ..step });
    if drift > 0 && !first_try.iter().all(|&(_, step)| can_turn(step)) {
        return Err(node.error("`drift` needs both sides of each `first_try` to be in `moves`"));
    }
    Ok(drift)
}

fn expand((sides, y): Direction) -> impl Iterator<Item = [Step; 2]> {
    sides.iter().zip(sides.iter().rev()).map(move |(&x, &other)| [x, other].map(|x| Step { x, y }))
}

/// Turns weights into rising bounds out of 256, in one fixed order of the eight steps.
fn first_try(table: &Node, tries: &[[Step; 2]]) -> Result<Vec<(u32, Step)>> {
    let mut weights = Vec::new();
    for node in table.members()? {
        let direction = names::choose("direction", &node.key, DIRECTIONS);
        let direction = direction.map_err(|message| node.error(message))?;
        let weight = node.number(0.0..=1e6)? / direction.0.len() as f64;
        for [step, _] in expand(direction) {
            if !tries.iter().any(|[listed, _]| *listed == step) {
                return Err(node.error(format!("`{}` must also be in `moves`", node.key)));
            }
            weights.push((weight, step));
        }
    }
    let total: f64 = weights.iter().map(|(weight, _)| weight).sum();
    if total == 0.0 && !weights.is_empty() {
        return Err(table.error("`first_try` needs a weight above 0"));
    }
    // Shares are rounded one by one so that equal weights stay equal, or a gas would lean.
    // What is left over tries the list's own first move.
    weights.sort_by_key(|(_, step)| (step.y, step.x));
    let mut bound = 0;
    let bounds = weights.into_iter().map(|(weight, step)| {
        bound += (weight / total * 256.0) as u32;
        (bound, step)
    });
    Ok(bounds.collect())
}
