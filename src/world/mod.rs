//! A world as plain data on the host: cells in row order, fields, balls, bodies, stars, tick and seed.

mod batch;
mod cell;
mod collision;
#[cfg(feature = "app")]
mod conversion;
#[cfg(feature = "app")]
mod difference;
mod edit;
mod fields;
pub(crate) mod flight;
mod geometry;
mod hash;
mod mask;
mod nodes;
mod parameters;
#[cfg(feature = "app")]
mod paste;
mod region;
mod settings;
pub(crate) mod shapes;
mod slots;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use batch::{Edits, Shape};
pub(crate) use cell::{Cell, SHADE_BITS};
pub use collision::{Hit, Obstacles};
pub(crate) use collision::{Ray, Vicinity};
pub(crate) use edit::{Change, Edit, Over};
pub(crate) use fields::{Carried, Field, Fields, LAYER_BITS, MAX_CARRIED_BITS, Placement};
pub(crate) use flight::{Ball, MAX_BALLS, Sky, Star};
pub(crate) use geometry::{
    BLOCK_WIDTH, MAX_COORDINATE, MAX_SIDE, Point, Rect, Size, TILE_HEIGHT, check_point,
    checkerboard_shift,
};
pub(crate) use mask::Mask;
pub(crate) use nodes::{Nodes, Parts};
pub(crate) use parameters::Parameters;
#[cfg(feature = "app")]
pub(crate) use paste::Paste;
pub use region::Region;
pub(crate) use settings::{Setting, Settings};
pub(crate) use slots::Slots;

use crate::dice::{Dice, scramble};
use crate::instruments::Instruments;
use crate::materials::{EMPTY, Id, Material, Materials};
use crate::systems::collapse::{Body, Joint};
use crate::{Result, memory};

/// The seed of a world that was given none.
pub(crate) const DEFAULT_SEED: u64 = 1;

/// Ticks a second at which a grain crosses the world in about four seconds.
pub(crate) fn default_speed(size: Size) -> u32 {
    (size.height / 4).clamp(10, 240)
}

/// The whole state of a sandbox at one tick. (0,0) is the top left.
#[derive(Clone)]
pub struct World {
    pub(crate) size: Size,
    pub(crate) cells: Vec<Cell>,
    pub(crate) fields: Fields,
    pub(crate) settings: Settings,
    pub(crate) tick: u64,
    pub(crate) seed: u64,
    pub(crate) materials: Materials,
    pub(crate) sky: Sky,
    /// In order of age, which settles every contest between them.
    pub(crate) balls: Vec<Ball>,
    /// There are none unless collapse is on.
    pub(crate) bodies: Vec<Body>,
    pub(crate) joints: Vec<Joint>,
    /// The ticks a second that it looks best at.
    pub(crate) speed: u32,
    pub(crate) legend: Legend,
    pub(crate) instruments: Arc<Instruments>,
}

/// The symbols that a text scene gave to materials, with what each stands for, such as `iron at
/// 800`.
pub(crate) type Legend = Vec<(char, String)>;
pub(crate) const MAX_LEGEND: usize = 4096;

