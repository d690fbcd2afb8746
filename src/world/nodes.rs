//! The nodes of a field. Unless it is coarse, every cell is one.

use super::{Field, Placement, Point, Rect, Size, World};

pub const MAX_PARTS: usize = 4;

/// The values of one node. Those that its field does not have are 0.
pub type Parts = [u16; MAX_PARTS];

type Resample = fn(&World, &dyn Fn(Point) -> Point, Point) -> Parts;

/// What a coarse field's nodes are like.
#[derive(Clone, Copy)]
pub struct Nodes {
    /// Their width and height, in cells.
    pub sides: [u32; 2],
    /// The values that each has, up to [`MAX_PARTS`].
    pub parts: usize,
    /// Makes a node for a world that is this one, shifted or turned. It is given this world, where
    /// in that each new cell comes from, and the node.
    #[cfg_attr(not(feature = "app"), allow(dead_code, reason = "only the program resizes"))]
    pub resample: Resample,
}

impl Field {
    pub fn sides(&self) -> [u32; 2] {
        if let Placement::Coarse(nodes) = self.placement { nodes.sides } else { [1; 2] }
    }

    pub fn parts(&self) -> usize {
        if let Placement::Coarse(nodes) = self.placement { nodes.parts } else { 1 }
    }

    /// Its nodes across and down.
    pub fn nodes(&self, Size { width, height }: Size) -> Size {
        let [wide, high] = self.sides();
        Size { width: width.div_ceil(wide), height: height.div_ceil(high) }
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
        let [wide, high] = self.sides().map(|side| side as i32);
        let node_of = |x: i32, y: i32| (x.div_euclid(wide), y.div_euclid(high));
        let (left, top) = node_of(area.left, area.top);
        let last = node_of(area.right - 1, area.bottom - 1);
        Rect { left, top, right: last.0 + 1, bottom: last.1 + 1 }
    }

    pub fn cells_of(&self, Rect { left, top, right, bottom }: Rect) -> Rect {
        let [wide, high] = self.sides().map(|side| side as i32);
        Rect { left: left * wide, top: top * high, right: right * wide, bottom: bottom * high }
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
