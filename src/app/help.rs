//! The pages of the Help menu.

use egui::Ui;

use super::actions::Action;
use super::menus::Menus;
use super::{IN_BROWSER, theme};

const GESTURES: [(&str, &str); 8] = [
    ("Use the tool", "Left button"),
    ("Erase", "Right button"),
    ("Zoom", "Wheel, pinch"),
    ("Pan", "Middle button, Alt+drag"),
    (
        "",
        if IN_BROWSER {
            "Arrow keys, two fingers"
        } else {
            "Arrow keys; two fingers (macOS, Wayland)"
        },
    ),
    ("Straight line, square, circle", "Shift+drag"),
    ("Pick a material", "1 to 9"),
    (
        "Open a file",
        if IN_BROWSER { "Drop it on the page" } else { "Drop it here (not on Wayland)" },
    ),
];

/// Headings, and what stands under them.
const GUIDE: [(&str, &str); 6] = [
    (
        "Paint",
        "Pick a material in the palette, and drag on the world. The right button erases. Tools \
         fill only empty cells unless Paint over is on, but a flame lights whatever burns under \
         the brush.",
    ),
    (
        "Build",
        "Pause, and draw walls with Line, Rectangle and Ellipse. Shift keeps them straight, square \
         or round, and Hollow makes tanks and rings. Select a part to copy it, or to keep it as a \
         stamp.",
    ),
    (
        "Try things",
        "Pour water on lava, drop salt on ice, or run a fuse to some TNT. Scenes has worlds to \
         start from, and Undo takes back anything.",
    ),
    (
        "Look closely",
        "Step and Back move one tick at a time. Zoom in, and the cells get a grid, coordinates and \
         their symbols. The View menu also shows temperatures and circuits.",
    ),
    (
        "Make it your own",
        "World, Edit materials lets you type new ones, and File, Load materials reads them from a \
         file. Open a drawing or a photo, and give each of its colours a material.",
    ),
    (
        "Critters",
        "The Critters button opens an arena in which species eat, fight and breed. You can write \
         your own.",
    ),
];

fn keys(ui: &mut Ui, menus: &Menus) {
    let row = |ui: &mut Ui, what: &str, how: &str| {
        egui::Sides::new().height(14.0).show(ui, |ui| ui.label(what), |ui| ui.strong(how));
    };
    ui.spacing_mut().item_spacing = egui::vec2(24.0, 2.0);
    let last = usize::from(ui.available_width() > 500.0);
    ui.columns(last + 1, |columns| {
        theme::heading(&mut columns[0], "Mouse and trackpad");
        let gestures = if menus.in_arena { &GESTURES[2..5] } else { &GESTURES[..] };
        gestures.iter().for_each(|(what, how)| row(&mut columns[0], what, how));
        let groups = [
            ("World", 0),
            ("View", 0),
            ("File", 0),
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

fn guide(ui: &mut Ui) {
    for (heading, text) in GUIDE {
        theme::heading(ui, heading);
        ui.label(text);
    }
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
pub fn show(context: &egui::Context, page: Action, menus: &Menus, adapter: &str) -> bool {
    match page {
        Action::Guide => theme::dialog(context, page.label(), 520.0, guide),
        Action::About => theme::dialog(context, page.label(), 420.0, |ui| about(ui, adapter)),
        _ => theme::dialog(context, page.label(), 640.0, |ui| keys(ui, menus)),
    }
}
