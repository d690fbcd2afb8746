//! The sand world as a document: tools, history and files. None of it needs a window.

mod autosave;
mod brush;
mod captures;
mod clip;
mod close_up;
mod controls;
mod document;
mod fill;
mod history;
mod importing;
mod lighting;
mod link;
mod materials;
mod origin;
mod replacing;
mod rewinding;
mod saving;
mod shelf;
#[cfg(test)]
mod tests;
mod throw;
mod timeline;
mod toolbox;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use autosave::Autosaver;
use brush::{Paint, Reach};
use captures::Purpose;
pub use clip::{Clip, Turn};
pub use close_up::CloseUp;
pub use document::{Document, Note};
pub use history::HistoryStep;
use history::{Checkpoint, History};
#[cfg(target_family = "wasm")]
pub use link::Address;
pub use materials::{Joining, MaterialsFile};
pub use origin::{Origin, Start};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
pub use saving::{AfterSave, Prompt};
pub use shelf::{Shelf, Shelved, Storage};
pub use throw::{Volley, predicted_arc};
use timeline::{Keyframe, Timeline};
pub use toolbox::{Drag, MAX_RADIUS, MAX_WALL, Tool, ToolContext, Toolbox};
use web_time::Instant;

use super::notices::Notices;
use super::runner::{Job, Model, job};
use super::source_text::Verdict;
use super::system;
use crate::gpu::{Gpu, GpuEngine, Snapshot, WorldView};
use crate::world::{Edit, Point, Rect};
use crate::{Materials, Region, Result, World};

/// How often the counts and the material under the cursor are read back.
const READOUT_INTERVAL: Duration = Duration::from_millis(200);

pub struct Editor {
    gpu: Arc<Gpu>,
    notices: Notices,
    prompts: Sender<Prompt>,
    engine: GpuEngine,
    document: Document,
    history: History,
    timeline: Timeline,
    /// The revision, as long as the last step of the history takes back the steps back that led to it.
    rewound: Option<u64>,
    backlog: Vec<Queued>,
    /// Oldest first.
    captures: VecDeque<captures::Pending>,
    /// The newest snapshot. The next shares its chunks, and it is what outlives a lost device.
    latest: Arc<Snapshot>,
    /// The table for new worlds.
    table: Materials,
    /// The last good text of the file whose materials are added to every world.
    watched: Option<MaterialsFile>,
    /// What came of the last text that was given for the materials.
    verdict: Verdict,
    /// Goes up whenever a file has replaced that text.
    table_loads: u64,
    storage: Storage,
    autosaver: Autosaver,
    held: Option<brush::Held>,
    controls: controls::Controls,
    /// Whether the nets on the GPU are out of date, since no tick has followed the last edit.
    has_stale_nets: bool,
    random: Xoshiro256PlusPlus,
    clip: Option<Arc<Clip>>,
    /// Goes up whenever the world may have changed.
    revision: u64,
    /// Goes up whenever another world is opened.
    generation: u64,
    pub probe: Probe,
    close_up: Option<Arc<CloseUp>>,
    readout: Readout,
    /// What the readout was taken of, and when.
    last_readout: ((u64, Probe), Instant),
}

/// Quick presses of a key are gathered, and carried out as one.
enum Queued {
    History(Vec<HistoryStep>),
    StepsBack(u64),
}

/// What the window wants to know beyond the picture.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Probe {
    pub cell: Option<Point>,
    pub counts: bool,
    pub nets: bool,
    /// The cells whose symbols are shown.
    pub close_up: Option<Rect>,
}

#[derive(Clone, Default)]
pub struct Readout {
    pub pointed: Option<String>,
    /// That of the cell pointed at, unless it is empty.
    pub celsius: Option<f64>,
    /// Of cells, and of balls. Both have the largest first.
    pub counts: Vec<(String, u64)>,
    pub in_flight: Vec<(String, u64)>,
    pub balls: usize,
}

