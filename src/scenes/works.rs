//! Scenes of loads and machines. Each has switches to click.

use super::Easel;
use super::easel::Spot;
use super::sketch::Sketch;

/// A switch on a post that stands at a spot. Its wire starts 6 to the right of that, 24 up.
fn control(sketch: &mut Sketch, material: &str, name: &str, (x, y): Spot) {
    sketch.block("wall", (x - 14.0, y), (28.0, 18.0));
    sketch.block("battery", (x - 12.0, y - 18.0), (6.0, 10.0));
    sketch.block(material, (x - 6.0, y - 18.0), (12.0, 12.0));
    sketch.label(name, (x, y - 42.0));
}

/// Along rows and columns.
fn wire(sketch: &mut Sketch, corners: &[Spot]) {
    let thick = 2.0_f64.max(sketch.gap());
    for (a, b) in corners.iter().zip(&corners[1..]) {
        let size = ((a.0 - b.0).abs() + thick, (a.1 - b.1).abs() + thick);
        sketch.block("wire", (a.0.min(b.0), a.1.max(b.1) + thick), size);
    }
}

/// A frame that hangs on two driven wheels, which stand on row `y`.
fn cart(sketch: &mut Sketch, (x, y): Spot, cargo: &str) {
    let (radius, gap) = (11.0, sketch.gap().max(1.0));
    let deck = y - 2.0 * radius - 4.0 * gap;
    for hub in [x + 12.0, x + 48.0].map(|x| (x, y - radius - gap)) {
        sketch.wheel(["wood", "wax"], hub, radius);
        sketch.wheel(["motor"; 2], hub, 4.0);
    }
    sketch.block("wood", (x, deck), (60.0, 4.0));
    sketch.block(cargo, (x + 18.0, deck - 4.0), (24.0, 14.0));
    sketch.block("battery", (x + 4.0, deck - 4.0), (10.0, 3.0));
    sketch.block("battery", (x + 46.0, deck - 4.0), (10.0, 3.0));
}

pub fn bridge(easel: &mut Easel) {
    const DECK: f64 = 180.0;
    let sketch = &mut Sketch::new(easel);
    sketch.block("water", (100.0, 288.0), (312.0, 36.0));
    sketch.polygon("rock", &[(-5000.0, DECK), (150.0, DECK), (125.0, 288.0), (-5000.0, 288.0)]);
    sketch.polygon("rock", &[(362.0, DECK), (5000.0, DECK), (5000.0, 288.0), (387.0, 288.0)]);
    // A bridge that is twice as long must be more than twice as thick.
    let thickness = 6.0 / sketch.gap().sqrt().min(1.0);
    sketch.block("wood", (140.0, DECK + thickness), (232.0, thickness));
    cart(sketch, (20.0, DECK), "brick");
    sketch.block("wall", (490.0, DECK), (8.0, 40.0));

    // A piston takes the floor from under a load of lead.
    sketch.block("wall", (222.0, 96.0), (6.0, 76.0));
    sketch.block("wall", (284.0, 90.0), (6.0, 70.0));
    sketch.block("wall", (290.0, 90.0), (90.0, 6.0));
    sketch.block("right_piston", (228.0, 96.0), (62.0, 6.0));
    sketch.block("gravel", (228.0, 90.0), (56.0, 34.0));
    sketch.block("lead", (242.0, 55.0), (28.0, 26.0));
    control(sketch, "switch", "DROP", (360.0, 84.0));
    wire(sketch, &[(366.0, 60.0), (376.0, 60.0), (376.0, 82.0), (292.0, 82.0)]);
}

/// It stands loose, so that a blow can push it over.
fn tower(sketch: &mut Sketch, (x, ground): Spot, storeys: i32) {
    let (y, height) = (ground - sketch.gap(), 26.0 * f64::from(storeys));
    sketch.block("brick", (x, y), (18.0, height));
    for floor in (0..storeys).map(|n| y - 26.0 * f64::from(n)) {
        sketch.block("empty", (x + 3.0, floor - 3.0), (12.0, 20.0));
        sketch.block("glass", (x + 8.0, floor - 3.0), (2.0, 20.0));
    }
    for merlon in [x, x + 7.0, x + 14.0] {
        sketch.block("stone", (merlon, y - height), (4.0, 5.0));
    }
}

