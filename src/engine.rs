//! What the GPU and the CPU engines have in common.

use crate::world::Edit;
use crate::{Probe, Result, World};

pub trait Engine: Send {
    /// Runs ticks to completion.
    fn step(&mut self, ticks: u64) -> Result<()>;

    fn edit(&mut self, edit: &Edit) -> Result<()>;

    /// A copy of the whole state.
    fn read(&mut self) -> Result<World>;

    /// What each probe reads now.
    fn read_probes(&mut self, probes: &[Probe]) -> Result<Vec<Option<f64>>> {
        let world = self.read()?;
        Ok(probes.iter().map(|probe| probe.read(&world)).collect())
    }
}
