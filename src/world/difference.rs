//! Saying where two worlds that should be equal are not.

use super::{Point, Rect, World};

impl World {
    /// The first difference between this world, the GPU's, and the CPU's `reference`.
    pub(crate) fn difference(&self, reference: &World) -> Option<String> {
        let when =
            format!("GPU and CPU differ at tick {} (seed {})", reference.tick, reference.seed);
        if let Some(index) = self.cells.iter().zip(&reference.cells).position(|(a, b)| a != b) {
            let width = self.size.width as usize;
            let at = ((index % width) as i32, (index / width) as i32);
            let (gpu, cpu) = (self.describe(at), reference.describe(at));
            return Some(format!("{when}, cell {},{}\nGPU: {gpu}CPU: {cpu}", at.0, at.1));
        }
        let count = self.balls.len().max(reference.balls.len());
        if let Some(id) = (0..count).find(|&id| self.balls.get(id) != reference.balls.get(id)) {
            let (gpu, cpu) = (self.balls.get(id), reference.balls.get(id));
            return Some(format!("{when}, ball {id}\nGPU: {gpu:?}\nCPU: {cpu:?}"));
        }
        let same =
            (self.size, self.tick, &self.sky) == (reference.size, reference.tick, &reference.sky);
        (!same).then(|| format!("{when}, in size, tick or stars"))
    }

    fn describe(&self, at: Point) -> String {
        let around = Rect::spanning(at, at).grown(3).clipped(self.size);
        let mut text = format!("{}, shade {}\n", self.material(at).name, self[at].shade());
        for y in around.rows() {
            text.extend(around.columns().map(|x| self.symbol(self[(x, y)])));
            text.push('\n');
        }
        text
    }
}
