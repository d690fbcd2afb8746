//! Connected bodies: which cells of a mask belong together. Cells touch along their edges.

use crate::world::{Point, Size};

/// The cells of each body. `mask` is in row order.
pub fn bodies(size: Size, mask: &[bool]) -> Vec<Vec<Point>> {
    let mut unseen = mask.to_vec();
    let mut take = |(x, y): Point| size.index(x, y).is_some_and(|i| std::mem::take(&mut unseen[i]));
    let mut bodies = Vec::new();
    for seed in size.rect().points() {
        if !take(seed) {
            continue;
        }
        let (mut body, mut next) = (vec![seed], 0);
        while let Some(&(x, y)) = body.get(next) {
            let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            body.extend(around.into_iter().filter(|&at| take(at)));
            next += 1;
        }
        bodies.push(body);
    }
    bodies
}
