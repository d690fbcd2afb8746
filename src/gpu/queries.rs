//! Questions about cells. Each copies only the words that hold its answer.

use std::collections::BTreeMap;

use wgpu::CommandEncoder;

use super::binding::{Binding, Named};
use super::grid::Word;
use super::kernel::Invocation;
use super::pipeline::Groups;
use super::readback::{Download, Readback};
use super::transfer::{cell_at, download_from, words_of};
use super::world::GpuWorld;
use crate::world::{Hit, Obstacles, Ray, Rect, Region, TILE_HEIGHT, Vicinity};
use crate::{Result, memory};

impl GpuWorld {
    /// Asks for the cells of a rectangle, as far as it lies in the world.
    pub fn read_region(
        &self,
        encoder: &mut CommandEncoder,
        (left, top): (i32, i32),
        (width, height): (u32, u32),
    ) -> Result<Readback<Region>> {
        self.read_area(encoder, Rect::sized((left, top), (width, height)))
    }

    /// Asks for the solid cells within `radius` of a cell, nearest first. The radius is at most
    /// 256.
    pub fn solids_near(
        &self,
        encoder: &mut CommandEncoder,
        centre: (i32, i32),
        radius: u32,
    ) -> Result<Readback<Vec<Hit>>> {
        let vicinity = Vicinity::new(centre, radius)?;
        Ok(self.read_area(encoder, vicinity.area())?.map(move |region| vicinity.solids_in(&region)))
    }

    /// Asks for the first obstacle on the straight way from one cell to another, both included. The
    /// ray cannot slip between two cells that touch at a corner, and the world's edge is no
    /// obstacle.
    pub fn cast_ray(
        &self,
        encoder: &mut CommandEncoder,
        from: (i32, i32),
        to: (i32, i32),
        obstacles: Obstacles,
    ) -> Result<Readback<Option<Hit>>> {
        let (ray, grid) = (Ray::new(from, to, obstacles)?, self.grid.clone());
        let width = u64::from(grid.size.width);
        let word_of = move |(x, y)| u64::from(y as u32 / TILE_HEIGHT) * width + x as u64;
        // In each band, the ray crosses one stretch of words.
        let mut stretches = BTreeMap::new();
        for word in ray.points(grid.size).map(word_of) {
            let stretch = stretches.entry(word / width).or_insert(word..word + 1);
            *stretch = stretch.start.min(word)..stretch.end.max(word + 1);
        }
        let stretches: Vec<_> = stretches.into_values().collect();
        let downloads = download_from(&grid.layers, &self.context, encoder, &stretches)?;
        Ok(self.context.readback(downloads, move |parts| {
            let (buffers, copied) = (words_of(parts), stretches.into_iter().flatten());
            let copied: Vec<u64> = copied.collect();
            Ok(ray.first_hit(grid.size, &grid.slots.materials, |point| {
                let index = copied.partition_point(|&word| word < word_of(point));
                let word = buffers.iter().map(|words: &&[Word]| words[index]);
                cell_at(word, point.1 as u32 % TILE_HEIGHT).renumbered(&grid.slots.ids)
            }))
        }))
    }

    /// Runs kernels that write to one new buffer, `counts`, and downloads its `count` words. Each
    /// call has `groups` workgroups.
    pub(crate) fn count(
        &self,
        encoder: &mut CommandEncoder,
        calls: impl IntoIterator<Item = (impl Into<Invocation>, impl AsRef<[Binding]>)>,
        groups: Groups,
        count: usize,
    ) -> Result<Download> {
        let (context, bytes) = (&self.context, count as u64 * 4);
        let counts = Named::new("counts", context.storage("counts", bytes)?);
        let mut bound = Vec::new();
        for (kernel, bindings) in calls {
            let bindings = [bindings.as_ref(), &[(&counts).into()]].concat();
            let mut call = self.grid.call(context, &self.clock, kernel, &bindings)?;
            call.groups = groups.clone();
            bound.push(call);
        }
        self.clock.record(context, encoder, &Vec::from_iter(&bound), 1)?;
        context.download(encoder, &counts.buffer, Some(0..bytes))
    }

    pub(crate) fn read_area(
        &self,
        encoder: &mut CommandEncoder,
        area: Rect,
    ) -> Result<Readback<Region>> {
        let grid = self.grid.clone();
        let area = area.clipped(grid.size);
        let (left, columns) = (area.left as u64, area.columns().len());
        let bands = area.top as u32 / TILE_HEIGHT..(area.bottom as u32).div_ceil(TILE_HEIGHT);
        let starts = bands.map(|band| u64::from(band) * u64::from(grid.size.width) + left);
        let stretches: Vec<_> = starts.map(|start| start..start + columns as u64).collect();
        let downloads = grid.download(&self.context, encoder, &stretches)?;
        let coarse = grid.read_coarse(&self.context, encoder, area)?;
        let region = self.context.readback(downloads, move |parts| {
            // The first band may start above the area.
            let from_band = Rect { top: area.top - area.top % TILE_HEIGHT as i32, ..area }.size();
            let mut cells = memory::zeroed(from_band.cells())?;
            let mut fields = grid.slots.blank_fields(from_band)?;
            grid.slots.unpack(&words_of(parts), (columns.max(1), 0), &mut cells, &mut fields);
            let above = ..from_band.cells() - area.size().cells();
            cells.drain(above);
            fields.0.iter_mut().for_each(|(_, stored)| drop(stored.drain(above)));
            Ok(Region { area, cells, fields, materials: grid.slots.materials.clone() })
        });
        Ok(region.and(coarse).map(|(mut region, coarse)| {
            region.fields.0.extend(coarse.0);
            region
        }))
    }
}
