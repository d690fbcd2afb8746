//! Everything that a menu or a key can ask for. Menus, shortcuts and the F1 list share one table.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::editor::{Tool, Turn};
use super::theme;

/// What the keys 1 to 9 pick.
pub const QUICK_MATERIALS: [&str; 9] =
    ["fine_sand", "sand", "rock", "water", "bubble", "wood", "fire", "oil", "lava"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    New,
    Gallery,
    Open,
    OpenTyped,
    Autosaves,
    Save,
    SaveAs,
    SaveTyped,
    Screenshot,
    Record,
    Quit,
    Undo,
    Redo,
    SelectAll,
    Cut,
    Copy,
    Paste,
    Delete,
    Turn(Turn),
    KeepStamp,
    Stamps,
    Cancel,
    Play,
    Step,
    Faster,
    Slower,
    Collapse,
    Restart,
    Clear,
    Resize,
    UseTodaysMaterials,
    Switch,
    ZoomIn,
    ZoomOut,
    Fit,
    HeatView,
    Help,
    Tool(Tool),
    Material(usize),
    Larger,
    Smaller,
    Search,
}

struct Entry {
    action: Action,
    label: &'static str,
    keys: &'static [KeyboardShortcut],
    in_arena: bool,
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

macro_rules! entries {
    ($($in:ident $action:expr, $label:literal $(, $modifiers:ident $key:ident)*;)*) => {{
        use Action::*;
        &[$(Entry {
            action: $action,
            label: $label,
            keys: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*],
            in_arena: entries!(@$in),
        }),*]
    }};
    (@sand) => { false };
    (@both) => { true };
}

const MENUS: usize = 4;
const GROUPS: [(&str, &[Entry]); 5] = [
    (
        "File",
        entries! {
            sand New, "New…", CTRL N;
            sand Gallery, "Scenes…", CTRL G;
            sand Open, "Open…", CTRL O;
            sand OpenTyped, "Open by path…", CTRL_SHIFT O;
            sand Autosaves, "Autosaves…";
            sand Save, "Save", CTRL S;
            sand SaveAs, "Save as…", CTRL_SHIFT S;
            sand SaveTyped, "Save by path…";
            sand Screenshot, "Screenshot", NONE F12;
            sand Record, "Start or stop a GIF", NONE F9;
            both Quit, "Quit", CTRL Q;
        },
    ),
    (
        "Edit",
        entries! {
            sand Undo, "Undo", CTRL Z;
            sand Redo, "Redo", CTRL_SHIFT Z, CTRL Y;
            sand SelectAll, "Select all", CTRL A;
            sand Cut, "Cut", CTRL X;
            sand Copy, "Copy", CTRL C;
            sand Paste, "Paste", CTRL V;
            sand Delete, "Erase selection", NONE Delete, NONE Backspace;
            sand Turn(self::Turn::Mirror), "Flip left to right", NONE X;
            sand Turn(self::Turn::Upend), "Flip top to bottom", NONE Y;
            sand Turn(self::Turn::Clockwise), "Rotate", NONE Q;
            sand KeepStamp, "Keep selection as a stamp";
            sand Stamps, "Stamps…", NONE K;
            sand Cancel, "Cancel or deselect", NONE Escape;
        },
    ),
    (
        "World",
        entries! {
            both Play, "Play or pause", NONE Space;
            both Step, "Single step", NONE Period;
            both Faster, "Faster", NONE PageUp;
            both Slower, "Slower", NONE PageDown;
            sand Collapse, "Collapse on or off", NONE U;
            both Restart, "Restart", CTRL R;
            sand Clear, "Clear", CTRL Delete;
            sand Resize, "Resize…";
            sand UseTodaysMaterials, "Use today's materials";
            both Switch, "Switch between sand and critters", NONE F2;
        },
    ),
    (
        "View",
        entries! {
            both ZoomIn, "Zoom in", NONE Plus, NONE Equals, CTRL Equals;
            both ZoomOut, "Zoom out", NONE Minus, CTRL Minus;
            both Fit, "Fit to window", NONE F, NONE Num0, CTRL Num0;
            sand HeatView, "Heat view", NONE V;
            both Help, "Keys and mouse", NONE F1;
        },
    ),
    (
        "Tools",
        entries! {
            sand Tool(self::Tool::Brush), "Brush", NONE B;
            sand Tool(self::Tool::Spray), "Spray", NONE A;
            sand Tool(self::Tool::Eraser), "Eraser", NONE E;
            sand Tool(self::Tool::Line), "Line", NONE L;
            sand Tool(self::Tool::Rectangle), "Rectangle", NONE R;
            sand Tool(self::Tool::Ellipse), "Ellipse", NONE O;
            sand Tool(self::Tool::Fill), "Fill", NONE G;
            sand Tool(self::Tool::Eyedropper), "Pick", NONE I;
            sand Tool(self::Tool::Select), "Select", NONE M;
            sand Tool(self::Tool::Throw), "Throw", NONE T;
            sand Tool(self::Tool::Star), "Star", NONE S;
            sand Tool(self::Tool::Pan), "Pan", NONE H;
            sand Tool(self::Tool::Warm), "Warm", NONE W;
            sand Tool(self::Tool::Cool), "Cool", NONE C;
            sand Larger, "Larger brush", NONE CloseBracket;
            sand Smaller, "Smaller brush", NONE OpenBracket;
            sand Search, "Search materials", CTRL F;
        },
    ),
];

const GESTURES: [(&str, &str); 7] = [
    ("Use the tool", "Left button"),
    ("Erase", "Right button"),
    ("Zoom", "Wheel, pinch"),
    ("Pan", "Middle button, Alt+drag"),
    ("", "Arrow keys; two fingers on macOS and Wayland"),
    ("Pick a material", "1 to 9"),
    ("Open a file", "Drop it on the window (not on Wayland)"),
];