impl World {
    /// An empty world with the built-in materials. Each side is 1 to 32768 cells.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::with_materials(width, height, &Materials::default())
    }

    /// An empty world with the given materials.
    pub fn with_materials(width: u32, height: u32, materials: &Materials) -> Result<Self> {
        Self::empty(Size::new(width, height)?, materials)
    }

    pub(crate) fn empty(size: Size, materials: &Materials) -> Result<Self> {
        Ok(Self::of_cells(size, memory::zeroed(size.cells())?, materials))
    }

    pub(crate) fn of_cells(size: Size, cells: Vec<Cell>, materials: &Materials) -> Self {
        Self {
            size,
            cells,
            fields: Fields::default(),
            settings: Settings::NEW,
            tick: 0,
            seed: DEFAULT_SEED,
            materials: materials.clone(),
            sky: Sky::for_size(size),
            balls: Vec::new(),
            bodies: Vec::new(),
            joints: Vec::new(),
            speed: default_speed(size),
            legend: Legend::default(),
            instruments: Arc::default(),
        }
    }

    /// A clone, or an error if there is no memory for one.
    pub(crate) fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            cells: memory::collect(self.cells.iter().copied())?,
            fields: self.fields.try_clone()?,
            materials: self.materials.clone(),
            sky: self.sky.clone(),
            balls: memory::collect(self.balls.iter().copied())?,
            bodies: self.bodies.clone(),
            joints: self.joints.clone(),
            legend: self.legend.clone(),
            instruments: self.instruments.clone(),
            ..*self
        })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.size.height
    }

    /// How many ticks have been run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The table of materials.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// Sets the seed of the random draws from now on.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The name of the material in a cell, or `None` if the cell is empty or outside the world.
    pub fn material_at(&self, x: u32, y: u32) -> Option<&str> {
        let cell = self.get((x as i32, y as i32))?;
        (!cell.is_empty()).then(|| self.materials.get(cell.id()).name.as_str())
    }

    /// Fills a cell if it is empty and inside the world. Fails if there is no such material.
    pub fn place(&mut self, x: u32, y: u32, material: &str) -> Result<()> {
        self.apply(&Edit::place(single_cell(x, y, self.size), self.materials.id(material)?));
        Ok(())
    }

    /// Empties a cell if it is inside the world.
    pub fn erase(&mut self, x: u32, y: u32) {
        self.apply(&Edit::erase(single_cell(x, y, self.size)));
    }

    /// How many cells each material fills, by name. Absent materials are left out.
    pub fn counts(&self) -> BTreeMap<String, u64> {
        counts_by_name(&self.materials, &self.census())
    }

    /// Cells of each id.
    pub(crate) fn census(&self) -> Vec<u64> {
        let mut counts = vec![0; self.materials.all().len()];
        for run in self.cells.chunk_by(|a, b| a.id() == b.id()) {
            counts[usize::from(run[0].id())] += run.len() as u64;
        }
        counts
    }

    /// The ids in cells or balls, sorted. Empty is always one of them.
    pub(crate) fn present(&self) -> Vec<Id> {
        let mut seen = vec![false; self.materials.all().len()];
        seen[usize::from(EMPTY)] = true;
        for cell in self.cells.iter().chain(self.balls.iter().map(|ball| &ball.cell)) {
            seen[usize::from(cell.id())] = true;
        }
        (0..).zip(seen).filter_map(|(id, seen)| seen.then_some(id)).collect()
    }

    pub(crate) fn dice(&self) -> Dice {
        Dice::new(self.seed, self.tick)
    }

    pub(crate) fn get(&self, (x, y): Point) -> Option<Cell> {
        self.size.index(x, y).map(|index| self.cells[index])
    }

    /// As [`Self::get`], for a point that is in the world.
    pub(crate) fn cell(&self, at: Point) -> Cell {
        self.cells[self.index_of(at)]
    }

    /// Outside the world is wall, so it is not free.
    pub(crate) fn is_free(&self, point: Point) -> bool {
        self.get(point).is_some_and(Cell::is_empty)
    }

    /// Whether it is outside the world, or has something in it with no moves.
    pub(crate) fn is_fixed(&self, point: Point) -> bool {
        self.get(point).is_none_or(|cell| !cell.is_empty() && !self.material(point).is_loose())
    }

    /// Whether it is fixed, and more than a flash.
    pub(crate) fn is_wall(&self, point: Point) -> bool {
        self.is_fixed(point) && self.get(point).is_none_or(|_| !self.material(point).is_flash())
    }

    /// The way that rows flow on this tick.
    pub(crate) fn heading(&self) -> i32 {
        if self.tick.is_multiple_of(2) { 1 } else { -1 }
    }

    /// The number of the tall block that column `x` is in on this tick.
    pub(crate) fn block_of(&self, x: i32) -> u32 {
        (x as u32 + self.size.seam_offset(self.tick)) / BLOCK_WIDTH
    }

    pub(crate) fn material(&self, point: Point) -> &Material {
        self.materials.get(self.cell(point).id())
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.size.width as usize)
    }

    /// Sets a cell, with a shade that looks random. Points outside are ignored.
    pub(crate) fn put(&mut self, (x, y): Point, id: Id) {
        if self.size.index(x, y).is_some() {
            self.set_fresh((x, y), Cell::new(id, scramble(x as u32 | (y as u32) << 16)));
        }
    }

    /// Turns a cell into a ball.
    pub(crate) fn throw(&mut self, at: Point, velocity: [i32; 2]) {
        let (cell, carried) = self.particle(at);
        self.set_cell(at, Cell::EMPTY);
        self.balls.push(Ball { carried, ..Ball::thrown(at, velocity, cell) });
    }

    pub(crate) fn index_of(&self, (x, y): Point) -> usize {
        y as usize * self.size.width as usize + x as usize
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "World({} at tick {})", self.size, self.tick)
    }
}

pub(crate) fn single_cell(x: u32, y: u32, size: Size) -> Mask {
    let point = (x.min(MAX_SIDE) as i32, y.min(MAX_SIDE) as i32);
    shapes::rectangle(Rect::spanning(point, point), size)
}

/// Sums a census by name, which joins a cloner's ids.
pub(crate) fn counts_by_name(materials: &Materials, census: &[u64]) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for (material, &count) in materials.all().iter().zip(census).skip(1) {
        if count > 0 {
            *counts.entry(material.name.clone()).or_default() += count;
        }
    }
    counts
}
