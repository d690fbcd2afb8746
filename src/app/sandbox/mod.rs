//! The sand world as a document: tools, history and files. None of it needs a window.

mod autosave;
mod brush;
mod clip;
mod document;
mod fill;
mod history;
mod replacing;
mod saving;
mod shelf;
#[cfg(test)]
mod tests;
mod throw;
mod toolbox;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use autosave::Autosaver;
use brush::{Paint, Reach};
pub use clip::{Clip, Turn};
pub use document::{Document, Note, Origin};
use history::{History, Moment};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
pub use saving::{Prompt, Sequel};
pub use shelf::{Shelf, Shelved, Storage};
pub use throw::{Volley, predicted_arc};
pub use toolbox::{Drag, MAX_RADIUS, Situation, Tool, Toolbox};

use super::notices::Notices;
use super::worker::{Job, Model};
use crate::engine::Engine;
use crate::gpu::{Gpu, GpuEngine, Snapshot, WorldView};
use crate::materials::Id;
use crate::world::{Edit, Point, Rect};
use crate::{Materials, Result, World};

/// How often the counts and the material under the cursor are read back.
const SURVEY_INTERVAL: Duration = Duration::from_millis(200);

pub struct Sandbox {
    gpu: Arc<Gpu>,
    notices: Notices,
    prompts: Sender<Prompt>,
    engine: GpuEngine,
    document: Document,
    history: History,
    queued_steps: Vec<bool>,
    /// The newest snapshot. The next shares its chunks, and it is what outlives a lost device.
    latest: Arc<Snapshot>,
    /// The table for new worlds, and whether it is the user's and so overrules a save's.
    table: (Materials, bool),
    storage: Storage,
    autosaver: Autosaver,
    held: Option<brush::Held>,
    random: Xoshiro256PlusPlus,
    clip: Option<Arc<Clip>>,
    /// Goes up whenever the world may have changed.
    revision: u64,
    /// Goes up whenever another world is opened.
    generation: u64,
    pub curiosity: Curiosity,
    survey: Survey,
    /// What the survey was taken of, and when.
    surveyed: ((u64, Curiosity), Instant),
}

/// What the window wants to know beyond the picture.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Curiosity {
    pub cell: Option<Point>,
    pub counts: bool,
}

#[derive(Clone, Default)]
pub struct Survey {
    pub pointed: Option<String>,
    /// Largest first.
    pub counts: Vec<(String, u64)>,
    pub balls: usize,
}

#[derive(Clone)]
pub struct Report {
    pub view: WorldView,
    pub document: Document,
    pub generation: u64,
    pub can_undo: bool,
    pub can_redo: bool,
    pub clip: Option<Arc<Clip>>,
    pub survey: Survey,
}

impl Sandbox {
    /// Also gives the channel on which it asks things of the window.
    pub fn new(
        gpu: &Arc<Gpu>,
        notices: &Notices,
        storage: Storage,
        table: (Materials, bool),
        (world, origin): (&World, &Origin),
    ) -> Result<(Self, Receiver<Prompt>)> {
        let (note, (prompts, prompted)) = (Note::of(origin), channel());
        let engine = GpuEngine::new(gpu, world)?;
        let latest = Arc::new(engine.snapshot(None)?);
        let document = Document::new(note, &latest);
        document.path.iter().for_each(|path| storage.note_recent(path));
        let sandbox = Self {
            prompts,
            queued_steps: Vec::new(),
            gpu: gpu.clone(),
            notices: notices.clone(),
            engine,
            document,
            history: History::new(history::BUDGET_BYTES),
            latest,
            table,
            autosaver: Autosaver::new(storage.autosaves(), notices),
            storage,
            held: None,
            random: Xoshiro256PlusPlus::seed_from_u64(world.seed),
            clip: None,
            revision: 1,
            generation: 0,
            curiosity: Curiosity::default(),
            survey: Survey::default(),
            surveyed: (Default::default(), Instant::now()),
        };
        sandbox.mention_old_materials();
        sandbox.show_table_warning();
        Ok((sandbox, prompted))
    }

