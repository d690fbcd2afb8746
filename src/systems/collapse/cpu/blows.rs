//! What a hard solid breaks when it runs into a weaker one.

use glam::IVec2;

use crate::systems::collapse::body::State;
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::Bounds;
use crate::world::World;

/// The strength that two bodies overcome if they meet at a cell a tick. It goes by the mass that
/// is behind each cell of the smaller one's front. The ground has no mass.
pub fn heft(first: &State, second: &State) -> i32 {
    let (mass, other) = (first.mass(), second.mass());
    let width = if other == 0 { first.gyration } else { first.gyration.min(second.gyration) };
    let share = if other == 0 { ONE } else { quotient(other, other + mass, 16) };
    times(quotient(mass, width.into(), HEFT_BITS), share).min(256 * ONE)
}

pub struct Blow {
    /// The cell that gives way, and how far on from that the breaking goes.
    victim: IVec2,
    way: IVec2,
    /// The share of their speed that is left.
    pub kept: i32,
}

impl Blow {
    /// A cell has a `velocity` against its victim, and comes at that with a `speed`.
    pub fn between(
        world: &World,
        [hitter, victim]: [IVec2; 2],
        velocity: IVec2,
        speed: i32,
        heft: i32,
    ) -> Option<Self> {
        world.get(victim.into())?;
        let [harder, weaker] = [hitter, victim].map(|at| &world.material(at.into()).solidity);
        let speed = speed.min(2 * TOP_SPEED);
        let punch = times(times(speed, speed), heft);
        let breaks = weaker.bending > 0
            && harder.strength > weaker.strength
            && (punch / ONE) as u32 >= weaker.strength;
        breaks.then(|| {
            let kept = ONE - ratio(weaker.strength as i32 * ONE, punch) / 2;
            // A hard blow breaks what the next ticks would reach, or the debris would soak it up.
            let ticks = 1 + i32::from(kept >= ONE * 3 / 4) + i32::from(kept >= ONE * 7 / 8);
            let way = rounded(velocity * ticks).map(|it| it.clamp(-DEEPEST_BLOW, DEEPEST_BLOW));
            Self { victim, way, kept }
        })
    }

    /// The cells of the victim's material along the way.
    pub fn broken(&self, world: &World) -> impl Iterator<Item = IVec2> {
        let id = world.cell(self.victim.into()).id();
        let is_alike = move |at: &IVec2| world.get((*at).into()).is_some_and(|it| it.id() == id);
        Bounds::around([self.victim, self.victim + self.way]).grown(1).cells().filter(is_alike)
    }
}
