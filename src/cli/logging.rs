//! What `run` reads with probes: `--probe` and `--log`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::note;
use crate::files::atomic::Draft;
use crate::files::has_extension;
use crate::instruments::Csv;
use crate::{Error, Probe, Result, Row, World};

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// Write the readings of the world's probes, and of --probe, every --every ticks
    #[arg(long, value_name = "FILE.csv")]
    pub log: Option<PathBuf>,
    /// Also read this, such as temperature:X,Y, temperature:MATERIAL, count:MATERIAL or pressure:X,Y
    #[arg(long = "probe", value_name = "PROBE")]
    pub probes: Vec<Probe>,
}

impl Flags {
    /// The world's, and then those that were typed.
    pub fn all_probes(&self, world: &World) -> Result<Vec<Probe>> {
        self.probes.iter().try_for_each(|probe| probe.check(world))?;
        for probe in world.probes().iter().filter(|_| self.log.is_some()) {
            _ = probe.check(world).inspect_err(|error| note(error));
        }
        if self.log.is_some() && world.probes().is_empty() && self.probes.is_empty() {
            note("the world has no probes, so the log has only ticks; add some with --probe");
        }
        Ok([world.probes(), &self.probes].concat())
    }
}

pub struct LogFile {
    csv: Csv<Draft>,
    path: PathBuf,
    /// Without any, it must not replace an older file.
    has_rows: bool,
}

impl LogFile {
    pub fn create(path: &Path, probes: &[Probe]) -> Result<Self> {
        if !has_extension(path, "csv") {
            return Err(Error::Invalid(format!(
                "{}: a log's name must end in .csv",
                path.display()
            )));
        }
        let csv = Csv::new(Draft::new(path)?, probes).map_err(Error::io(path))?;
        Ok(Self { csv, path: path.into(), has_rows: false })
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        self.has_rows = true;
        self.csv.write(row).map_err(Error::io(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        if !self.has_rows {
            return Ok(());
        }
        self.csv.finish().and_then(Draft::finish).map_err(Error::io(&self.path))
    }
}
