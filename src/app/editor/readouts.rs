//! What is read back from the world for the window, beyond the picture. Ticks go on while an
//! answer is on its way.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::close_up::CloseUp;
use super::live_world::{LiveWorld, ask_to_inspect};
use crate::gpu::Readback;
use crate::world::{Point, Rect};
use crate::{Air, Result};

/// How often the counts and the material under the cursor are read back.
const READOUT_INTERVAL: Duration = Duration::from_millis(200);

/// What the window wants to know.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Inquiry {
    pub cell: Option<Point>,
    pub counts: bool,
    pub nets: bool,
    pub air: bool,
    /// The cells whose symbols are shown.
    pub close_up: Option<Rect>,
}

#[derive(Clone, Default)]
pub struct Readout {
    pub pointed: Option<String>,
    /// That of the cell pointed at, unless it is empty.
    pub celsius: Option<f64>,
    /// That at the cell pointed at, if it was asked for.
    pub air: Option<Air>,
    /// Of cells, and of balls. Both have the largest first.
    pub counts: Vec<(String, u64)>,
    pub in_flight: Vec<(String, u64)>,
    pub balls: usize,
}

fn largest_first(counts: BTreeMap<String, u64>) -> Vec<(String, u64)> {
    let mut list = Vec::from_iter(counts);
    list.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    list
}

impl Readout {
    pub(super) fn ask(live: &LiveWorld, inquiry: Inquiry) -> Result<Readback<Self>> {
        live.ask(|world, encoder| {
            let balls = live.engine.ask_for_object_count(encoder)?;
            let mut readout = balls.map(|balls| Self { balls, ..Self::default() });
            if let Some(at) = inquiry.cell {
                let both = readout.and(ask_to_inspect(world, encoder, at)?);
                readout = both.map(|(rest, (pointed, celsius))| Self { pointed, celsius, ..rest });
            }
            if let Some(at @ (x, y)) =
                inquiry.cell.filter(|_| inquiry.air && world.clock.parameters.settings.air)
            {
                let near = world.read_region(encoder, (x - 8, y - 8), (17, 17))?;
                readout = readout
                    .and(near)
                    .map(move |(rest, near)| Self { air: near.air_at(at), ..rest });
            }
            if inquiry.counts {
                let counts = world.counts(encoder)?.map(largest_first);
                let in_flight = world.in_flight(encoder)?.map(largest_first);
                let all = readout.and(counts.and(in_flight));
                readout = all.map(|(rest, (counts, in_flight))| Self { counts, in_flight, ..rest });
            }
            Ok(readout)
        })
    }
}

pub struct Readouts {
    pub inquiry: Inquiry,
    pub(super) readout: Readout,
    pub(super) close_up: Option<Arc<CloseUp>>,
    /// The revision and the inquiry that the last readout was asked of.
    subject: (u64, Inquiry),
    /// When the wait for the next one begins.
    rests_from: Instant,
    /// With when it was asked for.
    coming_readout: Option<(Readback<Readout>, Instant)>,
    coming_close_up: Option<Readback<CloseUp>>,
}

impl Default for Readouts {
    fn default() -> Self {
        Self {
            inquiry: Inquiry::default(),
            readout: Readout::default(),
            close_up: None,
            subject: Default::default(),
            rests_from: Instant::now(),
            coming_readout: None,
            coming_close_up: None,
        }
    }
}

impl Readouts {
    /// Takes in the answers that have come, and asks what is due. Says whether anything is new.
    pub(super) fn update(&mut self, world: &mut LiveWorld, now: Instant) -> Result<bool> {
        Ok(self.update_readout(world, now)? | self.update_close_up(world)?)
    }

    pub(super) fn awaits_answer(&self) -> bool {
        self.coming_readout.is_some() || self.coming_close_up.is_some()
    }

    /// When to ask for the next readout, if the last is out of date.
    pub(super) fn due(&self, world: &LiveWorld) -> Option<Instant> {
        let is_stale = (world.revision, self.inquiry) != self.subject;
        let has_moved = self.inquiry != self.subject.1;
        let due = self.rests_from + READOUT_INTERVAL / if has_moved { 4 } else { 1 };
        (is_stale && self.coming_readout.is_none()).then_some(due)
    }

    fn update_readout(&mut self, world: &mut LiveWorld, now: Instant) -> Result<bool> {
        if self.due(world).is_some_and(|due| now >= due) {
            self.subject = (world.revision, self.inquiry);
            self.coming_readout = Some((Readout::ask(world, self.inquiry)?, now));
        }
        let Some((answer, asked)) = &mut self.coming_readout else { return Ok(false) };
        let Some(readout) = answer.try_take()? else { return Ok(false) };
        // On a huge world a census is slow, and must not take much of the time.
        self.rests_from = now + (now - *asked) * if self.subject.1.counts { 4 } else { 0 };
        world.counted_objects = readout.balls;
        (self.readout, self.coming_readout) = (readout, None);
        Ok(true)
    }

    /// Unlike the readout it is never put off, since stale symbols stand on the wrong cells.
    fn update_close_up(&mut self, world: &LiveWorld) -> Result<bool> {
        let area = self.inquiry.close_up.map(|area| area.clipped(world.size()));
        let Some(area) = area.filter(|it| it.size().cells() > 0) else {
            self.coming_close_up = None;
            return Ok(self.close_up.take().is_some());
        };
        let arrived = self.coming_close_up.as_mut().map_or(Ok(None), Readback::try_take)?;
        let is_new = arrived.is_some();
        if is_new {
            (self.close_up, self.coming_close_up) = (arrived.map(Arc::new), None);
        }
        let is_fresh =
            self.close_up.as_ref().is_some_and(|it| it.subject == (world.revision, area));
        if !is_fresh && self.coming_close_up.is_none() {
            self.coming_close_up = Some(CloseUp::ask(world, area)?);
        }
        Ok(is_new)
    }

    /// So that a single step shows its cells and their symbols together.
    pub(super) async fn wait_for_close_up(&mut self, world: &LiveWorld) -> Result<()> {
        self.coming_close_up = None;
        self.update_close_up(world)?;
        if let Some(coming) = self.coming_close_up.take() {
            self.close_up = Some(Arc::new(world.gpu().ask(|_| Ok(coming)).await?));
        }
        Ok(())
    }
}