#[derive(Clone)]
pub struct Report {
    pub view: WorldView,
    pub document: Document,
    pub generation: u64,
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_step_back: bool,
    pub close_up: Option<Arc<CloseUp>>,
    pub clip: Option<Arc<Clip>>,
    pub readout: Readout,
    pub verdict: Verdict,
    pub table_loads: u64,
    /// What outlives a lost device.
    #[cfg(target_family = "wasm")]
    pub latest: Arc<Snapshot>,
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
        let (prompts, prompted) = channel();
        let mut engine = GpuEngine::load(gpu, world).await?;
        let (started, mut timeline) = (Instant::now(), Timeline::default());
        let latest = Arc::new(engine.snapshot(None).await?);
        timeline.snapshot_time = started.elapsed();
        timeline.return_to(&latest);
        let is_restored = note.is_restored;
        let mut autosaver = Autosaver::new(storage.autosaves(), notices);
        let document = Document::new(autosaver.find_slot(note).await, &latest);
        document.path.iter().for_each(|path| storage.note_recent(path));
        let mut editor = Self {
            prompts,
            timeline,
            rewound: None,
            backlog: Vec::new(),
            captures: VecDeque::new(),
            gpu: gpu.clone(),
            notices: notices.clone(),
            engine,
            document,
            history: History::new(history::BUDGET_BYTES),
            latest,
            table: watched.as_ref().map(|file| file.table.clone()).unwrap_or_default(),
            watched,
            verdict: Verdict::Good,
            table_loads: 0,
            autosaver,
            storage,
            held: None,
            controls: Default::default(),
            has_stale_nets: true,
            random: Xoshiro256PlusPlus::seed_from_u64(world.seed),
            clip: None,
            revision: 1,
            generation: 0,
            probe: Probe::default(),
            close_up: None,
            readout: Readout::default(),
            last_readout: (Default::default(), Instant::now()),
        };
        if is_restored {
            editor.inherit_table();
        }
        editor.add_watched_materials().await;
        editor.release_stuck_buttons().await?;
        editor.mention_old_materials();
        editor.show_table_warning();
        Ok((editor, prompted))
    }

    fn materials(&self) -> Materials {
        self.engine.world.materials().clone()
    }

    fn size(&self) -> crate::world::Size {
        self.engine.world.view().parameters.size
    }

    fn tick(&self) -> u64 {
        self.engine.world.view().tick()
    }

    async fn snapshot(&mut self) -> Result<Arc<Snapshot>> {
        self.finish_captures().await?;
        let started = Instant::now();
        self.latest = Arc::new(self.engine.snapshot(Some(self.latest.clone())).await?);
        self.timeline.snapshot_time = started.elapsed();
        let edits = self.timeline.edit_count();
        self.timeline.keep(Keyframe { snapshot: self.latest.clone(), edits });
        Ok(self.latest.clone())
    }

    async fn current(&mut self) -> Result<Checkpoint> {
        Ok(Checkpoint { snapshot: self.snapshot().await?, document: self.document.clone() })
    }

    /// Begins a change that one undo takes back.
    pub async fn checkpoint(&mut self) -> Result<()> {
        self.begin_capture(Purpose::Undo).await?;
        self.document.touch();
        Ok(())
    }

    fn note_edit(&mut self) {
        self.revision += 1;
        self.has_stale_nets = true;
        self.document.touch();
        self.autosaver.edited();
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        self.edit_all(vec![edit])
    }

    fn edit_all(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.note_edit();
        edits.iter().try_for_each(|edit| self.preserve_for_captures(edit))?;
        self.engine.edit_all(&edits)?;
        let tick = self.tick();
        edits.into_iter().for_each(|edit| self.timeline.note(tick, edit));
        Ok(())
    }

    pub async fn toggle_collapse(&mut self) -> Result<()> {
        self.checkpoint().await?;
        self.edit(Edit::Collapse(!self.engine.world.view().parameters.collapse))
    }

    /// For a world that does not follow from the open one by ticks and edits.
    async fn install(&mut self, engine: GpuEngine) -> Result<()> {
        self.finish_captures().await?;
        self.timeline.clear();
        self.swap_engine(engine).await
    }

    async fn swap_engine(&mut self, engine: GpuEngine) -> Result<()> {
        self.finish_captures().await?;
        (self.engine, self.held) = (engine, None);
        (self.controls, self.has_stale_nets) = (Default::default(), true);
        self.autosaver.edited();
        self.revision += 1;
        self.release_stuck_buttons().await
    }

    pub fn queue_history_step(&mut self, step: HistoryStep) {
        match self.backlog.last_mut() {
            Some(Queued::History(steps)) => steps.push(step),
            _ => self.backlog.push(Queued::History(vec![step])),
        }
    }

    pub fn queue_step_back(&mut self) {
        match self.backlog.last_mut() {
            Some(Queued::StepsBack(ticks)) => *ticks += 1,
            _ => self.backlog.push(Queued::StepsBack(1)),
        }
    }

    async fn read_rect(&self, area: Rect) -> Result<Region> {
        let (corner, size) = ((area.left, area.top), area.size().sides().into());
        self.gpu.ask(|encoder| self.engine.world.read_region(encoder, corner, size)).await
    }

    /// The name of a cell's material, and its temperature unless it is empty.
    async fn inspect(&self, at: Point) -> Result<(Option<String>, Option<f64>)> {
        let region = self.read_rect(Rect::spanning(at, at)).await?;
        let name = region.get(at).map(|cell| region.materials.get(cell.id()).name.clone());
        Ok((name, region.temperature_at(at)))
    }

    /// So that a paused world shows which wires are live.
    async fn trace_nets(&mut self) -> Result<()> {
        let has_nets = self.engine.world.view().grid.slots.has_nets;
        if has_nets && self.has_stale_nets || !has_nets && self.probe.nets {
            self.engine.trace_nets(true)?;
            self.gpu.finish_compiling().await;
        }
        self.has_stale_nets = false;
        Ok(())
    }

    async fn take_readout(&mut self) -> Result<Readout> {
        let (pointed, celsius) = match self.probe.cell {
            Some(at) => self.inspect(at).await?,
            None => (None, None),
        };
        let balls = self.engine.count_balls().await?;
        let (mut counts, mut in_flight) = (Vec::new(), Vec::new());
        if self.probe.counts {
            counts.extend(self.gpu.ask(|encoder| self.engine.world.counts(encoder)).await?);
            in_flight.extend(self.gpu.ask(|encoder| self.engine.world.in_flight(encoder)).await?);
        }
        for list in [&mut counts, &mut in_flight] {
            list.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        }
        Ok(Readout { pointed, celsius, counts, in_flight, balls })
    }
}

