//! Collecting the calls of a tick. Each phase adds its own, and [`Plan::finish`] allocates what
//! they bind.

use std::collections::HashMap;
use std::sync::Arc;

use super::Context;
use super::binding::{Binding, Bound};
use super::grid::Grid;
use super::kernel::{Arguments, Header, Invocation, Program};
use super::objects::{self, Objects};
use super::pipeline::{Groups, Pipeline};
use super::scratch::Scratch;
use super::worklists::{Worklist, Worklists};
use crate::Result;

/// What a call runs over.
#[derive(Clone)]
pub enum Extent {
    /// The items of a list.
    List(&'static Worklist),
    /// One call for each list of a pair.
    Pair(&'static [Worklist; 2]),
    /// So many workgroups, on every tick.
    Always(u32),
    /// So many workgroups, unless the world is large and began the tick at rest.
    WhileAwake(u32),
    /// The call is made only while a system's objects are in play.
    ForObjects(Groups),
    /// What a list becomes in a large world: the word of `work` at which its header starts.
    Listed(u32),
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
    /// Neither a list nor a pair.
    pub extent: Extent,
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
        let (lists, reserved) = (Worklists::default(), HashMap::new());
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
        self.check_used(kernel.program, bindings)?;
        self.push(&kernel, Header::default(), extent.into(), bindings)
    }

    /// Panics if a kernel has no use for one of `bindings`.
    pub(super) fn check_used(&self, program: Program, bindings: &[Binding]) -> Result<()> {
        let pipeline = self.context.program(program)?;
        for resolved in bindings.iter().map(|binding| binding.resolved(self.grid)) {
            let names = Vec::from_iter(resolved.iter().map(|it| &*it.0));
            let is_used = names.iter().any(|name| pipeline.uses(name));
            assert!(is_used, "`{}` has no use for {names:?}", program.function);
        }
        Ok(())
    }

    /// Adds a call, or two for a pair of lists.
    pub(super) fn push(
        &mut self,
        kernel: &Invocation,
        mut header: Header,
        extent: Extent,
        bindings: &[Binding],
    ) -> Result<()> {
        let extent = match extent {
            Extent::Pair(pair) => {
                return pair.iter().try_for_each(|it| self.push_over(kernel, header, it, bindings));
            }
            Extent::List(list) => return self.push_over(kernel, header, list, bindings),
            Extent::WhileAwake(groups) if !self.is_large() => Extent::Always(groups),
            other => other,
        };
        let pipeline = self.context.program(kernel.program)?;
        let mut bound: Vec<(String, Bound)> = Vec::new();
        for binding in bindings {
            if let Binding::Bundle(bundle) = binding {
                header.layers = bundle.layers;
            }
            // The test of a list may need what the kernel has too.
            let is_new = |name: &str| pipeline.uses(name) && bound.iter().all(|it| it.0 != name);
            let resolved = binding.resolved(self.grid).into_iter();
            bound.extend(Vec::from_iter(resolved.filter(|(name, _)| is_new(name))));
        }
        let uniform = [header.words(), kernel.arguments.clone()].concat();
        self.calls.push(Planned { label: self.label, pipeline, bound, uniform, extent });
        Ok(())
    }
}
