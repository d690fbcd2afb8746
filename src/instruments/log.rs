//! The readings of some probes over time, and their CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Probe;

/// The readings of some probes at one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// When they were read.
    pub tick: u64,
    /// In the order of the probes. `None` means that there was nothing to read.
    pub readings: Vec<Option<f64>>,
}

/// What [`Simulation::log`](crate::Simulation::log) has read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Log {
    /// One for each reading of a row.
    pub probes: Vec<Probe>,
    /// Oldest first.
    pub rows: Vec<Row>,
}

impl Log {
    /// Writes what `sandsweep run --log` does: the names, and then a line for each row.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = Csv::new(out, &self.probes)?;
        self.rows.iter().try_for_each(|row| csv.write(row))?;
        csv.finish().map(drop)
    }
}

/// Writes a log a row at a time.
pub(crate) struct Csv<W: Write>(csv::Writer<W>);

/// A spreadsheet takes what does not start with a letter for a formula, a number or a date.
fn as_text(name: &str) -> Cow<'_, str> {
    if name.starts_with(char::is_alphabetic) { name.into() } else { format!("'{name}").into() }
}

/// To four decimals, which show a sixteenth of a degree exactly.
pub(crate) fn rounded(reading: f64) -> f64 {
    // Adding zero drops the sign of a negative one.
    (reading * 1e4).round() / 1e4 + 0.0
}

impl<W: Write> Csv<W> {
    pub fn new(out: W, probes: &[Probe]) -> io::Result<Self> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_field("tick")?;
        writer.write_record(probes.iter().map(|probe| as_text(&probe.name).into_owned()))?;
        Ok(Self(writer))
    }

    pub fn write(&mut self, row: &Row) -> io::Result<()> {
        let text =
            |reading: &Option<f64>| reading.map_or(String::new(), |it| rounded(it).to_string());
        self.0.write_field(row.tick.to_string())?;
        Ok(self.0.write_record(row.readings.iter().map(text))?)
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(|error| error.into_error())
    }
}
