//! What is read back from the world for the window, beyond the picture.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::close_up::CloseUp;
use super::live_world::LiveWorld;
use crate::Result;
use crate::world::{Point, Rect};

/// How often the counts and the material under the cursor are read back.
const READOUT_INTERVAL: Duration = Duration::from_millis(200);

/// What the window wants to know.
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

impl Readout {
    pub(super) async fn take(world: &mut LiveWorld, probe: Probe) -> Result<Self> {
        let (pointed, celsius) = match probe.cell {
            Some(at) => world.inspect(at).await?,
            None => (None, None),
        };
        let balls = world.count_objects().await?;
        let (mut counts, mut in_flight) = (Vec::new(), Vec::new());
        if probe.counts {
            counts.extend(world.gpu().ask(|encoder| world.engine.world.counts(encoder)).await?);
            in_flight
                .extend(world.gpu().ask(|encoder| world.engine.world.in_flight(encoder)).await?);
        }
        for list in [&mut counts, &mut in_flight] {
            list.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        }
        Ok(Self { pointed, celsius, counts, in_flight, balls })
    }
}

pub struct Readouts {
    pub probe: Probe,
    pub(super) readout: Readout,
    pub(super) close_up: Option<Arc<CloseUp>>,
    /// The revision and the probe that the readout was taken of.
    subject: (u64, Probe),
    /// When the wait for the next one begins.
    rests_from: Instant,
}

impl Default for Readouts {
    fn default() -> Self {
        let (probe, readout, subject) = Default::default();
        Self { probe, readout, close_up: None, subject, rests_from: Instant::now() }
    }
}

impl Readouts {
    /// Takes a readout if one is due. If it is left out of date, says when one will be.
    pub(super) async fn update(
        &mut self,
        world: &mut LiveWorld,
        now: Instant,
    ) -> Result<Option<Instant>> {
        let subject = (world.revision, self.probe);
        let has_moved = self.probe != self.subject.1;
        let due = self.rests_from + READOUT_INTERVAL / if has_moved { 4 } else { 1 };
        if subject != self.subject && now >= due {
            self.readout = Readout::take(world, self.probe).await?;
            // On a huge world a census is slow, and must not take much of the time.
            (self.subject, self.rests_from) = (subject, Instant::now() + 4 * now.elapsed());
        }
        Ok((subject != self.subject).then_some(due))
    }

    /// Unlike the readout it is never put off, since stale symbols would stand on the wrong cells.
    pub(super) async fn update_close_up(&mut self, world: &LiveWorld) -> Result<()> {
        let area = self.probe.close_up.map(|area| area.clipped(world.size()));
        let subject = area.filter(|it| it.size().cells() > 0).map(|it| (world.revision, it));
        self.close_up.take_if(|old| Some(old.subject) != subject);
        if let (Some((_, area)), None) = (subject, &self.close_up) {
            self.close_up = Some(Arc::new(CloseUp::read(world, area).await?));
        }
        Ok(())
    }
}
