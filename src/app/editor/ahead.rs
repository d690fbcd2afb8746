//! Compiling the kernels that the open world does not need yet, while it plays.

use super::live_world::LiveWorld;
use crate::app::system;
use crate::gpu::Tuning;

/// The tunings that have been seen to.
#[derive(Default)]
pub struct Ahead(Vec<Tuning>);

impl Ahead {
    /// Comes once the world has all that it needs.
    pub fn follow(&mut self, world: &LiveWorld) {
        let context = &world.engine.world.context;
        if !self.0.contains(&context.tuning) {
            self.0.push(context.tuning);
            system::compile_rest(world.gpu(), context);
        }
    }
}
