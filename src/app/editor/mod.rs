//! The sand world as a document: edits, history and files. None of it needs a window.
//!
//! [`Work`] is the open world with its past and its autosave, and every change goes through it.
//! The [`Editor`] adds what outlasts a world, such as the clipboard, and runs on the worker.

#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page has an address"))]
mod address;
mod ahead;
mod autosave;
mod backlog;
pub mod brush;
mod captures;
mod clip;
mod clipboard;
mod close_up;
mod controls;
mod document;
mod files;
mod fitting;
pub mod gripping;
mod history;
mod laying;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page makes links"))]
mod link;
mod live_world;
mod logbook;
mod materials_file;
mod note;
mod origin;
mod paint;
mod past;
pub mod pressing;
mod prompts;
mod readouts;
pub mod replacing;
mod rewinding;
mod sharing;
mod shelf;
mod stored_path;
mod tables;
#[cfg(test)]
mod tests;
mod timeline;
mod work;

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

#[cfg(target_family = "wasm")]
pub use address::Address;
use ahead::Ahead;
use backlog::{Backlog, Queued};
pub use clip::{Clip, Turn};
use clipboard::Clipboard;
pub use clipboard::flip;
pub use close_up::CloseUp;
pub use document::Document;
pub use fitting::Fitting;
pub use history::HistoryStep;
use logbook::Logbook;
pub use materials_file::MaterialsFile;
pub use note::Note;
pub use origin::{Origin, Start};
pub use paint::{Held, Paint, Reach};
use prompts::Prompter;
pub use prompts::{AfterSave, Prompt};
use readouts::Readouts;
pub use readouts::{Inquiry, Readout};
pub use shelf::{Shelf, Shelved, Storage};
pub use tables::Joining;
use tables::Tables;
use web_time::Instant;
pub use work::Work;

use super::notices::Notices;
use super::runner::{Answer, Chores, Job, Model, end_of, job};
use super::source_text::Verdict;
use super::transport::COMPILING;
use crate::gpu::{Gpu, Submission, WorldView};
use crate::{Result, World};

pub struct Editor {
    pub work: Work,
    pub tables: Tables,
    pub clipboard: Clipboard,
    pub readouts: Readouts,
    pub backlog: Backlog,
    /// For a scene that has opened before its size was known.
    pub fitting: Option<Fitting>,
    /// A world that was saved paused has opened, and must not run until the window has paused.
    pub awaits_pause: bool,
    ahead: Ahead,
    storage: Storage,
    prompter: Prompter,
}

#[derive(Clone)]
pub struct Report {
    pub view: WorldView,
    pub document: Document,
    pub generation: u64,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_step_back: bool,
    pub awaits_pause: bool,
    pub close_up: Option<Arc<CloseUp>>,
    pub clip: Option<Arc<Clip>>,
    pub readout: Readout,
    pub verdict: Verdict,
    pub table_loads: u64,
    /// What outlives a lost device.
    #[cfg(target_family = "wasm")]
    pub latest: Arc<crate::gpu::Snapshot>,
    /// From when on ending would lose more than a moment's edits.
    #[cfg(target_family = "wasm")]
    pub at_risk: Option<Instant>,
}

impl Editor {
    /// Also gives the channel on which it asks things of the window.
    pub async fn new(
        gpu: &Arc<Gpu>,
        notices: &Notices,
        storage: Storage,
        watched: Option<MaterialsFile>,
        (world, note): (&World, Note),
    ) -> Result<(Self, Receiver<Prompt>)> {
        let is_restored = note.is_restored;
        let mut work = Work::new(gpu, notices, storage.autosaves(), world, note).await?;
        work.document.path.iter().for_each(|path| storage.note_recent(path));
        let mut tables = Tables::new(watched);
        tables.meet_world(&mut work, is_restored).await;
        tables.show_warning(notices);
        work.world.release_stuck_buttons().await?;
        let (prompter, prompts) = Prompter::new(notices);
        let (clipboard, readouts, backlog, fitting, awaits_pause, ahead) = Default::default();
        Ok((
            Self {
                work,
                tables,
                clipboard,
                readouts,
                backlog,
                fitting,
                awaits_pause,
                ahead,
                storage,
                prompter,
            },
            prompts,
        ))
    }

    /// For the time before the first frame. A failure will come again with the first tick.
    #[cfg(not(target_family = "wasm"))]
    pub fn begin_compiling(&mut self) {
        _ = self.work.world.engine.prepare();
        self.work.world.gpu().begin_compiling();
    }

    /// Saves and autosaves remember it. The runner cannot tell, since it also holds a hidden world.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.work.autosaver.set_paused(is_paused);
        if self.work.document.is_touched {
            self.work.autosaver.edited();
        }
    }

    async fn step_history(&mut self, steps: &[HistoryStep]) -> Result<()> {
        if replacing::step_history(&mut self.work, steps).await? {
            self.tables.add_watched(&mut self.work).await;
        }
        Ok(())
    }

    async fn step_back(&mut self, ticks: u64) -> Result<()> {
        rewinding::step_back(&mut self.work, ticks).await?;
        self.readouts.wait_for_close_up(&self.work.world).await
    }

    async fn submit_ticks(&mut self, mut ticks: u64) -> Result<Submission> {
        let work = &mut self.work;
        work.logbook.ask_if_due(&mut work.world, &work.document.curves)?;
        work.prepare_for_ticks().await?;
        loop {
            let stretch = Logbook::ticks_to_go(&work.world).unwrap_or(ticks).min(ticks);
            let submission = brush::start_ticks(work, stretch).await?;
            work.world.has_stale_nets = false;
            work.logbook.ask_if_due(&mut work.world, &work.document.curves)?;
            ticks -= stretch;
            if ticks == 0 {
                return pressing::release_buttons(work).map(|()| submission);
            }
        }
    }
}

