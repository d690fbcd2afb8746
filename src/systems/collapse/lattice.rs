//! The lattice through which loads find their way to what bears them. A *node* is a square of 4×4
//! cells. docs/strength.md has the rule.

use glam::IVec2;

use super::holds::HOLDS;
use super::numbers::*;
use crate::world::{Field, Nodes, Placement, Setting, World};

const fn field(name: &'static str, tag: [u8; 4]) -> Field {
    // The nodes of a shifted world find their loads afresh.
    let nodes = Nodes { sides: [LATTICE_SIDE as u32; 2], parts: 4, resample: |_, _, _| [0; 4] };
    Field {
        name,
        placement: Placement::Coarse(nodes),
        bits: 16,
        blank: 0,
        fresh: |_| 0,
        is_needed: |slots| slots.has_falls && can_snap(slots),
        tag,
        hashed_as: name,
        setting: Some(Setting::Collapse),
    }
}

/// The weight and the moment of each node's [`Flow`].
pub static LOADS: Field = field("loads", *b"LOAD");
/// The rest of each [`Node`].
pub static ROUTES: Field = field("routes", *b"ROUT");

/// It goes by the whole table, so that a world's state does not depend on what it once contained. A
/// table that no longer lets anything snap must still clear the nodes.
pub fn can_snap(slots: &crate::world::Slots) -> bool {
    slots.materials.all().iter().any(|it| it.solidity.bending > 0) || slots.has_had(&ROUTES)
}

/// What goes from one node to the next. Its sums wrap round, and only their totals over a whole
/// section mean anything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow {
    /// A sum of densities, over [`WEIGHT_UNIT`].
    pub weight: i32,
    /// That of the weight, in half cells from the left of the world.
    pub moment: i32,
    /// Each link that no route takes closes a loop, and sends a random number round that. So these
    /// cancel over a section that is all that holds what lies beyond it, and over no other.
    pub circulation: u16,
}

impl Flow {
    pub fn plus(self, other: Self, sign: i32) -> Self {
        let add = |own: i32, its: i32| own.wrapping_add(its.wrapping_mul(sign));
        Self {
            weight: add(self.weight, other.weight),
            moment: add(self.moment, other.moment),
            circulation: add(self.circulation.into(), other.circulation.into()) as u16,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Node {
    /// A bit for each held cell, column by column. If it has none, they are the cells of bodies.
    pub cells: u16,
    pub is_body: bool,
    /// The edge across which its route leaves it, counted from 1. Or else [`AT_SUPPORT`], or 0 if
    /// it has found none.
    pub route: u16,
    /// The nodes on the rest of that route.
    pub distance: u16,
    /// All that takes that route.
    pub flow: Flow,
    /// Up to [`FULL_STRESS`], for the sections that start here: along the row, and down the column.
    pub stress: [u16; 2],
    /// The ticks for which one of those has had too much.
    pub overloaded: u16,
}

impl Node {
    /// Which of the four rows (for `axis` 1) or columns (for 0) have cells.
    fn lines(self, axis: usize) -> u16 {
        (0..4).map(|line| u16::from(self.line(axis, line) != 0) << line).sum()
    }

    /// The cells of one of those.
    pub fn line(self, axis: usize, line: i32) -> u16 {
        let place = |n| if axis == 0 { 4 * line + n } else { 4 * n + line };
        (0..4).map(|n| (self.cells >> place(n) & 1) << n).sum()
    }

    /// Whether it is joined to the node after it along an axis. A crack right across it parts them.
    pub fn is_linked(self, next: Self, axis: usize) -> bool {
        let lines = self.lines(axis);
        self.line(axis, 3) & next.line(axis, 0) != 0
            && self.is_body == next.is_body
            && (lines & !(lines << 1)).count_ones() == 1
    }
}

impl World {
    /// The nodes that are not blank, or have a cell with a hold.
    pub(super) fn lattice_in_use(&self) -> Vec<IVec2> {
        let nodes = ROUTES.nodes(self.size);
        let mut is_used = vec![false; nodes.cells()];
        for field in [&ROUTES, &LOADS] {
            let all = is_used.iter_mut().zip(self.fields.stored(field).chunks(4));
            all.for_each(|(is_used, parts)| *is_used |= parts != [0; 4]);
        }
        let holds = self.size.rect().points().zip(self.fields.stored(&HOLDS));
        holds
            .filter(|it| *it.1 != 0)
            .for_each(|(at, _)| is_used[ROUTES.index(self.size, at) / 4] = true);
        nodes.rect().points().zip(is_used).filter(|it| it.1).map(|it| it.0.into()).collect()
    }

    /// It is blank outside the world.
    pub(crate) fn lattice_node(&self, at: IVec2) -> Node {
        let index = ROUTES.nodes(self.size).index(at.x, at.y);
        let parts = |field| self.fields.stored(field).as_chunks::<4>().0.get(index?).copied();
        let [cells, judged, circulation, way] = parts(&ROUTES).unwrap_or_default();
        let [weight, moment] = bytemuck::cast(parts(&LOADS).unwrap_or_default());
        Node {
            cells,
            is_body: way >> 15 == 1,
            route: way >> 12 & 7,
            distance: way & 0xfff,
            flow: Flow { weight, moment, circulation },
            stress: [judged & 31, judged >> 5 & 31],
            overloaded: judged >> 10,
        }
    }

    pub(super) fn set_lattice_node(&mut self, at: IVec2, node: Node) {
        let Flow { weight, moment, circulation } = node.flow;
        let judged = node.stress[0] | node.stress[1] << 5 | node.overloaded << 10;
        let way = node.distance | node.route << 12 | u16::from(node.is_body) << 15;
        self.set_node(&ROUTES, at.into(), &[node.cells, judged, circulation, way]);
        self.set_node(&LOADS, at.into(), &bytemuck::cast::<_, [u16; 4]>([weight, moment]));
    }

    /// How near a solid is to snapping, from 0 to 1. None for any cell that is not in the lattice.
    #[cfg(feature = "app")]
    pub(crate) fn stress_at(&self, cell: crate::world::Point) -> Option<f64> {
        let (at, within) = (IVec2::from(cell) / LATTICE_SIDE, IVec2::from(cell) % LATTICE_SIDE);
        let of_section = |axis: usize| {
            let back = |n| self.lattice_node(at - IVec2::AXES[axis] * n);
            let first = (0..LONGEST_SECTION).find(|&n| !back(n + 1).is_linked(back(n), axis));
            first.map_or(0, |n| back(n).stress[axis])
        };
        (self.lattice_node(at).line(0, within.x) >> within.y & 1 == 1)
            .then(|| f64::from(of_section(0).max(of_section(1))) / f64::from(FULL_STRESS))
    }
}
