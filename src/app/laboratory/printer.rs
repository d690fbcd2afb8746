//! Painting what egui draws onto a picture. It needs no GPU, since a recording can be made without.

use egui::epaint::{ImageData, ImageDelta, Primitive, Vertex};
use egui::{Color32, ColorImage, Pos2, Rect, Ui, Vec2, vec2};
use image::RgbaImage;

use crate::app::theme;

pub struct Printer {
    context: egui::Context,
    /// egui's glyphs. No other texture is drawn.
    atlas: ColorImage,
}

impl Default for Printer {
    fn default() -> Self {
        let context = egui::Context::default();
        theme::apply(&context);
        Self { context, atlas: ColorImage::default() }
    }
}

impl Printer {
    /// `scale` is in pixels to a point.
    pub fn print(&mut self, picture: &mut RgbaImage, scale: f32, mut draw: impl FnMut(&mut Ui)) {
        let all =
            Rect::from_min_size(Pos2::ZERO, vec2(picture.width() as f32, picture.height() as f32));
        let mut input = egui::RawInput { screen_rect: Some(all / scale), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        // Some widgets learn their size from the frame before.
        let mut shapes = Vec::new();
        for _ in 0..2 {
            let mut output = self.context.run_ui(input.clone(), &mut draw);
            let changes = output.textures_delta.set.remove(&egui::TextureId::default());
            changes.into_iter().flatten().for_each(|change| self.update_atlas(change));
            output.textures_delta.clear();
            shapes = output.shapes;
        }
        for clipped in self.context.tessellate(shapes, scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            for corners in mesh.triangles() {
                let corners = corners.map(|index| mesh.vertices[index as usize]);
                let corners = corners.map(|it| Vertex { pos: it.pos * scale, ..it });
                self.fill(picture, corners, (clipped.clip_rect * scale).intersect(all));
            }
        }
    }

    fn update_atlas(&mut self, ImageDelta { image: ImageData::Color(image), pos, .. }: ImageDelta) {
        let Some([left, top]) = pos else { return self.atlas = (*image).clone() };
        for (index, &texel) in image.pixels().iter().enumerate() {
            self.atlas[(left + index % image.width(), top + index / image.width())] = texel;
        }
    }

    fn fill(&self, picture: &mut RgbaImage, corners: [Vertex; 3], clip: Rect) {
        let places = corners.map(|it| it.pos);
        let bounds = Rect::from_points(&places).intersect(clip);
        let side = |a: Pos2, b: Pos2, at: Pos2| {
            let [a, b, at] = [a, b, at].map(|it| [f64::from(it.x), f64::from(it.y)]);
            (b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0])
        };
        let whole = side(places[0], places[1], places[2]);
        for y in bounds.top() as u32..bounds.bottom().ceil() as u32 {
            for x in bounds.left() as u32..bounds.right().ceil() as u32 {
                // Off centre, so that no pixel lies on an edge that two triangles share.
                let at = Pos2::new(x as f32 + 0.503, y as f32 + 0.501);
                let shares = [1, 2, 0].map(|n| side(places[n], places[(n + 1) % 3], at) / whole);
                if shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                    let color = self.color_at(corners, shares.map(|it| it as f32));
                    let pixel = picture.get_pixel_mut(x, y);
                    let [red, green, blue, alpha] = pixel.0;
                    let under = Color32::from_rgba_premultiplied(red, green, blue, alpha);
                    pixel.0 = under.blend(color).to_array();
                }
            }
        }
    }

    fn color_at(&self, corners: [Vertex; 3], shares: [f32; 3]) -> Color32 {
        let mixed =
            |of: &dyn Fn(Vertex) -> f32| (0..3).map(|n| shares[n] * of(corners[n])).sum::<f32>();
        let [width, height] = [self.atlas.width(), self.atlas.height()];
        let uv =
            Vec2::new(mixed(&|it| it.uv.x) * width as f32, mixed(&|it| it.uv.y) * height as f32);
        let texel = self.atlas[((uv.x as usize).min(width - 1), (uv.y as usize).min(height - 1))];
        let [red, green, blue, alpha] = [0, 1, 2, 3].map(|channel| {
            (mixed(&|it| it.color[channel].into()) * f32::from(texel[channel]) / 255.0).round()
                as u8
        });
        Color32::from_rgba_premultiplied(red, green, blue, alpha)
    }
}
