//! Reading probes on the GPU. A kernel sums up what may cover the whole world, so that only a few
//! words come back.

use wgpu::CommandEncoder;

use super::cpu::Tally;
use super::probe::{Measure, Probe, Quantity};
use crate::Result;
use crate::gpu::GpuWorld;
use crate::gpu::kit::*;
use crate::systems::electricity::gpu::{LABELS, PARTS, ROLES};
use crate::systems::heat::TEMPERATURE;
use crate::world::{LAYER_BITS, Rect, TILE_HEIGHT};

/// The words that one invocation takes, side by side.
pub const TALLY_WIDTH: u32 = 16;
/// A count, and the low and high halves of a sum.
const TALLY_WORDS: usize = 3;

arguments! {
    struct Tallying {
        left: u32,
        top: u32,
        right: u32,
        bottom: u32,
        /// That of the cells to look at. With 0, it looks at all that are not empty.
        slot: u32,
        sums_x: bool,
        sums_y: bool,
        /// Which bit of the field the first plane of `field_layer` is, and the field's blank value.
        layer_bit: u32,
        blank: u32,
    }
}

kernels! {
    TALLY_CELLS(Tallying) = Kernel::new("instruments/cells", "tally_cells", Access::Look, EACH);
    TALLY_POWER(Tallying) = Kernel::new("instruments/power", "tally_power", Access::Look, EACH);
}

type Pass = (Invocation, Vec<Binding>);

impl GpuWorld {
    /// Asks for each probe's [reading](Probe::read), at the tick that has been recorded last.
    pub fn read_probes(
        &mut self,
        encoder: &mut CommandEncoder,
        probes: &[Probe],
    ) -> Result<Readback<Vec<Option<f64>>>> {
        let size = self.grid.size;
        let reads_power = probes.iter().any(|it| it.measure.quantity == Quantity::Power);
        if reads_power && self.grid.slots.has_nets {
            self.find_power(encoder)?;
        }
        let read = |Probe { measure, .. }: &Probe| {
            let area = measure.area_in(size);
            if !measure.fits(size) {
                Ok(self.context.readback(Vec::new(), |_| Ok(None)))
            } else if measure.quantity.is_copied() {
                let (copy, measure) =
                    (self.read_area(encoder, measure.surroundings(area))?, measure.clone());
                Ok(copy.map(move |copy| measure.read_copy(&copy, area)))
            } else {
                let quantity = measure.quantity;
                Ok(self.tally(encoder, measure, area)?.map(move |tally| tally.reading(quantity)))
            }
        };
        Ok(self.context.all_of(probes.iter().map(read).collect::<Result<_>>()?))
    }

    fn tally(
        &self,
        encoder: &mut CommandEncoder,
        measure: &Measure,
        area: Rect,
    ) -> Result<Readback<Tally>> {
        let [left, top, right, bottom] =
            [area.left, area.top, area.right, area.bottom].map(|it| it as u32);
        let place = Tallying { left, top, right, bottom, ..Tallying::default() };
        let bands = bottom.div_ceil(TILE_HEIGHT) - top / TILE_HEIGHT;
        let stretches = bands * (right - left).div_ceil(TALLY_WIDTH);
        let passes = match measure.quantity {
            Quantity::Power => Vec::from_iter(self.pass_over_nets(place)),
            _ => self.passes_over_cells(measure, place),
        };
        let groups = Groups::covering(stretches, WORKGROUP);
        let download = self.count(encoder, passes, groups, TALLY_WORDS)?;
        Ok(self.context.readback(vec![download], |parts| {
            let [cells, low, high] =
                bytemuck::pod_read_unaligned::<[u32; TALLY_WORDS]>(parts[0]).map(u64::from);
            Ok(Tally { cells, sum: high << 32 | low })
        }))
    }

    /// A world that can have no power has no nets.
    fn pass_over_nets(&self, place: Tallying) -> Option<Pass> {
        let kept = |scratch| self.scratch.binding(scratch).filter(|_| self.grid.slots.has_nets);
        Some((TALLY_POWER.with(place), vec![kept(&LABELS)?, kept(&PARTS)?, kept(&ROLES)?]))
    }

    /// The cells take four bindings, so a field comes a layer at a time.
    fn passes_over_cells(&self, measure: &Measure, place: Tallying) -> Vec<Pass> {
        let (grid, ids) = (&self.grid, measure.ids(&self.grid.slots.materials));
        let slots = (0..).zip(&grid.slots.ids).filter(|&(_, &id)| ids[usize::from(id)]);
        let slots =
            if measure.material.is_some() { slots.map(|it| it.0).collect() } else { vec![0] };
        let (layers, count, blank) = match measure.quantity {
            Quantity::Temperature => {
                (grid.layers_of(&TEMPERATURE), TEMPERATURE.layers(), TEMPERATURE.blank.into())
            }
            _ => (&[][..], 1, 0),
        };
        let (sums_x, sums_y) = (measure.quantity == Quantity::X, measure.quantity == Quantity::Y);
        let pass = |slot, nth: u32| {
            let layer = layers.get(nth as usize).unwrap_or(&grid.stubs[0]).clone();
            let layer_bit = nth * LAYER_BITS;
            let arguments = Tallying { slot, sums_x, sums_y, layer_bit, blank, ..place };
            (TALLY_CELLS.with(arguments), vec![CELLS, Binding::Layers("field_layer", layer)])
        };
        slots.into_iter().flat_map(|slot| (0..count).map(move |nth| pass(slot, nth))).collect()
    }
}
