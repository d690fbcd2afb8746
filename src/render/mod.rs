//! Drawing a world that lives on the GPU.
//!
//! One render pass paints changed tiles from the planes onto a canvas that covers what is in sight,
//! at about one texel a pixel. Another scales the canvas to the screen. So a frame costs by the
//! window's pixels and by what changed, and nothing is read back.

mod arena;
mod camera;
mod drawing;
mod glyphs;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Weak};

pub use arena::ArenaRenderer;
pub use camera::Camera;
pub use drawing::{Drawing, Target, offscreen, photograph};
use image::RgbaImage;
use wgpu::{BindingResource, TextureView};

use crate::Result;
use crate::gpu::{Access, BallBuffers, Gpu, Grid, Source, WorldView, tile_grid, wgsl};
use crate::materials::MAX_IDS;
use crate::world::flight::{MAX_STARS, STAR_RADIUS, real};
use crate::world::{BLOCK_WIDTH, Size, TILE_HEIGHT};

/// At this level a texel is as tall as a tile.
const MAX_LEVEL: u32 = TILE_HEIGHT.ilog2();
const TILE: [u32; 2] = [BLOCK_WIDTH, TILE_HEIGHT];
const TRAIL_SECONDS: f32 = 0.12;

/// `View` in `view.wgsl`.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct View {
    level: u32,
    width: u32,
    height: u32,
    strips: u32,
    visible: [u32; 4],
    kept: [u32; 4],
    canvas_size: [u32; 2],
    since: u32,
    now: u32,
    viewport: [f32; 4],
    bounds: [f32; 4],
    corner: [f32; 2],
    corner_cell: [f32; 2],
    texels_per_pixel: f32,
    pixels_per_cell: f32,
    pixels_per_point: f32,
    trail_ticks: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Paint { buffers: usize, averaged: bool },
    GatherLight,
    SpreadLight,
    Present { taps: u32, glows: bool, format: wgpu::TextureFormat },
    Balls(wgpu::TextureFormat),
    Stars(wgpu::TextureFormat),
}

impl Step {
    fn compile(self, gpu: &Gpu) -> Result<Drawing> {
        let with_view =
            |source: Source| source.constant("MAX_IDS", MAX_IDS as u32).with(wgsl!("view"));
        let screen = |taps, glows: bool| {
            with_view(Source::new())
                .constant("TAPS", taps)
                .constant("GLOWS", glows)
                .with(wgsl!("present"))
        };
        let planes = |buffers| with_view(Source::for_planes(buffers, Access::ReadOnly));
        let offscreen = drawing::OFFSCREEN.into();
        let blended = |format: wgpu::TextureFormat| wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            ..format.into()
        };
        let (source, entry_points, target) = match self {
            Self::Paint { buffers, averaged } => {
                let fragment = if averaged { "many_cells" } else { "one_cell" };
                (planes(buffers).with(wgsl!("canvas")), ["tile_corner", fragment], offscreen)
            }
            Self::GatherLight => {
                (screen(1u32, true), ["whole_viewport", "gather_light"], offscreen)
            }
            Self::SpreadLight => (screen(1, true), ["whole_viewport", "spread_light"], offscreen),
            Self::Present { taps, glows, format } => {
                (screen(taps, glows), ["whole_viewport", "present"], format.into())
            }
            Self::Stars(format) => {
                let source = with_view(Source::new()).constant("MAX_STARS", MAX_STARS as u32);
                (source.with(wgsl!("star_dots")), ["star_corner", "star_color"], blended(format))
            }
            Self::Balls(format) => (
                BallBuffers::with_list(planes(1)).with(wgsl!("ball_dots")),
                ["dot_corner", "dot_color"],
                blended(format),
            ),
        };
        Drawing::new(gpu, &source.expand(), entry_points, target)
    }
}

pub struct Renderer {
    pub trails: bool,
    gpu: Arc<Gpu>,
    drawings: HashMap<Step, Drawing>,
    /// What the canvas shows.
    grid: Weak<Grid>,
    view: View,
    canvas: TextureView,
    /// Light as it is gathered, and after it has spread.
    halos: [TextureView; 2],
    view_buffer: wgpu::Buffer,
    palette: wgpu::Buffer,
    stars: wgpu::Buffer,
    samplers: [wgpu::Sampler; 2],
}

