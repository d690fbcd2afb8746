//! The sand world's menus, and what each action does in it.

use super::SandMode;
use super::desk::{Panel, Request};
use super::dialogs::DIALOGS;
use super::dialogs::stamps::{NameStamp, Naming};
use super::file_picker::Purpose;
use super::pointer::send_jobs;
use super::settings::SETTINGS;
use super::tools::TOOLS;
use super::views::VIEWS;
use crate::app::actions::{Action, QUICK_MATERIALS};
use crate::app::editor::{HistoryStep, brush, replacing};
use crate::app::input::Device;
use crate::app::menus::Menus;

pub fn menus(panels: &[Box<dyn Panel>]) -> Menus {
    let mut menus = Menus::new(false);
    menus.insert(Action::Larger, TOOLS.iter().map(|(tool, _)| Action::Tool(&tool.command)));
    menus.insert(Action::CellGrid, VIEWS.iter().map(|view| Action::View(&view.command)));
    menus.insert(Action::Restart, SETTINGS.iter().map(|it| Action::Setting(&it.command)));
    menus.insert(Action::Switch, panels.iter().map(|panel| Action::Panel(panel.command())));
    for opener in DIALOGS {
        opener.before.inspect(|&before| menus.insert(before, [opener.action]));
    }
    menus
}

/// Whether a stroke that is under way goes on through it.
fn lets_stroke_go_on(action: Action) -> bool {
    use Action::{CellGrid, Larger, Material, Smaller, View, ZoomIn, ZoomOut};
    matches!(action, Larger | Smaller | ZoomIn | ZoomOut | View(_) | CellGrid | Material(_))
}

impl SandMode {
    /// The switches of the menus that are on.
    pub(super) fn ticked(&self) -> Vec<Action> {
        let settings = SETTINGS.iter().filter(|it| it.is_on(&self.remote.report.view.parameters));
        let views = VIEWS.iter().filter(|view| self.pane.shows(view));
        let mut ticked: Vec<_> = settings.map(|it| Action::Setting(&it.command)).collect();
        ticked.extend(views.map(|view| Action::View(&view.command)));
        ticked.extend(self.pane.cell_grid.is_on.then_some(Action::CellGrid));
        ticked
    }

    fn perform_on_selection(&mut self, action: Action, context: &egui::Context) {
        let Some(area) = self.toolbox.hand.selection else {
            return self.services.notices.say("First drag round something with the Select tool");
        };
        if action == Action::KeepStamp {
            return self.dialog = Some(Box::new(NameStamp::new(Naming::Selection(area), None)));
        }
        self.remote.worker.run_slow("Working on the selection…", async move |editor| match action
        {
            Action::Copy => editor.clipboard.copy(&editor.work.world, area).await,
            Action::Cut => editor.clipboard.cut(&mut editor.work, area).await,
            _ => brush::erase(&mut editor.work, area).await,
        });
        if matches!(action, Action::Copy | Action::Cut) {
            self.toolbox.has_clip = true;
            self.services.notices.say(match Device::in_use(context) {
                Device::Finger => "Copied".into(),
                _ => format!("Copied: {} pastes", Action::Paste.shortcut(context)),
            });
        }
    }

    /// The actions that come from the lists of tools, views, settings, panels and dialogs.
    fn perform_listed(&mut self, action: Action, context: &egui::Context) {
        if let Some((tool, _)) = TOOLS.iter().find(|it| action == Action::Tool(&it.0.command)) {
            self.toolbox.choose(tool);
        }
        if let Some(view) = VIEWS.iter().find(|it| action == Action::View(&it.command)) {
            self.pane.toggle_view(view);
        }
        if let Some(setting) = SETTINGS.iter().find(|it| action == Action::Setting(&it.command)) {
            self.remote.worker.run(async move |editor| setting.toggle(&mut editor.work).await);
        }
        if let Some(opener) = DIALOGS.iter().find(|it| action == it.action) {
            self.dialog = Some(self.at_desk(|desk, _| (opener.open)(desk)));
        }
        self.at_desk(|desk, panels| {
            let panel = panels.iter_mut().find(|it| action == Action::Panel(it.command()));
            panel.into_iter().for_each(|panel| panel.toggle(desk, context));
        });
    }

