//! The built-in editor for materials and species: text with numbered lines, and what came of it.

use std::path::PathBuf;
use std::time::Duration;

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Color32, TextEdit, Ui, vec2};
use web_time::Instant;

use super::file_dialog::{self, Choice, Filters};
use super::mode::Services;
use super::source_text::{Verdict, write};
use super::task::Task;
use super::{layout, theme};

/// Text is taken once the typing has paused this long.
const QUIET: Duration = Duration::from_millis(500);
/// Or else after this long, since until then nothing has stored it.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const GUTTER: f32 = 30.0;

pub fn export(services: &Services, suggestion: PathBuf, filters: Filters, text: String) {
    file_dialog::export(services, suggestion, filters, move |path| write(path, &text));
}

/// Takes the file that a dialog has chosen.
pub fn chosen(dialog: &mut Option<Task<Choice>>, services: &Services) -> Option<PathBuf> {
    match dialog.take_if(|task| task.is_finished())?.try_take()? {
        Choice::File(path) => return Some(path),
        Choice::NoDialog => {
            services.notices.problem("There is no file dialog. Drop the file on the window.")
        }
        Choice::Cancelled => {}
    }
    None
}

/// The editor's title, and whether it is to stay open.
pub fn header(ui: &mut Ui, title: &str) -> bool {
    ui.add_space(4.0);
    let title = |ui: &mut Ui| ui.heading(egui::RichText::new(title).color(theme::ACCENT));
    !egui::Sides::new().show(ui, title, |ui| ui.button("Close").clicked()).1
}

pub struct CodeEditor {
    pub text: String,
    /// Each text has its own cursor and its own undo.
    id: egui::Id,
    /// When it first and last changed, until that has been taken.
    changed: Option<(Instant, Instant)>,
    wants_focus: bool,
}

impl CodeEditor {
    pub fn new(text: String) -> Self {
        Self {
            text,
            id: egui::Id::unique(rand::random::<u64>()),
            changed: None,
            wants_focus: false,
        }
    }

    /// Not on a phone, whose keyboard would cover the world.
    pub fn invite_typing(&mut self, context: &egui::Context) {
        self.wants_focus = !layout::is_compact(context);
    }

    pub fn mark_changed(&mut self) {
        let now = Instant::now();
        self.changed = Some((self.changed.map_or(now, |(first, _)| first), now));
    }

    /// Says once that there is a change, however fresh.
    pub fn take_change(&mut self) -> bool {
        self.changed.take().is_some()
    }

    /// Says once that there is a change whose time has come.
    pub fn take_settled(&mut self, context: &egui::Context) -> bool {
        let Some((first, last)) = self.changed else { return false };
        let wait =
            (last + QUIET).min(first + LONGEST_WAIT).saturating_duration_since(Instant::now());
        context.request_repaint_after(wait);
        wait.is_zero() && self.take_change()
    }

    /// Fills `ui`. `hint` shows while there is no text.
    pub fn show(&mut self, ui: &mut Ui, verdict: &Verdict, hint: &str) {
        let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 6));
        // Room for two rows, so that a mistake does not cover the line that is being typed.
        let footer = egui::Panel::bottom("verdict").frame(frame).resizable(false).min_size(46.0);
        let goes_to_line = footer.show(ui, |ui| {
            let color = match verdict {
                Verdict::Good => ui.visuals().weak_text_color(),
                Verdict::Warning(_) => theme::ACCENT,
                Verdict::Mistake(..) => theme::PROBLEM,
            };
            let label = egui::Label::new(egui::RichText::new(verdict.message()).color(color));
            ui.add(label.sense(egui::Sense::click())).clicked()
        });
        let room = ui.available_rect_before_wrap();
        ui.painter().rect_filled(room, 3.0, ui.visuals().extreme_bg_color);
        egui::ScrollArea::vertical().id_salt(self.id).auto_shrink(false).show(ui, |ui| {
            let margin = egui::Margin { left: GUTTER as i8 + 8, ..egui::Margin::same(4) };
            let field =
                TextEdit::multiline(&mut self.text).id(self.id).code_editor().hint_text(hint);
            let field = field.frame(egui::Frame::new().inner_margin(margin));
            let mut shown = field
                .desired_width(f32::INFINITY)
                .min_size(vec2(0.0, room.height() - 1.0))
                .show(ui);
            if shown.response.changed() {
                self.mark_changed();
            }
            let mistake = number_lines(ui, &shown.galley, shown.galley_pos, verdict.line());
            if let Some((rect, line)) = mistake.zip(verdict.line()).filter(|_| goes_to_line.inner) {
                let before = self.text.split_inclusive('\n').take(line - 1).flat_map(str::chars);
                shown
                    .state
                    .cursor
                    .set_char_range(Some(CCursorRange::one(CCursor::new(before.count()))));
                shown.state.store(ui.ctx(), self.id);
                ui.scroll_to_rect(rect, Some(egui::Align::Center));
                self.wants_focus = true;
            }
            if std::mem::take(&mut self.wants_focus) {
                shown.response.request_focus();
            }
        });
    }
}

/// Also marks the line of a `mistake`, and gives where that is.
fn number_lines(
    ui: &Ui,
    text: &egui::Galley,
    origin: egui::Pos2,
    mistake: Option<usize>,
) -> Option<egui::Rect> {
    let (font, mut marked) = (egui::TextStyle::Monospace.resolve(ui.style()), None);
    for (line, rows) in (1..).zip(text.rows.split_inclusive(|row| row.ends_with_newline)) {
        let span =
            origin.y + rows[0].rect().top()..=origin.y + rows[rows.len() - 1].rect().bottom();
        let (rect, mut color) =
            (egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), span), Color32::from_gray(0x70));
        if mistake == Some(line) {
            ui.painter().rect_filled(rect, 0.0, theme::PROBLEM.gamma_multiply(0.2));
            (marked, color) = (Some(rect), theme::PROBLEM);
        }
        if ui.is_rect_visible(rect) {
            ui.painter().text(
                rect.min + vec2(GUTTER, 0.0),
                Align2::RIGHT_TOP,
                line,
                font.clone(),
                color,
            );
        }
    }
    marked
}
