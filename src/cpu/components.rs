//! Connected components: which cells of a mask belong together. Cells touch along their edges.

use crate::world::{Point, Size};

/// The cells of each component. `mask` is in row order.
pub fn components(size: Size, mask: &[bool]) -> Vec<Vec<Point>> {
    let mut unseen = mask.to_vec();
    let mut take = |(x, y): Point| size.index(x, y).is_some_and(|i| std::mem::take(&mut unseen[i]));
    let mut components = Vec::new();
    for seed in size.rect().points() {
        if !take(seed) {
            continue;
        }
        let (mut component, mut next) = (vec![seed], 0);
        while let Some(&(x, y)) = component.get(next) {
            let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            component.extend(around.into_iter().filter(|&at| take(at)));
            next += 1;
        }
        components.push(component);
    }
    components
}
