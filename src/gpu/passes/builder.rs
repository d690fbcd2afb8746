//! Collects the calls of a tick, and the scratch buffers that they share.

use std::collections::HashMap;

use wgpu::{Buffer, TextureView};

use super::worklists::List;
use crate::Result;
use crate::gpu::Context;
use crate::gpu::grid::{CELL_LAYERS, Grid, PLANE_NAMES};
use crate::gpu::kernel::{Call, Groups};
use crate::gpu::programs::Program;

/// Each call, with the name of the phase that it belongs to.
pub type Passes = Vec<(&'static str, Call)>;
/// By the names that shaders know them by.
pub type Scratch = HashMap<&'static str, Buffer>;

/// `Turn` in `turn.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Turn {
    pub list: u32,
    pub layer: u32,
}

pub struct Builder<'a> {
    pub context: &'a Context,
    pub grid: &'a Grid,
    /// The phase that the next calls belong to.
    pub phase: &'static str,
    pub textures: Vec<(&'static str, TextureView)>,
    passes: Passes,
    offered: Scratch,
    scratch: Scratch,
    earlier: &'a Scratch,
}

impl<'a> Builder<'a> {
    pub fn new(context: &'a Context, grid: &'a Grid, ticks: &Buffer, earlier: &'a Scratch) -> Self {
        let (offered, scratch) = (Scratch::from([("tick", ticks.clone())]), Scratch::new());
        Self {
            context,
            grid,
            phase: "",
            textures: Vec::new(),
            passes: Vec::new(),
            offered,
            scratch,
            earlier,
        }
    }

    pub fn finish(self) -> (Passes, Scratch) {
        (self.passes, self.scratch)
    }

    /// Offers a buffer to the calls that follow, in place of any with the same name.
    pub fn offer(&mut self, name: &'static str, buffer: Buffer) {
        self.offered.insert(name, buffer);
    }

    /// Offers a new scratch buffer.
    pub fn own(&mut self, name: &'static str, buffer: Buffer) {
        self.scratch.insert(name, buffer.clone());
        self.offer(name, buffer);
    }

    /// Offers a scratch buffer that is blank, or else as the world's earlier passes left it.
    pub fn scratch(&mut self, name: &'static str, bytes: u64) -> Result<()> {
        let kept = self.earlier.get(name).filter(|buffer| buffer.size() >= bytes).cloned();
        self.own(name, kept.map_or_else(|| self.context.storage(name, bytes), Ok)?);
        Ok(())
    }

    /// Sets the uniform `turn` for the calls that follow.
    pub fn turn<T: bytemuck::Pod>(&mut self, value: T) -> Result<&mut Self> {
        let turn = self.context.uniform::<T>("turn")?;
        self.context.initialize(&turn, 0, &[value]);
        self.offer("turn", turn);
        Ok(self)
    }

    pub fn call(&mut self, program: Program, groups: Groups) -> Result<()> {
        let buffers: Vec<_> = self.offered.iter().map(|(name, buffer)| (*name, buffer)).collect();
        let textures: Vec<_> = self.textures.iter().map(|(name, view)| (*name, view)).collect();
        self.passes.push((
            self.phase,
            self.grid.call(self.context, program, &buffers, &textures, groups)?,
        ));
        Ok(())
    }

    /// Calls a program that moves cells, once for each layer. `turn` is given the layer's number.
    pub fn carry<T: bytemuck::Pod>(
        &mut self,
        program: Program,
        groups: Groups,
        turn: impl Fn(u32) -> T,
    ) -> Result<()> {
        self.carry_layers((0..).zip(&self.grid.layers), program, groups, turn)
    }

    /// As [`Self::carry`], for the layers of the temperatures. Their numbers follow those of the cells.
    pub fn carry_heat<T: bytemuck::Pod>(
        &mut self,
        program: Program,
        groups: Groups,
        turn: impl Fn(u32) -> T,
    ) -> Result<()> {
        self.carry_layers((CELL_LAYERS as u32..).zip(&self.grid.heat), program, groups, turn)
    }

    fn carry_layers<T: bytemuck::Pod>(
        &mut self,
        layers: impl Iterator<Item = (u32, &'a Buffer)>,
        program: Program,
        groups: Groups,
        turn: impl Fn(u32) -> T,
    ) -> Result<()> {
        for (number, layer) in layers {
            self.offer("planes0", layer.clone());
            self.turn(turn(number))?.call(program, groups.clone())?;
        }
        self.offered.remove("planes0");
        Ok(())
    }

    pub fn offered(&self, name: &str) -> &Buffer {
        &self.offered[name]
    }

    /// Enough workgroups for what is on the list.
    pub fn listed(&self, list: List) -> Groups {
        Groups::by_parity(self.offered("work"), list as u64)
    }

    /// As [`Self::call`], for what is on a list.
    pub fn call_listed(&mut self, program: Program, list: List) -> Result<()> {
        self.call_listed_on(program, list, 0)
    }

    /// The same with a number for `turn.layer`.
    pub fn call_listed_on(&mut self, program: Program, list: List, layer: u32) -> Result<()> {
        let groups = self.listed(list);
        self.turn(Turn { list: list as u32, layer })?.call(program, groups)
    }

    pub fn carry_listed(&mut self, program: Program, list: List) -> Result<()> {
        let groups = self.listed(list);
        self.carry(program, groups, |layer| Turn { list: list as u32, layer })
    }

    pub fn carry_heat_listed(&mut self, program: Program, list: List) -> Result<()> {
        let groups = self.listed(list);
        self.carry_heat(program, groups, |layer| Turn { list: list as u32, layer })
    }

    pub fn call_on_heat(&mut self, program: Program, list: List) -> Result<()> {
        self.on_heat(|builder| builder.call_listed(program, list))
    }

    /// Makes `calls` with the temperatures in the place of the cells.
    pub fn on_heat(&mut self, calls: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.offered.extend(PLANE_NAMES.into_iter().zip(self.grid.heat.clone()));
        calls(self)?;
        self.offered.retain(|name, _| !PLANE_NAMES.contains(name));
        Ok(())
    }
}