    fn materials(&self) -> Materials {
        self.engine.view().grid.cast.materials.clone()
    }

    fn size(&self) -> crate::world::Size {
        self.engine.view().setting.size
    }

    fn snapshot(&mut self) -> Result<Arc<Snapshot>> {
        self.latest = Arc::new(self.engine.snapshot(Some(&self.latest))?);
        Ok(self.latest.clone())
    }

    fn moment(&mut self) -> Result<Moment> {
        Ok(Moment { snapshot: self.snapshot()?, document: self.document.clone() })
    }

    /// Begins a change that one undo takes back.
    pub fn checkpoint(&mut self) -> Result<()> {
        let moment = self.moment()?;
        self.history.record(moment);
        self.document.touch();
        Ok(())
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.revision += 1;
        self.document.touch();
        self.autosaver.edited();
        self.engine.edit(edit)
    }

    fn install(&mut self, engine: GpuEngine) {
        (self.engine, self.held) = (engine, None);
        self.autosaver.edited();
        self.revision += 1;
    }

    /// Quick presses of undo (true) and redo (false) are gathered, and carried out as one.
    pub fn queue_travel(&mut self, back: bool) {
        self.queued_steps.push(back);
    }

    pub fn material_at(&self, at: Point) -> Result<Option<Id>> {
        let inside = self.size().index(at.0, at.1).is_some();
        inside.then(|| Ok(self.engine.read_rect(Rect::spanning(at, at))?[0].id())).transpose()
    }

    pub fn name_at(&self, at: Point) -> Result<Option<String>> {
        Ok(self.material_at(at)?.map(|id| self.materials().get(id).name.clone()))
    }

    fn take_survey(&mut self) -> Result<Survey> {
        let pointed = self.curiosity.cell.map(|at| self.name_at(at)).transpose()?.flatten();
        let census = if self.curiosity.counts { self.engine.census()? } else { Vec::new() };
        let mut counts: Vec<_> =
            crate::world::counts_by_name(&self.materials(), &census).into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Ok(Survey { pointed, counts, balls: self.engine.count_balls()? })
    }
}

impl Model for Sandbox {
    type Report = Report;

    fn step(&mut self, ticks: u64) -> Result<()> {
        self.revision += 1;
        match self.held.clone() {
            Some(held) => self.step_holding(&held, ticks),
            None => self.engine.step(ticks),
        }
    }

    fn must_compile(&self) -> bool {
        !self.engine.is_prepared()
    }

    fn is_at_rest(&mut self) -> Result<bool> {
        Ok(self.held.is_none() && self.engine.is_settled()?)
    }

    fn tend(&mut self) -> Result<Option<Instant>> {
        let (subject, now) = ((self.revision, self.curiosity), Instant::now());
        let due =
            self.surveyed.1 + SURVEY_INTERVAL / if subject.1 == self.surveyed.0.1 { 1 } else { 4 };
        if subject != self.surveyed.0 && now >= due {
            self.survey = self.take_survey()?;
            // On a huge world a census is slow, and must not take much of the time.
            self.surveyed = (subject, Instant::now() + 4 * now.elapsed());
        }
        if self.autosaver.due(&self.document, self.revision).is_some_and(|due| now >= due) {
            let moment = self.moment()?;
            self.autosaver.start(moment, self.revision, now);
        }
        let survey = (subject != self.surveyed.0).then_some(due);
        Ok(survey.into_iter().chain(self.autosaver.due(&self.document, self.revision)).min())
    }

    fn report(&self) -> Report {
        Report {
            view: self.engine.view(),
            document: self.document.clone(),
            generation: self.generation,
            can_undo: self.history.next(true).is_some(),
            can_redo: self.history.next(false).is_some(),
            clip: self.clip.clone(),
            survey: self.survey.clone(),
        }
    }

    fn take_backlog(&mut self) -> Option<(&'static str, Job<Self>)> {
        let steps = Some(std::mem::take(&mut self.queued_steps)).filter(|it| !it.is_empty())?;
        Some(("Restoring…", Box::new(move |sandbox| sandbox.travel(&steps))))
    }

    fn close(&mut self) {
        self.store_somewhere();
    }
}
