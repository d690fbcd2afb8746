//! A world without its materials, cells, fields and balls.

use std::sync::Arc;

use super::{Edit, Legend, Settings, Size, Sky, World};
use crate::instruments::Instruments;
use crate::{Materials, Result};

#[derive(Clone)]
pub struct Parameters {
    pub size: Size,
    pub tick: u64,
    pub seed: u64,
    pub speed: u32,
    pub settings: Settings,
    pub sky: Sky,
    pub legend: Legend,
    pub instruments: Arc<Instruments>,
}

impl Parameters {
    pub fn of(world: &World) -> Self {
        let World { size, tick, seed, speed, settings, .. } = *world;
        Self {
            size,
            tick,
            seed,
            speed,
            settings,
            sky: world.sky.clone(),
            legend: world.legend.clone(),
            instruments: world.instruments.clone(),
        }
    }

    /// Makes an edit, as far as it is one of these.
    pub fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Sky(sky) => self.sky = sky.clone(),
            Edit::Instruments(instruments) => self.instruments = instruments.clone(),
            &Edit::Switch(setting, is_on) => self.settings = self.settings.with(setting, is_on),
            _ => {}
        }
    }

    pub fn empty_world(&self, materials: &Materials) -> Result<World> {
        let Self { size, tick, seed, speed, settings, sky, legend, instruments } = self.clone();
        Ok(World {
            tick,
            seed,
            speed,
            settings,
            sky,
            legend,
            instruments,
            ..World::empty(size, materials)?
        })
    }
}
