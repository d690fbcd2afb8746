//! What each probe reads, as plain loops. The GPU shares the last step from sums to a reading, and
//! all that is worked out from a copy of the cells.

use super::probe::{Measure, Probe, Quantity};
use crate::World;
use crate::systems::air::{AIR, NODE_SIDE};
use crate::systems::electricity::Power;
use crate::systems::heat::TEMPERATURE;
use crate::temperature::Temperature;
use crate::world::{Rect, Region};

/// The cells that a probe looks at, and the sum of their values. Integers add up alike in any order.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub cells: u64,
    pub sum: u64,
}

impl Tally {
    pub fn reading(self, quantity: Quantity) -> Option<f64> {
        let mean = (self.cells > 0).then(|| self.sum as f64 / self.cells as f64);
        match quantity {
            Quantity::Count => Some(self.cells as f64),
            Quantity::Power => Some(f64::from(self.cells > 0)),
            Quantity::Temperature => {
                let [zero, one] = [0, 1].map(|steps| Temperature::from_steps(steps).celsius());
                mean.map(|steps| zero + steps * (one - zero))
            }
            _ => mean,
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0, 0.0), |(count, sum), value| (count + 1, sum + value));
    (count > 0).then(|| sum / f64::from(count))
}

impl Measure {
    /// What must be copied to read it in `area`. A cell's air may be that of a node nearby.
    pub(super) fn surroundings(&self, area: Rect) -> Rect {
        if self.quantity == Quantity::Level { area } else { area.grown(2 * NODE_SIDE) }
    }

    pub(super) fn read_copy(&self, copy: &Region, area: Rect) -> Option<f64> {
        if self.quantity == Quantity::Level {
            return self.level(copy, area);
        }
        let (world, (left, top)) = copy.on_nodes_of(&AIR, copy.area).ok()?;
        let (area, apart) = (area.moved((-left, -top)), NODE_SIDE as usize);
        let row = |y| area.columns().step_by(apart).map(move |x| (x, y));
        let airs = area.rows().step_by(apart).flat_map(row).filter_map(|at| world.air_at(at));
        mean(
            airs.map(
                |air| if self.quantity == Quantity::Wind { air.speed() } else { air.pressure },
            ),
        )
    }

    /// Each column's liquid reaches from its lowest cell up to the first empty one, so bubbles and
    /// stones in it make no difference, and nor does spray above it.
    fn level(&self, copy: &Region, area: Rect) -> Option<f64> {
        let ids = self.ids(&copy.materials);
        let surface = |x| {
            let id = |y| copy.get((x, y)).map(|cell| usize::from(cell.id()));
            let is_wet = |&y: &i32| copy.is_liquid((x, y)) && id(y).is_some_and(|id| ids[id]);
            let column = area.rows().rev().skip_while(|y| !is_wet(y));
            let top = column.take_while(|&y| copy.material_at((x, y)).is_some()).filter(is_wet);
            top.last().map(|y| (f64::from(area.bottom - y), !copy.is_solid((x, y - 1))))
        };
        let surfaces = Vec::from_iter(area.columns().filter_map(surface));
        // Under a hull or a roof, the liquid is lower than its level.
        let open = mean(surfaces.iter().filter(|it| it.1).map(|it| it.0));
        open.or(surfaces.iter().map(|it| it.0).reduce(f64::max)).or(Some(0.0))
    }

    fn tally(&self, world: &World, area: Rect) -> Tally {
        let (ids, mut tally) = (self.ids(&world.materials), Tally::default());
        let power = (self.quantity == Quantity::Power).then(|| Power::of(world));
        for at in area.points().filter(|&at| ids[usize::from(world.cell(at).id())]) {
            tally.cells += u64::from(power.as_ref().is_none_or(|power| power.is_on(world, at)));
            tally.sum += match self.quantity {
                Quantity::Temperature => world.value(&TEMPERATURE, at).into(),
                Quantity::X => at.0 as u64,
                Quantity::Y => at.1 as u64,
                _ => 0,
            };
        }
        tally
    }
}

impl Probe {
    /// Its reading, or `None` if there is nothing to read, as for the temperature of empty space.
    pub fn read(&self, world: &World) -> Option<f64> {
        let measure = Some(&self.measure).filter(|it| it.fits(world.size))?;
        let area = measure.area_in(world.size);
        if measure.quantity.is_copied() {
            return measure.read_copy(&world.region(measure.surroundings(area)).ok()?, area);
        }
        measure.tally(world, area).reading(measure.quantity)
    }
}