impl Model for Editor {
    type Report = Report;

    async fn step(&mut self, ticks: u64) -> Result<()> {
        self.finish_captures().await?;
        if self.timeline.take_need_for_keyframe() {
            // A lack of memory must not stop the world, and the ticks tell of a lost GPU.
            _ = self.snapshot().await;
        }
        self.engine.prepare()?;
        self.gpu.finish_compiling().await;
        self.revision += 1;
        let started = Instant::now();
        match self.held.clone() {
            Some(held) => self.step_holding(&held, ticks).await?,
            None => self.engine.step_editing(ticks, &[]).await?,
        }
        self.timeline.run_time += started.elapsed();
        self.has_stale_nets = false;
        self.release_buttons()?;
        self.update_close_up().await
    }

    fn must_compile(&mut self) -> Result<bool> {
        system::must_compile(&mut self.engine)
    }

    async fn compile_some(&mut self) -> Result<()> {
        system::compile_some(&self.gpu).await
    }

    fn can_step(&self) -> bool {
        self.captures.is_empty()
    }

    async fn is_at_rest(&mut self) -> Result<bool> {
        Ok(self.held.is_none()
            && !self.controls.waits_for_ticks()
            && self.gpu.ask(|encoder| self.engine.world.is_at_rest(encoder)).await?)
    }

    async fn do_chores(&mut self) -> Result<Option<Instant>> {
        if !self.captures.is_empty() {
            return self.continue_capture().await.map(|()| Some(Instant::now()));
        }
        self.trace_nets().await?;
        self.update_close_up().await?;
        let (subject, now) = ((self.revision, self.probe), Instant::now());
        let due = self.last_readout.1
            + READOUT_INTERVAL / if subject.1 == self.last_readout.0.1 { 1 } else { 4 };
        if subject != self.last_readout.0 && now >= due {
            self.readout = self.take_readout().await?;
            // On a huge world a census is slow, and must not take much of the time.
            self.last_readout = (subject, Instant::now() + 4 * now.elapsed());
        }
        if self.autosaver.due(&self.document, self.revision).await.is_some_and(|due| now >= due) {
            return self.begin_autosave(now).await.map(|()| Some(now));
        }
        let readout = (subject != self.last_readout.0).then_some(due);
        Ok(readout.into_iter().chain(self.autosaver.due(&self.document, self.revision).await).min())
    }

    fn report(&self) -> Report {
        let has_new_step = self.captures.iter().any(|pending| pending.purpose == Purpose::Undo);
        Report {
            view: self.engine.world.view(),
            document: self.document.clone(),
            generation: self.generation,
            can_undo: has_new_step || self.history.can_undo(),
            can_redo: !has_new_step && self.history.can_redo(),
            can_step_back: self.timeline.earliest_tick().is_some_and(|tick| tick < self.tick()),
            close_up: self.close_up.clone(),
            clip: self.clip.clone(),
            readout: self.readout.clone(),
            verdict: self.verdict.clone(),
            table_loads: self.table_loads,
            #[cfg(target_family = "wasm")]
            latest: self.latest.clone(),
            #[cfg(target_family = "wasm")]
            at_risk: self.autosaver.at_risk(),
        }
    }

    fn take_backlog(&mut self) -> Option<(&'static str, Job<Self>)> {
        let backlog = Some(std::mem::take(&mut self.backlog)).filter(|it| !it.is_empty())?;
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
    }
}
