//! The pages of the Help menu.

use egui::Ui;

use super::actions::Action;
use super::input::Device;
use super::menus::Menus;
use super::{IN_BROWSER, theme};

/// What each does, and how. The arena has all but the last three.
const MOUSE: [(&str, &str); 7] = [
    ("Zoom", "Wheel, pinch"),
    ("Pan", "Middle button, Alt+drag"),
    ("", if IN_BROWSER { "Two fingers" } else { "Two fingers (macOS, Wayland)" }),
    (
        "Open a file",
        if IN_BROWSER { "Drop it on the page" } else { "Drop it here (not on Wayland)" },
    ),
    ("Use the tool", "Left button"),
    ("Erase", "Right button"),
    ("Straight line, square, circle", "Shift+drag"),
];

const FINGERS: [(&str, &str); 3] = [
    ("Use the tool", "One finger"),
    ("Pan and zoom", "Two fingers"),
    ("Make a material a favourite", "Press it long"),
];

const KEYBOARD: [(&str, &str); 7] = [
    ("Go from control to control", "Tab, arrow keys"),
    ("Use the control", "Enter"),
    ("Leave it", "Esc"),
    ("Get a cursor in the world", "Enter"),
    ("Move the cursor, or else pan", "Arrow keys"),
    ("Its left and right buttons", "Enter, Ctrl+Enter"),
    ("Pick a material", "1 to 9"),
];

/// Headings, and what stands under them.
const GUIDE: [(&str, &str); 6] = [
    (
        "Paint",
        "Pick a material, and drag on the world. Tools fill only empty cells unless Paint over is \
         on, but a flame lights whatever burns under the brush. The star adds a material to your \
         favourites.",
    ),
    (
        "Build",
        "Pause, and draw walls with Line, Rectangle and Ellipse. Hollow makes tanks and rings. \
         Select a part to copy it, or to keep it as a stamp.",
    ),
    (
        "Try things",
        "Pour water on lava, drop salt on ice, or run a fuse to some TNT. Scenes has worlds to \
         start from, and Undo takes back anything.",
    ),
    (
        "Look closely",
        "The World menu steps a tick forward or back. Zoom in, and the cells get a grid, \
         coordinates and their symbols. Other views show heat, air, stress and circuits.",
    ),
    (
        "Make it your own",
        "World, Edit materials lets you type new ones, and File, Load materials reads them from a \
         file. Open a drawing or a photo, and give each of its colours a material.",
    ),
    (
        "Critters",
        "The World menu also leads to an arena in which species eat, fight and breed. You can \
         write your own.",
    ),
];

fn keys(ui: &mut Ui, menus: &Menus) {
    let row = |ui: &mut Ui, what: &str, how: &str| {
        egui::Sides::new().height(14.0).show(ui, |ui| ui.label(what), |ui| ui.strong(how));
    };
    ui.spacing_mut().item_spacing = egui::vec2(24.0, 2.0);
    let last = usize::from(ui.available_width() > 500.0);
    ui.columns(last + 1, |columns| {
        let pointing = match Device::in_use(columns[0].ctx()) {
            Device::Finger => ("Fingers", &FINGERS[..]),
            _ => ("Mouse and trackpad", &MOUSE[..if menus.in_arena { 4 } else { MOUSE.len() }]),
        };
        for (heading, gestures) in [pointing, ("Without a mouse", &KEYBOARD)] {
            theme::heading(&mut columns[0], heading);
            gestures.iter().for_each(|(what, how)| row(&mut columns[0], what, how));
        }
        let groups = [
            ("World", 0),
            ("View", 0),
            ("File", last),
            ("Tools", last),
            ("Edit", last),
            ("Help", last),
        ];
        for (group, column) in groups {
            let ui = &mut columns[column];
            let keys = menus.keys_of(group, ui.ctx());
            if !keys.is_empty() {
                theme::heading(ui, group);
            }
            keys.iter().for_each(|(label, key)| row(ui, label, key));
        }
    });
}

fn guide(ui: &mut Ui, asked: &mut Vec<Action>) {
    for (heading, text) in GUIDE {
        theme::heading(ui, heading);
        ui.label(text);
    }
    ui.add_space(8.0);
    Action::Manual.button(ui, "Open the manual", asked);
}

fn about(ui: &mut Ui, adapter: &str) {
    ui.strong(concat!("Sandsweep ", env!("CARGO_PKG_VERSION")));
    ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
    ui.label(concat!("It is free software under the ", env!("CARGO_PKG_LICENSE"), " licence."));
    theme::heading(ui, "Running on");
    ui.label(adapter);
    theme::heading(ui, "Autosaves, stamps and species are in");
    ui.label(match IN_BROWSER {
        true => "this browser's storage".into(),
        false => super::system::data_folder().display().to_string(),
    });
}

/// Shows the page that an action of the Help menu opens. Says whether it is still open.
pub fn show(
    context: &egui::Context,
    page: Action,
    menus: &Menus,
    adapter: &str,
    asked: &mut Vec<Action>,
) -> bool {
    match page {
        Action::Guide => theme::dialog(context, page.label(), 520.0, |ui| guide(ui, asked)),
        Action::About => theme::dialog(context, page.label(), 420.0, |ui| about(ui, adapter)),
        _ => theme::dialog(context, page.label(), 640.0, |ui| keys(ui, menus)),
    }
}
