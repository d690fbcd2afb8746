//! The air of a world: a pressure at each node, and a wind along each *link* between two nodes.

use glam::IVec2;

use super::numbers::*;
use crate::world::{Field, Nodes, Parts, Placement, Point, Setting, World};

/// The parts of a node are its wind across and down, and the low and high half of its pressure.
pub static AIR: Field = Field {
    name: "air",
    placement: Placement::Coarse(Nodes { sides: [NODE_SIDE as u32; 2], parts: 4, resample }),
    bits: 16,
    blank: 0,
    fresh: |_| 0,
    is_needed: |slots| slots.has_air,
    tag: *b"AIR ",
    hashed_as: "air",
    setting: Some(Setting::Air),
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// Along its link to the next node on the right, and to the next below.
    pub wind: IVec2,
    pub pressure: i32,
}

impl From<Parts> for Node {
    /// A save may have any numbers.
    fn from([across, down, low, high]: Parts) -> Self {
        let pressure = i32::from(high) << 16 | i32::from(low);
        let wind = IVec2::from([across, down].map(|along| i32::from(along as i16)));
        Self { wind, pressure: pressure.clamp(-TOP_PRESSURE, TOP_PRESSURE) }
    }
}

impl From<Node> for Parts {
    fn from(Node { wind, pressure }: Node) -> Self {
        [wind.x, wind.y, pressure, pressure >> 16].map(|part| part as u16)
    }
}

pub fn cell_of(node: IVec2) -> IVec2 {
    node * NODE_SIDE + IVec2::X * NODE_COLUMN
}

/// The node in whose square a cell lies.
pub fn node_of(cell: IVec2) -> IVec2 {
    cell.div_euclid(IVec2::splat(NODE_SIDE))
}

impl World {
    /// Whether the world has air, with wind and pressure. It is on in a new world.
    pub fn air(&self) -> bool {
        self.settings.air
    }

    /// Sets [`Self::air`]. For a running world there is [`Edits::set_air`](crate::Edits::set_air).
    pub fn set_air(&mut self, air: bool) {
        self.switch(Setting::Air, air);
    }

    /// Outside the world it is still.
    pub(crate) fn air_node(&self, node: IVec2) -> Node {
        let is_inside = AIR.nodes(self.size).index(node.x, node.y).is_some();
        if is_inside { self.node(&AIR, node.into()).into() } else { Node::default() }
    }

    pub(crate) fn set_air_node(&mut self, node: IVec2, value: Node) {
        self.set_node(&AIR, node.into(), &Parts::from(value));
    }

    /// The mean of a node's two links along each axis.
    pub(super) fn wind_at(&self, node: IVec2) -> IVec2 {
        let [left, above] = [IVec2::X, IVec2::Y].map(|step| self.air_node(node - step).wind);
        (self.air_node(node).wind + IVec2::new(left.x, above.y)) / 2
    }

    /// Outside the world it does.
    pub(super) fn stops_air(&self, cell: IVec2) -> bool {
        self.get(cell.into()).is_none_or(|it| self.materials.get(it.id()).aero.is_airtight)
    }

    /// The nearest node that air can get to from a cell with one turn at most.
    pub(super) fn node_open_to(&self, cell: IVec2) -> Option<IVec2> {
        let is_clear = |from: IVec2, to: IVec2| {
            let line = crate::world::Rect::spanning(from.into(), to.into());
            line.points().all(|at| !self.stops_air(at.into()))
        };
        let is_open = |&node: &IVec2| {
            let end = cell_of(node);
            let turns = [cell.with_x(end.x), cell.with_y(end.y)];
            turns.into_iter().any(|turn| is_clear(cell, turn) && is_clear(turn, end))
        };
        let around = (0..9).map(|n| node_of(cell) + IVec2::new(n % 3 - 1, n / 3 - 1));
        around.filter(is_open).min_by_key(|&node| cell_of(node).distance_squared(cell))
    }
}

/// A new node takes the air of an old one on its own side of any wall. Its wind turns with the cells.
fn resample(old: &World, source: &dyn Fn(Point) -> Point, node: Point) -> Parts {
    let source = |cell: IVec2| IVec2::from(source(cell.into()));
    let cell = cell_of(node.into());
    let own = node_of(source(cell));
    let is_in_place = cell_of(own) == source(cell);
    let Some(from) = is_in_place.then_some(own).or_else(|| old.node_open_to(source(cell))) else {
        return Parts::default();
    };
    let along = |step: IVec2| {
        let way = source(cell + step) - source(cell);
        old.air_node(from + way.min(IVec2::ZERO)).wind.dot(way).clamp(-TOP_WIND, TOP_WIND)
    };
    Node { wind: IVec2::AXES.map(along).into(), ..old.air_node(from) }.into()
}
