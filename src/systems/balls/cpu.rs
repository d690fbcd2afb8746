//! Balls: each flies against the same picture of the grid, and then the oldest claim on a cell
//! wins.

use crate::dice::{purpose, scramble};
use crate::world::flight::{
    BEARING_STEPS, BEARINGS, FRACTION_BITS, GLANCING_SPEED, LOST_STEPS, LOST_TURNS,
    MASS_FRACTION_BITS, MAX_PULL, MAX_SPEED, ONE, STAR_RADIUS,
};
use crate::world::{Ball, Point, Sky, Star, World, shapes};

/// Enough for the inverse square root in [`pull`] to settle.
pub(super) const NEWTON_ROUNDS: u32 = 7;

pub fn fly_and_land(world: &mut World) {
    let mut balls = std::mem::take(&mut world.balls);
    for (id, ball) in (0..).zip(&mut balls) {
        if ball.wait > 0 {
            ball.wait -= 1;
        } else if ball.rising {
            seek_room(world, ball, id);
        } else {
            fly(world, ball);
        }
    }
    // A ball of nothing has only kept a place in the list, for a cell that a wave did not have.
    balls.retain(|ball| !has_left(world, ball.point()) && !ball.cell.is_empty());
    balls.retain(|ball| {
        let lands = ball.rising && world.is_free(ball.point());
        if lands {
            world.set_particle(ball.point(), (ball.cell, ball.carried));
        }
        !lands
    });
    world.balls = balls;
}

/// Whether a point lies past an open edge.
fn has_left(world: &World, at: Point) -> bool {
    world.settings.open_edges && world.get(at).is_none() && at.1 < world.size.height as i32
}

/// Stops the ball before the first thing in its path, or where it is if it has been buried.
fn fly(world: &World, ball: &mut Ball) {
    let glances = world.materials.get(ball.cell.id()).glances;
    let blocked = |at: Point| match world.get(at) {
        Some(cell) => !(cell.is_empty() || glances && world.material(at).is_fleeting()),
        None => !world.sky.unwalled,
    };
    let mut at = ball.point();
    advance(ball, &world.sky);
    for next in shapes::path(at, ball.point()) {
        if has_left(world, next) {
            return ball.stop_at(next);
        }
        if blocked(next) {
            let step = [next.0 - at.0, next.1 - at.1];
            let rebound = glance(ball.velocity, step).filter(|_| glances && world.is_fixed(next));
            ball.stop_at(at);
            (ball.velocity, ball.rising) = (rebound.unwrap_or([0; 2]), rebound.is_none());
            return;
        }
        at = next;
    }
    if blocked(at) {
        ball.stop_at(at);
        ball.rising = true;
    }
}

/// The velocity of a ball that cannot take `step`, if it is fast and comes in at under 45°. It
/// keeps half of its speed into the wall, and loses as much along it.
fn glance(velocity: [i32; 2], step: [i32; 2]) -> Option<[i32; 2]> {
    let into = usize::from(step[0] == 0);
    let (against, along) = (velocity[into].abs(), velocity[1 - into]);
    let mut rebound = [along - along.signum() * (against / 2); 2];
    rebound[into] = -step[into] * (against / 2);
    (along.abs() > against.max(GLANCING_SPEED)).then_some(rebound)
}

/// Looks for a free cell: by a step a tick, or by many if it is lost.
fn seek_room(world: &World, ball: &mut Ball, id: u32) {
    let mut draw = world.dice().draw(0, 0, purpose::WANDER) ^ id;
    let is_lost = ball.velocity[1] != 0;
    for _ in 0..if is_lost { LOST_STEPS } else { 1 } {
        draw = scramble(draw);
        if !world.is_free(ball.point()) {
            take_step(world, ball, draw);
        }
    }
}