impl Model for Editor {
    type Report = Report;

    async fn step(&mut self, ticks: u64) -> Result<()> {
        let started = Instant::now();
        let submission = self.submit_ticks(ticks).await?;
        self.work.world.gpu().wait(submission).await?;
        self.work.finish_captures().await?;
        self.note_run_time(started.elapsed());
        self.readouts.wait_for_close_up(&self.work.world).await
    }

    async fn start(&mut self, ticks: u64) -> Result<Answer<Instant>> {
        let submission = self.submit_ticks(ticks).await?;
        Ok(end_of(self.work.world.gpu(), submission))
    }

    fn ping(&mut self) -> Answer<Instant> {
        let gpu = self.work.world.gpu();
        end_of(gpu, gpu.mark())
    }

    fn note_run_time(&mut self, time: Duration) {
        self.work.past.timeline.run_time += time;
    }

    fn preparation(&mut self, is_playing: bool) -> Result<Option<&'static str>> {
        if self.work.world.must_compile(is_playing, self.readouts.inquiry.nets)? {
            return Ok(Some(COMPILING));
        }
        if self.fitting.is_some_and(|it| it.needs_timing()) {
            return Ok(Some("Timing the GPU…"));
        }
        self.ahead.follow(&self.work.world);
        Ok(None)
    }

    async fn prepare_some(&mut self) -> Result<()> {
        let gpu = self.work.world.gpu();
        if gpu.compiling().is_some() {
            return gpu.compile_some().await;
        }
        // The world that is open will do, if this fails.
        if let Err(error) = self.fit_to_gpu().await {
            self.work.notices.problem(error);
        }
        Ok(())
    }

    fn can_step(&self) -> bool {
        self.work.captures.have_asked_for_all() && !self.awaits_pause
    }

    fn ask_whether_at_rest(&mut self) -> Result<Option<Answer<bool>>> {
        let question = self.work.world.ask_whether_at_rest()?;
        Ok(question.map(|mut it| Box::new(move || it.try_take()) as Answer<bool>))
    }

    async fn do_chores(&mut self, now: Instant, is_playing: bool) -> Result<Chores> {
        let Self { work, readouts, .. } = self;
        if !work.captures.have_asked_for_all() {
            work.continue_capture().await?;
            return Ok(Chores { next: Some(now), has_news: true, ..Chores::default() });
        }
        let mut has_news = work.collect_captures()?;
        has_news |= work.world.trace_nets(readouts.inquiry.nets)?;
        has_news |= readouts.update(&mut work.world, now)?;
        has_news |= work.logbook.collect()?;
        if !is_playing && !work.logbook.awaits_answer() {
            work.logbook.ask(&mut work.world, &work.document.curves)?;
        }
        let mut autosave = None;
        if work.captures.is_empty() {
            autosave = work.autosave_due().await;
        }
        if autosave.take_if(|&mut due| now >= due).is_some() {
            work.begin_autosave(now, is_playing).await?;
            autosave = Some(now);
        }
        Ok(Chores {
            next: readouts.due(&work.world).into_iter().chain(autosave).min(),
            awaits_answer: readouts.awaits_answer()
                || work.logbook.awaits_answer()
                || !work.captures.is_empty(),
            has_news,
        })
    }

    fn report(&self) -> Report {
        let Work { world, document, past, captures, generation, .. } = &self.work;
        let has_new_step = captures.has_undo_step();
        Report {
            view: world.view(),
            document: document.clone(),
            generation: *generation,
            can_undo: has_new_step || past.history.can_undo(),
            can_redo: !has_new_step && past.history.can_redo(),
            can_step_back: past.timeline.earliest_tick().is_some_and(|tick| tick < world.tick()),
            awaits_pause: self.awaits_pause,
            close_up: self.readouts.close_up.clone(),
            clip: self.clipboard.clip.clone(),
            readout: self.readouts.readout.clone(),
            verdict: self.tables.verdict.clone(),
            table_loads: self.tables.loads,
            #[cfg(target_family = "wasm")]
            latest: past.latest.clone(),
            #[cfg(target_family = "wasm")]
            at_risk: self.work.autosaver.at_risk(),
        }
    }

    fn take_backlog(&mut self) -> Option<(&'static str, Job<Self>)> {
        let backlog = self.backlog.take()?;
        let work = async move |editor: &mut Self| {
            for queued in backlog {
                match queued {
                    Queued::History(steps) => editor.step_history(&steps).await?,
                    Queued::StepsBack(ticks) => editor.step_back(ticks).await?,
                }
            }
            Ok(())
        };
        Some(("Restoring…", job(work)))
    }

    async fn close(&mut self) {
        self.store_somewhere().await;
        // A software driver crashes if the process ends while it works.
        _ = self.work.world.gpu().flush().await;
    }
}
