//! Recording a frame.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Mutex, Weak};

use wgpu::{BindingResource, Buffer, CommandEncoder, TextureView};

use super::drawing::{Drawing, offscreen};
use super::stages::Stage;
use super::uniforms::{Disc, Look, View};
use super::{Camera, Target, canvas};
use crate::gpu::{BallBuffers, Context, Grid, HEAT_NAMES, WorldView, lock};
use crate::world::Point;
use crate::world::flight::{MAX_STARS, STAR_RADIUS, real};
use crate::{Error, Result};

const TRAIL_SECONDS: f32 = 0.12;
const WIRE_GLOW: f64 = 0.5;
/// The size of a texture before its first use. See [`canvas::no_power_of_two`].
const BLANK: [u32; 2] = [3, 3];

/// A canvas, and the colours that it is painted with.
#[derive(Clone)]
struct Layer {
    texture: TextureView,
    palette: TextureView,
}

/// What the colours of a picture stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewMode {
    /// Materials, which glow when they are hot.
    #[default]
    Materials,
    /// Temperatures: blue below the room, grey at it, and then green, yellow, red and white.
    Heat,
    /// Nets: each has a colour, which is bright while it is live, and all that is no part of a circuit is
    /// dimmed. A world with no source has none until [`GpuWorld::trace_nets`](crate::wgpu_30::GpuWorld::trace_nets).
    Nets,
    /// The exact colour of each cell, as in a saved picture, with no glow, light, softness or depth.
    Plain,
}

/// Draws a world into your texture.
///
/// It keeps a picture of what is in sight and repaints only what changed, so give each camera a
/// renderer of its own.
pub struct Renderer {
    pub(crate) trails: bool,
    /// In the net view, the cell whose net stands out.
    pub(crate) pointed: Option<Point>,
    mode: ViewMode,
    context: Context,
    drawings: Arc<Mutex<HashMap<Stage, Drawing>>>,
    /// What the canvas shows, and whether for a transparent target.
    painted: (Weak<()>, bool),
    /// What the palettes are for.
    colored: Weak<Grid>,
    view: View,
    colors: Layer,
    /// White where the world is not empty. Only a transparent target needs it.
    coverage: Layer,
    /// Light as it is gathered, and after it has spread.
    halos: [TextureView; 2],
    view_buffer: Buffer,
    stars: Buffer,
    /// Stands in for the balls, the temperatures and the nets of a world that has none.
    blank: Buffer,
    samplers: [wgpu::Sampler; 2],
}

/// Makes the texture anew if it has another size.
fn resize(context: &Context, view: &mut TextureView, size: [u32; 2]) {
    if [view.texture().width(), view.texture().height()] != size {
        *view = offscreen(context, size);
    }
}

