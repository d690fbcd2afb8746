//! The section with a world's labels, probes, ruler and stopwatch.

use std::io::{self, Write};

use super::read::Reader;
use super::write::{put, put_text};
use crate::Result;
use crate::instruments::{
    Instruments, Label, MAX_LABEL_LENGTH, MAX_LABELS, MAX_NAME_LENGTH, MAX_PROBES, Probe, Stopwatch,
};
use crate::world::{MAX_COORDINATE, Point};

/// The most bytes that a character takes.
const WIDEST: usize = 4;

fn put_points(out: &mut dyn Write, points: &[Point]) -> io::Result<()> {
    put!(out, points.len() as u32);
    for (x, y) in points {
        put!(out, x, y);
    }
    Ok(())
}

pub fn put_instruments(out: &mut dyn Write, instruments: &Instruments) -> io::Result<()> {
    let Instruments { labels, probes, every, ruler, stopwatch } = instruments;
    put!(out, every, labels.len() as u32);
    for Label { text, at, arrow } in labels {
        put_text(out, text)?;
        put!(out, at.0, at.1);
        put_points(out, arrow.as_slice())?;
    }
    put!(out, probes.len() as u32);
    for probe in probes {
        put_text(out, &probe.name)?;
        put_text(out, &probe.measure.to_string())?;
        put!(out, u8::from(probe.is_plotted));
    }
    put_points(out, ruler.as_slice().as_flattened())?;
    let ticks =
        Vec::from_iter(stopwatch.iter().flat_map(|it| [Some(it.started), it.stopped]).flatten());
    put!(out, ticks.len() as u32);
    ticks.iter().try_for_each(|tick| out.write_all(&tick.to_le_bytes()))
}

impl Reader<'_> {
    fn point(&mut self) -> Result<Point> {
        Ok((self.signed(MAX_COORDINATE)?, self.signed(MAX_COORDINATE)?))
    }

    fn points(&mut self, most: usize) -> Result<Vec<Point>> {
        (0..self.count(most)?).map(|_| self.point()).collect()
    }

    pub(super) fn instruments(&mut self) -> Result<Instruments> {
        let mut instruments = Instruments { every: self.unsigned()?, ..Instruments::default() };
        self.require(instruments.every > 0, "a number is out of range")?;
        for _ in 0..self.count(MAX_LABELS)? {
            let text = self.text(WIDEST * MAX_LABEL_LENGTH)?;
            let label = Label { text, at: self.point()?, arrow: self.points(1)?.pop() };
            self.require(instruments.add_label(label).is_ok(), "a label is impossible")?;
        }
        for _ in 0..self.count(MAX_PROBES)? {
            let most = WIDEST * MAX_NAME_LENGTH;
            let probe = Probe::new(&self.text(most)?, &self.text(most)?);
            let is_plotted = self.take()? != [0];
            let added = probe.and_then(|it| instruments.add_probe(Probe { is_plotted, ..it }));
            self.require(added.is_ok(), "a probe is impossible")?;
        }
        instruments.ruler = self.points(2)?.try_into().ok();
        let ticks = (0..self.count(2)?).map(|_| self.take().map(u64::from_le_bytes));
        let ticks: Vec<_> = ticks.collect::<Result<_>>()?;
        instruments.stopwatch =
            ticks.first().map(|&started| Stopwatch { started, stopped: ticks.get(1).copied() });
        Ok(instruments)
    }
}
