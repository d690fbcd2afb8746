//! Everything that a menu or a key can ask for. Menus, shortcuts and the F1 list share one table.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::editor::{Tool, Turn};
use super::{IN_BROWSER, layout};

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
    LoadMaterials,
    Save,
    SaveAs,
    SaveTyped,
    Share,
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
    StepBack,
    Faster,
    Slower,
    Collapse,
    Restart,
    Clear,
    Resize,
    UseTodaysMaterials,
    EditMaterials,
    EditSpecies,
    Switch,
    ZoomIn,
    ZoomOut,
    Fit,
    PlainView,
    HeatView,
    NetView,
    CellGrid,
    Help,
    Guide,
    About,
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
    in_sand: bool,
    in_arena: bool,
}

impl Entry {
    fn is_offered(&self, in_arena: bool) -> bool {
        let suits_system = match self.action {
            Action::OpenTyped | Action::SaveTyped | Action::Quit => !IN_BROWSER,
            Action::Share => IN_BROWSER,
            _ => true,
        };
        suits_system && if in_arena { self.in_arena } else { self.in_sand }
    }

    fn keys(&self) -> impl Iterator<Item = &'static KeyboardShortcut> + use<> {
        self.keys.iter().filter(|key| !IN_BROWSER || !belongs_to_browser(key))
    }
}

/// A page takes only the shortcuts for editing, opening and saving, which mean the same in it.
pub fn belongs_to_browser(
    &KeyboardShortcut { modifiers, logical_key: key }: &KeyboardShortcut,
) -> bool {
    use Key::{A, C, Delete, F1, F2, F9, F35, O, S, V, X, Y, Z};
    match (modifiers.command, modifiers.shift) {
        _ if modifiers.alt => true,
        (true, false) => !matches!(key, A | C | V | X | Y | Z | O | S | Delete),
        (true, true) => key != Z,
        (false, _) => modifiers.ctrl || (F1..=F35).contains(&key) && !matches!(key, F2 | F9),
    }
}

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

macro_rules! entries {
    ($($in:ident $action:expr, $label:literal $(, $modifiers:ident $key:ident)*;)*) => {{
        use Action::*;
        &[$(Entry {
            action: $action,
            label: $label,
            keys: &[$(KeyboardShortcut::new($modifiers, Key::$key)),*],
            in_sand: entries!(@$in).0,
            in_arena: entries!(@$in).1,
        }),*]
    }};
    (@sand) => { (true, false) };
    (@arena) => { (false, true) };
    (@both) => { (true, true) };
}

const MENUS: usize = 5;
const GROUPS: [(&str, &[Entry]); 6] = [
    (
        "File",
        entries! {
            sand New, "New…", CTRL N;
            sand Gallery, "Scenes…", CTRL G, NONE Z;
            sand Open, "Open…", CTRL O;
            sand OpenTyped, "Open by path…", CTRL_SHIFT O;
            sand Autosaves, "Autosaves…";
            sand LoadMaterials, "Load materials…", CTRL L;
            sand Save, "Save", CTRL S;
            sand SaveAs, "Save as…", CTRL_SHIFT S;
            sand SaveTyped, "Save by path…";
            sand Share, "Share as a link", NONE J;
            sand Screenshot, "Screenshot", NONE F12, NONE P;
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
            sand KeepStamp, "Keep selection as a stamp…", SHIFT K;
            sand Stamps, "Stamps…", NONE K;
            sand Cancel, "Cancel or deselect", NONE Escape;
        },
    ),
    (
        "World",
        entries! {
            both Play, "Play or pause", NONE Space;
            both Step, "Single step", NONE Period;
            sand StepBack, "Step back", NONE Comma;
            both Faster, "Faster", NONE PageUp;
            both Slower, "Slower", NONE PageDown;
            sand Collapse, "Collapse on or off", NONE U;
            both Restart, "Restart", CTRL R;
            sand Clear, "Clear", CTRL Delete;
            sand Resize, "Resize…";
            sand UseTodaysMaterials, "Use today's materials";
            sand EditMaterials, "Edit materials", NONE D;
            arena EditSpecies, "Edit species", NONE N;
            both Switch, "Switch between sand and critters", NONE F2;
        },
    ),
    (
        "View",
        entries! {
            both ZoomIn, "Zoom in", NONE Plus, NONE Equals, CTRL Equals;
            both ZoomOut, "Zoom out", NONE Minus, CTRL Minus;
            both Fit, "Fit to window", NONE F, NONE Num0, CTRL Num0;
            sand PlainView, "Plain view", SHIFT V;
            sand HeatView, "Heat view", NONE V;
            sand NetView, "Net view", NONE N;
            sand CellGrid, "Grid and symbols close up", SHIFT G;
        },
    ),
    (
        "Help",
        entries! {
            both Guide, "Getting started";
            both Help, "Keys and mouse", NONE F1, NONE Questionmark;
            both About, "About Sandsweep";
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
            sand Search, "Search materials", CTRL F, NONE Slash;
        },
    ),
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
        let key = self.entry().and_then(|entry| entry.keys().next());
        let spelt = |key: &KeyboardShortcut| {
            let text = context.format_shortcut(key);
            // Alone, these two signs are specks.
            if matches!(key.logical_key, Key::Period | Key::Comma) {
                return key.logical_key.name().into();
            }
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

    fn of_key(key: Key, held: Modifiers, in_arena: bool) -> Option<Self> {
        // Shift makes a difference only where a shortcut names it: `+` needs it on many keyboards.
        let find = |shift: bool| {
            let matches = |it: &KeyboardShortcut| {
                it.logical_key == key
                    && it.modifiers.command == held.command
                    && it.modifiers.shift == shift
            };
            let found = entries().filter(|entry| entry.keys().any(matches));
            found.min_by_key(|entry| !entry.is_offered(in_arena)).map(|entry| entry.action)
        };
        let digit = key.name().parse::<usize>().ok().and_then(|digit| digit.checked_sub(1));
        find(held.shift).or_else(|| find(false)).or(digit.map(Self::Material))
    }

    /// Takes the keys that stand for actions, unless a text field or a dialog has the keyboard.
    pub fn take_from_keys(context: &egui::Context, in_arena: bool) -> Vec<Self> {
        let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        let is_typing = context.text_edit_focused();
        let mut actions = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let egui::Event::Key { key, pressed: true, modifiers, repeat, .. } = *event else {
                    return true;
                };
                let is_offered =
                    |action: &Self| action.entry().is_none_or(|it| it.is_offered(in_arena));
                // Where text is typed, a key that writes a character is no shortcut.
                let writes = !modifiers.command && !(Key::F1..=Key::F35).contains(&key);
                if is_typing && writes {
                    return true;
                }
                let offered = Self::of_key(key, modifiers, in_arena).filter(is_offered);
                let action = offered.filter(|action| {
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
                    Some(
                        Self::Play
                            | Self::Record
                            | Self::Switch
                            | Self::Help
                            | Self::PlainView
                            | Self::CellGrid
                            | Self::HeatView
                            | Self::NetView
                            | Self::EditMaterials
                            | Self::EditSpecies
                    )
                );
                actions.extend(action.filter(|_| !(repeat && toggles)));
                action.is_none_or(|action| action == Self::Cancel)
            });
            // Or else the letter would land in the field that its action focuses.
            if !is_typing && !actions.is_empty() {
                input.events.retain(|event| !matches!(event, egui::Event::Text(_)));
            }
        });
        actions
    }
}

