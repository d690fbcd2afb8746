//! What several dialogs are made of.

use egui::{Key, Ui};

use crate::app::input::Device;
use crate::app::key_cursor::world_id;
use crate::app::sand::desk::Desk;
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

/// The sizes to offer for a world. All but the squares take the shape of the view.
pub fn sizes(desk: &Desk) -> Vec<Size> {
    let shape = desk.remote.view_shape();
    let shaped = |size: Size| if size.width == size.height { size } else { shape.given_to(size) };
    let sizes = SIZES.into_iter().map(|[width, height]| shaped(Size { width, height }));
    sizes.filter(|&size| desk.services.gpu.check_fits(size).is_ok()).collect()
}

/// As many cells as the open world has, in the shape of the view, if the adapter has room for that.
pub fn new_size(desk: &Desk) -> Size {
    let shaped = desk.remote.view_shape().given_to(desk.remote.size());
    desk.services.gpu.check_fits(shaped).map_or(desk.remote.size(), |()| shaped)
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
    // Enter on a button is meant for that button. In a dialog's first frame, the world does not
    // know yet that it is covered, and takes the focus on Enter.
    let focused = ui.memory(|it| it.focused()).filter(|&id| id != world_id());
    let is_on_button = focused.is_some() && !ui.ctx().text_edit_focused();
    !is_on_button && ui.input(|input| input.key_pressed(Key::Enter))
}

/// Two buttons, each with its key: the safe answer and the one that loses something.
pub fn choice(ui: &mut Ui, safe: &str, (losing, key): (&str, Key)) -> [bool; 2] {
    ui.add_space(6.0);
    let button = |ui: &mut Ui, (label, key): (&str, Key)| {
        let is_pressed = ui.input(|input| input.key_pressed(key) && input.modifiers.is_none())
            && (key != Key::Enter || pressed_enter(ui));
        let has_keys = Device::in_use(ui.ctx()) != Device::Finger;
        let text = if has_keys { format!("{label} ({})", key.name()) } else { label.into() };
        ui.button(text).clicked() || is_pressed
    };
    ui.horizontal(|ui| [(safe, Key::Enter), (losing, key)].map(|it| button(ui, it))).inner
}

#[cfg(test)]
mod tests {
    use egui::{Event, Modifiers, RawInput};

    use super::*;
    use crate::app::key_cursor::KeyCursor;

    #[test]
    fn enter_answers_a_dialog_in_its_first_frame() {
        let (context, mut cursor) = (egui::Context::default(), KeyCursor::default());
        let (key, modifiers) = (Key::Enter, Modifiers::NONE);
        let enter = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let answers = [vec![], vec![enter]].map(|events| {
            let mut is_answered = false;
            let mut output = context.run_ui(RawInput { events, ..Default::default() }, |ui| {
                cursor.update(ui, ui.max_rect(), 2.0);
                is_answered |= pressed_enter(ui);
            });
            output.textures_delta.clear();
            is_answered
        });
        assert_eq!((answers, context.memory(|it| it.focused())), ([false, true], Some(world_id())));
    }
}
