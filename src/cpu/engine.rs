//! Running the reference, without the phases that none of a world's materials takes part in.

use super::{Phase, TICK};
use crate::engine::Engine;
use crate::materials::{Material, Reachable, Sweep};
use crate::world::{Edit, World};
use crate::{Result, memory};

pub struct CpuEngine {
    world: World,
    possible: Reachable,
    moved: Vec<u8>,
}

impl CpuEngine {
    pub fn new(mut world: World) -> Self {
        let possible = world.reachable();
        if !possible.has_falls {
            world.falls = Vec::new();
        }
        Self { moved: Vec::new(), possible, world }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    fn may_hold(&self, test: impl Fn(&Material) -> bool) -> bool {
        self.possible.ids.iter().any(|&id| test(self.world.materials.get(id)))
    }

    fn top_speed(&self, sweep: Sweep) -> u8 {
        let movements = self.possible.ids.iter().map(|&id| &self.world.materials.get(id).movement);
        movements.filter(|it| it.sweep() == Some(sweep)).map(|it| it.speed as u8).max().unwrap_or(0)
    }

    fn is_classic(&self) -> bool {
        !self.may_hold(|it| it.is_loose() && !it.movement.is_classic())
            && !self.needs(Phase::Checkerboard)
    }

    fn needs(&self, phase: Phase) -> bool {
        match phase {
            Phase::Electricity => self.possible.has_nets,
            Phase::Passage => self.may_hold(|it| it.passage.is_some()),
            Phase::Collapse => self.possible.has_falls,
            Phase::Flow => self.may_hold(|it| it.flow > 0) && !self.needs(Phase::FlowAndPressure),
            Phase::FlowAndPressure => self.may_hold(|it| it.pressure.is_some()),
            Phase::ClassicSweep(sweep) => self.top_speed(sweep) > 0 && self.is_classic(),
            Phase::Sweeps => !self.is_classic(),
            Phase::Checkerboard => self
                .may_hold(|it| it.is_fluid() || !it.reactions.is_empty() || !it.decay.is_empty()),
            Phase::Heat => self.possible.has_heat,
            Phase::Flight => true,
            Phase::Blasts => self.may_hold(|it| it.blast.is_some()),
        }
    }
}

impl Engine for CpuEngine {
    fn step(&mut self, ticks: u64) -> Result<()> {
        if ticks > 0 && self.moved.is_empty() {
            self.moved = memory::zeroed(self.world.cells.len())?;
        }
        if ticks > 0 && self.possible.has_heat {
            self.world.allocate_temperatures()?;
        }
        if ticks > 0 && self.possible.has_falls {
            self.world.allocate_falls()?;
        }
        let phases: Vec<Phase> = TICK.into_iter().filter(|&phase| self.needs(phase)).collect();
        let laps = [Sweep::Rise, Sweep::Fall].map(|sweep| self.top_speed(sweep));
        for _ in 0..ticks {
            self.moved.fill(0);
            phases.iter().for_each(|phase| phase.run(&mut self.world, &mut self.moved, laps));
            self.world.tick += 1;
        }
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.world.apply(edit);
        let Reachable { ids, has_heat, .. } = &self.possible;
        let is_new =
            edit.materials().any(|id| !ids.contains(&id)) || edit.brings_heat() && !has_heat;
        if is_new || matches!(edit, Edit::Collapse(_)) {
            let present = ids.iter().copied().chain(edit.materials()).collect();
            let (has_heat, collapse) = (*has_heat || edit.brings_heat(), self.world.collapse);
            self.possible = self.world.materials.reachable(present, has_heat, collapse);
        }
        Ok(())
    }

    fn read(&mut self) -> Result<World> {
        self.world.try_clone()
    }

    #[cfg(feature = "app")]
    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<crate::world::Ball>> {
        let after_tick = |_| self.step(1).map(|()| self.world.balls.first().copied()).transpose();
        (0..ticks).filter_map(after_tick).collect()
    }
}
