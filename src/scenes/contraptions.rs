//! Scenes of bodies that roll, topple and float.

use super::Easel;
use super::sketch::Sketch;

/// A shelf at row `y`, from the foot of a ramp to its `end`.
fn ramp_and_shelf(sketch: &mut Sketch, top: (f64, f64), (foot, y): (f64, f64), end: f64) {
    let mut ramp = [top, (foot, y), (foot, y + 5.0), (top.0, top.1 + 5.0)];
    if top.0 > foot {
        ramp.reverse();
    }
    sketch.polygon("wall", &ramp);
    sketch.block("wall", (foot.min(end), y + 5.0), ((end - foot).abs(), 5.0));
}

fn domino(sketch: &mut Sketch, nth: i32, (x, y): (f64, f64), height: f64) {
    let material = ["wood", "wax"][nth as usize % 2];
    sketch.block(
        material,
        (x, y - sketch.gap()),
        ((height / 8.0).round().max(3.0 * sketch.gap()), height),
    );
}

/// A wheel on a narrow perch, from which a touch knocks it off.
fn perched(sketch: &mut Sketch, material: &str, (x, y): (f64, f64), (height, radius): (f64, f64)) {
    let (gap, x) = (sketch.gap(), sketch.between_cells(x));
    sketch.block("wall", (x - gap, y), (2.0 * gap, height));
    sketch.wheel([material, "wax"], (x, y - height - 1.5 * gap - radius), radius);
}

pub fn chain_reaction(easel: &mut Easel) {
    let sketch = &mut Sketch::new(easel);
    ramp_and_shelf(sketch, (0.0, 40.0), (110.0, 72.0), 375.0);
    sketch.wheel(["wood", "wax"], (20.0, 26.0), 16.0);
    (0..12).for_each(|n| domino(sketch, n, (146.0 + 18.7 * f64::from(n), 72.0), 30.0));
    perched(sketch, "wood", (374.0, 72.0), (18.0, 9.0));

    // Each of these is larger than the one before.
    let (mut x, mut height) = (322.0, 28.0);
    for n in 0..8 {
        domino(sketch, n, (x, 156.0), height);
        (x, height) = (x - height * 0.6, height * 1.06);
    }
    ramp_and_shelf(sketch, (470.0, 92.0), (340.0, 156.0), x);
    perched(sketch, "stone", (x, 156.0), (28.0, 13.0));

    ramp_and_shelf(sketch, (0.0, 164.0), (340.0, 258.0), 400.0);
    for storey in (0..6).map(f64::from) {
        sketch.chest(["wood", "paper"], (391.0, 258.0 - 14.0 * storey), 14.0);
    }
    sketch.block("wall", (395.0, 288.0), (5.0, 25.0));
    sketch.block("wall", (507.0, 288.0), (5.0, 60.0));
    sketch.block("water", (400.0, 288.0), (107.0, 22.0));
}

/// An open hull about its keel, with walls 3 thick.
fn hull(sketch: &mut Sketch, material: &str, (x, y): (f64, f64), (width, height): (f64, f64)) {
    let outline = |inset: f64| {
        let (deck, keel) = (width / 2.0 - inset, width / 2.0 - height / 2.0 - inset / 2.0);
        [
            (x - deck, y - height),
            (x + deck, y - height),
            (x + keel, y - inset),
            (x - keel, y - inset),
        ]
    };
    sketch.polygon(material, &outline(0.0));
    sketch.polygon("empty", &outline(3.0_f64.max(2.2 * sketch.gap())));
}

fn sailboat(sketch: &mut Sketch, (x, y): (f64, f64)) {
    hull(sketch, "wood", (x, y), (66.0, 18.0));
    sketch.block("wood", (x - 1.0, y - 1.0), (2.0, 62.0));
    sketch.polygon("paper", &[(x, y - 62.0), (x + 24.0, y - 24.0), (x, y - 24.0)]);
    sketch.polygon("paper", &[(x, y - 56.0), (x, y - 24.0), (x - 20.0, y - 24.0)]);
}

pub fn harbour(easel: &mut Easel) {
    const SEA: f64 = 200.0;
    let sketch = &mut Sketch::new(easel);
    sketch.block("water", (-5000.0, 288.0), (10_000.0, 288.0 - SEA));
    sketch.polygon("fine_sand", &[(60.0, 262.0), (400.0, 288.0), (60.0, 288.0)]);

    // A crane on the quay. Its rope is a fuse, which is lit.
    sketch.block("rock", (-5000.0, 288.0), (5084.0, 104.0));
    for (x, y) in [(6.0, 184.0), (22.0, 184.0), (38.0, 184.0), (14.0, 170.0), (30.0, 170.0)] {
        sketch.chest(["wood", "paper"], (x, y), 14.0);
    }
    sketch.block("wall", (64.0, 184.0), (6.0, 100.0));
    sketch.block("wall", (44.0, 92.0), (119.0, 4.0));
    sketch.polygon("wall", &[(69.0, 124.0), (104.0, 91.0), (108.0, 91.0), (69.0, 128.0)]);
    sketch.block("stone", (44.0, 104.0), (12.0, 12.0));
    sketch.block("fuse", (66.0, 88.0), (100.0, 3.0));
    sketch.block("spark", (66.0, 88.0), (3.0, 3.0));
    sketch.block("fuse", (163.0, 150.0), (3.0, 64.0));
    sketch.chest(["steel", "brick"], (156.0, 168.0), 19.0);
    hull(sketch, "concrete", (164.0, SEA + 16.0), (140.0, 46.0));
    for x in [128.0, 187.0] {
        sketch.chest(["stone", "empty"], (x, SEA + 11.5), 14.0);
    }

    sailboat(sketch, (280.0, SEA + 5.0));
    sketch.block("wood", (334.0, 272.0), (30.0, 7.0));

    // Logs roll down a slipway.
    sketch.polygon("rock", &[(420.0, 196.0), (512.0, 160.0), (512.0, 288.0), (440.0, 288.0)]);
    sketch.block("rock", (511.0, 288.0), (5000.0, 128.0));
    for n in (0..3).map(f64::from) {
        sketch.wheel(["wood", "wax"], (458.0 + 22.0 * n, 166.0 - 16.0 * n), 8.0);
    }
    easel.open_edges();
}
