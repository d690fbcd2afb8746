//! What several dialogs are made of.

use egui::{Key, Ui};

use crate::gpu::Gpu;
use crate::world::Size;

const SIZES: [[u32; 2]; 9] = [
    [320, 180],
    [640, 360],
    [1024, 576],
    [2048, 1152],
    [4096, 2304],
    [4096, 4096],
    [8192, 4608],
    [8192, 8192],
    [16384, 16384],
];
pub const TILE_WIDTH: f32 = 144.0;
/// That of a dialog with four tiles in a row.
pub const TILED_WIDTH: f32 = 4.0 * TILE_WIDTH + 34.0;

/// The sizes to offer for a world.
pub fn sizes(gpu: &Gpu) -> impl Iterator<Item = Size> {
    SIZES
        .into_iter()
        .map(|[width, height]| Size { width, height })
        .filter(|&size| gpu.check_fits(size).is_ok())
}

/// A path or a name that is being typed.
pub struct Typed {
    pub text: String,
    /// It is all selected when it first shows.
    is_new: bool,
}

impl Typed {
    pub fn new(text: String) -> Self {
        Self { text, is_new: true }
    }

    /// A field that has the keyboard.
    pub fn show(&mut self, ui: &mut Ui, most_characters: usize) {
        let field = egui::TextEdit::singleline(&mut self.text).char_limit(most_characters);
        let mut field = field.desired_width(f32::INFINITY).show(ui);
        if std::mem::take(&mut self.is_new) {
            let all = egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(self.text.chars().count()),
            );
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            field.response.request_focus();
        }
    }
}

pub fn pressed_enter(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
}

/// Two buttons, each with its key: the safe answer and the one that loses something.
pub fn choice(ui: &mut Ui, safe: &str, (losing, key): (&str, Key)) -> [bool; 2] {
    ui.add_space(6.0);
    let button = |ui: &mut Ui, (label, key): (&str, Key)| {
        let is_pressed = ui.input(|input| input.key_pressed(key) && input.modifiers.is_none());
        ui.button(format!("{label} ({})", key.name())).clicked() || is_pressed
    };
    ui.horizontal(|ui| [(safe, Key::Enter), (losing, key)].map(|it| button(ui, it))).inner
}
