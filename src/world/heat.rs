//! The temperatures of a world's cells. An empty cell is always at room temperature.

use std::collections::BTreeMap;

use super::{Cell, Point, World};
use crate::temperature::Temperature;
use crate::{Result, memory};

/// The temperatures of all cells of one material, in °C.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TemperatureSummary {
    /// That of the coldest.
    pub min: f64,
    /// Their average.
    pub mean: f64,
    /// That of the hottest.
    pub max: f64,
}

/// What an edit does to a temperature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Warming {
    To(Temperature),
    /// In steps.
    By(i32),
}

impl Warming {
    pub fn applied_to(self, old: Temperature) -> Temperature {
        match self {
            Self::To(new) => new,
            Self::By(steps) => old.plus(steps),
        }
    }
}

impl World {
    /// The temperature of a cell in °C, or `None` if it is empty or outside the world.
    pub fn temperature_at(&self, x: u32, y: u32) -> Option<f64> {
        self.material_at(x, y).map(|_| self.temperature((x as i32, y as i32)).celsius())
    }

    /// How warm the cells of each material are, by name. Absent materials are left out.
    pub fn temperatures(&self) -> BTreeMap<String, TemperatureSummary> {
        let blank = |id| usize::from(self.materials.unloaded(id));
        let places: Vec<usize> = (0..self.materials.all().len() as u16).map(blank).collect();
        let mut totals = vec![(Temperature::MAX, Temperature::MIN, 0.0, 0u64); places.len()];
        for (index, &cell) in self.cells.iter().enumerate() {
            let (min, max, sum, count) = &mut totals[places[usize::from(cell.id())]];
            let own = self.temperature_of(index);
            (*min, *max, *sum, *count) =
                (own.min(*min), own.max(*max), *sum + own.celsius(), *count + 1);
        }
        let present = self.materials.all().iter().zip(totals).skip(1).filter(|(_, it)| it.3 > 0);
        let summaries = present.map(|(material, (min, max, sum, count))| {
            let (min, mean, max) = (min.celsius(), sum / count as f64, max.celsius());
            (material.name.clone(), TemperatureSummary { min, mean, max })
        });
        summaries.collect()
    }

    /// Whether any cell or ball is not at room temperature.
    pub(crate) fn has_heat(&self) -> bool {
        let of_balls = self.balls.iter().map(|ball| &ball.temperature);
        self.temperatures.iter().chain(of_balls).any(|&it| it != Temperature::ROOM)
    }

    /// Takes the memory for temperatures now, while a shortage can still be an error.
    pub(crate) fn allocate_temperatures(&mut self) -> Result<()> {
        if self.temperatures.is_empty() {
            self.temperatures = memory::zeroed(self.cells.len())?;
        }
        Ok(())
    }

    /// By its place in row order.
    pub(crate) fn temperature_of(&self, index: usize) -> Temperature {
        self.temperatures.get(index).copied().unwrap_or(Temperature::ROOM)
    }

    pub(crate) fn temperature(&self, at: Point) -> Temperature {
        self.temperature_of(self.index_of(at))
    }

    pub(crate) fn set_temperature(&mut self, at: Point, temperature: Temperature) {
        if self.temperatures.is_empty() && temperature != Temperature::ROOM {
            self.temperatures = bytemuck::zeroed_vec(self.cells.len());
        }
        let index = self.index_of(at);
        if let Some(own) = self.temperatures.get_mut(index) {
            *own = if self.cells[index].is_empty() { Temperature::ROOM } else { temperature };
        }
    }

    pub(crate) fn particle(&self, at: Point) -> (Cell, Temperature) {
        (self.cell(at), self.temperature(at))
    }

    pub(crate) fn set(&mut self, at: Point, (cell, temperature): (Cell, Temperature)) {
        let index = self.index_of(at);
        self.cells[index] = cell;
        self.set_temperature(at, temperature);
    }

    /// Sets a cell, at the temperature that its material starts with.
    pub(crate) fn set_fresh(&mut self, at: Point, cell: Cell) {
        self.set(at, (cell, self.materials.get(cell.id()).thermal.fresh()));
    }
}
