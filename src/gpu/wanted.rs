//! Choosing tiles by their marks and inventories.

use super::binding::{ACTIVITY, bind};
use super::items::Test;
use super::kernel::{Arguments, arguments};
use super::marks::{CHANGED, Mark};
use super::plan::{Extent, Plan};
use super::traits::Trait;
use super::worklists::Selection;
use crate::Result;

pub const MARKED: Test = Test { file: "gpu/marked", members: Wanted::MEMBERS };

arguments! {
    /// Which tiles to take.
    pub struct Wanted {
        mark: u32,
        second_mark: u32,
        third_mark: u32,
        patience: u32,
        own_traits: u32,
        traits: u32,
        sifting_traits: u32,
        keeps_those: bool,
    }
}

impl Wanted {
    /// The tiles in which any of up to three marks has been set on this tick.
    pub fn marked(marks: &[&'static Mark]) -> Self {
        assert!((1..=3).contains(&marks.len()));
        let [mark, second_mark, third_mark] = [0, 1, 2].map(|n| marks[n % marks.len()].number());
        Self { mark, second_mark, third_mark, ..Self::default() }
    }

    /// The tiles that may have a material with a trait, whatever their marks.
    pub fn containing(wanted: &'static Trait) -> Self {
        Self { own_traits: wanted.bit(), ..Self::marked(&[&CHANGED]).within(u32::MAX) }
    }

    /// Those in which it was set up to `patience` ticks ago count too.
    pub fn within(self, patience: u32) -> Self {
        Self { patience, ..self }
    }

    /// Only those that may have a material with a trait in or next to them.
    pub fn near(self, wanted: &'static Trait) -> Self {
        Self { traits: wanted.bit(), ..self }
    }

    /// Only those that also have one of `traits` near, or if `keeps_those` is false, none.
    pub fn sifted(self, traits: &[&'static Trait], keeps_those: bool) -> Self {
        Self { sifting_traits: traits.iter().map(|it| it.bit()).sum(), keeps_those, ..self }
    }

    pub(super) fn selection(self, plan: &Plan) -> Selection {
        Selection::new(plan.grid.size.tile_count(), self, bind![ACTIVITY])
    }
}

impl Plan<'_> {
    /// Fills a list with tiles. Of a pair of lists, the second takes the odd bands.
    pub fn list_tiles(&mut self, lists: impl Into<Extent>, wanted: Wanted) -> Result<()> {
        self.select(lists, wanted.selection(self))
    }
}
