//! The switches that a world has, and is saved with.

use egui::Key;

use crate::Result;
use crate::app::actions::{Command, key};
use crate::app::editor::Work;
use crate::app::theme::{Icon, icons};
use crate::world::{self, Edit, Parameters};

/// Each gets an entry in the World menu.
pub const SETTINGS: &[&Setting] = &[COLLAPSE, AIR, OPEN_EDGES];

pub const COLLAPSE: &Setting = &Setting {
    command: Command::new("Collapse on or off", &[key(Key::U)]),
    name: "Collapse",
    hint: "Solids that nothing holds fall, topple and float",
    switch: world::Setting::Collapse,
    icon: Some(icons::Blocks),
};

const AIR: &Setting = &Setting {
    command: Command::new("Air on or off", &[]),
    name: "Air",
    hint: "Wind, draughts, shock waves and pressure",
    switch: world::Setting::Air,
    icon: Some(icons::Fan),
};

const OPEN_EDGES: &Setting = &Setting {
    command: Command::new("Open edges on or off", &[]),
    name: "Open edges",
    hint: "Loose matter leaves by the sides and the top",
    switch: world::Setting::OpenEdges,
    icon: None,
};

pub struct Setting {
    pub command: Command,
    /// What stands beside its icon.
    pub name: &'static str,
    pub hint: &'static str,
    /// One that has an icon is in the command bar too.
    pub icon: Option<Icon>,
    switch: world::Setting,
}

impl Setting {
    pub fn is_on(&self, parameters: &Parameters) -> bool {
        parameters.settings.has(self.switch)
    }

    pub async fn toggle(&self, work: &mut Work) -> Result<()> {
        work.checkpoint().await?;
        let was_on = self.is_on(&work.world.view().parameters);
        work.edit(Edit::Switch(self.switch, !was_on))
    }
}
