//! State that is a list of objects, and not a value for each cell.
//!
//! Only the GPU knows how long such a list is. The host keeps an upper bound, which sizes a
//! download and ends the list's calls once it is empty.

use std::any::Any;
use std::sync::Arc;

use wgpu::CommandEncoder;

use super::Context;
use super::grid::Grid;
use super::readback::Readback;
use crate::Result;
use crate::world::{Edit, Parameters, World};

/// A system's list on the GPU.
pub trait Objects: Any + Send + Sync {
    /// Makes room for all that `grid` and `edits` can add. True if its buffers are new.
    fn admit(
        &mut self,
        context: &Context,
        grid: &Grid,
        parameters: &Parameters,
        edits: &[Edit],
    ) -> Result<bool>;

    /// Makes those of `edits` that are its own, once they have been admitted.
    fn apply(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        grid: &Grid,
        edits: &[Edit],
    ) -> Result<()>;

    /// False once it is known that there are none, and that nothing can make any.
    fn is_in_play(&self, grid: &Grid) -> bool;

    /// The most work that a tick of them can be, counted in cells.
    fn most_work(&self) -> usize;

    /// Follows the recording of `ticks` ticks.
    fn advance(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        grid: &Grid,
        ticks: u32,
    ) -> Result<()>;

    /// False once it is known that there are none.
    fn may_have_any(&self) -> bool;

    fn count(&self, context: &Context, encoder: &mut CommandEncoder) -> Result<Readback<usize>>;

    /// Takes in the answer to [`Self::count`], if nothing has been recorded since.
    fn learn(&mut self, count: usize);

    /// It copies room for no more than `most`. If there are more, the answer is an error.
    fn read(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        grid: &Arc<Grid>,
        most: usize,
    ) -> Result<Readback<Arc<dyn HostObjects>>>;

    /// What a renderer needs of them, while they are in play.
    #[cfg(feature = "wgpu-30")]
    fn for_drawing(&self, grid: &Grid) -> Option<Arc<dyn Any + Send + Sync>>;

    /// The bytes that grow with the world, and those that do not.
    #[cfg(feature = "app")]
    fn bytes(&self) -> (u64, u64);
}

/// A copy of such a list on the host.
pub trait HostObjects: Send + Sync {
    fn put_into(&self, world: &mut World);

    fn upload(
        &self,
        context: &Context,
        grid: &Grid,
        parameters: &Parameters,
    ) -> Result<Box<dyn Objects>>;

    #[cfg(feature = "app")]
    fn bytes(&self) -> usize;
}

/// One for each system that has objects.
pub type Copies = Vec<Arc<dyn HostObjects>>;

pub fn find<T: Objects>(all: &[Box<dyn Objects>]) -> &T {
    let found = all.iter().find_map(|objects| (&**objects as &dyn Any).downcast_ref());
    found.expect("its system declares them")
}
