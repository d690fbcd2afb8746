//! What a kernel runs over. A kernel is a function that takes one *item*, such as a tile or a ball.
//! `entry.wgsl` finds the items, and calls it.
//!
//! A *large* world lists the items that are wanted, and dispatches the kernel indirectly over that
//! list. A small one has so few that lists would cost more than they save. There each workgroup
//! tests some of the candidates itself, so a call is one direct dispatch.

use super::tuning::Tuning;
use super::wanted::MARKED;
use crate::world::BLOCK_WIDTH;

/// The invocations of a workgroup, where a kernel has no reason for another number.
pub const WORKGROUP: u32 = 64;
/// The tiles that a workgroup takes, where a tile has only a few invocations.
const TILE_BATCH: u32 = 16;

/// An invocation for each number from 0 on.
pub const EACH: Items = Items::all(WORKGROUP, 1);
/// A workgroup for each wanted tile, and an invocation for each of its columns.
pub const COLUMNS: Items = Items::passing(MARKED, 1, BLOCK_WIDTH).in_rounds(16);
/// Two invocations for each wanted tile, one for each of its squares.
pub const SQUARES: Items = Items::passing(MARKED, TILE_BATCH, 2);

/// A shader that says which candidates are wanted, as `list_items.wgsl` describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub file: &'static str,
    /// Those that it adds to the uniform `call`.
    pub members: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Choice {
    /// As many as the call's workgroups take. The kernel passes over any that do not exist.
    All,
    Passing(Test),
    /// In a large world, those that a kernel of the system's own has listed. Otherwise all.
    ListedIfLarge,
}

/// The invocations that take each item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sharing {
    By(u32),
    UpTo(u32),
    /// Those of a tall block, which the tuning sets.
    OfBlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Items {
    pub(super) choice: Choice,
    /// The items that a workgroup takes at once.
    pub(super) batch: u32,
    sharing: Sharing,
    rounds: u32,
    is_dealt_singly: bool,
}

impl Items {
    pub const fn all(batch: u32, sharing: u32) -> Self {
        let sharing = Sharing::By(sharing);
        Self { choice: Choice::All, batch, sharing, rounds: 1, is_dealt_singly: false }
    }

    pub const fn passing(test: Test, batch: u32, sharing: u32) -> Self {
        Self::all(batch, sharing).tested_by(test)
    }

    /// A workgroup for each tall block, or for each part of one.
    pub const BLOCKS: Self = Self { sharing: Sharing::OfBlock, ..Self::all(1, 1) };

    pub const fn tested_by(self, test: Test) -> Self {
        Self { choice: Choice::Passing(test), ..self }
    }

    pub const fn listed_if_large(self) -> Self {
        Self { choice: Choice::ListedIfLarge, ..self }
    }

    pub const fn shared_by(self, invocations: u32) -> Self {
        Self { sharing: Sharing::By(invocations), ..self }
    }

    /// So many share each on a graphics card, and fewer where each invocation has a high price.
    pub const fn shared_by_up_to(self, invocations: u32) -> Self {
        Self { sharing: Sharing::UpTo(invocations), ..self }
    }

    /// Lets a workgroup of a small world take up to so many batches, one after another. They must
    /// fit into the 65,535 rounds of loops that lavapipe gives an invocation.
    pub const fn in_rounds(self, rounds: u32) -> Self {
        Self { rounds, ..self }
    }

    /// Keeps neighbours apart in a small world, for items with very long loops. On lavapipe, an
    /// invocation also spends its rounds on the loops of those beside it.
    pub const fn dealt_singly(self) -> Self {
        Self { is_dealt_singly: true, ..self }
    }

    pub(super) fn test(self) -> Option<Test> {
        if let Choice::Passing(test) = self.choice { Some(test) } else { None }
    }

    pub(super) fn sharing(self, tuning: Tuning) -> u32 {
        // Rounds multiply the loops of an invocation, so more must share the work then.
        let most = tuning.most_sharing * if tuning.lists_tiles { 1 } else { 2 };
        match self.sharing {
            Sharing::By(invocations) => invocations,
            Sharing::UpTo(invocations) => invocations.min(most),
            Sharing::OfBlock => BLOCK_WIDTH / tuning.lanes,
        }
    }

    /// The workgroups that share out the candidates of a small world.
    pub(super) fn workgroups(self, candidates: u32, tuning: Tuning) -> u32 {
        candidates.div_ceil(self.batch * self.rounds(tuning))
    }

    /// The candidates that each of their invocations tests.
    pub(super) fn tests(self, tuning: Tuning) -> u32 {
        self.rounds(tuning).div_ceil(self.sharing(tuning))
    }

    /// The candidates in a row that go to one of them. lavapipe takes as long over one item as over
    /// a batch, so it is dealt whole batches. With a few bodies, that saves over a tenth of a tick.
    pub(super) fn hand(self, tuning: Tuning) -> u32 {
        if tuning.takes_rounds && !self.is_dealt_singly { self.batch } else { 1 }
    }

    fn rounds(self, tuning: Tuning) -> u32 {
        if tuning.takes_rounds { self.rounds } else { 1 }
    }
}
