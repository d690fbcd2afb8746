//! What the tools share: the settings that several of them have, and the jobs that they give.

use crate::app::editor::{Editor, Paint, Reach};
use crate::app::runner::{self, Job};
use crate::instruments::{Instruments, Label};
use crate::systems::collapse::PartKind;
use crate::world::Rect;
use crate::world::shapes::Tip;
use crate::{Materials, Probe, Result};

pub const MAX_RADIUS: i32 = 1024;
pub const FIRST_MATERIAL: &str = "fine_sand";

pub struct Hand {
    pub material: String,
    pub tip: Tip,
    /// Whether rectangles and ellipses are hollow, and how many cells thick they then are.
    pub is_hollow: bool,
    pub wall: i32,
    pub paints_over: bool,
    /// The one material that tools may change.
    pub only: Option<String>,
    /// How fast the tools that warm and cool do so.
    pub degrees_per_second: f64,
    pub selection: Option<Rect>,
    /// The cells that each of the world's labels covered when it was last drawn.
    pub label_areas: Vec<Rect>,
    /// One whose text is to be asked for, after the one that it replaces.
    pub label_to_write: Option<(Option<Label>, Label)>,
    /// To be taken and run in order, each with a label if it may be slow.
    pub jobs: Vec<(Option<&'static str>, Job<Editor>)>,
}

/// The next larger or smaller size. Large ones take large steps.
pub fn next_size(size: i32, larger: bool) -> i32 {
    if larger { size + 1 + size / 4 } else { size - 1 - size / 5 }
}

impl Hand {
    pub fn new(radius: i32) -> Self {
        Self {
            material: FIRST_MATERIAL.into(),
            tip: Tip { radius, square: false },
            is_hollow: false,
            wall: 3,
            paints_over: false,
            only: None,
            degrees_per_second: 500.0,
            selection: None,
            label_areas: Vec::new(),
            label_to_write: None,
            jobs: Vec::new(),
        }
    }

    pub fn run(&mut self, job: impl AsyncFnOnce(&mut Editor) -> Result<()> + Send + 'static) {
        self.jobs.push((None, runner::job(job)));
    }

    pub fn run_slow(
        &mut self,
        label: &'static str,
        job: impl AsyncFnOnce(&mut Editor) -> Result<()> + Send + 'static,
    ) {
        self.jobs.push((Some(label), runner::job(job)));
    }

    /// Begins a change that one undo takes back.
    pub fn checkpoint(&mut self) {
        self.run(async |editor| editor.work.checkpoint().await);
    }

    /// As a step of undo.
    pub fn change_instruments(
        &mut self,
        change: impl FnOnce(&mut Instruments) -> Result<()> + Send + 'static,
    ) {
        self.run(async |editor| editor.work.change_instruments(change).await);
    }

    pub fn replace_label(&mut self, old: Option<Label>, new: Option<Label>) {
        self.change_instruments(move |instruments| {
            let index = instruments.labels.iter().rposition(|it| Some(it) == old.as_ref());
            index.map(|index| instruments.labels.remove(index));
            new.map_or(Ok(()), |new| instruments.add_label(new))
        });
    }

    /// The new one keeps the place, and so the colour, of the one with that name.
    pub fn replace_probe(&mut self, name: String, new: Option<Probe>) {
        self.change_instruments(move |instruments| {
            let Some(index) = instruments.probes.iter().position(|it| it.name == name) else {
                return Ok(());
            };
            instruments.probes.remove(index);
            let Some(new) = new else { return Ok(()) };
            instruments
                .check_name_is_free(&new.name)
                .map(|()| instruments.probes.insert(index, new))
        });
    }

    pub fn paint(&self, erases: bool) -> Paint {
        let reach = match &self.only {
            Some(name) => Reach::Only(name.clone()),
            None if erases || self.paints_over => Reach::Anything,
            None => Reach::Empty,
        };
        Paint { material: (!erases).then(|| self.material.clone()), reach }
    }

    /// What a brush or a line draws with. A pivot goes into a bar of the same brush and leaves that
    /// whole, and a rope is thin enough to bend.
    pub fn brush(&self, materials: &Materials, erases: bool) -> (Tip, Paint) {
        let (mut tip, mut paint) = (self.tip, self.paint(erases));
        let material = materials.id(&self.material).ok().filter(|_| !erases);
        match material.map(|id| materials.get(id).solidity.part.kind) {
            Some(PartKind::Pivot) if paint.reach == Reach::Empty => {
                (tip.radius, paint.reach) = (tip.radius / 2, Reach::Anything);
            }
            Some(PartKind::Pivot) => tip.radius /= 2,
            Some(PartKind::Rope) => tip.radius = tip.radius.div_euclid(6).max(tip.radius.min(1)),
            _ => {}
        }
        (tip, paint)
    }

    pub fn resize_tip(&mut self, larger: bool) {
        self.tip.radius = next_size(self.tip.radius, larger).clamp(0, MAX_RADIUS);
    }
}
