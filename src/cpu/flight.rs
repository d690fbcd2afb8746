//! Balls: each flies against the same picture of the grid, and then the oldest claim on a cell wins.

use crate::dice::{purpose, scramble};
use crate::world::flight::{
    FRACTION_BITS, GLANCING_SPEED, MASS_FRACTION_BITS, MAX_PULL, MAX_SPEED, ONE, STAR_RADIUS,
};
use crate::world::{Ball, Point, Sky, Star, World, shapes};

pub fn fly_and_land(world: &mut World) {
    let mut balls = std::mem::take(&mut world.balls);
    for (id, ball) in (0..).zip(&mut balls) {
        if ball.wait > 0 {
            ball.wait -= 1;
        } else if ball.rising {
            rise(world, ball, id);
        } else {
            fly(world, ball);
        }
    }
    balls.retain(|ball| {
        let lands = ball.rising && world.is_free(ball.point());
        if lands {
            world.set(ball.point(), (ball.cell, ball.temperature));
        }
        !lands
    });
    world.balls = balls;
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

/// The velocity of a ball that cannot take `step`, if it is fast and comes in at under 45°. It keeps half
/// of its speed into the wall, and loses as much along it.
fn glance(velocity: [i32; 2], step: [i32; 2]) -> Option<[i32; 2]> {
    let into = usize::from(step[0] == 0);
    let (against, along) = (velocity[into].abs(), velocity[1 - into]);
    let mut rebound = [along - along.signum() * (against / 2); 2];
    rebound[into] = -step[into] * (against / 2);
    (along.abs() > against.max(GLANCING_SPEED)).then_some(rebound)
}

/// Goes up a cell. Under a ceiling it wanders instead, so that it stays in its container.
fn rise(world: &World, ball: &mut Ball, id: u32) {
    let (x, y) = ball.point();
    if world.is_free((x, y)) {
        return;
    }
    let embedded = world.get((x, y)).is_some() && world.is_fixed((x, y));
    let passable = |at: Point| world.get(at).is_some() && (embedded || !world.is_fixed(at));
    if world.materials.get(ball.cell.id()).pressure.is_some() {
        return follow_wall(ball, passable);
    }
    let draw = scramble(world.dice().draw(0, 0, purpose::WANDER) ^ id);
    let wander = [(x - 1, y), (x + 1, y), (x, y + 1)][draw as usize % 3];
    let next = if passable((x, y - 1)) && draw >> 24 != 0 { (x, y - 1) } else { wander };
    if passable(next) {
        ball.stop_at(next);
    }
}

/// Jets often flood the space that they fly in, and wandering would never get a droplet out from under
/// a dome. So it goes up, or along the wall on its left until its turns cancel: Pledge's way out of
/// a maze. A stopped ball has no use for its velocity, which counts the quarter turns.
fn follow_wall(ball: &mut Ball, passable: impl Fn(Point) -> bool) {
    let (x, y) = ball.point();
    let ahead = |turns: i32| [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)][turns as usize % 4];
    let first = (ball.velocity[0] - 1).max(0);
    if let Some(turns) = (first..first + 4).find(|&turns| passable(ahead(turns))) {
        ball.stop_at(ahead(turns));
        ball.velocity[0] = turns % MAX_SPEED;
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
    for _ in 0..7 {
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
