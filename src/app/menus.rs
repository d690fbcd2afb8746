//! A mode's menus and keys: the table of actions, and those that the mode adds to it.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::actions::{self, Action};
use super::input::Device;

/// The groups after these are only in the list of keys.
const MENUS: usize = 5;

pub struct Menus {
    pub in_arena: bool,
    /// Each has its title. Actions that are not offered are in them too, and keep their keys.
    groups: Vec<(&'static str, Vec<Action>)>,
}

/// Its key works while text is typed.
fn is_no_editing(action: Action) -> bool {
    use Action::{Gallery, New, Open, Record, Save, SaveAs, Screenshot, Search, Switch};
    matches!(action, New | Gallery | Open | Save | SaveAs | Screenshot | Record | Switch | Search)
}

/// A key that is held down must not repeat it.
fn toggles(action: Action) -> bool {
    use Action::{CellGrid, EditSpecies, Help, Panel, Play, Record, Switch, View};
    matches!(action, Play | Record | Switch | Help | View(_) | CellGrid | Panel(_) | EditSpecies)
}

/// Whether a line goes between two entries of a menu.
fn is_divided(above: Action, below: Action) -> bool {
    use Action::{Cancel, KeepStamp, Quit, Restart, Save, Screenshot, SelectAll, Switch, View};
    match below {
        View(_) => !matches!(above, View(_)),
        Save | Screenshot | Quit | SelectAll | KeepStamp | Cancel | Restart | Switch => true,
        _ => false,
    }
}

impl Menus {
    pub fn new(in_arena: bool) -> Self {
        Self { in_arena, groups: actions::groups().collect() }
    }

    pub fn insert(&mut self, before: Action, added: impl IntoIterator<Item = Action>) {
        let place = self.groups.iter_mut().find_map(|(_, actions)| {
            Some((actions.iter().position(|&action| action == before)?, actions))
        });
        let (index, actions) = place.expect("the table has the action to go before");
        actions.splice(index..index, added);
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.groups.iter().flat_map(|(_, actions)| actions).copied()
    }

    fn offered(&self, actions: &[Action]) -> Vec<Action> {
        actions.iter().copied().filter(|action| action.is_offered(self.in_arena)).collect()
    }

    pub fn action_of(&self, key: Key, held: Modifiers) -> Option<Action> {
        // Shift makes a difference only where a shortcut names it: `+` needs it on many keyboards.
        let find = |shift: bool| {
            let matches = |it: &KeyboardShortcut| {
                it.logical_key == key
                    && it.modifiers.command == held.command
                    && it.modifiers.shift == shift
            };
            let found = self.actions().filter(|action| action.keys().any(matches));
            found.min_by_key(|action| !action.is_offered(self.in_arena))
        };
        let digit = key.name().parse::<usize>().ok().and_then(|digit| digit.checked_sub(1));
        find(held.shift).or_else(|| find(false)).or(digit.map(Action::Material))
    }

    /// Takes the keys that stand for actions, unless a text field or a dialog has the keyboard.
    pub fn take_from_keys(&self, context: &egui::Context) -> Vec<Action> {
        let has_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        let is_typing = context.text_edit_focused();
        let mut actions = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let egui::Event::Key { key, pressed: true, modifiers, repeat, .. } = *event else {
                    return true;
                };
                // Where text is typed, a key that writes a character is no shortcut.
                let writes = !modifiers.command && !(Key::F1..=Key::F35).contains(&key);
                if is_typing && writes {
                    return true;
                }
                let is_heard = |&action: &Action| {
                    matches!(action, Action::Quit | Action::Help)
                        || !has_dialog && (!is_typing || is_no_editing(action))
                };
                let offered =
                    self.action_of(key, modifiers).filter(|it| it.is_offered(self.in_arena));
                let action = offered.filter(is_heard);
                actions.extend(action.filter(|&action| !(repeat && toggles(action))));
                action.is_none_or(|action| action == Action::Cancel)
            });
            // Or else the letter would land in the field that its action focuses.
            if !is_typing && !actions.is_empty() {
                input.events.retain(|event| !matches!(event, egui::Event::Text(_)));
            }
        });
        actions
    }

    /// `after` may add to a menu after any of its entries.
    pub fn show(
        &self,
        ui: &mut Ui,
        ticked: &[Action],
        asked: &mut Vec<Action>,
        mut after: impl FnMut(&mut Ui, Action),
    ) {
        for (title, actions) in &self.groups[..MENUS] {
            let actions = self.offered(actions);
            if actions.is_empty() {
                continue;
            }
            let items = |ui: &mut Ui| {
                ui.spacing_mut().button_padding.x = 8.0;
                for (index, &action) in actions.iter().enumerate() {
                    if !self.in_arena && index > 0 && is_divided(actions[index - 1], action) {
                        ui.separator();
                    }
                    let key = (Device::in_use(ui.ctx()) != Device::Finger)
                        .then(|| action.shortcut(ui.ctx()));
                    let button =
                        egui::Button::new(action.label()).shortcut_text(key.unwrap_or_default());
                    let button = ui.add(button.selected(ticked.contains(&action)));
                    if button.gained_focus() {
                        button.scroll_to_me(None);
                    }
                    if button.clicked() {
                        asked.push(action);
                        // A menu within a menu would stay open.
                        egui::Popup::close_all(ui.ctx());
                    }
                    after(ui, action);
                }
            };
            let height = ui.ctx().content_rect().height() - 24.0;
            let list = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            ui.menu_button(*title, |ui| list.show(ui, items)).response.accessible_name(*title);
        }
    }

    /// The label and the key of each action of a menu, or of the tools, that has one.
    pub fn keys_of(&self, group: &str, context: &egui::Context) -> Vec<(&'static str, String)> {
        let groups = self.groups.iter().filter(|(title, _)| *title == group);
        let actions = groups.flat_map(|(_, actions)| self.offered(actions));
        let listed = actions.filter(|action| action.keys().next().is_some());
        listed.map(|action| (action.label(), action.shortcut(context))).collect()
    }
}
