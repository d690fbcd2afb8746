//! Colours, and small widgets that several panels use.

#[cfg(not(target_family = "wasm"))]
mod fonts;
mod icon_button;
pub mod icons;

use egui::{Color32, Response, RichText, Ui, vec2};
pub use icon_button::{Caption, Icon, IconButton};

pub const ACCENT: Color32 = Color32::from_rgb(0xf0, 0xc6, 0x74);
pub const PROBLEM: Color32 = Color32::from_rgb(0xff, 0x9a, 0x85);
/// The least width and height, in points, of what a finger must hit.
pub const FINGER: f32 = 44.0;
pub const PANEL: Color32 = Color32::from_rgb(0x1b, 0x1f, 0x29);
const RAISED: Color32 = Color32::from_rgb(0x2a, 0x30, 0x3f);

pub fn size_buttons(context: &egui::Context, for_fingers: bool) {
    context.all_styles_mut(|style| {
        let spacing = &mut style.spacing;
        (spacing.button_padding, spacing.interact_size) = match for_fingers {
            true => (vec2(13.0, 6.0), vec2(FINGER, FINGER)),
            false => (vec2(7.0, 3.0), vec2(40.0, 18.0)),
        };
        (spacing.icon_width, spacing.icon_width_inner) =
            if for_fingers { (22.0, 12.0) } else { (14.0, 8.0) };
        for kind in [egui::TextStyle::Body, egui::TextStyle::Button] {
            let size = if for_fingers { 14.5 } else { 13.0 };
            style.text_styles.insert(kind, egui::FontId::proportional(size));
        }
        let aspect_ratio = if for_fingers { 0.45 } else { 0.6 };
        style.visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio };
    });
}

pub fn apply(context: &egui::Context) {
    #[cfg(not(target_family = "wasm"))]
    fonts::add_fallbacks(context);
    icon_button::add_icon_font(context);
    size_buttons(context, false);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        // Soft shadows cost a software driver dearly.
        (visuals.window_shadow, visuals.popup_shadow) = (egui::Shadow::NONE, egui::Shadow::NONE);
        visuals.text_cursor.blink = false;
        visuals.slider_trailing_fill = true;
        visuals.selection.bg_fill = Color32::from_rgb(0x6b, 0x54, 0x24);
        visuals.selection.stroke.color = Color32::from_rgb(0xff, 0xee, 0xc8);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xc4);
        widgets.inactive.fg_stroke.color = Color32::from_gray(0xdc);
        (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) =
            (RAISED, Color32::from_rgb(0x3a, 0x42, 0x55));
    });
}

/// Draws a ring round the control that has the keyboard. A text field shows that by itself.
pub fn show_focus(context: &egui::Context) {
    let focused =
        context.memory(|memory| memory.focused()).filter(|_| !context.text_edit_focused());
    let Some(control) = focused.and_then(|id| context.read_response(id)) else { return };
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, control.id));
    let rect = control.interact_rect.expand(2.0).intersect(context.content_rect());
    for stroke in [(4.0, Color32::BLACK), (2.0, Color32::WHITE)] {
        painter.rect_stroke(rect, 6.0, stroke, egui::StrokeKind::Inside);
    }
}

/// For what floats over the world.
pub fn card() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke((1.0, RAISED)).corner_radius(6).inner_margin(8)
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text).color(ACCENT).strong());
}

pub fn color([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(11.0, 11.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2.0, color);
}

/// With commas between thousands.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

pub fn texture(context: &egui::Context, picture: &image::RgbaImage) -> egui::TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    let options =
        egui::TextureOptions { magnification: egui::TextureFilter::Nearest, ..Default::default() };
    context.load_texture(
        "picture",
        egui::ColorImage::from_rgba_unmultiplied(size, picture),
        options,
    )
}

/// A button that is a picture with a caption.
pub fn tile(
    ui: &mut Ui,
    picture: Option<&egui::TextureHandle>,
    caption: &str,
    width: f32,
) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, width * 9.0 / 16.0 + 22.0), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, caption));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let (frame, label) = rect.split_top_bottom_at_y(rect.bottom() - 22.0);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 4.0, ui.style().interact(&response).weak_bg_fill);
    if let Some(picture) = picture {
        let scale = ((frame.size() - vec2(6.0, 4.0)) / picture.resolution_vec2()).min_elem();
        let place = egui::Rect::from_center_size(
            frame.center() + vec2(0.0, 1.0),
            picture.resolution_vec2() * scale,
        );
        egui::Image::new(picture).paint_at(ui, place);
    }
    let font = egui::TextStyle::Body.resolve(ui.style());
    painter.text(
        label.center(),
        egui::Align2::CENTER_CENTER,
        caption,
        font,
        ui.visuals().strong_text_color(),
    );
    response
}

/// A dialog that fits the window. Says whether it is still open.
pub fn dialog(
    context: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let room = context.content_rect().size()
        - vec2(48.0, 78.0 + context.global_style().spacing.interact_size.y);
    let frame = card().inner_margin(14);
    let modal = egui::Modal::new(egui::Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(width.min(room.x));
        ui.horizontal(|ui| {
            ui.heading(RichText::new(title).color(ACCENT));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.button("Close").clicked() {
                    ui.close();
                }
            });
        });
        ui.add_space(6.0);
        egui::ScrollArea::vertical()
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .show(ui, contents);
    });
    !modal.should_close()
}
