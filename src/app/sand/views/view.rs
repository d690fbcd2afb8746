//! What a view is.

use crate::app::actions::Command;
use crate::app::editor::Inquiry;
use crate::app::sand::sight::Sight;
use crate::app::theme::Icon;
use crate::render::ViewMode;

pub struct View {
    pub command: Command,
    pub mode: ViewMode,
    pub icon: Icon,
    pub hint: &'static str,
    /// Cells have their materials' colours, which the ink of their symbols must suit.
    pub has_own_colors: bool,
    /// Asks the editor for what the view needs.
    pub inquiry: fn(&mut Inquiry),
    /// Draws over the world, such as a legend.
    pub overlay: fn(&Sight),
}

impl View {
    /// What is true of a view that does not say otherwise.
    pub const fn new(command: Command, mode: ViewMode, icon: Icon) -> Self {
        Self {
            command,
            mode,
            icon,
            hint: "",
            has_own_colors: false,
            inquiry: |_| {},
            overlay: |_| {},
        }
    }
}
