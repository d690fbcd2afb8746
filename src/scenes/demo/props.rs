//! The things in the demo. Each is placed by the middle of its foot.

use crate::scenes::easel::Spot;
use crate::scenes::sketch::Sketch;

/// Part of a shape that is the same on both sides, between two heights over its foot.
fn tier(sketch: &mut Sketch, material: &str, (x, y): Spot, [from, to]: [Spot; 2]) {
    let corners = [(-from.0, from.1), (-to.0, to.1), to, from];
    sketch.polygon(material, &corners.map(|(across, up)| (x + across, y - up)));
}

/// With a round top.
fn arch(sketch: &mut Sketch, material: &str, (x, y): Spot, (half, height): Spot) {
    tier(sketch, material, (x, y), [(half, 0.0), (half, height - half)]);
    sketch.oval(material, (x, y - height + half), (half, half));
}

pub fn lighthouse(sketch: &mut Sketch, (x, y): Spot) {
    tier(sketch, "rock", (x, y), [(17.0, -24.0), (13.0, 2.0)]);
    let side = |up: f64| (11.5 - up * 0.055, up + 2.0);
    for (n, material) in (0..5).map(f64::from).zip(["concrete", "brick"].iter().cycle()) {
        tier(sketch, material, (x, y), [side(15.0 * n), side(15.0 * n + 15.0)]);
    }
    arch(sketch, "wood", (x, y - 2.0), (3.0, 11.0));
    for up in [36.0, 66.0] {
        arch(sketch, "gold", (x, y - up), (2.0, 7.0));
    }
    tier(sketch, "obsidian", (x, y), [(7.5, 77.0), (12.0, 82.0)]);
    tier(sketch, "obsidian", (x, y), [(12.0, 82.0), (12.0, 85.0)]);
    // The beacon's basket. Its bars give off much more than a flat top would.
    for (across, material) in
        [(-10.0, "fire"), (-5.0, "fire"), (0.0, "fire"), (5.0, "smoke"), (10.0, "smoke")]
    {
        let [foot, tip] =
            [(x + 0.9 * across, y - 85.0), (x + 1.2 * across, y - 94.0)].map(|it| sketch.point(it));
        sketch.easel.stroke(&format!("clone:{material}"), foot, tip, 0);
    }
}

/// Its root holds it by the rock.
pub fn fir(sketch: &mut Sketch, (x, y): Spot, height: f64) {
    tier(sketch, "wood", (x, y), [(1.5, -18.0), (1.5, height / 2.0)]);
    for n in (0..4).map(f64::from) {
        let (from, half) = (height * (0.16 + 0.18 * n), height * (0.24 - 0.04 * n));
        let top = (half * 0.12 * (3.0 - n), from + 0.3 * height);
        tier(sketch, "leaves", (x, y), [(half, from), top]);
    }
}

pub fn cottage(sketch: &mut Sketch, (x, y): Spot) {
    tier(sketch, "rock", (x, y), [(16.0, -10.0), (16.0, 1.0)]);
    tier(sketch, "limestone", (x, y), [(15.0, 1.0), (15.0, 18.0)]);
    tier(sketch, "stone", (x + 8.0, y), [(3.0, 18.0), (3.0, 38.0)]);
    tier(sketch, "brick", (x, y), [(19.0, 17.0), (9.0, 30.0)]);
    tier(sketch, "clone:smoke", (x + 8.0, y), [(1.5, 36.0), (1.5, 38.0)]);
    arch(sketch, "wood", (x - 6.0, y - 1.0), (3.0, 12.0));
    tier(sketch, "gold", (x + 6.0, y), [(3.5, 7.0), (3.5, 13.0)]);
}

/// It stands loose, and so much of its foot has crumbled that it must fall to the right.
pub fn tower(sketch: &mut Sketch, (x, y): Spot) {
    tier(sketch, "rock", (x - 6.0, y), [(10.0, -4.0), (10.0, 0.0)]);
    let foot = (x, y - sketch.gap());
    tier(sketch, "stone", foot, [(10.0, 0.0), (10.0, 76.0)]);
    for up in [26.0, 50.0] {
        tier(sketch, "copper", foot, [(10.0, up), (10.0, up + 2.5)]);
    }
    tier(sketch, "copper", foot, [(10.0, 74.0), (14.0, 79.0)]);
    tier(sketch, "stone", foot, [(14.0, 79.0), (14.0, 94.0)]);
    tier(sketch, "steel", foot, [(16.0, 94.0), (0.0, 118.0)]);
    for (across, up) in [(0.0, 33.0), (0.0, 57.0), (-7.5, 82.0), (0.0, 82.0), (7.5, 82.0)] {
        arch(sketch, "obsidian", (x + across, y - up), (2.2, 9.0));
    }
    // It comes apart at these joints as it falls.
    for up in [28.5, 52.5, 74.0] {
        sketch.block("empty", (x - 15.0, y - up), (30.0, sketch.gap()));
    }
    let bite = [(x - 3.5, y), (x + 2.0, y - 12.0), (x + 11.0, y - 19.0), (x + 11.0, y)];
    sketch.polygon("empty", &bite);
}

/// It is placed by its waterline.
pub fn boat(sketch: &mut Sketch, (x, y): Spot) {
    tier(sketch, "wood", (x, y), [(20.0, -5.0), (28.0, 6.5)]);
    // It is light and broad, and so comes upright again.
    tier(sketch, "leaves", (x, y), [(19.0, -1.0), (22.0, 3.5)]);
    sketch.polygon("paper", &[(x, y - 46.0), (x + 19.0, y - 11.0), (x, y - 11.0)]);
    sketch.polygon("paper", &[(x, y - 39.0), (x, y - 11.0), (x - 15.0, y - 11.0)]);
    let half = sketch.gap().max(1.0);
    tier(sketch, "wood", (x, y), [(half, 4.0), (half, 47.0)]);
}

/// Its crater is rock, which holds it up.
pub fn moon(sketch: &mut Sketch, (x, y): Spot) {
    sketch.oval("limestone", (x, y), (15.0, 15.0));
    sketch.oval("empty", (x - 7.0, y - 4.0), (13.0, 13.0));
    sketch.oval("rock", (x + 8.0, y + 6.0), (1.3, 1.3));
}
