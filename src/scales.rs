//! The colours of the views of heat, air and stress.

/// A value and its colour. Between two, colours blend evenly.
pub type Stop = (f64, [u8; 3]);

/// In °C.
pub const HEAT: &[Stop] = &[
    (-273.0, [0xe6, 0xdc, 0xff]),
    (-100.0, [0x6e, 0x5a, 0xf0]),
    (0.0, [0x28, 0x8c, 0xe6]),
    (20.0, [0x4c, 0x58, 0x62]),
    (100.0, [0x3c, 0xbe, 0x6e]),
    (300.0, [0xeb, 0xd7, 0x32]),
    (800.0, [0xf5, 0x78, 0x14]),
    (1500.0, [0xe1, 0x1e, 0x32]),
    (3000.0, [0xff, 0xe6, 0xf0]),
];

/// In kPa.
pub const PRESSURE: &[Stop] = &[
    (-100.0, [0x5a, 0xc8, 0xff]),
    (-30.0, [0x1e, 0x5a, 0xc8]),
    (-5.0, [0x16, 0x28, 0x55]),
    (0.0, crate::materials::BACKGROUND),
    (5.0, [0x4b, 0x1c, 0x24]),
    (30.0, [0xaf, 0x2d, 0x28]),
    (100.0, [0xf0, 0x82, 0x28]),
    (1000.0, [0xff, 0xeb, 0x96]),
];

/// In percent of what snaps a solid.
pub const STRESS: &[Stop] = &[
    (0.0, [0x3c, 0x5a, 0x96]),
    (25.0, [0x3c, 0xbe, 0x6e]),
    (50.0, [0xeb, 0xd7, 0x32]),
    (75.0, [0xf5, 0x78, 0x14]),
    (100.0, [0xff, 0x1e, 0x32]),
];

/// How far a value is from the first of two stops to the second, from 0 to 1.
#[cfg(feature = "app")]
pub fn share(stops: &[Stop], value: f64) -> f64 {
    ((value - stops[0].0) / (stops[1].0 - stops[0].0)).clamp(0.0, 1.0)
}

#[cfg(feature = "app")]
pub fn color(scale: &[Stop], value: f64) -> [u8; 3] {
    let blend = |color: [f64; 3], stops: &[Stop]| {
        let share = share(stops, value);
        [0, 1, 2].map(|n| color[n] + (f64::from(stops[1].1[n]) - color[n]) * share)
    };
    scale.windows(2).fold(scale[0].1.map(f64::from), blend).map(|it| it.round() as u8)
}
