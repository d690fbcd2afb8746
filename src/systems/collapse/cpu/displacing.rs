//! Finding room for the loose matter in a body's way. Each particle takes the first of these that
//! it can, and none of them leads through a wall:
//!
//! 1. It pushes what is ahead of it, as far as the first free cell. That carries a box's contents.
//! 2. Liquid or gas that is all round a body closes in behind it. This comes first if a
//!    push would end in the open.
//! 3. It goes up and round whatever is in its way to the open air, and then along the surface.
//!
//! If one particle finds no room, its body stays where it is.

use std::collections::{HashMap, HashSet};

use glam::IVec2;

use super::moves::{Move, Traffic};
use super::survey::{Matter, Survey};
use crate::dice::purpose;
use crate::systems::collapse::numbers::*;
use crate::world::World;

pub struct Displaced {
    pub body: usize,
    pub at: IVec2,
    /// None for a flame, which is put out.
    pub to: Option<IVec2>,
}

pub fn is_stray(world: &World, survey: &Survey, at: IVec2) -> bool {
    survey.at(at) == Matter::Movable && world.hold(at) == 0
}

/// Of those that want one cell, the first in row order gets it, and the others pile up by it.
pub fn find_room(
    world: &World,
    survey: &Survey,
    (traffic, claims): (&Traffic, &HashMap<IVec2, usize>),
    displaced: &mut [Displaced],
    is_refused: &mut [bool],
) {
    let are_too_many = displaced.len() > Room::of(world.size).displaced as usize;
    displaced.sort_by_key(|it| (it.at.y, it.at.x));
    let mut taken = HashSet::new();
    for Displaced { body, at, to } in displaced {
        let own = traffic.moves[*body].expect("it was displaced by a move");
        let search = Search { world, survey, claims, own };
        let is_flame = survey.at(*at) == Matter::Flame;
        let found = (!are_too_many && !is_flame).then(|| search.spot_for(*at)).flatten();
        let mut spot = found.filter(|&spot| !traffic.is_passed_by_other(*body, spot));
        while let Some(wanted) = spot.filter(|&wanted| !taken.insert(wanted)) {
            spot = search.next_in_pile(wanted);
        }
        *to = spot;
        is_refused[*body] |= are_too_many || spot.is_none() && !is_flame;
    }
}

struct Search<'a> {
    world: &'a World,
    survey: &'a Survey,
    claims: &'a HashMap<IVec2, usize>,
    own: Move<'a>,
}

