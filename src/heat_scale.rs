//! The colours of the heat view.

/// A temperature in °C and its colour. Between two, colours blend evenly.
pub const STOPS: [(f64, [u8; 3]); 9] = [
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

/// How far a temperature is from the first of two stops to the second, from 0 to 1.
#[cfg(feature = "app")]
pub fn share(stops: &[(f64, [u8; 3])], celsius: f64) -> f64 {
    ((celsius - stops[0].0) / (stops[1].0 - stops[0].0)).clamp(0.0, 1.0)
}

#[cfg(feature = "app")]
pub fn color(celsius: f64) -> [u8; 3] {
    let blend = |color: [f64; 3], stops: &[(f64, [u8; 3])]| {
        let share = share(stops, celsius);
        [0, 1, 2].map(|n| color[n] + (f64::from(stops[1].1[n]) - color[n]) * share)
    };
    STOPS.windows(2).fold(STOPS[0].1.map(f64::from), blend).map(|it| it.round() as u8)
}
