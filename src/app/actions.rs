//! Everything that a menu or a key can ask for. Menus, shortcuts and the F1 list share one table.
//!
//! Tools, views, panels, settings and some dialogs are not in it: each brings its own [`Command`].

use egui::{Key, KeyboardShortcut, Modifiers, Response, Ui};

use super::editor::Turn;
use super::{IN_BROWSER, theme};

/// What the keys 1 to 9 pick.
pub const QUICK_MATERIALS: [&str; 9] =
    ["fine_sand", "sand", "rock", "water", "bubble", "wood", "fire", "oil", "lava"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    New,
    Gallery,
    Open,
    OpenTyped,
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
    Stopwatch,
    Restart,
    Clear,
    UseTodaysMaterials,
    EditSpecies,
    Switch,
    ZoomIn,
    ZoomOut,
    Fit,
    CellGrid,
    Help,
    Guide,
    Manual,
    Check,
    About,
    Material(usize),
    Larger,
    Smaller,
    Search,
    Tool(&'static Command),
    View(&'static Command),
    Panel(&'static Command),
    Dialog(&'static Command),
    Setting(&'static Command),
}

/// What an action is called, and the keys that ask for it.
#[derive(Debug, PartialEq)]
pub struct Command {
    pub label: &'static str,
    keys: &'static [KeyboardShortcut],
}

impl Command {
    pub const fn new(label: &'static str, keys: &'static [KeyboardShortcut]) -> Self {
        Self { label, keys }
    }
}

pub const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(NONE, key)
}

pub const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(SHIFT, key)
}

struct Entry {
    action: Action,
    command: Command,
    in_sand: bool,
    in_arena: bool,
}

/// A page takes only the shortcuts for editing, opening and saving, which mean the same in it.
pub fn belongs_to_browser(
    &KeyboardShortcut { modifiers, logical_key: key }: &KeyboardShortcut,
) -> bool {
    use Key::{A, C, Delete, Enter, F1, F2, F9, F35, O, S, V, X, Y, Z};
    match (modifiers.command, modifiers.shift) {
        _ if modifiers.alt => true,
        (true, false) => !matches!(key, A | C | V | X | Y | Z | O | S | Delete | Enter),
        (true, true) => key != Z,
        (false, _) => modifiers.ctrl || (F1..=F35).contains(&key) && !matches!(key, F2 | F9),
    }
}

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
/// On the desktop, J alone is the Grab tool.
const SHARING: Modifiers = if IN_BROWSER { NONE } else { SHIFT };

macro_rules! entries {
    ($($in:ident $action:expr, $label:literal $(, $modifiers:ident $key:ident)*;)*) => {{
        use Action::*;
        &[$(Entry {
            action: $action,
            command: Command::new($label, &[$(KeyboardShortcut::new($modifiers, Key::$key)),*]),
            in_sand: entries!(@$in).0,
            in_arena: entries!(@$in).1,
        }),*]
    }};
    (@sand) => { (true, false) };
    (@arena) => { (false, true) };
    (@both) => { (true, true) };
}

const GROUPS: [(&str, &[Entry]); 6] = [
    (
        "File",
        entries! {
            sand New, "New…", CTRL N;
            sand Gallery, "Scenes…", CTRL G, NONE Z;
            sand Open, "Open…", CTRL O;
            sand OpenTyped, "Open by path…", CTRL_SHIFT O;
            sand LoadMaterials, "Load materials…", CTRL L;
            sand Save, "Save", CTRL S;
            sand SaveAs, "Save as…", CTRL_SHIFT S;
            sand SaveTyped, "Save by path…";
            sand Share, "Share", SHARING J;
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
            sand Stopwatch, "Start or stop the stopwatch", SHIFT T;
            both Restart, "Restart", CTRL R;
            sand Clear, "Clear", CTRL Delete;
            sand UseTodaysMaterials, "Use today's materials";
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
            sand CellGrid, "Grid and symbols close up", SHIFT G;
        },
    ),
    (
        "Help",
        entries! {
            both Guide, "Getting started";
            both Help, "Keys and mouse", NONE F1, NONE Questionmark;
            both Manual, "Manual";
            both Check, "Check the GPU";
            both About, "About Sandsweep";
        },
    ),
    (
        "Tools",
        entries! {
            sand Larger, "Larger brush", NONE CloseBracket;
            sand Smaller, "Smaller brush", NONE OpenBracket;
            sand Search, "Search materials", CTRL F, NONE Slash;
        },
    ),
];

/// The table's actions, under their titles.
pub fn groups() -> impl Iterator<Item = (&'static str, Vec<Action>)> {
    GROUPS.into_iter().map(|(title, entries)| (title, entries.iter().map(|it| it.action).collect()))
}

impl Action {
    fn entry(self) -> Option<&'static Entry> {
        GROUPS.iter().flat_map(|(_, entries)| *entries).find(|entry| entry.action == self)
    }

    fn command(self) -> Option<&'static Command> {
        match self {
            Self::Tool(command)
            | Self::View(command)
            | Self::Panel(command)
            | Self::Dialog(command)
            | Self::Setting(command) => Some(command),
            _ => self.entry().map(|entry| &entry.command),
        }
    }

    pub fn is_offered(self, in_arena: bool) -> bool {
        let suits_system = match self {
            Self::OpenTyped | Self::SaveTyped | Self::Quit => !IN_BROWSER,
            _ => true,
        };
        suits_system
            && self.entry().is_none_or(|it| if in_arena { it.in_arena } else { it.in_sand })
    }

    pub fn label(self) -> &'static str {
        self.command().map_or("", |command| command.label)
    }

    pub fn keys(self) -> impl Iterator<Item = &'static KeyboardShortcut> {
        let keys = self.command().into_iter().flat_map(|command| command.keys);
        keys.filter(|key| !IN_BROWSER || !belongs_to_browser(key))
    }

    pub fn shortcut(self, context: &egui::Context) -> String {
        let key = self.keys().next();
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
        self.explain(ui.button(text), "", asked);
    }

    /// Has any button ask for it. Pointing at that, or giving it the focus, tells its name, its key
    /// and the `hint`.
    pub fn explain(self, button: Response, hint: &str, asked: &mut Vec<Self>) {
        let tooltip = |ui: &mut Ui| {
            ui.set_max_width(280.0);
            ui.horizontal(|ui| {
                ui.strong(self.label());
                ui.colored_label(theme::ACCENT, self.shortcut(ui.ctx()));
            });
            if !hint.is_empty() {
                ui.label(hint);
            }
        };
        if button.has_focus() && !button.hovered() {
            button.show_tooltip_ui(tooltip);
        }
        asked.extend(
            button.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked().then_some(self),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
