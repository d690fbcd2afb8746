//! Reading the world's probes as it runs. The questions go between the ticks, and their answers
//! are collected later, so the world never waits for them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::live_world::LiveWorld;
use super::work::Work;
use crate::app::laboratory::Curves;
use crate::gpu::{Gpu, GpuEngine, Readback};
use crate::instruments::{Instruments, Stopwatch};
use crate::world::Edit;
use crate::{Result, Row};

struct Question {
    tick: u64,
    instruments: Arc<Instruments>,
    curves: Curves,
}

impl Question {
    fn answer(self, readings: Vec<Option<f64>>) {
        let is_kept = self.tick.is_multiple_of(self.instruments.every.into());
        self.curves.take(&self.instruments.probes, Row { tick: self.tick, readings }, is_kept);
    }
}

#[derive(Default)]
pub struct Logbook {
    /// Oldest first.
    coming: VecDeque<(Question, Readback<Vec<Option<f64>>>)>,
    /// The revision and the tick that were last asked about.
    subject: (u64, u64),
}

impl Logbook {
    /// The ticks until the next reading. It is none in a world without probes.
    pub fn ticks_to_go(world: &LiveWorld) -> Option<u64> {
        let (instruments, tick) = (world.instruments(), world.tick());
        let every = u64::from(instruments.every);
        (!instruments.probes.is_empty()).then_some(every - tick % every)
    }

    /// Asks if a reading belongs to this tick.
    pub fn ask_if_due(&mut self, world: &mut LiveWorld, curves: &Curves) -> Result<()> {
        let is_due = world.tick().is_multiple_of(world.instruments().every.into());
        if is_due { self.ask(world, curves) } else { Ok(()) }
    }

    /// Asks unless it has done so since the last change.
    pub fn ask(&mut self, world: &mut LiveWorld, curves: &Curves) -> Result<()> {
        let (instruments, tick) = (world.instruments(), world.tick());
        if instruments.probes.is_empty() || self.subject == (world.revision, tick) {
            return Ok(());
        }
        self.subject = (world.revision, tick);
        let GpuEngine { gpu, world } = &mut world.engine;
        let (answer, _) = gpu.record(|encoder| world.read_probes(encoder, &instruments.probes))?;
        self.coming.push_back((Question { tick, instruments, curves: curves.clone() }, answer));
        Ok(())
    }

    pub fn awaits_answer(&self) -> bool {
        !self.coming.is_empty()
    }

    /// Takes in what has arrived, and says whether anything has.
    pub fn collect(&mut self) -> Result<bool> {
        let count = self.coming.len();
        while let Some(readings) = self.coming.front_mut().map_or(Ok(None), |it| it.1.try_take())? {
            self.coming.pop_front().expect("it has just been asked").0.answer(readings);
        }
        Ok(self.coming.len() < count)
    }

    /// Waits for all answers.
    pub async fn finish(&mut self, gpu: &Gpu) -> Result<()> {
        while let Some((question, answer)) = self.coming.pop_front() {
            question.answer(gpu.ask(|_| Ok(answer)).await?);
        }
        Ok(())
    }
}

impl Work {
    /// Changes the instruments, as a step of undo.
    pub async fn change_instruments(
        &mut self,
        change: impl FnOnce(&mut Instruments) -> Result<()>,
    ) -> Result<()> {
        let before = self.world.instruments();
        let mut instruments = Instruments::clone(&before);
        change(&mut instruments)?;
        if instruments == *before {
            return Ok(());
        }
        self.checkpoint().await?;
        self.edit(Edit::Instruments(instruments.into()))
    }

    /// Starts it, stops it, or puts it away.
    pub async fn press_stopwatch(&mut self) -> Result<()> {
        let tick = self.world.tick();
        let next = match self.world.instruments().stopwatch {
            None => Some(Stopwatch { started: tick, stopped: None }),
            Some(it @ Stopwatch { stopped: None, .. }) => {
                Some(Stopwatch { stopped: Some(tick), ..it })
            }
            Some(_) => None,
        };
        self.change_instruments(|instruments| {
            instruments.stopwatch = next;
            Ok(())
        })
        .await
    }
}
