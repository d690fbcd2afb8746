//! Scenes that are places.

use rand::RngExt;

use super::Easel;
use super::easel::Spot;

fn tree(easel: &mut Easel, foot: Spot, height: f64) {
    let (foot, height) = (easel.point(foot), easel.length(height));
    let crown = (foot.0, foot.1 - height * 2 / 3);
    let mut boughs = Vec::new();
    for _ in 0..9 {
        let mut offset = || easel.random.random_range(-height / 4..=height / 4);
        let bough = (crown.0 + offset(), crown.1 + offset());
        easel.stroke("plant", bough, bough, height / 7);
        boughs.push(bough);
    }
    easel.stroke("wood", foot, crown, height / 36);
    for bough in boughs.into_iter().take(4) {
        easel.stroke("wood", (foot.0, foot.1 - height / 3), bough, height / 90);
    }
}

/// A forest that is higher has more trees, and no taller ones, which could not bear themselves.
const TALLEST_FOREST: i32 = 576;

/// It leans a little, so its trunk snaps once the fire has eaten into that.
fn tall_tree(easel: &mut Easel, foot: Spot, height: f64) {
    let scale = (f64::from(TALLEST_FOREST) / f64::from(easel.height())).min(1.0);
    let [height, spread] = [height, 0.045].map(|it| easel.length(it * scale));
    let (foot, trunk) = (easel.point(foot), 1 + (height * height.isqrt()) / 750);
    let lean = easel.random.random_range(height / 40..=height / 25);
    let lean = if easel.random.random() { lean } else { -lean };
    let crown = (foot.0 + lean, foot.1 - height + 2 * spread);
    for _ in 0..12 {
        let mut offset = |most: i32| easel.random.random_range(-most..=most);
        let bough = (crown.0 + offset(spread), crown.1 + offset(2 * spread));
        easel.stroke("plant", bough, bough, spread * 2 / 3);
        easel.stroke("plant", (crown.0, bough.1 + spread), bough, 0);
    }
    easel.stroke("wood", foot, (crown.0, crown.1 - spread), trunk);
    // Its root holds it by the rock.
    easel.stroke("wood", foot, (foot.0, easel.height()), trunk);
}

pub fn forest(easel: &mut Easel) {
    easel.world.settings.collapse = true;
    let noise = easel.noise();
    let surface = move |x: f64| 0.8 + 0.09 * noise(x * 4.0, 0.0);
    // The fire runs through this, and so comes to the trunks first.
    easel.ground("plant", |x| surface(x) - 0.006 - 0.012 * noise(x * 90.0, 9.0));
    easel.ground("grass", surface);
    easel.ground("dirt", |x| surface(x) + 0.012);
    easel.ground("rock", |x| 0.93 + 0.04 * noise(x * 11.0, 5.0));
    // The crowns stay apart, or one tree would hold up the next.
    let trees = (easel.width() * 4 / easel.height().min(TALLEST_FOREST)).clamp(3, 400);
    for n in 0..trees {
        let (x, height) =
            ((f64::from(n) + 0.5) / f64::from(trees), easel.random.random_range(0.4..0.7));
        tall_tree(easel, (x, surface(x) + 0.01), height);
    }
    let x = f64::from(trees / 3) / f64::from(trees) + 0.4 / f64::from(trees);
    easel.disc("ember", (x, surface(x)), 0.012);
    easel.open_edges();
}

pub fn volcano(easel: &mut Easel) {
    easel.use_todays_materials();
    let noise = easel.noise();
    let cone = move |x: f64| {
        0.95 - 0.62 * (-((x - 0.42).abs() / 0.2).powf(1.3)).exp() - 0.03 * noise(x * 25.0, 0.0)
    };
    let surface = move |x: f64| cone(x).max(0.47 - 2.0 * (x - 0.42).abs());
    easel.ground("snow", |x| {
        surface(x) - if (0.05..0.11).contains(&(x - 0.42).abs()) { 0.008 } else { 0.0 }
    });
    easel.ground("rock", surface);
    easel.flood("water", (0.66, 0.84), (1.0, 1.0));
    easel.disc("lava", (0.42, 0.86), 0.09);
    easel.line("lava", &[(0.42, 0.86), (0.41, 0.7), (0.425, 0.58), (0.42, 0.46)], 0.014);
    // This keeps the chamber molten.
    easel.line("heater", &[(0.39, 0.925), (0.42, 0.945), (0.45, 0.925)], 0.008);
    easel.heat("heater", (0.0, 0.0), (1.0, 1.0), 1400.0);
    easel.flood("lava", (0.395, 0.42), (0.445, 0.48));
    for x in [0.03, 0.08, 0.13, 0.18] {
        tree(easel, (x, surface(x) + 0.01), 0.14);
    }
    let (x, y) = easel.point((0.42, 0.42));
    easel.stroke("clone:lava", (x - 8, y), (x + 8, y), 0);
    easel.stroke("geyser", (x, y), (x, y), 0);
    easel.open_edges();
}
