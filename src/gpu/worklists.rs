//! The items that calls run over: as the lists of `worklists.wgsl` in a large world, and as a test
//! for each call to make in a small one.

use super::binding::Binding;
use super::items::{Items, WORKGROUP};
use super::kernel::{Arguments, Header, Invocation, Program, Role};
use super::pipeline::Groups;
use super::plan::{Extent, Plan};
use crate::Result;
use crate::world::Size;

/// The candidates that one invocation looks at, in a kernel that looks at all of them.
pub const LISTED_TOGETHER: u32 = 8;
/// Those of a tick.
pub const MOST_LISTS: u32 = 256;

/// As in `worklists.wgsl`.
const FIRST_SIDE: u32 = 1;
const SECOND_SIDE: u32 = 2;

/// A static that names some items. A call runs over those that it was last filled with.
///
/// A small world tests them afresh in each call. So while a list is in use, no kernel may change
/// the outcome of its test, unless it is harmless for a later call to take other items.
pub struct Worklist {
    /// Every kernel that runs over it has the same test and batch.
    items: Items,
}

impl Worklist {
    pub const fn of(items: Items) -> Self {
        Self { items }
    }

    /// Two lists that are filled together. The test says which takes an item.
    pub const fn pair_of(items: Items) -> [Self; 2] {
        [Self { items }, Self { items }]
    }
}

/// What to fill a list with.
#[derive(Clone)]
pub struct Selection {
    /// They are numbered from 0.
    candidates: u32,
    arguments: Vec<u32>,
    bindings: Vec<Binding>,
}

impl Selection {
    /// `arguments` and `bindings` are those of the list's test.
    pub fn new(candidates: u32, arguments: impl Arguments, bindings: &[Binding]) -> Self {
        Self { candidates, arguments: arguments.words(), bindings: bindings.to_vec() }
    }

    pub(super) fn also_binding(mut self, more: &[Binding]) -> Self {
        self.bindings.extend_from_slice(more);
        self
    }
}

/// A list as it has been filled.
#[derive(Clone)]
struct Filled {
    list: &'static Worklist,
    selection: Selection,
    sides: u32,
    /// The words of `work` at which its header and its items start, if it is there.
    place: Option<(u32, u32)>,
}

/// The lists that a plan has filled so far.
#[derive(Default)]
pub struct Worklists {
    filled: Vec<Filled>,
    /// Those that lie in the buffer `work`, and their items.
    placed: u32,
    placed_items: u32,
}

impl Worklists {
    fn latest(&self, list: &'static Worklist) -> &Filled {
        let found = self.filled.iter().rfind(|it| std::ptr::eq(it.list, list));
        found.expect("a list is filled before a call runs over it")
    }

    /// The word of `work` at which a list's header starts.
    #[cfg(all(test, feature = "app"))]
    pub fn header_of(&self, list: &'static Worklist) -> u32 {
        self.latest(list).place.expect("only a large world has lists").0
    }

    fn place(&mut self, items: u32) -> (u32, u32) {
        assert!(self.placed < MOST_LISTS, "a tick has too many lists");
        let place = (self.placed * Groups::HEADER_WORDS, self.words());
        (self.placed, self.placed_items) = (self.placed + 1, self.placed_items + items);
        place
    }

    /// The length of `work`.
    pub fn words(&self) -> u32 {
        MOST_LISTS * Groups::HEADER_WORDS + self.placed_items
    }
}

/// The workgroups of a kernel that looks at every tile.
pub fn listing_groups(size: Size) -> u32 {
    size.tile_count().div_ceil(WORKGROUP * LISTED_TOGETHER)
}

fn members_of(lists: Extent) -> Vec<(&'static Worklist, u32)> {
    match lists {
        Extent::List(list) => vec![(list, FIRST_SIDE | SECOND_SIDE)],
        Extent::Pair([first, second]) => vec![(first, FIRST_SIDE), (second, SECOND_SIDE)],
        _ => panic!("only lists can be filled"),
    }
}

