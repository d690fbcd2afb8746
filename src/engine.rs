//! What the GPU and the CPU engines have in common.

#[cfg(feature = "app")]
use crate::world::Ball;
use crate::world::Edit;
use crate::{Result, World};

pub trait Engine: Send {
    /// Runs ticks to completion.
    fn step(&mut self, ticks: u64) -> Result<()>;

    fn edit(&mut self, edit: &Edit) -> Result<()>;

    /// A copy of the whole state.
    fn read(&mut self) -> Result<World>;

    /// Runs ticks and gives the oldest ball after each. No ball may land meanwhile.
    #[cfg(feature = "app")]
    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<Ball>> {
        let mut trail = Vec::new();
        for _ in 0..ticks {
            self.step(1)?;
            trail.extend(self.read()?.balls.first());
        }
        Ok(trail)
    }
}