/// The ball goes up, or along the wall in its way until its turns cancel: Pledge's way out of a
/// maze. If that leads all the way round it is *lost*, and the room may be anywhere. It then goes
/// by random
/// *bearings* in place of up, until it draws the bearing 0 again. A stopped ball has no use for its
/// velocity, and keeps its quarter turns and its bearing there.
fn take_step(world: &World, ball: &mut Ball, draw: u32) {
    let at @ (x, y) = ball.point();
    let around = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)];
    // Deep in a solid that has closed over it, such as ice, it goes on through that one material.
    let is_deep = around.iter().all(|&next| world.is_wall(next));
    let is_alike = |next| world.get(next).zip(world.get(at)).is_some_and(|(a, b)| a.id() == b.id());
    let is_open = |next| if is_deep { is_alike(next) } else { !world.is_wall(next) };

    let [mut turns, mut bearing] = ball.velocity;
    if turns >= LOST_TURNS || bearing != 0 && draw.is_multiple_of(BEARING_STEPS) {
        (turns, bearing) = (0, ((draw >> 16) % BEARINGS) as i32);
    }
    // Half of the balls turn each way, so that they gather on neither side.
    let hand = if ball.cell.shade().is_multiple_of(2) { 1 } else { -1 };
    let ahead = |turns: i32| around[(bearing + hand * turns).rem_euclid(4) as usize];
    let first = (turns - 1).max(0);
    if let Some(turns) = (first..first + 4).find(|&turns| is_open(ahead(turns))) {
        ball.stop_at(ahead(turns));
        ball.velocity = [turns, bearing];
    }
}

/// One tick of free flight: move, then accelerate at the new position. That order closes orbits.
pub fn advance(ball: &mut Ball, sky: &Sky) {
    for axis in 0..2 {
        ball.position[axis] += i64::from(ball.velocity[axis]);
    }
    let pulls = sky.stars.iter().map(|&star| pull(star, ball.position));
    for gain in std::iter::once([0, sky.gravity]).chain(pulls) {
        ball.velocity =
            [0, 1].map(|axis| (ball.velocity[axis] + gain[axis]).clamp(-MAX_SPEED, MAX_SPEED));
    }
}

/// `a · b / 2^shift`, rounded to nearest and saturating.
fn scale(a: u32, b: u32, shift: u32) -> u32 {
    let product = u128::from(a) * u128::from(b) + (1 << (shift - 1));
    u32::try_from(product >> shift).unwrap_or(u32::MAX)
}

/// Mass over distance squared, toward the star, in steps that need only 32-bit words.
fn pull(star: Star, position: [i64; 2]) -> [i32; 2] {
    let toward = [0, 1].map(|axis| star.position[axis] - position[axis]);
    let longest = toward[0].unsigned_abs().max(toward[1].unsigned_abs());
    if longest == 0 {
        return [0, 0];
    }
    // Both legs are scaled by 2^-exponent, so that the longer has 31 bits.
    let exponent = longest.ilog2() as i32 - 30;
    let legs =
        toward.map(|leg| (leg.unsigned_abs() << (-exponent).max(0) >> exponent.max(0)) as u32);
    // With 30 fractional bits, the square is in [1/4, 2), where Newton's method for 1/√ converges.
    let square = scale(legs[0], legs[0], 32) + scale(legs[1], legs[1], 32);
    let mut inverse = 1 << 30;
    for _ in 0..NEWTON_ROUNDS {
        inverse = scale(inverse, (3 << 30) - scale(scale(square, inverse, 30), inverse, 30), 31);
    }
    let mass = star.mass.unsigned_abs();
    let shift = 90 + MASS_FRACTION_BITS as i32 - 3 * FRACTION_BITS as i32 + 2 * exponent;
    let strength = scale(mass, scale(inverse, inverse, 32), shift.clamp(1, 63) as u32)
        .min(scale(mass, ONE as u32 / (STAR_RADIUS * STAR_RADIUS), MASS_FRACTION_BITS))
        .min(MAX_PULL as u32);
    [0, 1].map(|axis| {
        let along = scale(strength, scale(legs[axis], inverse, 31), 30) as i32;
        if (toward[axis] < 0) == (star.mass < 0) { along } else { -along }
    })
}
