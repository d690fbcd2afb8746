//! Collecting the calls of a tick. Each phase adds its own, and [`Plan::finish`] allocates what
//! they bind.

use std::collections::HashMap;
use std::sync::Arc;

use super::Context;
use super::binding::{Binding, Bound};
use super::grid::Grid;
use super::kernel::{Header, Invocation, Program};
use super::objects::{self, Objects};
use super::pipeline::{Groups, Pipeline};
use super::scratch::Scratch;
use super::worklists::{Worklist, Worklists};
use crate::Result;

/// What a call runs over.
#[derive(Clone)]
pub enum Extent {
    /// Enough workgroups for what is on a list.
    List(&'static Worklist),
    /// One call for each list of a pair.
    Pair(&'static [Worklist; 2]),
    /// So many workgroups, on every tick.
    Always(u32),
    /// So many workgroups, unless the whole world began the tick at rest.
    WhileAwake(u32),
    /// The call is made only while a system's objects are in play.
    ForObjects(Groups),
}

impl From<&'static Worklist> for Extent {
    fn from(list: &'static Worklist) -> Self {
        Self::List(list)
    }
}

impl From<&'static [Worklist; 2]> for Extent {
    fn from(pair: &'static [Worklist; 2]) -> Self {
        Self::Pair(pair)
    }
}

pub(super) struct Planned {
    pub label: &'static str,
    pub pipeline: Arc<Pipeline>,
    pub bound: Vec<(String, Bound)>,
    pub uniform: Vec<u32>,
    /// Never a pair.
    pub extent: Extent,
    /// The worklists that it fills.
    pub fills: Vec<u32>,
}

pub struct Plan<'a> {
    pub grid: &'a Grid,
    /// What `--profile` calls the calls that follow.
    pub label: &'static str,
    /// Set by a phase that can change a world which began the tick at rest. Later phases then look
    /// for work on every tick.
    pub may_have_woken: bool,
    pub(super) context: &'a Context,
    objects: &'a [Box<dyn Objects>],
    pub(super) calls: Vec<Planned>,
    pub(super) lists: Worklists,
    /// The least bytes of each scratch that a phase has asked more of.
    pub(super) reserved: HashMap<usize, u64>,
}

impl<'a> Plan<'a> {
    pub fn new(context: &'a Context, grid: &'a Grid, objects: &'a [Box<dyn Objects>]) -> Self {
        let (lists, reserved) = (Worklists::new(grid.size), HashMap::new());
        let (label, may_have_woken) = ("", false);
        Self { grid, label, may_have_woken, context, objects, calls: Vec::new(), lists, reserved }
    }

    /// The objects of a system that has some.
    pub fn objects<T: Objects>(&self) -> &'a T {
        objects::find(self.objects)
    }

    /// Makes a scratch buffer at least so large.
    pub fn reserve(&mut self, scratch: &'static Scratch, bytes: u64) {
        let reserved = self.reserved.entry(scratch.key()).or_default();
        *reserved = bytes.max(*reserved);
    }

    pub fn call(
        &mut self,
        kernel: impl Into<Invocation>,
        extent: impl Into<Extent>,
        bindings: &[Binding],
    ) -> Result<()> {
        let kernel = kernel.into();
        self.check_used(&[kernel.program], bindings)?;
        self.push(&kernel, Header::default(), extent.into(), bindings)
    }

    /// Panics if one of `bindings` is of use to none of `programs`.
    pub(super) fn check_used(&self, programs: &[Program], bindings: &[Binding]) -> Result<()> {
        let pipelines = programs.iter().map(|&program| self.context.program(program));
        let pipelines = pipelines.collect::<Result<Vec<_>>>()?;
        let is_used = |name: &str| pipelines.iter().any(|pipeline| pipeline.uses(name));
        for resolved in bindings.iter().map(|binding| binding.resolved(self.grid)) {
            let (kernel, names) = (programs[0].entry_point, resolved.iter().map(|it| &*it.0));
            let names: Vec<_> = names.collect();
            assert!(names.iter().copied().any(is_used), "`{kernel}` has no use for {names:?}");
        }
        Ok(())
    }

    /// Adds a call, or two for a pair of lists. A list of `extent` goes into `header`.
    pub(super) fn push(
        &mut self,
        kernel: &Invocation,
        mut header: Header,
        extent: Extent,
        bindings: &[Binding],
    ) -> Result<()> {
        match extent {
            Extent::Pair([first, second]) => {
                self.push(kernel, header, first.into(), bindings)?;
                header.is_second_list = true;
                return self.push(kernel, header, second.into(), bindings);
            }
            Extent::List(list) => header.list = self.lists.start_of(list),
            _ => {}
        }
        let pipeline = self.context.program(kernel.program)?;
        let resolved = bindings.iter().flat_map(|binding| binding.resolved(self.grid));
        let bound = resolved.filter(|(name, _)| pipeline.uses(name)).collect();
        let header = header.members(kernel.program.role).into_iter().map(|(_, value)| value);
        let uniform = header.chain(kernel.arguments.iter().copied()).collect();
        let (label, fills) = (self.label, Vec::new());
        self.calls.push(Planned { label, pipeline, bound, uniform, extent, fills });
        Ok(())
    }
}
