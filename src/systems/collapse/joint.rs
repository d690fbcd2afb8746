//! A joint: what a pivot, a piston or a knot of rope ties together. The material of its first cell
//! says which of those it is.

use glam::IVec2;

use super::fixed::ONE;
use super::numbers::*;
use crate::world::{MAX_SIDE, World};

/// The start of `Joint` in `joints.wgsl`. Saves have these words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Joint {
    /// A cell of the part, and one of what that is mounted on. It lasts as long as both do. They
    /// are cells of the world, and not of bodies, so it need not know when those come apart.
    pub cells: [IVec2; 2],
    /// From each to the point at which they are joined, in the frame of its body.
    pub offsets: [IVec2; 2],
    /// That of the part. A knot has only a width.
    pub size: IVec2,
    /// Those of both bodies when it was made.
    pub angles: [i32; 2],
    /// One of the numbers that start with `MOUNTED`.
    pub mount: u32,
    /// 1 if it had power on the last tick.
    pub power: u32,
}

impl Joint {
    pub const WORDS: usize = size_of::<Self>() / 4;
    pub const MOST: usize = MOST_JOINTS as usize;

    /// A world keeps its joints in the order of these.
    pub fn words(&self) -> [u32; Self::WORDS] {
        bytemuck::cast(*self)
    }

    /// None if a number is out of range.
    pub fn from_words(words: [u32; Self::WORDS]) -> Option<Self> {
        let joint: Self = bytemuck::cast(words);
        let is_within = |vectors: &[IVec2], range: std::ops::RangeInclusive<i32>| {
            vectors.iter().flat_map(IVec2::to_array).all(|along| range.contains(&along))
        };
        let furthest = 2 * LONGEST_TURNING * ONE;
        let is_sound = is_within(&joint.cells, 0..=MAX_SIDE as i32 - 1)
            && is_within(&joint.offsets, -furthest..=furthest)
            && is_within(&[joint.size], 1..=LARGEST_PART)
            && joint.mount <= MOUNTED_UNDER
            && joint.power <= 1;
        is_sound.then_some(joint)
    }
}

impl World {
    /// Gives a world those of these joints that lie in it, once they are `shift` further on.
    pub(crate) fn adopt_joints(&mut self, joints: &[Joint], shift: crate::world::Point) {
        let shifted =
            |it: &Joint| Joint { cells: it.cells.map(|at| at + IVec2::from(shift)), ..*it };
        let is_inside = |it: &Joint| it.cells.iter().all(|&at| self.get(at.into()).is_some());
        self.joints = joints.iter().map(shifted).filter(is_inside).collect();
        self.joints.sort_by_key(Joint::words);
    }
}
