//! Labels, probes, the ruler and the stopwatch. They are saved with a world, and no rule reads
//! them, so they change no cell and no hash. docs/laboratory.md says how they are used.

mod cpu;
pub(crate) mod gpu;
mod log;
mod probe;
#[cfg(all(test, feature = "app"))]
mod tests;

use std::sync::Arc;

#[cfg(feature = "app")]
pub(crate) use log::{Csv, rounded};
pub use log::{Log, Row};
pub use probe::Probe;
#[cfg(feature = "app")]
pub(crate) use probe::{Measure, Quantity};

use crate::names::{one_line, printable};
use crate::world::{Point, check_point};
use crate::{Error, Result, World};

pub(crate) const MAX_LABELS: usize = 256;
pub(crate) const MAX_PROBES: usize = 32;
/// In characters.
pub(crate) const MAX_LABEL_LENGTH: usize = 1000;
pub(crate) const MAX_NAME_LENGTH: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instruments {
    pub labels: Vec<Label>,
    pub probes: Vec<Probe>,
    /// The ticks between readings.
    pub every: u32,
    /// Its two ends.
    pub ruler: Option<[Point; 2]>,
    pub stopwatch: Option<Stopwatch>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub text: String,
    /// The middle of the text.
    pub at: Point,
    /// The cell that its arrow points to.
    pub arrow: Option<Point>,
}

/// The ticks at which it was started and stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stopwatch {
    pub started: u64,
    pub stopped: Option<u64>,
}

impl Default for Instruments {
    fn default() -> Self {
        Self { labels: Vec::new(), probes: Vec::new(), every: 10, ruler: None, stopwatch: None }
    }
}

impl Instruments {
    pub fn add_label(&mut self, label: Label) -> Result<()> {
        require(
            self.labels.len() < MAX_LABELS,
            format!("a world has at most {MAX_LABELS} labels"),
        )?;
        let is_short = label.text.chars().count() <= MAX_LABEL_LENGTH;
        require(is_short, format!("a label has at most {MAX_LABEL_LENGTH} characters"))?;
        label.arrow.into_iter().chain([label.at]).try_for_each(|it| check_point(it).map(drop))?;
        self.labels.push(label);
        Ok(())
    }

    pub fn add_probe(&mut self, probe: Probe) -> Result<()> {
        require(
            self.probes.len() < MAX_PROBES,
            format!("a world has at most {MAX_PROBES} probes"),
        )?;
        self.check_name_is_free(&probe.name)?;
        self.probes.push(probe);
        Ok(())
    }

    pub fn check_name_is_free(&self, name: &str) -> Result<()> {
        let is_free = self.probes.iter().all(|it| it.name != name);
        require(is_free, format!("a probe is called `{}` already", printable(&one_line(name))))
    }

    /// Those that are still in a world of `size`, after its cells have moved `by` so much.
    #[cfg(feature = "app")]
    pub fn moved(&self, by: Point, size: crate::world::Size) -> Self {
        let shift =
            |(x, y): Point| Some((x + by.0, y + by.1)).filter(|&it| check_point(it).is_ok());
        let inside = |at| shift(at).filter(|&(x, y)| size.index(x, y).is_some());
        let label = |it: &Label| {
            Some(Label { at: inside(it.at)?, arrow: it.arrow.and_then(shift), ..it.clone() })
        };
        let probe = |it: &Probe| {
            let mut probe = it.clone();
            probe.measure.area = it.measure.area.map(|area| area.moved(by).clipped(size));
            (probe.measure.area_in(size).size().cells() > 0).then_some(probe)
        };
        Self {
            labels: self.labels.iter().filter_map(label).collect(),
            probes: self.probes.iter().filter_map(probe).collect(),
            ruler: self.ruler.and_then(|[from, to]| Some([inside(from)?, inside(to)?])),
            ..*self
        }
    }
}

fn require(is_met: bool, message: String) -> Result<()> {
    if is_met { Ok(()) } else { Err(Error::Invalid(message)) }
}

impl World {
    /// The probes that are saved with it.
    pub fn probes(&self) -> &[Probe] {
        &self.instruments.probes
    }

    /// Adds a probe, which is then saved with the world and plotted in the window. Fails if its name
    /// is in use, or as [`Probe::check`] does.
    pub fn add_probe(&mut self, probe: Probe) -> Result<()> {
        probe.check(self)?;
        self.instruments_mut().add_probe(probe)
    }

    /// Adds text whose middle is `at` a cell, perhaps with an arrow to another.
    pub fn add_label(&mut self, text: &str, at: Point, arrow: Option<Point>) -> Result<()> {
        self.instruments_mut().add_label(Label { text: text.into(), at, arrow })
    }

    pub(crate) fn instruments_mut(&mut self) -> &mut Instruments {
        Arc::make_mut(&mut self.instruments)
    }
}
