//! Running many ticks with a progress bar, which shows only on a terminal and only after a moment.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

pub struct Progress {
    bar: ProgressBar,
    /// How many ticks take about a tenth of a second.
    stride: u64,
}

impl Progress {
    pub fn new(ticks: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(ticks), ProgressDrawTarget::hidden());
        Self {
            bar: bar
                .with_style(style.expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear),
            stride: 1,
        }
    }

    /// Takes the bar off the terminal while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// Has `step` run `ticks` more ticks, a stride at a time.
    pub fn advance(
        &mut self,
        mut ticks: u64,
        mut step: impl FnMut(u64) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        while ticks > 0 {
            let (count, started) = (self.stride.min(ticks), Instant::now());
            step(count)?;
            ticks -= count;
            self.stride = if started.elapsed() < Duration::from_millis(100) {
                2 * count
            } else {
                count.div_ceil(2)
            };
            if self.bar.is_hidden() && self.bar.elapsed() > Duration::from_millis(500) {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.inc(count);
        }
        Ok(())
    }
}
