//! All that a system needs to declare and plan its work on the GPU.

pub(crate) use super::binding::{ACTIVITY, Binding, CELLS, Named, bind};
pub(crate) use super::components::{Components, STIRRED_SQUARES};
pub(crate) use super::grid::{Grid, word_count};
pub(crate) use super::inventory::{CHANGED_TILES, MOVED};
pub(crate) use super::items::{COLUMNS, EACH, Items, SQUARES, Test, WORKGROUP};
pub(crate) use super::kernel::{
    Access, Arguments, Invocation, Kernel, Program, arguments, kernels,
};
pub(crate) use super::marks::{
    CHANGED, FIELDS_CHANGED, LONGEST_PATIENCE, Mark, NODES_EDITED, RESTLESS, REVISIT,
};
pub(crate) use super::numbers::numbers;
pub(crate) use super::objects::{HostObjects, Objects};
pub(crate) use super::pipeline::Groups;
pub(crate) use super::plan::{Extent, Plan};
pub(crate) use super::readback::{Download, Readback};
pub(crate) use super::record::{Entry, Layout, Member, record};
pub(crate) use super::scratch::{MOVES, Scratch};
pub(crate) use super::table::{Packer, Record, UNCHANGED};
pub(crate) use super::tick::{Clock, TickValue};
pub(crate) use super::traits::{FLUID, LADEN, Trait};
pub(crate) use super::wanted::{MARKED, Wanted};
pub(crate) use super::worklists::{Selection, Worklist};
