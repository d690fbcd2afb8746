//! Scenes that run on heat.

use super::Easel;

/// Half the width of a mould's hollow, from its top at 0 to its bottom at 1.
const MOULDS: [fn(f64) -> f64; 4] = [
    |depth| 0.62 - 0.24 * depth,
    |depth| 0.95 - 0.9 * depth,
    |depth| 0.64 * (1.0 - depth * depth).sqrt(),
    |depth| if depth < 0.4 { 0.86 } else { 0.26 },
];

pub fn foundry(easel: &mut Easel) {
    easel.use_todays_materials();
    easel.block("rock", (0.0, 0.94), (1.0, 1.0));
    let metals = [("lead", 600.0), ("gold", 1800.0), ("copper", 1800.0), ("iron", 2800.0)];
    for (n, ((metal, celsius), mould)) in (0..).zip(metals.into_iter().zip(MOULDS)) {
        let centre = 0.14 + 0.24 * f64::from(n);
        let span = |half: f64, top, bottom| ((centre - half, top), (centre + half, bottom));
        let molten = format!("molten_{metal}");
        // The ladle, with a plug in its spout.
        for (material, (from, to)) in [
            ("insulator", span(0.075, 0.3, 0.54)),
            ("heater", span(0.065, 0.36, 0.525)),
            ("heater", span(0.014, 0.525, 0.57)),
            ("empty", span(0.058, 0.3, 0.51)),
            (&molten, span(0.058, 0.37, 0.51)),
            ("empty", span(0.005, 0.51, 0.57)),
            (metal, span(0.005, 0.51, 0.515)),
            ("rock", span(0.1, 0.7, 0.94)),
            ("cooler", span(0.1, 0.925, 0.94)),
        ] {
            easel.block(material, from, to);
        }
        let (from, to) = span(0.075, 0.3, 0.57);
        easel.heat("heater", from, to, celsius);
        easel.heat(&molten, from, to, celsius);

        let (from, to) = span(0.09, 0.7, 0.9);
        let hollow = easel.area(from, to);
        let [width, height] = [hollow.size().width, hollow.size().height].map(f64::from);
        easel.fill_where("empty", hollow, |(x, y)| {
            let across = 2.0 * (f64::from(x - hollow.left) + 0.5) / width - 1.0;
            across.abs() < mould(f64::from(y - hollow.top) / height)
        });
    }
}

pub fn still(easel: &mut Easel) {
    easel.use_todays_materials();
    easel.block("rock", (0.0, 0.92), (1.0, 1.0));
    easel.block("heater", (0.1, 0.89), (0.45, 0.92));
    let pot = [(0.1, 0.89), (0.1, 0.6), (0.24, 0.44), (0.5, 0.3)];
    easel.line("glass", &pot, 0.008);
    // What condenses on the way runs down this floor into the jar.
    easel.line(
        "glass",
        &[(0.45, 0.89), (0.45, 0.62), (0.4, 0.52), (0.68, 0.66), (0.68, 0.91)],
        0.008,
    );
    easel.line("glass", &[(0.68, 0.91), (0.88, 0.91), (0.88, 0.2)], 0.008);
    easel.line("cooler", &[(0.5, 0.3), (0.88, 0.2)], 0.008);
    for x in [0.16, 0.22, 0.28, 0.34, 0.4] {
        easel.line("heater", &[(x, 0.9), (x, 0.76)], 0.003);
    }
    easel.flood("alcohol", (0.1, 0.7), (0.45, 0.8));
    easel.flood("water", (0.1, 0.8), (0.45, 0.89));
    // The heater is too cool to boil water.
    for (material, celsius) in [("heater", 99.0), ("alcohol", 77.0), ("water", 90.0)] {
        easel.heat(material, (0.0, 0.0), (1.0, 1.0), celsius);
    }
}

pub fn rain_cycle(easel: &mut Easel) {
    easel.use_todays_materials();
    let noise = easel.noise();
    let surface = move |x: f64| {
        let rise = ((x - 0.38) / 0.62).max(0.0);
        0.93 - 0.5 * rise.powf(0.9) - 0.05 * rise * noise(x * 14.0, 0.0)
    };
    easel.ground("rock", surface);
    easel.block("heater", (0.02, 0.925), (0.3, 0.94));
    easel.flood("water", (0.0, 0.79), (0.7, 0.93));
    // Steam slides up this roof to its cold end.
    easel.line("wall", &[(0.0, 0.68), (0.62, 0.1)], 0.008);
    easel.line("cooler", &[(0.62, 0.1), (1.0, 0.02)], 0.008);
    for (material, celsius) in [("heater", 220.0), ("cooler", 1.0), ("water", 99.0)] {
        easel.heat(material, (0.0, 0.0), (1.0, 1.0), celsius);
    }
}