fn entries() -> impl Iterator<Item = &'static Entry> {
    GROUPS.iter().flat_map(|(_, entries)| *entries)
}

impl Action {
    fn entry(self) -> Option<&'static Entry> {
        entries().find(|entry| entry.action == self)
    }

    pub fn label(self) -> &'static str {
        self.entry().map_or("", |entry| entry.label)
    }

    pub fn shortcut(self, context: &egui::Context) -> String {
        let key = self.entry().and_then(|entry| entry.keys.first());
        let spelt = |key: &KeyboardShortcut| {
            let text = context.format_shortcut(key);
            text.replace(key.logical_key.name(), key.logical_key.symbol_or_name())
        };
        key.map(spelt).unwrap_or_default()
    }

    /// A button that asks for it, and tells its name and key when pointed at.
    pub fn button(self, ui: &mut Ui, text: &str, asked: &mut Vec<Self>) {
        let hint = format!("{}   {}", self.label(), self.shortcut(ui.ctx()));
        if ui.button(text).on_hover_text(hint).clicked() {
            asked.push(self);
        }
    }

    fn of_key(key: Key, held: Modifiers) -> Option<Self> {
        // Shift makes a difference only where a shortcut names it: `+` needs it on many keyboards.
        let find = |shift: bool| {
            let matches = |it: &KeyboardShortcut| {
                it.logical_key == key
                    && it.modifiers.command == held.command
                    && it.modifiers.shift == shift
            };
            entries().find(|entry| entry.keys.iter().any(matches)).map(|entry| entry.action)
        };
        let digit = key.name().parse::<usize>().ok().and_then(|digit| digit.checked_sub(1));
        find(held.shift).or_else(|| find(false)).or(digit.map(Self::Material))
    }

    /// Takes the keys that stand for actions, unless a text field or a dialog has the keyboard.
    pub fn take_from_keys(context: &egui::Context) -> Vec<Self> {
        let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        let is_typing = context.text_edit_focused();
        let mut actions = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let egui::Event::Key { key, pressed: true, modifiers, repeat, .. } = *event else {
                    return true;
                };
                let action = Self::of_key(key, modifiers).filter(|action| {
                    use Action::{
                        Gallery, Help, New, Open, Quit, Record, Save, SaveAs, Screenshot, Search,
                        Switch,
                    };
                    let is_no_editing = matches!(
                        action,
                        New | Gallery
                            | Open
                            | Save
                            | SaveAs
                            | Screenshot
                            | Record
                            | Switch
                            | Search
                    );
                    matches!(action, Quit | Help) || !has_dialog && (!is_typing || is_no_editing)
                });
                let toggles = matches!(
                    action,
                    Some(Self::Play | Self::Record | Self::Switch | Self::Help | Self::HeatView)
                );
                actions.extend(action.filter(|_| !(repeat && toggles)));
                action.is_none_or(|action| action == Self::Cancel)
            });
        });
        actions
    }
}

/// `after` may add to a menu after any of its entries.
pub fn menus(
    ui: &mut Ui,
    in_arena: bool,
    asked: &mut Vec<Action>,
    mut after: impl FnMut(&mut Ui, Action),
) {
    for (title, entries) in &GROUPS[..MENUS] {
        let mut entries = entries.iter().filter(|entry| entry.in_arena || !in_arena).peekable();
        if entries.peek().is_none() {
            continue;
        }
        ui.menu_button(*title, |ui| {
            for entry in entries {
                use Action::{
                    Cancel, KeepStamp, Quit, Restart, Save, Screenshot, SelectAll, Switch,
                };
                if !in_arena
                    && matches!(
                        entry.action,
                        Save | Screenshot
                            | Quit
                            | SelectAll
                            | KeepStamp
                            | Cancel
                            | Restart
                            | Switch
                    )
                {
                    ui.separator();
                }
                if ui
                    .add(
                        egui::Button::new(entry.label)
                            .shortcut_text(entry.action.shortcut(ui.ctx())),
                    )
                    .clicked()
                {
                    asked.push(entry.action);
                }
                after(ui, entry.action);
            }
        });
    }
}

pub fn help(ui: &mut Ui, in_arena: bool) {
    let row = |ui: &mut Ui, what: &str, how: &str| {
        egui::Sides::new().height(14.0).show(ui, |ui| ui.label(what), |ui| ui.strong(how));
    };
    ui.spacing_mut().item_spacing = egui::vec2(24.0, 2.0);
    ui.columns(2, |columns| {
        theme::heading(&mut columns[0], "Mouse and trackpad");
        let gestures = if in_arena { &GESTURES[2..5] } else { &GESTURES[..] };
        gestures.iter().for_each(|(what, how)| row(&mut columns[0], what, how));
        for (group, column) in [(2, 0), (3, 0), (0, 0), (4, 1), (1, 1)] {
            let (ui, (title, entries)) = (&mut columns[column], GROUPS[group]);
            let listed =
                entries.iter().filter(|it| !it.keys.is_empty() && (it.in_arena || !in_arena));
            for (nth, entry) in listed.enumerate() {
                if nth == 0 {
                    theme::heading(ui, title);
                }
                row(ui, entry.label, &entry.action.shortcut(ui.ctx()));
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_reaches_its_own_action() {
        for entry in entries() {
            for key in entry.keys {
                assert_eq!(Action::of_key(key.logical_key, key.modifiers), Some(entry.action));
            }
        }
        assert_eq!(Action::of_key(Key::Plus, Modifiers::SHIFT), Some(Action::ZoomIn));
        assert_eq!(Action::of_key(Key::Num9, NONE), Some(Action::Material(8)));
    }
}