impl Plan<'_> {
    /// Whether it has lists, as `items.rs` describes.
    pub fn is_large(&self) -> bool {
        self.context.tuning.lists_tiles
    }

    /// So many workgroups, on every tick on which the world may be awake.
    fn while_awake(&self, groups: u32) -> Extent {
        if self.may_have_woken { Extent::Always(groups) } else { Extent::WhileAwake(groups) }
    }

    /// The extent of a kernel that looks at every tile, [`LISTED_TOGETHER`] to an invocation.
    pub fn every_tile(&self) -> Extent {
        self.while_awake(listing_groups(self.grid.size))
    }

    /// Fills a list, or a pair, with the candidates that pass its test.
    pub fn select(&mut self, lists: impl Into<Extent>, selection: Selection) -> Result<()> {
        if self.is_large() {
            return self.list(lists.into(), selection, Role::Listing).map(drop);
        }
        for (list, sides) in members_of(lists.into()) {
            let selection = selection.clone();
            self.lists.filled.push(Filled { list, selection, sides, place: None });
        }
        Ok(())
    }

    /// As [`Self::select`] in a large world. Gives the header of the call that does it.
    pub(super) fn list(&mut self, lists: Extent, chosen: Selection, role: Role) -> Result<Header> {
        let test = members_of(lists.clone())[0].0.items.test().expect("the list has a test");
        let program = Program::listing(test, role);
        let kernel = Invocation { program, arguments: chosen.arguments.clone() };
        let extent = self.while_awake(chosen.candidates.div_ceil(WORKGROUP * LISTED_TOGETHER));
        let header = self.make_room(lists, &chosen);
        self.push(&kernel, header, extent, &chosen.bindings).map(|()| header)
    }

    /// Fills a list of a large world with up to `most` items, by a kernel of a system's own that
    /// looks at every tile.
    pub fn fill(
        &mut self,
        (list, most): (&'static Worklist, u32),
        kernel: impl Into<Invocation>,
        bindings: &[Binding],
    ) -> Result<()> {
        let kernel = kernel.into();
        self.check_used(kernel.program, bindings)?;
        let header = self.make_room(list.into(), &Selection::new(most, (), &[]));
        self.push(&kernel, header, self.every_tile(), bindings)
    }

    /// Gives the header for the kernel that fills them.
    fn make_room(&mut self, lists: Extent, selection: &Selection) -> Header {
        let members = members_of(lists);
        let places = Vec::from_iter(members.iter().map(|_| self.lists.place(selection.candidates)));
        for (&(list, sides), &place) in members.iter().zip(&places) {
            let selection = selection.clone();
            self.lists.filled.push(Filled { list, selection, sides, place: Some(place) });
        }
        let ((list, first_item), (second_list, second_first_item)) =
            (places[0], places[places.len() - 1]);
        let (batch, candidates) = (members[0].0.items.batch, selection.candidates);
        let header = Header { list, first_item, batch, candidates, ..Header::default() };
        Header { second_list, second_first_item, ..header }
    }

    /// Adds a call over a list.
    pub(super) fn push_over(
        &mut self,
        kernel: &Invocation,
        mut header: Header,
        list: &'static Worklist,
        bindings: &[Binding],
    ) -> Result<()> {
        let (Invocation { program, arguments }, tuning) = (kernel, self.context.tuning);
        let (own, listed) = (program.items, list.items);
        let fits = (own.choice, own.batch) == (listed.choice, listed.batch);
        assert!(fits, "`{}` takes other items than its list has", program.function);
        let Filled { selection, sides, place, .. } = self.lists.latest(list).clone();
        let arguments = [&selection.arguments[..], arguments].concat();
        let kernel = Invocation { program: *program, arguments };
        (header.sides, header.candidates) = (sides, selection.candidates);
        if let Some(place) = place {
            (header.list, header.first_item) = place;
            return self.push(&kernel, header, Extent::Listed(header.list), bindings);
        }
        header.workgroups = own.workgroups(selection.candidates, tuning);
        let bindings = [bindings, &selection.bindings].concat();
        self.push(&kernel, header, Extent::Always(header.workgroups), &bindings)
    }
}