fn size_of_texture(view: &TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

impl Renderer {
    pub fn new(gpu: &Arc<Gpu>) -> Self {
        let sampler = |mode| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            })
        };
        Self {
            trails: false,
            gpu: gpu.clone(),
            drawings: HashMap::new(),
            grid: Weak::new(),
            view: View::default(),
            canvas: offscreen(gpu, TILE),
            halos: [(); 2].map(|()| offscreen(gpu, [1, 1])),
            view_buffer: gpu.uniform("view", &[View::default()]),
            palette: gpu.uniform("palette", &[[0u32; 4]; MAX_IDS]),
            stars: gpu.uniform("stars", &[[0f32; 4]; MAX_STARS]),
            samplers: [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(sampler),
        }
    }

    fn write_palette(&self, grid: &Grid) -> Result<()> {
        let looks = grid.cast.ids.iter().map(|&id| {
            let material = grid.cast.materials.get(id);
            let with_alpha =
                |[red, green, blue]: [u8; 3], alpha| u32::from_le_bytes([red, green, blue, alpha]);
            let [dark, light] = material.look.colors;
            [
                with_alpha(dark, material.look.glow),
                with_alpha(light, 255 * u8::from(material.is_liquid())),
                0,
                0,
            ]
        });
        self.gpu.write(&self.palette, 0, &looks.collect::<Vec<_>>())
    }

    /// Works out the next view, and what of the canvas it can keep.
    fn aim(&mut self, world: &WorldView, camera: &Camera, target: Target) -> Result<()> {
        let size = world.grid.size;
        let sides = [size.width, size.height];
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let [from, to] = camera.sight();
        let tiles = |cell: [f64; 2], level: u32, margin: f64, round: fn(f64) -> f64| {
            [0, 1].map(|axis| {
                let tile =
                    round((cell[axis] + margin * f64::from(1 << level)) / f64::from(TILE[axis]));
                (tile as u32).min(sides[axis].div_ceil(TILE[axis]))
            })
        };
        let mut level = ((-camera.pixels_per_cell.log2()) as u32).min(MAX_LEVEL);
        let (first, last, needed) = loop {
            let (first, last) =
                (tiles(from, level, -2.0, f64::floor), tiles(to, level, 2.0, f64::ceil));
            let needed = [0, 1].map(|axis| ((last[axis] - first[axis]) * TILE[axis]) >> level);
            if needed[0].max(needed[1]) <= limit {
                break (first, last, needed);
            }
            level += 1;
        };

        let same_grid = self.grid.ptr_eq(&Arc::downgrade(&world.grid));
        if !same_grid {
            self.grid = Arc::downgrade(&world.grid);
            self.write_palette(&world.grid)?;
        }
        let canvas_size = [0, 1].map(|axis| {
            size_of_texture(&self.canvas)[axis].max(needed[axis].next_multiple_of(256))
        });
        if canvas_size != size_of_texture(&self.canvas) {
            self.canvas = offscreen(&self.gpu, canvas_size);
        }
        let keeps = same_grid && (level, canvas_size) == (self.view.level, self.view.canvas_size);

        // Whole turns of the canvas are taken off, which leaves an f32 enough precision.
        let texels = |cells: f64| cells / f64::from(1 << level);
        let turns = [0, 1].map(|axis| {
            texels(from[axis]) - texels(from[axis]).rem_euclid(canvas_size[axis].into())
        });
        let on_canvas =
            |cell: [f64; 2]| [0, 1].map(|axis| (texels(cell[axis]) - turns[axis].round()) as f32);
        let ([left, top], [right, bottom]) = (on_canvas([0.0; 2]), on_canvas(sides.map(f64::from)));
        self.view = View {
            level,
            width: size.width,
            height: size.height,
            strips: tile_grid(size).0,
            visible: [first[0], first[1], last[0], last[1]],
            kept: if keeps { self.view.visible } else { [0; 4] },
            canvas_size,
            since: self.view.now,
            now: world.now,
            viewport: target.viewport.map(|pixels| pixels as f32),
            bounds: [left, top, right, bottom],
            corner: on_canvas(from),
            corner_cell: from.map(|cell| cell as f32),
            texels_per_pixel: texels(1.0 / camera.pixels_per_cell) as f32,
            pixels_per_cell: camera.pixels_per_cell as f32,
            pixels_per_point: target.pixels_per_point,
            trail_ticks: if self.trails {
                TRAIL_SECONDS * world.parameters.speed as f32
            } else {
                0.0
            },
        };
        self.gpu.write(&self.view_buffer, 0, &[self.view])
    }

    fn begin<'e>(
        &mut self,
        encoder: &'e mut wgpu::CommandEncoder,
        step: Step,
        world: &WorldView,
        target: Target,
    ) -> Result<wgpu::RenderPass<'e>> {
        if !self.drawings.contains_key(&step) {
            self.drawings.insert(step, step.compile(&self.gpu)?);
        }
        let mut buffers = world.grid.resources();
        buffers.extend([
            ("view", &self.view_buffer),
            ("palette", &self.palette),
            ("stars", &self.stars),
        ]);
        buffers.extend(
            world.balls.iter().flat_map(|it| [("balls", &it.balls), ("ledger", &it.ledger)]),
        );
        let mut resources: Vec<_> =
            buffers.into_iter().map(|(name, buffer)| (name, buffer.as_entire_binding())).collect();
        resources.extend([
            ("canvas", BindingResource::TextureView(&self.canvas)),
            (
                "halo",
                BindingResource::TextureView(&self.halos[usize::from(step != Step::SpreadLight)]),
            ),
            ("wrapping", BindingResource::Sampler(&self.samplers[0])),
            ("clamping", BindingResource::Sampler(&self.samplers[1])),
        ]);
        let mut pass = target.pass(encoder);
        self.drawings[&step].select(&self.gpu, &mut pass, &resources);
        Ok(pass)
    }

    /// Records one frame. It must be submitted before the next is recorded.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: Target,
        world: &WorldView,
        camera: &Camera,
    ) -> Result<()> {
        self.aim(world, camera, target)?;
        let [left, top, right, bottom] = self.view.visible;
        let paint = Step::Paint { buffers: world.grid.planes.len(), averaged: self.view.level > 0 };
        let canvas = self.canvas.clone();
        self.begin(encoder, paint, world, Target::whole(&canvas))?
            .draw(0..6 * (right - left) * (bottom - top), 0..1);

        let glows = world.grid.cast.may_hold(|material| material.look.glow > 0);
        if glows {
            let [_, _, width, height] = target.viewport;
            let halo_size =
                [width, height].map(|side| side.div_ceil((width.max(height) / 160).max(3)));
            if size_of_texture(&self.halos[0]) != halo_size {
                self.halos = [(); 2].map(|()| offscreen(&self.gpu, halo_size));
            }
            for (step, halo) in
                [Step::GatherLight, Step::SpreadLight].into_iter().zip(self.halos.clone())
            {
                self.begin(encoder, step, world, Target::whole(&halo))?.draw(0..3, 0..1);
            }
        }
        let (taps, format) =
            (if self.view.texels_per_pixel > 1.0 { 2 } else { 1 }, target.format());
        self.begin(encoder, Step::Present { taps, glows, format }, world, target)?.draw(0..3, 0..1);
        if let Some(balls) = &world.balls {
            self.begin(encoder, Step::Balls(format), world, target)?
                .draw_indirect(&balls.calls, BallBuffers::DRAW_CALL);
        }
        let stars = world.parameters.sky.stars.iter().map(|star| {
            let [x, y] = camera.pixel_at(star.position.map(real));
            let radius = (f64::from(STAR_RADIUS) * camera.pixels_per_cell) as f32;
            [
                x as f32,
                y as f32,
                radius.clamp(4.0 * target.pixels_per_point, 12.0 * target.pixels_per_point),
                0.0,
            ]
        });
        let stars: Vec<_> = stars.collect();
        if !stars.is_empty() {
            self.gpu.write(&self.stars, 0, &stars)?;
            self.begin(encoder, Step::Stars(format), world, target)?
                .draw(0..3 * stars.len() as u32, 0..1);
        }
        Ok(())
    }

    /// What `camera` sees, or else the whole world.
    pub fn picture(
        &mut self,
        world: &WorldView,
        size: Size,
        camera: Option<&Camera>,
    ) -> Result<RgbaImage> {
        let whole = Camera::fitting(world.grid.size, [size.width, size.height].map(f64::from));
        photograph(&self.gpu.clone(), size, |encoder, target| {
            self.draw(encoder, target, world, camera.unwrap_or(&whole))
        })
    }
}