/// `after` may add to a menu after any of its entries.
pub fn menus(
    ui: &mut Ui,
    in_arena: bool,
    ticked: &[Action],
    asked: &mut Vec<Action>,
    mut after: impl FnMut(&mut Ui, Action),
) {
    for (title, entries) in &GROUPS[..MENUS] {
        let mut entries = entries.iter().filter(|entry| entry.is_offered(in_arena)).peekable();
        if entries.peek().is_none() {
            continue;
        }
        let items = |ui: &mut Ui| {
            for Entry { action, label, .. } in entries {
                use Action::{
                    Cancel, KeepStamp, PlainView, Quit, Restart, Save, Screenshot, SelectAll,
                    Switch,
                };
                let begins_group = matches!(
                    action,
                    Save | Screenshot
                        | Quit
                        | SelectAll
                        | KeepStamp
                        | Cancel
                        | Restart
                        | Switch
                        | PlainView
                );
                if begins_group && !in_arena {
                    ui.separator();
                }
                let key = (!layout::is_compact(ui.ctx())).then(|| action.shortcut(ui.ctx()));
                let button = egui::Button::new(*label).shortcut_text(key.unwrap_or_default());
                if ui.add(button.selected(ticked.contains(action))).clicked() {
                    asked.push(*action);
                    // A menu within a menu would stay open.
                    egui::Popup::close_all(ui.ctx());
                }
                after(ui, *action);
            }
        };
        let height = ui.ctx().content_rect().height() - 24.0;
        let list = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        ui.menu_button(*title, |ui| list.show(ui, items));
    }
}

/// The label and the key of each action of a menu, or of the tools, that has one.
pub fn keys_of(
    group: &str,
    in_arena: bool,
    context: &egui::Context,
) -> Vec<(&'static str, String)> {
    let entries =
        GROUPS.iter().filter(|(title, _)| *title == group).flat_map(|(_, entries)| *entries);
    let listed = entries.filter(|it| it.keys().next().is_some() && it.is_offered(in_arena));
    listed.map(|entry| (entry.label, entry.action.shortcut(context))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_reaches_its_own_action() {
        for entry in entries() {
            for key in entry.keys {
                let in_arena = !entry.is_offered(false);
                assert_eq!(
                    Action::of_key(key.logical_key, key.modifiers, in_arena),
                    Some(entry.action)
                );
            }
        }
        assert_eq!(Action::of_key(Key::Plus, Modifiers::SHIFT, false), Some(Action::ZoomIn));
        assert_eq!(Action::of_key(Key::Num9, NONE, false), Some(Action::Material(8)));
    }

    #[test]
    fn a_browser_keeps_its_own_shortcuts() {
        let keeps = |modifiers, key| belongs_to_browser(&KeyboardShortcut::new(modifiers, key));
        let its = [Key::R, Key::F, Key::G, Key::N, Key::P, Key::Plus, Key::Num0, Key::Num1];
        assert!(its.into_iter().all(|key| keeps(CTRL, key) && !keeps(NONE, key)));
        assert!([Key::F1, Key::F5, Key::F11, Key::F12].into_iter().all(|key| keeps(NONE, key)));
        assert!(keeps(Modifiers::ALT, Key::ArrowLeft) && keeps(CTRL_SHIFT, Key::C));
        assert!(!keeps(CTRL, Key::Z) && !keeps(CTRL_SHIFT, Key::Z) && !keeps(CTRL, Key::S));
    }
}
