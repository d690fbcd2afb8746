//! A button with an icon, and perhaps a caption.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{
    Align2, Color32, FontData, FontFamily, FontId, Response, Role, Ui, Vec2, WidgetInfo, vec2,
};
pub use lucide_icons::Icon;

const FAMILY: &str = "icons";
/// Between the icon, a caption beside it, and the edges.
const GAP: f32 = 6.0;

pub fn add_icon_font(context: &egui::Context) {
    let data = FontData::from_static(include_bytes!(concat!(env!("OUT_DIR"), "/icons.ttf")));
    let family = FontFamily::Name(FAMILY.into());
    let families = vec![InsertFontFamily { family, priority: FontPriority::Highest }];
    context.add_font(FontInsert::new(FAMILY, data, families));
}

#[derive(Clone, Copy)]
pub enum Caption<'a> {
    None,
    /// The button grows to fit it.
    Beside(&'a str),
    /// The same, but both keep to the left, as in a list.
    Row(&'a str),
    Below(&'a str),
}

pub struct IconButton<'a> {
    pub icon: Icon,
    /// What a screen reader calls it.
    pub name: &'a str,
    pub size: Vec2,
    pub caption: Caption<'a>,
    /// None for one that is never on.
    pub is_on: Option<bool>,
    /// It has a background even while nothing points at it.
    pub is_raised: bool,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, name: &'a str, size: Vec2) -> Self {
        Self { icon, name, size, caption: Caption::None, is_on: None, is_raised: false }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub fn raised(self) -> Self {
        Self { is_raised: true, ..self }
    }

    pub fn caption(self, caption: Caption<'a>) -> Self {
        Self { caption, ..self }
    }
}

impl egui::Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Self { icon, name, mut size, caption, is_on, is_raised } = self;
        let icon_size = (0.6 * size.min_elem()).clamp(14.0, 22.0).round();
        let (text, text_size) = match caption {
            Caption::None => ("", 10.0),
            Caption::Beside(text) | Caption::Row(text) => (text, 13.0),
            Caption::Below(text) => (text, 10.0),
        };
        let font = FontId::proportional(text_size);
        let text = ui.painter().layout_no_wrap(text.into(), font, Color32::PLACEHOLDER);
        if matches!(caption, Caption::Beside(_)) {
            size.x = size.x.max(icon_size + text.size().x + 3.0 * GAP);
        }
        let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
        response.widget_info(|| WidgetInfo {
            selected: is_on,
            ..WidgetInfo::labeled(Role::Button, ui.is_enabled(), name)
        });
        let (is_on, painter) = (is_on == Some(true), ui.painter());
        let look = ui.style().interact_selectable(&response, is_on);
        if is_on || response.hovered() {
            painter.rect_filled(rect, 5.0, look.weak_bg_fill);
        } else if is_raised {
            painter.rect_filled(rect, 5.0, super::RAISED);
        }
        let (icon_at, text_at) = match caption {
            Caption::None => (Vec2::ZERO, Vec2::ZERO),
            Caption::Beside(_) => {
                (vec2(-(text.size().x + GAP) / 2.0, 0.0), vec2((icon_size + GAP) / 2.0, 0.0))
            }
            Caption::Row(_) => {
                let left = vec2(GAP - size.x / 2.0, 0.0);
                (
                    left + vec2(icon_size / 2.0, 0.0),
                    left + vec2(icon_size + 1.5 * GAP + text.size().x / 2.0, 0.0),
                )
            }
            Caption::Below(_) => (vec2(0.0, -6.0), vec2(0.0, icon_size / 2.0 + 2.0)),
        };
        let (font, ink) =
            (FontId::new(icon_size, FontFamily::Name(FAMILY.into())), look.text_color());
        painter.text(rect.center() + icon_at, Align2::CENTER_CENTER, icon.unicode(), font, ink);
        painter.galley(rect.center() + text_at - text.size() / 2.0, text, ink);
        response
    }
}