impl Search<'_> {
    fn spot_for(&self, at: IVec2) -> Option<IVec2> {
        let (ahead, is_outside) = self.push(at);
        let is_shut = ahead.is_ok_and(|spot| !self.is_open(spot));
        let may_close_in = is_outside && !is_shut && self.survey.at(at) != Matter::Powder;
        let behind = may_close_in.then(|| self.close_in(at)).flatten();
        let draw = self.world.dice().draw(at.x as u32, at.y as u32, purpose::DISPLACE);
        let hand = if draw.is_multiple_of(2) { 1 } else { -1 };
        match (behind, ahead) {
            // Two may want the same cell behind it, and that may be why its last move failed.
            (Some(spot), _) if !self.own.was_refused => Some(spot),
            (_, Ok(spot)) => Some(spot),
            (_, Err(end)) => {
                let out = self.escape(end, hand).or_else(|| self.escape(end, -hand));
                out.map(|out| self.spread(out, draw >> 1)).or(behind)
            }
        }
    }

    /// Whether it is empty, and stays so whichever bodies move.
    fn is_open(&self, at: IVec2) -> bool {
        self.survey.at(at) == Matter::Empty
            && !self.claims.contains_key(&at)
            && !is_stray(self.world, self.survey, at - IVec2::Y)
    }

    /// Whether it is open, and this body does not pass over it.
    fn can_enter(&self, at: IVec2) -> bool {
        self.is_open(at) && self.own.first_over(at).is_none()
    }

    /// Whether it has loose matter that no body displaces.
    fn stays(&self, at: IVec2) -> bool {
        self.survey.at(at).is_loose() && !self.claims.contains_key(&at)
    }

    /// The next open cell upward, or else to the right, with only loose matter on the way. It is
    /// the same for every body.
    fn next_in_pile(&self, at: IVec2) -> Option<IVec2> {
        [IVec2::NEG_Y, IVec2::X].into_iter().find_map(|way| {
            let end = (1..=LONGEST_CHAIN).map(|n| at + way * n).find(|&it| !self.stays(it));
            end.filter(|&end| self.is_open(end))
        })
    }

    /// Whether it is empty once this body has moved.
    fn is_free(&self, at: IVec2) -> bool {
        let is_cleared =
            self.own.was_at(at) || self.survey.at(at).is_loose() && self.own.sweeps(at);
        self.is_open(at) || is_cleared && !self.own.covers(at)
    }

    fn is_beyond(&self, at: IVec2) -> bool {
        !self.own.shape.bounds().has(self.own.from.to_own(at))
    }

    /// The first free cell on the way that the body would carry a particle, or else where
    /// that way ends. Also whether it leaves the body, which shows that the particle is not shut in.
    fn push(&self, mut at: IVec2) -> (Result<IVec2, IVec2>, bool) {
        let mut steps_beyond = i32::from(self.is_beyond(at));
        for _ in 0..LONGEST_CHAIN {
            let next = self.own.carried(at);
            if steps_beyond > LONGEST_PUSH || self.own.is_barred(self.survey, at, next) {
                break;
            }
            if self.is_free(next) {
                return (Ok(next), steps_beyond > 0);
            }
            // Only what stays is sure to be on the particle's side of the body's walls.
            if !self.stays(next) {
                break;
            }
            steps_beyond += i32::from(self.is_beyond(next));
            at = next;
        }
        (Err(at), steps_beyond > 0)
    }

    /// The last cell that the body leaves on the line back from a particle, if only its fluid follows
    /// that until the line is clear of the body.
    fn close_in(&self, mut at: IVec2) -> Option<IVec2> {
        let (fluid, mut left) = (self.survey.at(at), None);
        for _ in 0..LONGEST_CHAIN {
            if self.is_free(at) && !self.is_open(at) {
                left = Some(at);
            } else if self.survey.at(at) != fluid {
                left = None;
            }
            at = self.own.from.to_world(self.own.to.to_own(at));
            if self.is_beyond(at) {
                return left.filter(|_| self.survey.at(at) == fluid);
            }
        }
        None
    }

    /// Goes up, or along the wall in its way until its turns cancel, as a ball that has stopped
    /// does. It ends at the first open cell that the body does not pass over.
    fn escape(&self, mut at: IVec2, hand: i32) -> Option<IVec2> {
        let mut turns = 0;
        for _ in 0..LONGEST_ESCAPE {
            let ahead = |turns: i32| {
                at + (0..(hand * turns).rem_euclid(4)).fold(IVec2::NEG_Y, |way, _| way.perp())
            };
            let first = (turns - 1).max(0);
            turns = (first..first + 4).find(|&it| !self.survey.at(ahead(it)).is_solid())?;
            at = ahead(turns);
            if self.can_enter(at) {
                return Some(at);
            }
            // It has gone all round a closed space.
            if turns > 12 {
                break;
            }
        }
        None
    }

    /// Goes a random way along the surface, away from the body at first. Only steps to the side
    /// count, or particles would gather in each pit and on each cliff, and pile up there in spires.
    fn spread(&self, mut spot: IVec2, draw: u32) -> IVec2 {
        let width = (2 * self.own.shape.size.max_element()).min(WIDEST_SPREAD);
        let is_left = spot.x < self.own.from.to_world(self.own.shape.size / 2).x;
        let mut side = if is_left { IVec2::NEG_X } else { IVec2::X };
        let (mut at, mut columns) = (spot, draw % width as u32);
        for _ in 0..LONGEST_CHAIN {
            if self.can_enter(at) {
                spot = at;
                if self.can_enter(at + IVec2::Y) {
                    at += IVec2::Y;
                } else if columns == 0 {
                    break;
                } else {
                    (at, columns) = (at + side, columns - 1);
                }
            } else if self.stays(at) {
                at -= IVec2::Y;
            } else {
                (at, side) = (spot, -side);
            }
        }
        spot
    }
}
