//! The temperatures of a world's cells. An empty cell is always at room temperature.

use std::collections::BTreeMap;

use crate::temperature::{ROOM_STEPS, Temperature};
use crate::world::{
    Carried, Cell, Change, Edit, Field, Mask, Over, Placement, Point, Region, World,
};

/// In steps.
pub static TEMPERATURE: Field = Field {
    name: "heat",
    placement: Placement::Carried,
    bits: 16,
    blank: ROOM_STEPS as u16,
    fresh: |material| material.thermal.fresh().steps() as u16,
    is_needed: |slots| slots.has_heat,
    tag: *b"HEAT",
    // It had no name in the hashes that have been released.
    hashed_as: "",
    setting: None,
};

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
    pub fn edit(self, mask: Mask, over: Over) -> Edit {
        let change = match self {
            Self::To(temperature) => Change::To(temperature.steps() as u16),
            Self::By(steps) => Change::By(steps),
        };
        Edit::Change { field: &TEMPERATURE, mask, change, over }
    }
}

impl Carried {
    #[cfg(feature = "app")]
    pub fn temperature(self) -> Temperature {
        Temperature::from_steps(self.get(&TEMPERATURE).into())
    }
}

impl Region {
    /// The temperature of a cell in °C, or `None` if it is empty or was not read.
    pub fn temperature_at(&self, at: (i32, i32)) -> Option<f64> {
        let temperature = Temperature::from_steps(self.value(&TEMPERATURE, at).into());
        self.material_at(at).map(|_| temperature.celsius())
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
            let own = Temperature::from_steps(self.fields.value(&TEMPERATURE, index).into());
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

    pub(crate) fn temperature(&self, at: Point) -> Temperature {
        Temperature::from_steps(self.value(&TEMPERATURE, at).into())
    }

    pub(crate) fn set_temperature(&mut self, at: Point, temperature: Temperature) {
        self.set_value(&TEMPERATURE, at, temperature.steps() as u16);
    }

    /// Changes what a cell is, and its temperature.
    pub(crate) fn set(&mut self, at: Point, (cell, temperature): (Cell, Temperature)) {
        self.set_cell(at, cell);
        self.set_temperature(at, temperature);
    }
}
