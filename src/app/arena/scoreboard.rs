//! The scoreboard and the population plot.

use egui::{Align2, Color32, Shape, Ui, vec2};

use super::game::Standing;
use crate::app::theme;

/// A species' own colour, lightened if it would not show on the panel.
pub fn color(standing: &Standing, species: usize) -> Color32 {
    let own = standing.colors[species];
    let lift = 110u8.saturating_sub(own.into_iter().max().unwrap_or(0));
    theme::color(own.map(|channel| channel + lift))
}

/// At most five characters.
fn short(number: u64) -> String {
    match number {
        ..100_000 => number.to_string(),
        100_000..10_000_000 => format!("{}k", number / 1000),
        _ => format!("{}M", number / 1_000_000),
    }
}

pub fn table(ui: &mut Ui, standing: &Standing) {
    let mut ranking: Vec<_> = standing.scores.iter().enumerate().collect();
    ranking.sort_by_key(|(_, score)| std::cmp::Reverse(score.score));
    let row = |ui: &mut Ui, swatch: Color32, name: &str, figures: [String; 4], ink: Color32| {
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), 16.0), egui::Sense::hover());
        let (painter, font) = (ui.painter(), egui::FontId::proportional(12.5));
        painter.rect_filled(
            egui::Rect::from_center_size(rect.left_center() + vec2(5.0, 0.0), vec2(10.0, 10.0)),
            2.0,
            swatch,
        );
        let for_name = ui.painter_at(rect.with_max_x(rect.right() - 4.0 * 42.0));
        for_name.text(
            rect.left_center() + vec2(15.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            font.clone(),
            ink,
        );
        for (from_right, figure) in figures.into_iter().rev().enumerate() {
            painter.text(
                rect.right_center() - vec2(42.0 * from_right as f32, 0.0),
                Align2::RIGHT_CENTER,
                figure,
                font.clone(),
                ink,
            );
        }
    };
    row(
        ui,
        Color32::TRANSPARENT,
        "",
        ["alive", "eaten", "kills", "score"].map(Into::into),
        ui.visuals().weak_text_color(),
    );
    for (species, it) in ranking {
        let ink = if it.alive > 0 {
            ui.visuals().strong_text_color()
        } else {
            ui.visuals().weak_text_color()
        };
        row(
            ui,
            color(standing, species),
            &it.name,
            [it.alive, it.eaten, it.kills, it.score].map(short),
            ink,
        );
    }
}

pub fn plot(ui: &mut Ui, standing: &Standing) {
    let (frame, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 110.0), egui::Sense::hover());
    let (painter, samples, area) = (
        ui.painter_at(frame),
        &standing.populations,
        frame.shrink(4.0).with_min_y(frame.top() + 18.0),
    );
    painter.rect_filled(frame, 4.0, ui.visuals().extreme_bg_color);
    let most = samples.iter().flat_map(|(_, alive)| alive).copied().max().unwrap_or(0).max(1);
    let last_turn = standing.turn.max(50) as f32;
    for species in 0..standing.scores.len() {
        let point = |(turn, alive): &(u64, Vec<u64>)| {
            area.lerp_inside(vec2(
                *turn as f32 / last_turn,
                1.0 - alive[species] as f32 / most as f32,
            ))
        };
        painter
            .add(Shape::line(samples.iter().map(point).collect(), (1.5, color(standing, species))));
    }
    painter.text(
        area.left_top(),
        Align2::LEFT_BOTTOM,
        theme::count(most),
        egui::FontId::proportional(11.0),
        ui.visuals().text_color(),
    );
}
