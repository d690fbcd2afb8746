//! Scenes that run on air.

use super::Easel;
use super::sketch::Sketch;

pub fn wind_tunnel(easel: &mut Easel) {
    easel.use_todays_materials();
    easel.world.settings.open_edges = true;
    easel.block("wall", (0.0, 0.0), (1.0, 0.14));
    easel.block("wall", (0.0, 0.86), (1.0, 1.0));
    let [left, right] = [0.02, 0.06].map(|x| easel.point((x, 0.0)).0);
    let (top, bottom) = (easel.point((0.0, 0.14)).1, easel.point((0.0, 0.86)).1);
    let fan = crate::world::Rect { left, top, right: right.max(left + 8), bottom };
    easel.fill("right_fan", fan);
    // Fog neither rises nor thins away, so it keeps to its streamline.
    for n in 0..7 {
        let (x, y) = easel.point((0.1, 0.2 + 0.1 * f64::from(n)));
        easel.stroke("clone:fog", (x, y), (x + 9, y), 0);
    }
    easel.disc("wall", (0.26, 0.68), 0.06);
    // A wing, which is thick near its nose.
    for n in 0..=40 {
        let along = f64::from(n) / 40.0;
        let radius = 0.075 * (along + 0.1).sqrt() * (1.0 - along);
        easel.disc("wall", (0.24 + 0.16 * along, 0.32 + 0.07 * along * along), radius);
    }
}

fn cactus(easel: &mut Easel, x: f64, height: f64) {
    let (arm, top) = (0.018, 0.95 - height);
    easel.line("plant", &[(x, 0.96), (x, top)], 0.009);
    for (side, elbow) in [(-arm, top + 0.09), (arm, top + 0.06)] {
        easel.line("plant", &[(x, elbow), (x + side, elbow), (x + side, elbow - 0.04)], 0.006);
    }
}

pub fn desert(easel: &mut Easel) {
    easel.use_todays_materials();
    let noise = easel.noise();
    let dune = |x: f64, middle: f64, height: f64| height * (-((x - middle) / 0.07).powi(2)).exp();
    let sand = move |x: f64| 0.94 - dune(x, 0.2, 0.15) - dune(x, 0.42, 0.1) - dune(x, 0.72, 0.06);
    easel.ground("dust", |x| sand(x) - 0.008);
    easel.ground("fine_sand", sand);
    easel.ground("gravel", |x| 0.955 - dune(x, 0.57, 0.035));
    easel.ground("rock", |x| 0.95 + 0.01 * noise(x * 12.0, 0.0));
    cactus(easel, 0.6, 0.16);
    cactus(easel, 0.86, 0.22);
    // The fan fills the side, or its wind would only go round it. Sand blows in to take the place of
    // what leaves.
    let fan = crate::world::Rect { left: 4, top: 0, right: 12, bottom: easel.point((0.0, 0.96)).1 };
    easel.fill("right_fan", fan);
    easel.block("clone:fine_sand", (0.1, 0.7), (0.104, 0.7));
    easel.block("clone:dust", (0.1, 0.55), (0.1, 0.55));
    easel.open_edges();
}

/// It stands on a heater, and is half full of water that is about to boil.
fn vessel(sketch: &mut Sketch, material: &str, left: f64) {
    let wall = 3.0_f64.max(2.0 * sketch.gap());
    sketch.block("heater", (left, 276.0), (72.0, 8.0));
    sketch.block(material, (left, 268.0), (72.0, 76.0));
    sketch.block("empty", (left + wall, 268.0 - wall), (72.0 - 2.0 * wall, 76.0 - 2.0 * wall));
    sketch.block("water", (left + wall, 268.0 - wall), (72.0 - 2.0 * wall, 42.0));
}

pub fn boiler(easel: &mut Easel) {
    let sketch = &mut Sketch::new(easel);
    let gap = sketch.gap();
    sketch.block("rock", (-5000.0, 288.0), (10_000.0, 12.0));

    // Glass bursts. It conducts so poorly that it needs a base of copper.
    vessel(sketch, "glass", 24.0);
    sketch.block("copper", (24.0, 268.0), (72.0, 4.0));

    // A lid is lifted. It lies between two guides.
    vessel(sketch, "steel", 144.0);
    sketch.block("steel", (144.0, 193.0), (72.0, 60.0));
    sketch.block("empty", (150.0, 200.0), (60.0, 68.0));
    sketch.block("steel", (147.0, 204.0), (9.0, 4.0));
    sketch.block("steel", (204.0, 204.0), (9.0, 4.0));
    sketch.block("stone", (150.0 + gap, 200.0 - gap), (60.0 - 2.0 * gap, 9.0));

    // Steel holds, and a sensor in it lights a lamp.
    vessel(sketch, "steel", 264.0);
    sketch.block("pressure_sensor", (292.0, 207.0), (16.0, 11.0));
    sketch.block("wire", (298.0, 197.0), (4.0, 14.0));
    sketch.block("red_lamp", (293.0, 183.0), (14.0, 12.0));

    // A spout makes a jet, which scatters dust.
    vessel(sketch, "copper", 376.0);
    let bore = 6.0_f64.max(5.0 * gap);
    sketch.block("copper", (446.0, 201.0 + bore), (14.0, bore + 6.0));
    sketch.block("empty", (440.0, 198.0 + bore), (20.0, bore));
    sketch.block("wall", (472.0, 212.0 + bore), (30.0, 3.0));
    sketch.polygon("dust", &[(487.0, 195.0 + bore), (500.0, 209.0 + bore), (474.0, 209.0 + bore)]);

    for (material, celsius) in [("heater", 900.0), ("water", 95.0)] {
        easel.heat(material, (0.0, 0.0), (1.0, 1.0), celsius);
    }
    easel.open_edges();
}
