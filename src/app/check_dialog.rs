//! The Help menu's check of the GPU against the CPU.

use std::sync::{Arc, Mutex};

use egui::{RichText, Ui};

use super::actions::Action;
use super::mode::Services;
use super::notices::Notices;
use super::task::Task;
use super::theme;
use super::transport::{COMPILING, PROGRESS_INTERVAL};
use crate::check::{self, Form, Outcome, Report};
use crate::gpu::lock;
use crate::world::DEFAULT_SEED;
use crate::{Error, Result};

const COPIED: &str = "The report has been copied";

/// Dropping it stops the check, after the system that is being tried.
pub struct CheckDialog {
    /// So far.
    outcomes: Arc<Mutex<Vec<Outcome>>>,
    task: Task<Result<Report>>,
    result: Option<Result<Report>>,
    notices: Notices,
}

impl CheckDialog {
    pub fn start(services: &Services) -> Self {
        let outcomes = Arc::<Mutex<Vec<Outcome>>>::default();
        let (gpu, shown) = (services.gpu.clone(), Arc::downgrade(&outcomes));
        let task = Task::spawn(&services.notices, async move || {
            let tell = |outcome: &Outcome| {
                let shown = shown.upgrade().ok_or(Error::Invalid("it was stopped".into()))?;
                lock(&shown).push(outcome.clone());
                Ok(())
            };
            check::run(&gpu, DEFAULT_SEED, Form::BOTH, tell).await
        });
        Self { outcomes, task, result: None, notices: services.notices.clone() }
    }

    pub fn is_running(&self) -> bool {
        !self.task.is_finished()
    }

    /// Stops it. The task must end before the process does.
    pub fn close(self) -> Task<Result<Report>> {
        self.task
    }

    /// Says whether it is still open. `compiling` is as the status line has it.
    pub fn show(&mut self, context: &egui::Context, compiling: Option<[usize; 2]>) -> bool {
        let is_running = self.is_running();
        self.result = self.result.take().or_else(|| self.task.try_take());
        theme::dialog(context, Action::Check.label(), 460.0, |ui| {
            ui.label("Each system runs on your GPU and on the CPU, and every cell must be equal.");
            let outcomes = lock(&self.outcomes).clone();
            egui::Grid::new("outcomes").show(ui, |ui| outcomes.iter().for_each(|it| row(ui, it)));
            match &self.result {
                Some(Ok(report)) => show_report(ui, report, &self.notices),
                Some(Err(error)) => {
                    _ = ui.colored_label(theme::PROBLEM, format!("It failed: {error}"))
                }
                None if is_running => show_progress(ui, outcomes.len(), compiling),
                None => _ = ui.colored_label(theme::PROBLEM, "It failed before its end."),
            }
        })
    }

    /// For screen readers.
    #[cfg(target_family = "wasm")]
    pub fn text(&self) -> String {
        match &self.result {
            Some(Ok(report)) => text_of(report),
            Some(Err(error)) => error.to_string(),
            None => "Checking the GPU…".into(),
        }
    }
}

fn row(ui: &mut Ui, outcome: &Outcome) {
    ui.label(outcome.system);
    match outcome.failure {
        None => ui.strong(outcome.verdict()),
        Some(_) => ui.colored_label(theme::PROBLEM, outcome.verdict()),
    };
    ui.end_row();
}

fn show_progress(ui: &mut Ui, done: usize, compiling: Option<[usize; 2]>) {
    let all = check::system_count();
    ui.add(egui::ProgressBar::new(done as f32 / all as f32).desired_height(6.0));
    ui.label(match compiling {
        Some([ready, kernels]) => format!("{COMPILING} {ready} of {kernels}"),
        None => format!("Running… {done} of {all}"),
    });
    ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
}

fn text_of(report: &Report) -> String {
    report.summary().into_iter().chain(report.failures()).collect::<Vec<_>>().join("\n")
}

fn show_report(ui: &mut Ui, report: &Report, notices: &Notices) {
    theme::heading(ui, "For a report");
    let text = text_of(report);
    if ui.add(egui::Button::new("Copy (Enter)").selected(true)).clicked()
        || ui.input(|input| input.key_pressed(egui::Key::Enter))
    {
        copy(ui.ctx(), text.clone(), notices);
    }
    ui.label(RichText::new(text).monospace());
}

#[cfg(not(target_family = "wasm"))]
fn copy(context: &egui::Context, text: String, notices: &Notices) {
    context.copy_text(text);
    notices.say(COPIED);
}

/// The page's script has a way round a clipboard that refuses, as Safari's does.
#[cfg(target_family = "wasm")]
fn copy(_: &egui::Context, text: String, notices: &Notices) {
    let notices = notices.clone();
    super::system::spawn(async move || {
        if crate::browser::copy_report(&text).await.is_truthy() {
            notices.say(COPIED);
        }
    });
}
