//! The lists of `worklists.wgsl`, and the calls that fill them.

use wgpu::Buffer;

use super::Context;
use super::binding::{ACTIVITY, Binding, bind};
use super::crowded::COPIED_LIST;
use super::kernel::{Header, Invocation, Kernel, arguments, kernels};
use super::marks::Mark;
use super::pipeline::Groups;
use super::plan::{Extent, Plan};
use super::traits::{LADEN, Trait};
use crate::Result;
use crate::world::Size;

/// The invocations of a workgroup, where a kernel has no reason for another number.
pub const WORKGROUP: u32 = 64;
/// The tiles that one invocation looks at, in a kernel that looks at every tile.
pub const LISTED_TOGETHER: u32 = 8;
/// The tiles that a workgroup takes, where a tile has only a few invocations.
pub const TILE_BATCH: u32 = 16;
/// The two headers of a list that is empty.
const EMPTY: [[u32; Groups::HEADER_WORDS as usize]; 2] = [[0, 0, 1, 0]; 2];

arguments! {
    /// As in [`Wanted`].
    struct Listing {
        mark: u32,
        second_mark: u32,
        third_mark: u32,
        patience: u32,
        traits: u32,
        sifting_traits: u32,
        keeps_those: bool,
        is_copied: bool,
    }
}

kernels! {
    LIST_TILES(Listing) = Kernel::listing("gpu/list_tiles", "list_tiles");
    LIST_SIFTED_TILES(Listing) = Kernel::listing("gpu/list_tiles", "list_sifted_tiles");
}

/// A static. A world has room for it only if its tick uses it. It may be filled once a tick, and
/// has room for one item more than the world has tiles.
pub struct Worklist {
    /// The items that a workgroup takes, in every kernel that runs over it.
    per_workgroup: u32,
}

impl Worklist {
    pub const fn in_groups_of(per_workgroup: u32) -> Self {
        Self { per_workgroup }
    }

    /// Two lists that one call fills. [`Plan::list_tiles`] puts the odd bands on the second.
    pub const fn pair_in_groups_of(per_workgroup: u32) -> [Self; 2] {
        [Self { per_workgroup }, Self { per_workgroup }]
    }
}

/// The lists that a plan has used so far, which lie one after another in the buffer `work`.
pub struct Worklists {
    used: Vec<&'static Worklist>,
    words_each: u32,
}

impl Worklists {
    pub fn new(size: Size) -> Self {
        Self { used: Vec::new(), words_each: 2 * Groups::HEADER_WORDS + size.tile_count() + 1 }
    }

    /// The word at which a list starts.
    pub fn find(&self, list: &'static Worklist) -> Option<u32> {
        let place = self.used.iter().position(|&other| std::ptr::eq(other, list));
        place.map(|place| place as u32 * self.words_each)
    }

    /// As [`Self::find`], and makes room for a new one.
    pub fn start_of(&mut self, list: &'static Worklist) -> u32 {
        self.find(list).unwrap_or_else(|| {
            self.used.push(list);
            (self.used.len() as u32 - 1) * self.words_each
        })
    }

    /// All are empty.
    pub fn allocate(&self, context: &Context) -> Result<Buffer> {
        let start = |nth: usize| nth as u64 * u64::from(self.words_each) * 4;
        let work = context.storage("work", start(self.used.len()))?;
        (0..self.used.len()).for_each(|nth| context.initialize(&work, start(nth), &EMPTY));
        Ok(work)
    }
}

/// For a list that has been filled between two ticks.
#[cfg(feature = "wgpu-30")]
pub fn empty(
    context: &Context,
    encoder: &mut wgpu::CommandEncoder,
    work: &Buffer,
    list: u32,
) -> Result<()> {
    context.upload_at(encoder, work, u64::from(list) * 4, &EMPTY)
}

