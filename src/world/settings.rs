//! The switches that a world has, and is saved with.

use super::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Collapse,
    Air,
    OpenEdges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub collapse: bool,
    pub air: bool,
    pub open_edges: bool,
}

impl Settings {
    /// Those of a save that mentions none.
    pub const OFF: Self = Self { collapse: false, air: false, open_edges: false };
    /// Those of a new world.
    pub const NEW: Self = Self { air: true, ..Self::OFF };

    pub fn has(self, setting: Setting) -> bool {
        self.with(setting, true) == self
    }

    pub fn with(self, setting: Setting, is_on: bool) -> Self {
        match setting {
            Setting::Collapse => Self { collapse: is_on, ..self },
            Setting::Air => Self { air: is_on, ..self },
            Setting::OpenEdges => Self { open_edges: is_on, ..self },
        }
    }
}

impl World {
    /// What belongs to a setting is dropped when that is off.
    pub(crate) fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.fields.retain(|field| field.is_allowed_by(settings));
        self.bodies.retain(|_| settings.collapse);
        self.joints.retain(|_| settings.collapse);
    }

    pub(crate) fn switch(&mut self, setting: Setting, is_on: bool) {
        self.set_settings(self.settings.with(setting, is_on));
    }
}