impl Renderer {
    /// Shaders are compiled when they are first needed, or by [`Self::prepare`].
    pub fn new(context: &Context) -> Result<Self> {
        let sampler = |mode| {
            context.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            })
        };
        let layer = || {
            let palette = context.table(vec![[0; 4]]);
            palette.map(|palette| Layer { texture: offscreen(context, BLANK), palette })
        };
        Ok(Self {
            trails: false,
            pointed: None,
            mode: ViewMode::default(),
            context: context.clone(),
            drawings: Arc::default(),
            painted: (Weak::new(), false),
            colored: Weak::new(),
            view: View::default(),
            colors: layer()?,
            coverage: layer()?,
            halos: [(); 2].map(|()| offscreen(context, BLANK)),
            view_buffer: context.uniform::<View>("view")?,
            stars: context.uniform::<[Disc; MAX_STARS]>("stars")?,
            blank: context.storage("blank", 256)?,
            samplers: [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(sampler),
        })
    }

    /// What the colours stand for.
    pub fn view_mode(&self) -> ViewMode {
        self.mode
    }

    /// Sets [`Self::view_mode`] for the frames that follow.
    pub fn set_view_mode(&mut self, mode: ViewMode) {
        self.mode = mode;
    }

    /// Another renderer, which shares this one's shaders.
    #[cfg(feature = "app")]
    pub(crate) fn sibling(&self) -> Result<Self> {
        Ok(Self { drawings: self.drawings.clone(), ..Self::new(&self.context)? })
    }

    /// Compiles every shader that drawing into such a target can need, whatever the world comes to hold.
    /// It draws nothing. Call it while loading.
    pub fn prepare(
        &mut self,
        encoder: &mut CommandEncoder,
        target: Target,
        world: &WorldView,
    ) -> Result<()> {
        target.check(&self.context)?;
        let spare = offscreen(&self.context, BLANK);
        for stage in Stage::all(target.output(), target.is_transparent) {
            let target = if stage.is_offscreen() { Target::whole(&spare) } else { target };
            // Some drivers finish compiling only at the first draw call.
            let mut pass = self.begin(encoder, stage, world, target, None)?;
            pass.set_scissor_rect(0, 0, 0, 0);
            pass.draw(0..3, 0..1);
        }
        Ok(())
    }

    /// Records one frame: cells, the glow round them, balls and stars.
    ///
    /// The encoder must be submitted, and not before those that the world has recorded into.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        target: Target,
        world: &WorldView,
        camera: &Camera,
    ) -> Result<()> {
        target.check(&self.context)?;
        let numbers = [camera.corner[0], camera.corner[1], camera.pixels_per_cell];
        if camera.pixels_per_cell <= 0.0 || numbers.iter().any(|number| !number.is_finite()) {
            return Err(Error::Invalid(format!(
                "{camera:?} needs finite numbers and a zoom above 0"
            )));
        }
        if target.size().contains(&0) {
            return Ok(());
        }
        self.aim(encoder, world, camera, target)?;
        let (slots, shows_heat) = (&world.grid.slots, self.mode == ViewMode::Heat);
        let averaged = self.view.level > 0;
        let paint = |hot| Stage::Paint { averaged, hot };
        let is_plain = self.mode == ViewMode::Plain;
        let hot = slots.has_heat && !is_plain || shows_heat;
        self.paint(encoder, world, self.colors.clone(), paint(hot))?;
        if slots.has_nets && !shows_heat && !is_plain {
            self.paint(encoder, world, self.colors.clone(), Stage::Power)?;
        }
        if target.is_transparent {
            self.paint(encoder, world, self.coverage.clone(), paint(false))?;
        }
        let glows = self.mode == ViewMode::Materials
            && (slots.has_heat || slots.has_nets || slots.may_hold(|it| it.look.glow > 0));
        if glows {
            self.spread_glow(encoder, world, target.size())?;
        }
        let (output, transparent) = (target.output(), target.is_transparent);
        let taps = if self.view.texels_per_pixel > 1.0 { 2 } else { 1 };
        let present = Stage::Present { taps, glows, transparent, output };
        self.begin(encoder, present, world, target, None)?.draw(0..3, 0..1);
        if let Some(balls) = &world.balls {
            self.begin(encoder, Stage::Balls(output), world, target, None)?
                .draw_indirect(&balls.calls, BallBuffers::DRAW_CALL);
        }
        self.draw_stars(encoder, world, camera, target)
    }

    /// Works out the next view, and what of the canvas it can keep.
    fn aim(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &WorldView,
        camera: &Camera,
        target: Target,
    ) -> Result<()> {
        let (picture, transparent) = (Arc::downgrade(&world.grid.picture), target.is_transparent);
        let same_colors = self.painted.0.ptr_eq(&picture) && self.painted.1 == transparent;
        if !same_colors || !self.colored.ptr_eq(&Arc::downgrade(&world.grid)) {
            self.write_palettes(&world.grid, transparent)?;
            (self.painted, self.colored) = ((picture, transparent), Arc::downgrade(&world.grid));
        }
        let (old, limit) = (self.view, self.context.device.limits().max_texture_dimension_2d);
        let new = canvas::layout(world.grid.size, camera, target.size(), old.canvas_size, limit);
        resize(&self.context, &mut self.colors.texture, new.canvas_size);
        if transparent {
            resize(&self.context, &mut self.coverage.texture, new.canvas_size);
        }
        let shows_heat = (self.mode == ViewMode::Heat).into();
        let shows_nets = (self.mode == ViewMode::Nets && world.grid.slots.has_nets).into();
        let is_plain = (self.mode == ViewMode::Plain).into();
        let pointed = self.pointed.filter(|_| shows_nets != 0).unwrap_or((-1, -1));
        let pointed = [pointed.0 as u32, pointed.1 as u32];
        let keeps = same_colors
            && is_plain == old.is_plain
            && (new.level, new.canvas_size, shows_heat, shows_nets, pointed)
                == (old.level, old.canvas_size, old.shows_heat, old.shows_nets, old.pointed);
        let trail_seconds = if self.trails { TRAIL_SECONDS } else { 0.0 };
        self.view = View {
            kept: if keeps { old.visible } else { [0; 4] },
            since: old.now,
            now: world.now,
            viewport: target.viewport.map(|pixels| pixels as f32),
            pixels_per_point: target.scale_factor,
            trail_ticks: trail_seconds * world.parameters.speed as f32,
            shows_heat,
            shows_nets,
            pointed,
            is_plain,
            ..new
        };
        self.context.upload(encoder, &self.view_buffer, &[self.view])
    }

    fn write_palettes(&mut self, grid: &Grid, transparent: bool) -> Result<()> {
        let table = |looks| self.context.table(bytemuck::cast_vec::<Look, _>(looks));
        let mut colors: Vec<_> = grid.slots.iter().map(Look::of).collect();
        if transparent {
            // Averaging with black for empty space leaves premultiplied colours.
            let mut coverage = vec![Look::WHITE; colors.len()];
            (colors[0], coverage[0]) = Default::default();
            self.coverage.palette = table(coverage)?;
        }
        self.colors.palette = table(colors)?;
        Ok(())
    }

    fn paint(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &WorldView,
        layer: Layer,
        stage: Stage,
    ) -> Result<()> {
        let [left, top, right, bottom] = self.view.visible;
        self.begin(encoder, stage, world, Target::whole(&layer.texture), Some(&layer.palette))?
            .draw(0..6 * (right - left) * (bottom - top), 0..1);
        Ok(())
    }

    fn spread_glow(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &WorldView,
        [width, height]: [u32; 2],
    ) -> Result<()> {
        let pixels = (width.max(height) / 160).max(3);
        let size = [width, height].map(|side| canvas::no_power_of_two(side.div_ceil(pixels), 1));
        self.halos.iter_mut().for_each(|halo| resize(&self.context, halo, size));
        let stages = [Stage::GatherLight, Stage::SpreadLight];
        for (stage, halo) in stages.into_iter().zip(self.halos.clone()) {
            self.begin(encoder, stage, world, Target::whole(&halo), None)?.draw(0..3, 0..1);
        }
        Ok(())
    }

    fn draw_stars(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &WorldView,
        camera: &Camera,
        target: Target,
    ) -> Result<()> {
        let radius = (f64::from(STAR_RADIUS) * camera.pixels_per_cell) as f32;
        let radius = radius.max(4.0 * target.scale_factor).min(12.0 * target.scale_factor);
        let discs = world.parameters.sky.stars.iter().map(|star| {
            let centre = camera.pixel_at(star.position.map(real)).map(|along| along as f32);
            Disc { centre, radius, padding: 0.0 }
        });
        let discs: Vec<_> = discs.collect();
        if !discs.is_empty() {
            self.context.upload(encoder, &self.stars, &discs)?;
            self.begin(encoder, Stage::Stars(target.output()), world, target, None)?
                .draw(0..3 * discs.len() as u32, 0..1);
        }
        Ok(())
    }

    /// A pass that is ready for its draw call. `palette` takes the place of the true colours.
    fn begin<'e>(
        &mut self,
        encoder: &'e mut CommandEncoder,
        stage: Stage,
        world: &WorldView,
        target: Target,
        palette: Option<&TextureView>,
    ) -> Result<wgpu::RenderPass<'e>> {
        let mut drawings = lock(&self.drawings);
        let drawing = match drawings.entry(stage) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(stage.compile(&self.context)?),
        };
        let palette = palette.unwrap_or(&self.colors.palette);
        let mut buffers = world.grid.resources();
        buffers.extend([("view", &self.view_buffer), ("stars", &self.stars)]);
        buffers.extend(world.balls.iter().flat_map(BallBuffers::resources));
        let wiring = world.grid.wiring.as_ref();
        buffers.extend(wiring.map(|it| ("parts", &it.parts)));
        let absent = HEAT_NAMES.into_iter().chain(["balls", "ledger", "parts"]);
        buffers.extend(absent.map(|name| (name, &self.blank)));
        let mut resources: Vec<_> =
            buffers.into_iter().map(|(name, buffer)| (name, buffer.as_entire_binding())).collect();
        let halo = &self.halos[usize::from(stage != Stage::SpreadLight)];
        resources.extend([
            ("table", BindingResource::TextureView(palette)),
            ("labels", BindingResource::TextureView(wiring.map_or(palette, |it| &it.labels))),
            ("canvas", BindingResource::TextureView(&self.colors.texture)),
            ("coverage", BindingResource::TextureView(&self.coverage.texture)),
            ("halo", BindingResource::TextureView(halo)),
            ("wrapping", BindingResource::Sampler(&self.samplers[0])),
            ("clamping", BindingResource::Sampler(&self.samplers[1])),
        ]);
        let mut pass = target.pass(encoder);
        pass.set_blend_constant(wgpu::Color { a: WIRE_GLOW, ..wgpu::Color::BLACK });
        drawing.select(&self.context, &mut pass, &resources);
        Ok(pass)
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Renderer")
    }
}
