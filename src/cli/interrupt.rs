//! Letting a run that is interrupted write what it has.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// What shells report for Ctrl+C.
pub const EXIT_CODE: u8 = 130;
/// A second signal ends the process at once, but some tools send the first one twice.
const ECHO: Duration = Duration::from_secs(1);

/// With what to tell the user.
#[derive(Debug, thiserror::Error)]
#[error("interrupted{0}")]
pub struct Interrupted(pub String);

#[derive(Default)]
pub struct Interrupt(Arc<OnceLock<Instant>>);

impl Interrupt {
    /// From now on, Ctrl+C only makes [`Self::check`] fail.
    pub fn catch(&self) -> anyhow::Result<()> {
        let first = self.0.clone();
        Ok(crate::signals::on_termination(move || {
            if first.get_or_init(Instant::now).elapsed() > ECHO {
                std::process::exit(EXIT_CODE.into());
            }
        })?)
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        self.0.get().map_or(Ok(()), |_| Err(Interrupted(String::new())))
    }
}