/// A throw has a top speed of its own, so a wide world has several sieges and not a larger one.
pub fn siege(easel: &mut Easel) {
    const GROUND: f64 = 268.0;
    Sketch::side_by_side(easel, |sketch| {
        sketch.block("rock", (-5000.0, 288.0), (10_000.0, 288.0 - GROUND));
        sketch.polygon("rock", &[(0.0, 190.0), (232.0, 190.0), (244.0, GROUND), (0.0, GROUND)]);

        // The weight lifts the arm once the piston lets go of its tip, and the post stops it.
        let gap = sketch.gap().max(1.0);
        sketch.block("wood", (60.0, 136.0), (140.0, 7.0));
        sketch.block("wood", (60.0, 129.0), (4.0, 10.0));
        sketch.block("wood", (82.0 + 2.0 * gap, 129.0), (4.0, 4.0));
        sketch.block("gold", (195.0, 152.0), (40.0, 40.0));
        sketch.wheel(["pivot"; 2], (185.0, 132.5), 2.0);
        sketch.block("wall", (167.0, 190.0), (20.0, 14.0));
        sketch.wheel(["lead", "iron"], (73.0 + gap, 121.0 - gap), 8.0);
        sketch.block("left_piston", (44.0, 119.0 - gap), (20.0, 12.0));
        control(sketch, "switch", "SHOOT", (22.0, 190.0));
        wire(sketch, &[(28.0, 166.0), (50.0, 166.0), (50.0, 132.0)]);

        for (x, storeys) in [(278.0, 7), (400.0, 2), (446.0, 1)] {
            tower(sketch, (x, GROUND), storeys);
        }
    });
}

fn paddle_wheel(
    sketch: &mut Sketch,
    [material, hub]: [&str; 2],
    (x, y): Spot,
    radius: f64,
    arms: i32,
) {
    for n in 0..arms {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(n) / f64::from(arms)).sin_cos();
        let half = 2.0_f64.max(1.3 * sketch.gap());
        let corner = |out: f64, side: f64| (x + out * cos - side * sin, y + out * sin + side * cos);
        let arm =
            [corner(0.0, -half), corner(radius, -half), corner(radius, half), corner(0.0, half)];
        sketch.polygon(material, &arm);
    }
    sketch.wheel([material; 2], (x, y), 10.0);
    sketch.wheel([hub; 2], (x, y), 4.0);
}

pub fn mill(easel: &mut Easel) {
    const GROUND: f64 = 272.0;
    let sketch = &mut Sketch::new(easel);
    sketch.block("rock", (-5000.0, 288.0), (10_000.0, 288.0 - GROUND));

    sketch.block("wall", (70.0, 120.0), (84.0, 6.0));
    sketch.block("electric_spout", (128.0, 124.0), (14.0, 4.0));
    control(sketch, "closed_switch", "WATER", (84.0, 114.0));
    wire(sketch, &[(90.0, 90.0), (134.0, 90.0), (134.0, 118.0)]);
    paddle_wheel(sketch, ["wood", "pivot"], (104.0, 200.0), 52.0, 8);
    sketch.block("drain", (20.0, GROUND + 2.0), (190.0, 2.0));
    sketch.block("rock", (210.0, GROUND), (6.0, 30.0));

    // Flour drops on to two belts, and a paddle flings it off the last.
    sketch.block("wall", (236.0, 110.0), (70.0, 6.0));
    sketch.block("clone:flour", (254.0, 113.0), (4.0, 3.0));
    sketch.block("conveyor", (240.0, 150.0), (110.0, 5.0));
    sketch.block("left_conveyor", (280.0, 185.0), (100.0, 5.0));
    paddle_wheel(sketch, ["steel", "motor"], (282.0, 228.0), 26.0, 4);
    sketch.block("drain", (216.0, GROUND + 2.0), (150.0, 2.0));
    control(sketch, "switch", "MOTOR", (340.0, GROUND));
    wire(sketch, &[(346.0, 248.0), (362.0, 248.0), (362.0, 212.0), (318.0, 212.0)]);

    sketch.block("wall", (386.0, GROUND), (6.0, 176.0));
    sketch.block("electric_right_fan", (386.0, 96.0), (8.0, 44.0));
    paddle_wheel(sketch, ["wood", "pivot"], (456.0, 102.0), 44.0, 4);
    control(sketch, "closed_switch", "STORM", (420.0, GROUND));
    wire(sketch, &[(426.0, 248.0), (440.0, 248.0), (440.0, 200.0), (392.0, 200.0), (392.0, 95.0)]);
}
