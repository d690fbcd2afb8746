//! Bodies in a save, and in a world that changes its size.

use glam::IVec2;

use super::body::{Body, State};
use super::fixed::{ONE, longest};
use super::holds::{HELD, HOLDS, OWNED, REPAINTED};
use super::numbers::*;
use super::shape::{Bounds, Shape};
use crate::world::{MAX_SIDE, Size, World};

impl Body {
    /// How many of [`Self::words`] come before those of the shape.
    pub const STATE_WORDS: usize = size_of::<State>() / 4;

    /// All of it, for saves and hashes. No hand holds it when it is opened again.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        let state = State { flags: self.state.flags & !BODY_GRIPPED, ..self.state };
        let own: [u32; Self::STATE_WORDS] = bytemuck::cast(state);
        own.into_iter().chain(self.shape.words.iter().copied())
    }

    /// One whose shape is yet to be filled in. None if a number is out of range, or if the shape
    /// takes more than `room` blocks, which this counts down.
    pub fn blank(words: [u32; Self::STATE_WORDS], room: &mut u32) -> Option<Self> {
        let state: State = bytemuck::cast(words);
        let is_within = |vector: IVec2, most: i32| {
            vector.to_array().iter().all(|it| (-most..=most).contains(it))
        };
        let is_sized = is_within(state.size, MAX_SIDE as i32) && state.size.min_element() > 0;
        let has_numbers = is_sized
            && is_within(state.pivot, MAX_SIDE as i32 - 1)
            && is_within(state.at, MAX_SIDE as i32 - 1)
            && is_within(state.velocity, 64 * ONE)
            && is_within(IVec2::new(state.spin, state.impact), 64 * ONE)
            && (ONE..=2 * LONGEST_TURNING * ONE).contains(&state.gyration)
            && (1..1 << 48).contains(&state.mass())
            && state.calm <= ASLEEP_AFTER
            && state.flags & !BODY_FLAGS == 0;
        *room = room.checked_sub(has_numbers.then(|| Shape::blocks_for(state.size))?)?;
        is_posed(&state).then(|| Self { shape: Shape::blank(state.size), state })
    }
}

/// Whether its centre is in its shape, and its poses are near its cells.
fn is_posed(state: &State) -> bool {
    let centre = state.centre / ONE;
    let placed = state.placement().to_world(centre);
    let is_near = |position: IVec2| longest(position / ONE - placed) <= 32;
    Bounds { low: IVec2::ZERO, high: state.size }.grown(1).has(centre)
        && longest(state.pivot - centre) < MAX_SIDE as i32 * 2 / 3
        && is_near(state.position)
        && is_near(state.rest_position)
}

impl World {
    /// The blocks that all bodies of a world may have between them.
    pub(crate) fn room_for_bodies(size: Size) -> u32 {
        Room::of(size).blocks
    }

    /// Gives a world these bodies, with those of their cells that lie in it and that no earlier one
    /// has. The holds are made to agree. A body that there is no room for is forgotten, and its
    /// cells are judged afresh.
    pub(crate) fn adopt_bodies(&mut self, bodies: Vec<Body>) {
        self.fields.stored_mut(&HOLDS).iter_mut().for_each(|hold| *hold &= HELD | REPAINTED);
        let mut room = Room::of(self.size).blocks;
        for Body { shape, mut state } in bodies {
            let Some(left) = room.checked_sub(Shape::blocks_for(state.size)) else { break };
            let (mut kept, placement) = (Shape::blank(state.size), state.placement());
            for (own, at) in shape.cells().map(|own| (own, placement.to_world(own))) {
                if self.get(at.into()).is_some() && self.hold(at) & OWNED == 0 {
                    self.set_hold(at, self.hold(at) & REPAINTED | OWNED);
                    kept.toggle(own);
                }
            }
            if kept.cells().next().is_none() {
                continue;
            }
            let Bounds { low, high } = Bounds::around(kept.cells());
            if kept != shape || high - low + 1 != state.size {
                state.flags |= BODY_CUT;
            }
            self.bodies.push(Body { shape: kept, state });
            room = left;
        }
    }

    /// Takes over the bodies of a world whose cells are here, but `shift` further on.
    #[cfg(feature = "app")]
    pub(crate) fn adopt_bodies_of(&mut self, other: &Self, shift: crate::world::Point) {
        let (mut bodies, shift) = (other.bodies.clone(), IVec2::from(shift));
        for Body { state, .. } in &mut bodies {
            state.at += shift;
            state.position = state.position.wrapping_add(shift * ONE);
            state.rest_position = state.rest_position.wrapping_add(shift * ONE);
            state.flags &= !BODY_GRIPPED;
        }
        self.adopt_bodies(bodies);
        self.adopt_joints(&other.joints, shift.into());
    }
}
