//! Mixing and sifting, as plain loops.

use super::{MIXING_LINE, MIXING_ODDS};
use crate::dice::{purpose, scramble};
use crate::world::{Point, World};

/// Lines lie along columns on even ticks and along rows on odd ones. Every other time they are
/// shifted by half their length.
pub fn mix(world: &mut World) {
    let [width, height] = [world.size.width, world.size.height].map(|side| side as i32);
    let is_upright = world.tick.is_multiple_of(2);
    let shift = (world.tick / 2 % 2) as i32 * MIXING_LINE / 2;
    let (across, along) = if is_upright { (width, height) } else { (height, width) };
    for place in 0..across {
        for start in (0..along).step_by(MIXING_LINE as usize) {
            let steps = (start - shift).max(0)..(start - shift + MIXING_LINE).min(along);
            let line = Vec::from_iter(
                steps.rev().map(|n| if is_upright { (place, n) } else { (n, place) }),
            );
            let mut runs =
                line.chunk_by(|&a, &b| world.material(a).solvent == world.material(b).solvent);
            let sifted = is_upright.then(|| sift(world, &line)).flatten();
            let trade = sifted.or_else(|| runs.find_map(|run| stir(world, run)));
            let draw = world.dice().draw(place as u32, start as u32, purpose::MIX);
            if let Some((one, other)) = trade.filter(|_| draw.is_multiple_of(MIXING_ODDS)) {
                world.swap(one, other);
            }
        }
    }
}

/// The lowest grain of a raft that would sink goes to the raft's underside. `line` goes upward.
fn sift(world: &World, line: &[Point]) -> Option<(Point, Point)> {
    (1..line.len()).find_map(|n| {
        let [liquid, lowest] = [n - 1, n].map(|n| world.material(line[n]));
        let floats =
            liquid.pressure.is_some() && lowest.makes_rafts() && !lowest.sinks_through(liquid);
        let mut raft = line[n..].iter().take_while(|&&at| floats && world.material(at).is_powder());
        raft.find(|&&at| world.material(at).sinks_through(liquid)).map(|&heavy| (line[n], heavy))
    })
}

/// The lightest liquid of a run gives up its highest lot, for the lowest that another has. If it has
/// none to give, the others do so for the heaviest.
fn stir(world: &World, run: &[Point]) -> Option<(Point, Point)> {
    world.material(run[0]).solvent?;
    let weight = |at: Point| (world.material(at).density, world.cell(at).id());
    let weights = run.iter().map(|&at| weight(at));
    let (lightest, heaviest) = (weights.clone().min()?, weights.max()?);
    let between = |is_light: &dyn Fn(Point) -> bool| {
        let light = run.iter().copied().filter(|&at| is_light(at)).max_by_key(|&at| lot(at))?;
        let heavy = run.iter().copied().filter(|&at| !is_light(at)).min_by_key(|&at| lot(at))?;
        (lot(light) > lot(heavy)).then_some((light, heavy))
    };
    between(&|at| weight(at) == lightest).or_else(|| between(&|at| weight(at) != heaviest))
}

/// No two cells of a line have the same. The low bits are the cell's place in the line.
fn lot((x, y): Point) -> u32 {
    let line = MIXING_LINE as u32;
    scramble(x as u32 | (y as u32) << 16) / line * line + (x + y) as u32 % line
}
