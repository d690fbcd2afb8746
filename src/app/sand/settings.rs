//! The switches that a world has, and is saved with.

use egui::Key;

use crate::Result;
use crate::app::actions::{Command, key};
use crate::app::editor::Work;
use crate::world::{Edit, Parameters};

/// Each gets an entry in the World menu and a box in the top bar.
pub const SETTINGS: &[&Setting] = &[COLLAPSE];

pub const COLLAPSE: &Setting = &Setting {
    command: Command::new("Collapse on or off", &[key(Key::U)]),
    name: "Collapse",
    hint: "Solids that nothing holds fall, topple and float",
    is_on: |parameters| parameters.collapse,
    edit: Edit::Collapse,
};

pub struct Setting {
    pub command: Command,
    /// What stands beside its box.
    pub name: &'static str,
    pub hint: &'static str,
    pub is_on: fn(&Parameters) -> bool,
    edit: fn(bool) -> Edit,
}

impl Setting {
    pub async fn toggle(&self, work: &mut Work) -> Result<()> {
        work.checkpoint().await?;
        let was_on = (self.is_on)(&work.world.view().parameters);
        work.edit((self.edit)(!was_on))
    }
}
