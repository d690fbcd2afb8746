//! The calls of a tick, bound and ready to record.

use std::sync::Arc;

use wgpu::{BindingResource, Buffer};

use super::binding::{ACTIVITY, Bound, bind};
use super::kernel::{Kernel, kernels};
use super::pipeline::{Call, Groups};
use super::plan::{Extent, Plan, Planned};
use super::scratch::{Allocation, Scratch, Store};
use super::worklists::{MOST_LISTS, listing_groups};
use crate::{Result, systems};

kernels! {
    SIZE_DISPATCHES = Kernel::listing("gpu/rest", "size_dispatches");
}

/// The label of the call that begins the tick of a large world.
pub const BEGINNING: &str = "sleep";

pub struct Scheduled {
    pub label: &'static str,
    pub call: Call,
    pub is_for_objects: bool,
}

pub struct Schedule {
    pub calls: Vec<Scheduled>,
    pub scratch: Arc<Store>,
    /// Whether some scratch has yet to learn of every tile.
    pub needs_revisit: bool,
    #[cfg(feature = "app")]
    pub work: Buffer,
    #[cfg(all(test, feature = "app"))]
    pub lists: super::worklists::Worklists,
}

/// The sizes of the dispatches that a world at rest skips, as `rest.wgsl` describes them.
struct AwakeSizes {
    sizes: Vec<u32>,
    buffer: Buffer,
}

impl Plan<'_> {
    /// Adds the phases that the world needs.
    pub fn add_tick(&mut self) -> Result<()> {
        self.begin()?;
        let slots = &self.grid.slots;
        let mut needed = systems::TICK.iter().filter(|phase| (phase.is_needed)(slots));
        needed.try_for_each(|phase| (phase.gpu)(self))
    }

    /// Must come before any other call.
    pub fn begin(&mut self) -> Result<()> {
        if self.grid.is_classic || !self.is_large() {
            return Ok(());
        }
        self.label = BEGINNING;
        let every_tile = Extent::Always(listing_groups(self.grid.size));
        self.call(&SIZE_DISPATCHES, every_tile, bind![ACTIVITY])
    }

    /// The scratch that `earlier` has is kept, with what is in it. `ticks` is the uniform `tick`.
    pub fn finish(self, ticks: &Buffer, earlier: &Store) -> Result<Schedule> {
        let (scratch, needs_revisit) = self.allocate(earlier)?;
        let (work, awake) = (self.empty_lists()?, self.awake_sizes()?);
        let schedule = |planned: &Planned| {
            let uniform = self.context.uniform_with("call", &planned.uniform)?;
            let shared = [
                ("tick", ticks.as_entire_binding()),
                ("table", BindingResource::TextureView(&self.grid.table)),
                ("call", uniform.as_entire_binding()),
                ("work", work.as_entire_binding()),
                ("dispatches", awake.buffer.as_entire_binding()),
            ];
            let own = planned.bound.iter().map(|(name, bound)| {
                let allocation: &Allocation = match bound {
                    Bound::Allocated(allocation) => allocation,
                    Bound::Scratch(wanted) => {
                        scratch.get(self.owner_of(wanted)).expect("all are allocated")
                    }
                };
                (name.as_str(), allocation.resource())
            });
            let resources: Vec<_> = own.chain(shared).collect();
            let groups = groups(&planned.extent, &work, &awake);
            Ok(Scheduled {
                label: planned.label,
                call: planned.pipeline.call_with(self.context, &resources, groups),
                is_for_objects: matches!(planned.extent, Extent::ForObjects(_)),
            })
        };
        Ok(Schedule {
            calls: self.calls.iter().map(schedule).collect::<Result<_>>()?,
            scratch: Arc::new(scratch),
            needs_revisit,
            #[cfg(feature = "app")]
            work,
            #[cfg(all(test, feature = "app"))]
            lists: self.lists,
        })
    }

    /// All scratch that a call binds, and whether any of it must learn of every tile.
    fn allocate(&self, earlier: &Store) -> Result<(Store, bool)> {
        let (mut store, mut needs_revisit) = (Store::default(), false);
        for scratch in self.bound_scratch().map(|it| self.owner_of(it)) {
            if store.get(scratch).is_some() {
                continue;
            }
            let kept = |scratch: &'static Scratch| {
                let kept = earlier.0.get(&scratch.key());
                kept.filter(|it| it.1 == self.length_of(scratch)).map(|it| &it.0)
            };
            let is_renewed = scratch.renewed_with.is_some_and(|other| kept(other).is_none());
            let (kept, length) = (kept(scratch).filter(|_| !is_renewed), self.length_of(scratch));
            needs_revisit |= kept.is_none() || scratch.follows_table;
            let fresh = || scratch.allocate(self.context, length);
            store.0.insert(scratch.key(), (kept.cloned().map_or_else(fresh, Ok)?, length));
        }
        Ok((store, needs_revisit))
    }

    fn bound_scratch(&self) -> impl Iterator<Item = &'static Scratch> {
        self.calls.iter().flat_map(|call| &call.bound).filter_map(|(_, bound)| match bound {
            &Bound::Scratch(scratch) => Some(scratch),
            Bound::Allocated(_) => None,
        })
    }

    /// Itself, unless another lends it a buffer. A stub stays a stub.
    fn owner_of(&self, scratch: &'static Scratch) -> &'static Scratch {
        let lends = |other: &&Scratch| other.lent_to.is_some_and(|it| it.key() == scratch.key());
        self.bound_scratch().find(lends).filter(|_| self.length_of(scratch) > 0).unwrap_or(scratch)
    }

    fn length_of(&self, scratch: &'static Scratch) -> u64 {
        (scratch.length)(self.grid).max(self.reserved.get(&scratch.key()).copied().unwrap_or(0))
    }

    fn empty_lists(&self) -> Result<Buffer> {
        let work = self.context.storage("work", u64::from(self.lists.words()) * 4)?;
        self.context.initialize(&work, 0, &[[0u32, 0, 1, 0]; MOST_LISTS as usize]);
        Ok(work)
    }

    fn awake_sizes(&self) -> Result<AwakeSizes> {
        let mut sizes = vec![listing_groups(self.grid.size)];
        for call in &self.calls {
            if let Extent::WhileAwake(size) = call.extent
                && !sizes.contains(&size)
            {
                sizes.push(size);
            }
        }
        let dispatches: Vec<_> = sizes.iter().map(|&size| [[0, 1, 1, size]; 2]).collect();
        Ok(AwakeSizes { buffer: self.context.storage_with("dispatches", &dispatches)?, sizes })
    }
}

fn groups(extent: &Extent, work: &Buffer, awake: &AwakeSizes) -> Groups {
    match extent {
        Extent::List(_) | Extent::Pair(_) => unreachable!("the plan has looked them up"),
        &Extent::Listed(header) => Groups::Indirect(work.clone(), [u64::from(header) * 4; 2]),
        &Extent::Always(count) => Groups::Fixed(count, 1),
        Extent::WhileAwake(count) => {
            let place = awake.sizes.iter().take_while(|&size| size != count).count() as u32;
            Groups::by_parity(&awake.buffer, place * 2 * Groups::HEADER_WORDS)
        }
        Extent::ForObjects(groups) => groups.clone(),
    }
}
