//! What the probes have read since the world was opened.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use crate::gpu::lock;
use crate::instruments::{MAX_PROBES, Measure};
use crate::{Log, Probe, Row};

/// For each probe. Older ones are forgotten.
const MOST_READINGS: usize = 100_000;

pub type Reading = (u64, Option<f64>);

#[derive(Clone)]
struct Curve {
    /// A probe keeps its curve under another name.
    measure: Measure,
    /// By tick.
    readings: VecDeque<Reading>,
    latest: Option<f64>,
}

/// Clones share their readings, so a step of undo that has one finds them all again.
#[derive(Clone, Default)]
pub struct Curves(Arc<Mutex<Vec<Curve>>>);

impl Curves {
    /// Unless the row `is_kept`, it only stands as the latest.
    pub fn take(&self, probes: &[Probe], row: Row, is_kept: bool) {
        let mut curves = lock(&self.0);
        for (Probe { measure, .. }, latest) in probes.iter().zip(row.readings) {
            let known = curves.iter().position(|it| it.measure == *measure);
            let mut readings = known.map(|index| curves.remove(index).readings).unwrap_or_default();
            if is_kept {
                readings.pop_back_if(|last| last.0 == row.tick);
                readings.push_back((row.tick, latest));
                readings.drain(..readings.len().saturating_sub(MOST_READINGS));
            }
            curves.push(Curve { measure: measure.clone(), readings, latest });
        }
        // The first are of probes that have been removed, which undo may bring back.
        let spare = curves.len().saturating_sub(2 * MAX_PROBES);
        curves.drain(..spare);
    }

    /// Goes on from an earlier tick. Its clones keep what came after that.
    pub fn return_to(&mut self, tick: u64) {
        let mut curves = lock(&self.0).clone();
        curves.iter_mut().for_each(|curve| curve.readings.retain(|it| it.0 <= tick));
        self.0 = Arc::new(Mutex::new(curves));
    }

    pub fn latest(&self, probe: &Probe) -> Option<f64> {
        lock(&self.0).iter().find(|it| it.measure == probe.measure)?.latest
    }

    pub fn look_at<T>(&self, probe: &Probe, look: impl FnOnce(&[Reading]) -> T) -> T {
        let mut curves = lock(&self.0);
        let curve = curves.iter_mut().find(|it| it.measure == probe.measure);
        look(curve.map_or(&[], |curve| curve.readings.make_contiguous()))
    }

    /// A row for each tick at which any of them was read.
    pub fn log(&self, probes: &[Probe]) -> Log {
        let mut rows = BTreeMap::new();
        for (column, probe) in probes.iter().enumerate() {
            for (tick, reading) in self.look_at(probe, <[_]>::to_vec) {
                rows.entry(tick).or_insert_with(|| vec![None; probes.len()])[column] = reading;
            }
        }
        let rows = rows.into_iter().map(|(tick, readings)| Row { tick, readings });
        Log { probes: probes.to_vec(), rows: rows.collect() }
    }
}