/// The workgroups of a kernel that looks at every tile.
pub fn listing_groups(size: Size) -> u32 {
    size.tile_count().div_ceil(WORKGROUP * LISTED_TOGETHER)
}

/// Which tiles to list.
#[derive(Clone, Copy)]
pub struct Wanted {
    listing: Listing,
    is_sifted: bool,
}

impl Wanted {
    /// The tiles in which any of up to three marks has been set on this tick.
    pub fn marked(marks: &[&'static Mark]) -> Self {
        assert!((1..=3).contains(&marks.len()));
        let [mark, second_mark, third_mark] = [0, 1, 2].map(|n| marks[n % marks.len()].number());
        let listing = Listing {
            mark,
            second_mark,
            third_mark,
            patience: 0,
            traits: 0,
            sifting_traits: 0,
            keeps_those: false,
            is_copied: false,
        };
        Self { listing, is_sifted: marks.len() == 3 }
    }

    /// Those in which it was set up to `patience` ticks ago count too.
    pub fn within(mut self, patience: u32) -> Self {
        self.listing.patience = patience;
        self
    }

    /// Only those that may have a material with a trait in or next to them.
    pub fn near(mut self, wanted: &'static Trait) -> Self {
        self.listing.traits = wanted.bit();
        self
    }

    /// Only those that also have one of `traits` near, or if `keeps_those` is false, none.
    pub fn sifted(mut self, traits: &[&'static Trait], keeps_those: bool) -> Self {
        self.listing.sifting_traits = traits.iter().map(|it| it.bit()).sum();
        (self.listing.keeps_those, self.is_sifted) = (keeps_those, true);
        self
    }

    /// Only those that have something in a carried field near.
    pub fn laden(self) -> Self {
        self.sifted(&[&LADEN], true)
    }

    /// Also copies the list to where a crowded kernel can read it.
    pub(super) fn copied(mut self) -> Self {
        (self.listing.is_copied, self.is_sifted) = (true, true);
        self
    }
}

impl Plan<'_> {
    /// The extent of a kernel that looks at every tile, [`LISTED_TOGETHER`] to an invocation.
    pub fn every_tile(&self) -> Extent {
        let groups = listing_groups(self.grid.size);
        if self.may_have_woken { Extent::Always(groups) } else { Extent::WhileAwake(groups) }
    }

    /// How a shader names a list, for an argument.
    pub fn start_of(&mut self, list: &'static Worklist) -> u32 {
        self.lists.start_of(list)
    }

    /// Fills a list, or a pair, with tiles.
    pub fn list_tiles(&mut self, lists: impl Into<Extent>, wanted: Wanted) -> Result<()> {
        let extent = self.every_tile();
        if wanted.is_sifted {
            let kernel = LIST_SIFTED_TILES.with(wanted.listing);
            return self.fill(lists, kernel, extent, bind![ACTIVITY, COPIED_LIST]);
        }
        self.fill(lists, LIST_TILES.with(wanted.listing), extent, bind![ACTIVITY])
    }

    /// Fills a list, or a pair, by a kernel of a system's own.
    pub fn fill(
        &mut self,
        lists: impl Into<Extent>,
        kernel: impl Into<Invocation>,
        extent: Extent,
        bindings: &[Binding],
    ) -> Result<()> {
        let (first, second) = match lists.into() {
            Extent::List(list) => (list, list),
            Extent::Pair([first, second]) => (first, second),
            _ => panic!("only lists can be filled"),
        };
        let [list, second_list] = [first, second].map(|list| self.lists.start_of(list));
        let (kernel, per_workgroup) = (kernel.into(), first.per_workgroup);
        self.check_used(&[kernel.program], bindings)?;
        let header = Header { list, second_list, per_workgroup, ..Header::default() };
        self.push(&kernel, header, extent, bindings)?;
        self.calls.last_mut().into_iter().for_each(|call| call.fills = vec![list, second_list]);
        Ok(())
    }
}
