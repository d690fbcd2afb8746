//! Quick presses of undo, redo or step back are gathered, and carried out as one.

use super::history::HistoryStep;

pub enum Queued {
    History(Vec<HistoryStep>),
    StepsBack(u64),
}

#[derive(Default)]
pub struct Backlog(Vec<Queued>);

impl Backlog {
    pub fn queue_history_step(&mut self, step: HistoryStep) {
        match self.0.last_mut() {
            Some(Queued::History(steps)) => steps.push(step),
            _ => self.0.push(Queued::History(vec![step])),
        }
    }

    pub fn queue_step_back(&mut self) {
        match self.0.last_mut() {
            Some(Queued::StepsBack(ticks)) => *ticks += 1,
            _ => self.0.push(Queued::StepsBack(1)),
        }
    }

    /// None if nothing is queued.
    pub fn take(&mut self) -> Option<Vec<Queued>> {
        Some(std::mem::take(&mut self.0)).filter(|queued| !queued.is_empty())
    }
}
