//! Saying where two worlds that should be equal are not.

use super::{Field, Point, Rect, World};

/// Of a world with a longer side, only the cells round the difference are shown.
const MOST_SHOWN: u32 = 200;

impl World {
    /// The first difference between this world, the GPU's, and the CPU's `reference`.
    pub(crate) fn difference(&self, reference: &World) -> Option<String> {
        let when =
            format!("GPU and CPU differ at tick {} (seed {})", reference.tick, reference.seed);
        let width = self.size.width as usize;
        let by_cell = self.cells.iter().zip(&reference.cells).position(|(a, b)| a != b);
        let by_cell = by_cell.map(|index| ((index % width) as i32, (index / width) as i32));
        let by_field = || Field::all().find_map(|field| self.first_difference(reference, field));
        // A body's numbers differ before its cells do, and say more.
        let count = self.bodies.len().max(reference.bodies.len());
        if let Some(id) = (0..count).find(|&id| self.bodies.get(id) != reference.bodies.get(id)) {
            let (gpu, cpu) = (self.bodies.get(id), reference.bodies.get(id));
            return Some(format!("{when}, body {id}\nGPU: {gpu:?}\nCPU: {cpu:?}"));
        }
        if self.joints != reference.joints {
            return Some(format!(
                "{when}, joints\nGPU: {:?}\nCPU: {:?}",
                self.joints, reference.joints
            ));
        }
        if let Some(at) = by_cell.or_else(by_field) {
            let (gpu, cpu) = (self.describe(at), reference.describe(at));
            return Some(format!("{when}, cell {},{}\nGPU: {gpu}CPU: {cpu}", at.0, at.1));
        }
        let count = self.balls.len().max(reference.balls.len());
        if let Some(id) = (0..count).find(|&id| self.balls.get(id) != reference.balls.get(id)) {
            let (gpu, cpu) = (self.balls.get(id), reference.balls.get(id));
            return Some(format!("{when}, ball {id}\nGPU: {gpu:?}\nCPU: {cpu:?}"));
        }
        let rest = |world: &World| (world.size, world.tick, world.sky.clone(), world.settings);
        (rest(self) != rest(reference)).then(|| format!("{when}, in size, tick, stars or settings"))
    }

    /// The first cell of the first node in which a field differs.
    fn first_difference(&self, other: &World, field: &Field) -> Option<Point> {
        let [own, its] = [self, other].map(|world| world.fields.stored(field));
        let differs = |&n: &usize| own.get(n).unwrap_or(&0) != its.get(n).unwrap_or(&0);
        let index = (own != its).then(|| (0..own.len().max(its.len())).find(differs))??;
        let index = (index / field.parts()) as u32;
        let (across, [wide, high]) = (field.nodes(self.size).width, field.sides());
        Some(((index % across * wide) as i32, (index / across * high) as i32))
    }

    fn describe(&self, at: Point) -> String {
        let around = self.text_of(Rect::spanning(at, at).grown(3).clipped(self.size));
        let value = |field: &Field| {
            let parts = (field.index(self.size, at)..).take(field.parts());
            let values = parts.map(|index| format!(" {}", self.fields.value(field, index)));
            format!(", {}{}", field.name, String::from_iter(values))
        };
        let values: String = Field::all().map(value).collect();
        format!("{}, shade {}{values}\n{around}", self.material(at).name, self.cell(at).shade())
    }

    /// Where this world's materials are not those of `expected`, with both as text.
    pub(crate) fn mismatch(&self, expected: &World) -> Option<String> {
        // By name, so that a loaded cloner counts as a blank one.
        let [own_ids, expected_ids] = [self, expected].map(|world| {
            let all = world.materials.all().iter();
            all.map(|it| expected.materials.find(&it.name, "")).collect::<Vec<_>>()
        });
        let shared = self.size.rect().clipped(expected.size);
        let mut points = shared.points();
        let first = points.find(|&at| {
            own_ids[usize::from(self.cell(at).id())]
                != expected_ids[usize::from(expected.cell(at).id())]
        });

        let mut signs = Vec::new();
        if self.size != expected.size {
            signs.push(format!("the result is {}, not {}", self.size, expected.size));
        }
        signs.extend(first.map(|at @ (x, y)| {
            let (found, wanted) = (&self.material(at).name, &expected.material(at).name);
            format!(
                "the first differing cell is {x},{y} (x,y from 0), which is {found}, not {wanted}"
            )
        }));
        let shown = |title: &str, world: &World| {
            let (at, all) = (first.unwrap_or_default(), world.size.rect());
            if world.size.width.max(world.size.height) <= MOST_SHOWN {
                return format!("# {title}\n{}", world.text_of(all));
            }
            let area = Rect::spanning(at, at).grown(16).clipped(world.size);
            format!("# {title}, from cell {},{}\n{}", area.left, area.top, world.text_of(area))
        };
        (!signs.is_empty()).then(|| {
            let both = shown("expected", expected) + &shown("result", self);
            format!("{}\n{}", signs.join("; "), both.trim_end())
        })
    }
}
