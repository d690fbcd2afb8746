//! What a body passes over on its way from one placement to another.

use std::collections::HashSet;

use glam::IVec2;

use super::survey::{Matter, Survey};
use crate::systems::collapse::body::Body;
use crate::systems::collapse::holds::OWNED;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::{Bounds, Placement, Shape, path};
use crate::world::World;

/// A shape on its way from one placement to another.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub shape: &'a Shape,
    pub from: Placement,
    pub to: Placement,
    pub was_refused: bool,
}

impl<'a> Move<'a> {
    pub fn new(Body { shape, state }: &'a Body, to: Placement) -> Self {
        Self { shape, from: state.placement(), to, was_refused: state.has(BODY_REFUSED) }
    }

    pub fn was_at(self, at: IVec2) -> bool {
        self.shape.has(self.from.to_own(at))
    }

    pub fn covers(self, at: IVec2) -> bool {
        self.shape.has(self.to.to_own(at))
    }

    /// Where something would go if it moved with the body.
    pub fn carried(self, at: IVec2) -> IVec2 {
        self.to.to_world(self.from.to_own(at))
    }

    /// The first cell of the shape to pass over a cell of the world.
    pub fn first_over(self, at: IVec2) -> Option<IVec2> {
        path(self.from.to_own(at), self.to.to_own(at)).find(|&own| self.shape.has(own))
    }

    /// Where a block may pass.
    fn area_of(self, block: Bounds) -> Bounds {
        self.from.bounds_of(block).with(self.to.bounds_of(block))
    }

    /// Whether it comes to lie on a cell that it is not in now, or passes over that.
    pub fn sweeps(self, at: IVec2) -> bool {
        let is_passed = |own| self.area_of(self.shape.block_at(own)).has(at);
        self.covers(at) || self.first_over(at).is_some_and(is_passed)
    }

    /// Whether a solid that is not its own lies on the straight way between two cells.
    pub fn is_barred(self, survey: &Survey, from: IVec2, to: IVec2) -> bool {
        path(from, to).any(|at| survey.at(at).is_solid() && !self.was_at(at))
    }

    /// Whether it passes over another solid, or over a grain that bears it.
    pub fn is_blocked(self, survey: &Survey, body: &Body) -> bool {
        let mut cells = self.shape.blocks().flat_map(|block| self.area_of(block).cells());
        cells.any(|at| match survey.at(at) {
            Matter::Powder if body.state.meets_powder() => {
                self.first_over(at).is_some() && survey.bears(body, at)
            }
            matter => matter.is_solid() && !self.was_at(at) && self.first_over(at).is_some(),
        })
    }

    /// Whether a cell would get from one side of the ground to the other. The cells of a body that
    /// is turned jitter, so that one can slip through a thin wall which its shape never meets.
    pub fn leaks(self, world: &World, survey: &Survey) -> bool {
        let is_ground = |at| survey.at(at).is_solid() && world.hold(at) != OWNED;
        let is_parted = |(from, to): (IVec2, IVec2)| {
            let is_shut = |corner| path(from, corner).chain(path(corner, to)).any(is_ground);
            is_shut(from.with_x(to.x)) && is_shut(from.with_y(to.y))
        };
        let mut ways =
            self.shape.cells().map(|own| (self.from.to_world(own), self.to.to_world(own)));
        (self.from.angle != 0 || self.to.angle != 0) && ways.any(is_parted)
    }

    /// The loose matter that it sweeps, and the empty cells that it comes to lie on.
    pub fn claims(self, survey: &Survey) -> HashSet<IVec2> {
        let is_claimed = |&at: &IVec2| match survey.at(at) {
            Matter::Empty => self.covers(at),
            matter => matter.is_loose() && self.sweeps(at),
        };
        self.shape.blocks().flat_map(|it| self.area_of(it).cells()).filter(is_claimed).collect()
    }
}

/// The moves of a tick.
pub struct Traffic<'a> {
    /// One for each body.
    pub moves: Vec<Option<Move<'a>>>,
    /// The bodies that move, each with all the cells that it might pass over.
    reaches: Vec<(usize, Bounds)>,
}

impl<'a> Traffic<'a> {
    /// As far from a block as the GPU's bins find it.
    const REACH: i32 = 3 * BIN_MARGIN;

    pub fn new(moves: Vec<Option<Move<'a>>>) -> Self {
        let reach = |own: Move| own.from.bounds_of(own.shape.bounds()).grown(2 * Self::REACH);
        let reaches = moves.iter().enumerate().filter_map(|(body, &own)| Some((body, reach(own?))));
        Self { reaches: reaches.collect(), moves }
    }

    /// The bodies that pass over a cell.
    pub fn over(&self, at: IVec2) -> impl Iterator<Item = (usize, Move<'a>)> {
        self.reaches.iter().filter(move |(_, reach)| reach.has(at)).filter_map(move |&(body, _)| {
            let own = self.moves[body]?;
            let block = own.shape.block_at(own.first_over(at)?);
            own.from.bounds_of(block).grown(Self::REACH).has(at).then_some((body, own))
        })
    }

    /// What one body puts in such a cell would end up on the far side of the other's wall.
    pub fn is_passed_by_other(&self, body: usize, at: IVec2) -> bool {
        self.over(at).any(|(other, _)| other != body)
    }
}