    pub(super) fn perform(&mut self, action: Action, context: &egui::Context) {
        let Self { services, remote, pane, toolbox, recorder, .. } = self;
        if !lets_stroke_go_on(action) {
            toolbox.finish();
            send_jobs(toolbox, remote);
        }
        remote.transport.perform(action, &mut remote.worker);
        pane.viewport.perform(action, context);
        match action {
            Action::Open => self.request(Request::ChooseFile(Purpose::Open)),
            Action::OpenTyped => self.request(Request::TypePath(Purpose::Open)),
            Action::LoadMaterials => self.request(Request::ChooseFile(Purpose::LoadMaterials)),
            Action::Save => self.request(Request::Save(None)),
            Action::SaveAs => self.request(Request::ChooseFile(Purpose::Save(None))),
            Action::SaveTyped => self.request(Request::TypePath(Purpose::Save(None))),
            Action::Share => {
                let path = recorder.path_for(&remote.report, "png");
                remote.worker.run_slow("Sharing…", async move |editor| editor.share(&path).await)
            }
            Action::Screenshot => recorder.take_screenshot(services, pane, &remote.report),
            Action::Record => recorder.toggle_recording(services, pane, &remote.report),
            Action::Undo | Action::Redo => {
                let step =
                    if action == Action::Undo { HistoryStep::Undo } else { HistoryStep::Redo };
                remote.worker.ask(move |editor| editor.backlog.queue_history_step(step));
            }
            Action::StepBack => {
                remote.pause();
                remote.worker.ask(|editor| editor.backlog.queue_step_back());
            }
            Action::SelectAll => toolbox.select(remote.size().rect()),
            Action::Cut | Action::Copy | Action::Delete | Action::KeepStamp => {
                self.perform_on_selection(action, context)
            }
            Action::Paste if toolbox.has_clip => toolbox.begin_pasting(),
            Action::Paste => services.notices.say("Nothing has been copied yet"),
            Action::Turn(turn) => toolbox.turn(turn),
            Action::Cancel => toolbox.cancel(),
            Action::Stopwatch => {
                remote.worker.run(async |editor| editor.work.press_stopwatch().await)
            }
            Action::Restart => remote.worker.run_slow("Restarting…", async |editor| {
                replacing::restart(&mut editor.work).await
            }),
            Action::Clear => remote
                .worker
                .run_slow("Clearing…", async |editor| replacing::clear(&mut editor.work).await),
            Action::UseTodaysMaterials => {
                remote.worker.run_slow("Changing materials…", async |editor| {
                    editor.tables.use_todays(&mut editor.work).await
                })
            }
            Action::Material(key) => toolbox.choose_material(QUICK_MATERIALS[key]),
            Action::Larger | Action::Smaller => toolbox.resize(action == Action::Larger),
            Action::CellGrid => pane.cell_grid.toggle(&pane.viewport, &services.notices),
            Action::Search => self.side_panel.focus_search(),
            _ => self.perform_listed(action, context),
        }
        send_jobs(&mut self.toolbox, &self.remote);
    }
}

#[test]
fn every_shortcut_reaches_its_own_action() {
    use egui::{Key, Modifiers};
    let (sand, arena) = (menus(&super::panels::all()), Menus::new(true));
    for action in sand.actions() {
        let menus = if action.is_offered(false) { &sand } else { &arena };
        for key in action.keys() {
            assert_eq!(menus.action_of(key.logical_key, key.modifiers), Some(action));
        }
    }
    assert_eq!(sand.action_of(Key::Plus, Modifiers::SHIFT), Some(Action::ZoomIn));
    assert_eq!(sand.action_of(Key::Num9, Modifiers::NONE), Some(Action::Material(8)));
}

/// An action is known by its label and its keys.
#[test]
fn no_two_actions_are_alike() {
    let actions: Vec<_> = menus(&super::panels::all()).actions().collect();
    for (index, action) in actions.iter().enumerate() {
        assert!(!actions[..index].contains(action), "{action:?}");
    }
}
