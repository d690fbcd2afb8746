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
use super::tick::Clock;
use crate::Result;
use crate::world::{Edit, Parameters, World};

/// A system's list on the GPU. The methods with a default are for objects that move outside the
/// grid. Those keep a world awake, and have calls that are made only while they are in play.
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
        world: (&Grid, &Clock),
        edits: &[Edit],
    ) -> Result<()>;

    /// False once it is known that there are none, and that nothing can make any.
    fn is_in_play(&self, _: &Grid) -> bool {
        false
    }

    /// The most work that a tick of them can be, counted in cells.
    fn most_work(&self) -> usize {
        0
    }

    /// Follows the recording of `ticks` ticks.
    fn advance(
        &mut self,
        _: &Context,
        _: &mut CommandEncoder,
        _: &Grid,
        _ticks: u32,
    ) -> Result<()> {
        Ok(())
    }

    /// False once it is known that there are none.
    fn may_have_any(&self) -> bool {
        false
    }

    fn count(&self, context: &Context, _: &mut CommandEncoder) -> Result<Readback<usize>> {
        Ok(context.readback(Vec::new(), |_| Ok(0)))
    }

    /// Takes in the answer to [`Self::count`], if nothing has been recorded since.
    fn learn(&mut self, _count: usize) {}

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
    fn for_drawing(&self, _: &Grid) -> Option<Arc<dyn Any + Send + Sync>> {
        None
    }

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
