//! What each action of the menus and keys does in the sand world.

use super::dialogs::{Dialog, Typed};
use super::shelves::Naming;
use super::{SandMode, file_picker};
use crate::app::actions::{Action, QUICK_MATERIALS};
use crate::app::editor::{Editor, HistoryStep, Tool};
use crate::render::ViewMode;

impl SandMode {
    fn toggle_view(&mut self, mode: ViewMode) {
        self.renderer.set_view_mode(if self.shows(mode) { ViewMode::Materials } else { mode });
    }

    /// The switches of the menus that are on.
    pub(super) fn ticked(&self) -> Vec<Action> {
        let switches = [
            (Action::Collapse, self.report.view.parameters.collapse),
            (Action::PlainView, self.shows(ViewMode::Plain)),
            (Action::HeatView, self.shows(ViewMode::Heat)),
            (Action::NetView, self.shows(ViewMode::Nets)),
            (Action::CellGrid, self.shows_cell_grid),
        ];
        switches.into_iter().filter_map(|(action, is_on)| is_on.then_some(action)).collect()
    }

    fn perform_on_selection(&mut self, action: Action, context: &egui::Context) {
        let Some(area) = self.toolbox.selection else {
            return self.notices.say("Select something first: press M and drag");
        };
        if action == Action::KeepStamp {
            let unnamed = Typed::new(String::new());
            return self.dialog = Some(Dialog::NameStamp(Naming::Selection(area), unnamed));
        }
        self.worker.run_slow("Working on the selection…", async move |editor| match action {
            Action::Copy => editor.copy(area).await,
            Action::Cut => editor.cut(area).await,
            _ => editor.erase(area).await,
        });
        if matches!(action, Action::Copy | Action::Cut) {
            self.overlay.has_clip = true;
            self.notices.say(format!("Copied: {} pastes", Action::Paste.shortcut(context)));
        }
    }

    pub(super) fn perform(&mut self, action: Action, context: &egui::Context) {
        if !matches!(
            action,
            Action::Larger
                | Action::Smaller
                | Action::ZoomIn
                | Action::ZoomOut
                | Action::HeatView
                | Action::NetView
                | Action::PlainView
                | Action::CellGrid
                | Action::Material(_)
        ) {
            self.toolbox.finish();
            self.send_jobs();
        }
        self.transport.perform(action, &mut self.worker);
        self.viewport.perform(action, context);
        match action {
            Action::New | Action::Resize | Action::Gallery | Action::Autosaves | Action::Stamps => {
                self.open_dialog(action)
            }
            #[cfg(target_family = "wasm")]
            Action::Share => self.run_before_dialog("Making a link…", Editor::share),
            Action::EditMaterials => self.toggle_materials_editor(context),
            Action::Open | Action::OpenTyped => {
                self.choose_file(file_picker::Purpose::Open, action == Action::OpenTyped)
            }
            Action::LoadMaterials => self.choose_file(file_picker::Purpose::LoadMaterials, false),
            Action::Save => self.save(None),
            Action::SaveAs | Action::SaveTyped => {
                self.choose_file(file_picker::Purpose::Save(None), action == Action::SaveTyped)
            }
            Action::Screenshot => self.take_screenshot(),
            Action::Record => self.toggle_recording(),
            Action::Undo | Action::Redo => {
                self.transport.pause(&mut self.worker);
                let step =
                    if action == Action::Undo { HistoryStep::Undo } else { HistoryStep::Redo };
                self.worker.ask(move |editor| editor.queue_history_step(step));
            }
            Action::StepBack => {
                self.transport.pause(&mut self.worker);
                self.worker.ask(Editor::queue_step_back);
            }
            Action::SelectAll => {
                self.toolbox.choose(Tool::Select);
                self.toolbox.selection = Some(self.size().rect());
            }
            Action::Cut | Action::Copy | Action::Delete | Action::KeepStamp => {
                self.perform_on_selection(action, context)
            }
            Action::Paste if self.overlay.has_clip => self.toolbox.choose(Tool::Paste),
            Action::Paste => self.notices.say("Nothing has been copied yet"),
            Action::Turn(turn) => {
                self.toolbox.turn(turn);
                self.overlay.has_clip |= self.toolbox.tool == Tool::Paste;
            }
            Action::Cancel => self.toolbox.cancel(),
            Action::Collapse => self.worker.run(Editor::toggle_collapse),
            Action::Restart => self.worker.run_slow("Restarting…", Editor::restart),
            Action::Clear => self.worker.run_slow("Clearing…", Editor::clear),
            Action::UseTodaysMaterials => {
                self.worker.run_slow("Changing materials…", Editor::use_todays_materials)
            }
            Action::Tool(tool) => self.toolbox.choose(tool),
            Action::Material(key) => self.toolbox.choose_material(QUICK_MATERIALS[key]),
            Action::Larger | Action::Smaller => self.toolbox.resize_tip(action == Action::Larger),
            Action::HeatView => self.toggle_view(ViewMode::Heat),
            Action::NetView => self.toggle_view(ViewMode::Nets),
            Action::PlainView => self.toggle_view(ViewMode::Plain),
            Action::CellGrid => self.toggle_cell_grid(),
            Action::Search => {
                self.palette.focus_search();
                self.is_drawer_open = true;
            }
            _ => {}
        }
        self.send_jobs();
    }
}
