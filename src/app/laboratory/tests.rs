use image::RgbaImage;

use super::marks::ruler_reading;
use super::*;
use crate::world::Parameters;
use crate::{Probe, Row, World};

fn pixels_like(picture: &RgbaImage, color: Color32) -> Vec<(u32, u32)> {
    let is_like = |pixel: &image::Rgba<u8>| (0..3).all(|n| pixel[n].abs_diff(color[n]) < 40);
    picture.enumerate_pixels().filter(|it| is_like(it.2)).map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn the_ruler_counts_angles_upward_from_the_right() {
    assert_eq!(ruler_reading([(0, 30), (40, 0)]), "50.0 cells, 36.9°");
    assert_eq!(ruler_reading([(5, 0), (5, 7)]), "7.0 cells, -90.0°");
}

#[test]
fn a_label_and_its_arrow_are_printed_where_they_are_in_the_world() {
    let mut world = World::new(100, 50).unwrap();
    world.add_label("Boiling", (20, 10), Some((80, 40))).unwrap();
    let (mut annotator, blank) =
        (Annotator::default(), RgbaImage::from_pixel(800, 400, [0, 0, 90, 255].into()));
    let [first, second] = [(); 2].map(|()| {
        let mut picture = blank.clone();
        annotator.annotate(&mut picture, &Parameters::of(&world), (None, 1.0));
        picture
    });
    assert!(first == second);
    let ink = pixels_like(&first, Color32::from_gray(0xf2));
    let near = |(x, y): (u32, u32), reach| {
        ink.iter().filter(|it| it.0.abs_diff(x) <= reach && it.1.abs_diff(y) <= reach).count()
    };
    assert!(near((164, 84), 14) > 10 && near((644, 324), 6) > 3, "no text, or no arrow");
    assert_eq!(near((644, 84), 70), 0);
}

#[test]
fn the_picture_of_a_plot_has_the_curve() {
    let (curves, probes) = (Curves::default(), ["count:sand".parse::<Probe>().unwrap()]);
    for tick in 0..100 {
        curves.take(&probes, Row { tick, readings: vec![Some(tick as f64)] }, true);
    }
    let picture = chart::picture(&probes, &curves);
    let curve = pixels_like(&picture, probe_color(0));
    let row_at = |column| curve.iter().find(|it| it.0 == column).unwrap().1 as i32;
    let [left, middle, right] = [600, 1000, 1400].map(row_at);
    assert!(left - right > 300 && (left + right - 2 * middle).abs() < 4, "it is no rising line");
}

#[test]
fn a_long_curve_keeps_its_peaks_and_its_gaps() {
    let reading = |tick| (!(5000..6000).contains(&tick)).then_some(f64::from(tick == 77));
    let stretches = chart::stretches(&Vec::from_iter((0..10_000).map(|it| (it, reading(it)))));
    assert!(stretches.len() == 2 && stretches[0].contains(&[77.0, 1.0]));
    assert!(stretches.concat().len() <= 1000);
}
