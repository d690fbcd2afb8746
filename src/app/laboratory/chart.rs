//! The curves against ticks, with one plot for each quantity.

use egui::{Color32, Ui, UiBuilder, vec2};
use egui_plot::{Corner, GridInput, GridMark, Legend, Line, Plot, PlotUi, Points};
use image::RgbaImage;

use super::curves::{Curves, Reading};
use super::printer::Printer;
use super::probe_color;
use crate::Probe;
use crate::app::theme;
use crate::instruments::Quantity;
use crate::names::one_line;

/// A longer curve is thinned to about twice as many points.
const MOST_BUCKETS: usize = 500;
/// These three are in points.
const NARROWEST: f32 = 240.0;
const GRID_UNIT: f32 = 10.0;
const PICTURE_SIZE: [u32; 2] = [800, 400];
const PICTURE_SCALE: u32 = 2;

/// The unbroken stretches of a curve. Thinning keeps the peaks.
pub(super) fn stretches(readings: &[Reading]) -> Vec<Vec<[f64; 2]>> {
    let mut stretches = vec![Vec::new()];
    for bucket in readings.chunks(readings.len().div_ceil(MOST_BUCKETS).max(1)) {
        let points = bucket.iter().filter_map(|&(tick, it)| Some([tick as f64, it?]));
        let by_value = |a: &[f64; 2], b: &[f64; 2]| a[1].total_cmp(&b[1]);
        match points.clone().min_by(by_value).zip(points.max_by(by_value)) {
            Some((low, high)) => {
                let in_order = if low[0] < high[0] { [low, high] } else { [high, low] };
                let last = stretches.len() - 1;
                stretches[last].extend(&in_order[usize::from(low == high)..]);
            }
            None => stretches.push(Vec::new()),
        }
    }
    stretches.retain(|it| !it.is_empty());
    stretches
}

/// Marks at multiples of 1, 2 or 5 times a power of ten. They are at least so many `units` of the
/// grid apart on the screen, and `least` in value.
fn round_marks(input: GridInput, units: f64, least: f64) -> Vec<GridMark> {
    let least = least.max(units * input.base_step_size);
    let decade = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|it| it * decade);
    let Some(step_size) = steps.into_iter().find(|&it| it >= least && it > 0.0) else {
        return Vec::new();
    };
    let (from, to) = (input.bounds.0 / step_size, input.bounds.1 / step_size);
    let multiples = from.min(to).ceil() as i64..=from.max(to).floor() as i64;
    multiples.map(|n| GridMark { value: n as f64 * step_size, step_size }).collect()
}

fn quantities(probes: &[Probe]) -> Vec<Quantity> {
    let is_plotted = |&it: &_| probes.iter().any(|p| p.is_plotted && p.measure.quantity == it);
    Quantity::ALL.into_iter().filter(is_plotted).collect()
}

/// The first and the last tick that were read. All plots show those, even where they have gaps.
fn span(probes: &[Probe], curves: &Curves) -> Option<[u64; 2]> {
    let ends = |readings: &[Reading]| Some([readings.first()?.0, readings.last()?.0]);
    let spans = probes.iter().filter(|it| it.is_plotted).filter_map(|it| curves.look_at(it, ends));
    spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

fn add_curves(plot: &mut PlotUi, quantity: Quantity, probes: &[Probe], curves: &Curves) {
    let is_shown = |(_, it): &(_, &Probe)| it.is_plotted && it.measure.quantity == quantity;
    for (index, probe) in probes.iter().enumerate().filter(is_shown) {
        let (name, color) = (one_line(&probe.name), probe_color(index));
        for stretch in curves.look_at(probe, stretches) {
            match stretch.len() {
                1 => plot.points(Points::new(&name, stretch).color(color).radius(2.0)),
                _ => plot.line(Line::new(&name, stretch).color(color).width(2.0)),
            }
        }
    }
}

/// Fills the room that `ui` has left, with plots in at most so many columns.
pub fn show(
    ui: &mut Ui,
    probes: &[Probe],
    curves: &Curves,
    (most_columns, has_legend): (usize, bool),
) {
    let (quantities, room) = (quantities(probes), ui.available_rect_before_wrap());
    let columns =
        ((room.width() / NARROWEST) as usize).min(quantities.len()).clamp(1, most_columns);
    let size = room.size() / vec2(columns as f32, quantities.len().div_ceil(columns) as f32);
    let ticks = span(probes, curves);
    for (index, quantity) in quantities.into_iter().enumerate() {
        let corner = room.min + size * vec2((index % columns) as f32, (index / columns) as f32);
        let place = egui::Rect::from_min_size(corner, size).shrink2(vec2(4.0, 2.0));
        let mut plot = Plot::new(quantity.name())
            .x_axis_label("ticks")
            .y_axis_label(format!("{} ({})", quantity.name(), quantity.unit()))
            .y_axis_min_width(34.0)
            .min_size(vec2(32.0, 32.0))
            .grid_spacing(GRID_UNIT..=4.0 * GRID_UNIT)
            .grid_color(Color32::from_gray(70))
            .x_grid_spacer(|input| round_marks(input, 8.0, 1.0))
            .y_grid_spacer(|input| round_marks(input, 3.0, 0.0))
            // Rows count downward, so that the curve goes the way that the material does.
            .invert_y(quantity == Quantity::Y)
            // It always shows all, so that it follows the world.
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_axis_zoom_drag(false)
            .allow_boxed_zoom(false);
        if quantity == Quantity::Power {
            plot = plot.include_y(0.0).include_y(1.0);
        }
        if let Some([first, last]) = ticks {
            plot = plot.include_x(first as f64).include_x(last as f64);
        }
        if has_legend {
            plot = plot.legend(Legend::default().position(Corner::LeftTop).background_alpha(0.6));
        }
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(place));
        plot.show(ui, |plot| add_curves(plot, quantity, probes, curves));
    }
    ui.advance_cursor_after_rect(room);
}

/// The plots, one above another.
pub fn picture(probes: &[Probe], curves: &Curves) -> RgbaImage {
    let [width, height] = PICTURE_SIZE.map(|side| side * PICTURE_SCALE);
    let height = height * quantities(probes).len().max(1) as u32;
    let mut picture = RgbaImage::from_pixel(width, height, theme::PANEL.to_array().into());
    Printer::default().print(&mut picture, PICTURE_SCALE as f32, |ui| {
        egui::Frame::new().inner_margin(12).show(ui, |ui| show(ui, probes, curves, (1, true)));
    });
    picture
}
