//! The nodes of a field. Unless it is coarse, every cell is one.

use super::{Field, Placement, Point, Rect, Size, World};

pub const MAX_PARTS: usize = 4;

/// The values of one node. Those that its field does not have are 0.
pub type Parts = [u16; MAX_PARTS];

type Resample = fn(&World, &dyn Fn(Point) -> Point, Point) -> Parts;

/// What a coarse field's nodes are like.
#[derive(Clone, Copy)]
pub struct Nodes {
    /// In cells.
    pub side: u32,
    /// The values that each has, up to [`MAX_PARTS`].
    pub parts: usize,
    /// Makes a node for a world that is this one, shifted or turned. It is given this world, where
    /// in that each new cell comes from, and the node.
    #[cfg_attr(not(feature = "app"), allow(dead_code, reason = "only the program resizes"))]
    pub resample: Resample,
}

impl Field {
    pub fn side(&self) -> u32 {
        if let Placement::Coarse(nodes) = self.placement { nodes.side } else { 1 }
    }

    pub fn parts(&self) -> usize {
        if let Placement::Coarse(nodes) = self.placement { nodes.parts } else { 1 }
    }

    /// Its nodes across and down.
    pub fn nodes(&self, Size { width, height }: Size) -> Size {
        Size { width: width.div_ceil(self.side()), height: height.div_ceil(self.side()) }
    }

    /// The values that it has in a row of nodes.
    pub fn row_length(&self, size: Size) -> usize {
        self.nodes(size).width as usize * self.parts()
    }

    /// All that it has.
    pub fn length(&self, size: Size) -> usize {
        self.nodes(size).cells() * self.parts()
    }

    /// The nodes that `area` touches.
    pub fn nodes_of(&self, area: Rect) -> Rect {
        let side = self.side() as i32;
        let [left, top] = [area.left, area.top].map(|start| start.div_euclid(side));
        let [right, bottom] = [area.right, area.bottom].map(|end| (end - 1).div_euclid(side) + 1);
        Rect { left, top, right, bottom }
    }

    pub fn cells_of(&self, Rect { left, top, right, bottom }: Rect) -> Rect {
        let side = self.side() as i32;
        Rect { left: left * side, top: top * side, right: right * side, bottom: bottom * side }
    }
}

impl World {
    fn start_of(&self, field: &Field, (x, y): Point) -> usize {
        y as usize * field.row_length(self.size) + x as usize * field.parts()
    }

    /// For a node that the world has.
    pub(crate) fn node(&self, field: &Field, node: Point) -> Parts {
        let start = self.start_of(field, node);
        let part = |n| if n < field.parts() { self.fields.value(field, start + n) } else { 0 };
        std::array::from_fn(part)
    }

    /// It does nothing while the field's setting is off.
    pub(crate) fn set_node(&mut self, field: &'static Field, node: Point, parts: &[u16]) {
        if field.is_allowed_by(self.settings) {
            for (index, value) in (self.start_of(field, node)..).zip(parts) {
                self.store(field, index, value ^ field.blank);
            }
        }
    }
}
