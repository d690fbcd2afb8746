//! Recording a frame.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Mutex, Weak};

use wgpu::{BindingResource, Buffer, CommandEncoder, LoadOp, TextureView};

use super::drawing::{BLANK, Drawing, offscreen, resize, texture};
use super::effects::{Effects, GAS_TEXEL, Pictures, block_vertices};
use super::palette::{Palettes, Style};
use super::stages::{STREAK_SPACING, Stage};
use super::target::pass_over;
use super::uniforms::{Disc, View};
use super::words::Words;
use super::{Camera, Target, canvas};
use crate::gpu::{Allocation, CELL_LAYERS, Context, Grid, WorldView, lock};
use crate::systems::air::AIR;
use crate::systems::balls::BallBuffers;
use crate::systems::collapse::ROUTES;
use crate::systems::electricity::gpu::{LABELS, PARTS};
use crate::systems::heat::TEMPERATURE;
use crate::systems::waves::WAVES;
use crate::world::Point;
use crate::world::flight::{MAX_STARS, STAR_RADIUS, real};
use crate::{Error, Result};

const TRAIL_SECONDS: f32 = 0.12;
/// A droplet is drawn out over the way that it goes in so many ticks, so that a jet holds together.
const DROPLET_TICKS: f32 = 4.0;
/// A streak of the air view lasts for so long, at the speed that suits the world.
const STREAK_SECONDS: f64 = 0.6;
/// On the canvas, where all of the glow is a half.
const WIRE_GLOW: f64 = 0.25;
/// From so many pixels a cell, the cells of a gas show through its haze.
const CLOSE_ZOOM: f64 = 12.0;

/// What the colours of a picture stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewMode {
    /// Materials, with soft gases, deep liquids, and light from what glows or is hot.
    #[default]
    Materials,
    /// Temperatures: blue below the room, grey at it, and then green, yellow, red and white.
    Heat,
    /// Nets: each has a colour, which is bright while it is live, and all that is no part of a
    /// circuit is dimmed. A world with no source has none until
    /// [`GpuWorld::trace_nets`](crate::wgpu_30::GpuWorld::trace_nets).
    Nets,
    /// The exact colour of each cell, as in a saved picture, with no glow, light, softness or
    /// depth.
    Plain,
    /// The air in empty cells: its pressure from blue through black to red and yellow, and its wind
    /// as streaks that move with the ticks.
    Air,
    /// How near each solid is to snapping, from blue through green and yellow to red. All else is
    /// dimmed, and so is everything while collapse is off.
    Stress,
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
    /// What the canvases show, in which style, and whether for a transparent target.
    painted: (Weak<()>, Style, bool),
    /// What the palettes are for.
    colored: Weak<Grid>,
    palettes: Palettes,
    view: View,
    words: Words,
    canvas: TextureView,
    /// White where the world is not empty. Only a transparent target needs it.
    coverage: TextureView,
    /// Clouds, flames, and the matter that bounds them.
    gases: [TextureView; 3],
    pictures: Pictures,
    view_buffer: Buffer,
    stars: Buffer,
    /// Stands in for the air, the waves, the lattice, the balls and the nets of a world that has none.
    blank: Buffer,
    samplers: [wgpu::Sampler; 2],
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
        Ok(Self {
            trails: false,
            pointed: None,
            mode: ViewMode::default(),
            context: context.clone(),
            drawings: Arc::default(),
            painted: Default::default(),
            colored: Weak::new(),
            view: View::default(),
            palettes: Palettes::blank(context)?,
            words: Words::new(context),
            canvas: offscreen(context, BLANK),
            coverage: offscreen(context, BLANK),
            gases: [(); 3].map(|()| offscreen(context, BLANK)),
            pictures: Pictures::new(context),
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

    /// Compiles every shader that drawing into such a target can need, whatever the world comes to
    /// contain. It draws nothing. Call it while loading.
    pub fn prepare(
        &mut self,
        encoder: &mut CommandEncoder,
        target: Target,
        world: &WorldView,
    ) -> Result<()> {
        target.check(&self.context)?;
        for stage in Stage::all(target.output(), target.is_transparent) {
            let output = stage.output();
            let spare = |_| texture(&self.context, BLANK, output.format);
            let mut pass = match stage.is_offscreen() {
                true => pass_over(
                    encoder,
                    &Vec::from_iter((0..output.textures).map(spare)),
                    LoadOp::Load,
                ),
                false => target.pass(encoder),
            };
            // Some drivers finish compiling only at the first draw call.
            self.select(&mut pass, stage, world, None)?;
            pass.set_scissor_rect(0, 0, 0, 0);
            pass.draw(0..3, 0..1);
        }
        Ok(())
    }

    /// For other threads: each compiles one of the shaders that [`Self::prepare`] would.
    #[cfg(feature = "app")]
    pub(crate) fn compilations(&self, target: Target) -> Vec<impl FnOnce() + Send + use<>> {
        let compilation = |stage: Stage| {
            let (context, drawings) = (self.context.clone(), self.drawings.clone());
            move || {
                // Frames need the lock meanwhile. The one that needs a failure will tell of it.
                let is_known = lock(&drawings).contains_key(&stage);
                if !is_known && let Ok(drawing) = stage.compile(&context) {
                    lock(&drawings).insert(stage, drawing);
                }
            }
        };
        Stage::all(target.output(), target.is_transparent).map(compilation).collect()
    }

    /// Records one frame: cells, with their light and haze, and then balls and stars.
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
        let effects = self.aim(encoder, world, camera, target)?;
        if self.view.level == 0 {
            self.words.copy(&self.context, encoder, &world.grid, &self.view);
        }
        self.paint(encoder, world, effects, target.is_transparent)?;
        let blocks = 0..block_vertices(target.size());
        for (stage, pictures) in self.pictures.needed(effects) {
            let vertices = match stage {
                Stage::BlurGases { .. } => blocks.clone(),
                Stage::CastRays | Stage::Shine => 0..6 * self.view.lamps[0] * self.view.lamps[1],
                _ => 0..3,
            };
            // The light of the lamps adds up.
            let load = match stage {
                Stage::Shine => LoadOp::Clear(wgpu::Color::TRANSPARENT),
                _ => LoadOp::Load,
            };
            let mut pass = pass_over(encoder, pictures, load);
            self.select(&mut pass, stage, world, None)?;
            pass.draw(vertices, 0..1);
        }
        let (output, transparent) = (target.output(), target.is_transparent);
        let taps = if self.view.texels_per_pixel > 1.0 { 2 } else { 1 };
        let mut pass = target.pass(encoder);
        for needs in effects.needs() {
            let present = Stage::Present { taps, needs, transparent, output };
            self.select(&mut pass, present, world, None)?;
            pass.draw(blocks.clone(), 0..1);
        }
        if self.mode == ViewMode::Air {
            let spacing = STREAK_SPACING as f32 * target.scale_factor.max(1.0);
            let [across, down] = target.size().map(|side| (side as f32 / spacing).ceil() as u32);
            let streaks = across.saturating_mul(down).min(1 << 20);
            for (stage, vertices) in
                [(Stage::Pressure(output), 6), (Stage::Streaks(output), 3 * streaks)]
            {
                self.select(&mut pass, stage, world, None)?;
                pass.draw(0..vertices, 0..1);
            }
        }
        if self.mode == ViewMode::Stress {
            self.select(&mut pass, Stage::Stress(output), world, None)?;
            pass.draw(0..6, 0..1);
        }
        drop(pass);
        if let Some(balls) = world.objects::<BallBuffers>() {
            self.begin(encoder, Stage::Balls(output), world, target, Some(&self.palettes.balls))?
                .draw_indirect(&balls.calls.buffer, BallBuffers::DRAW_CALL);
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
    ) -> Result<Effects> {
        let (old, limit) = (self.view, self.context.device.limits().max_texture_dimension_2d);
        let new = canvas::layout(world.grid.size, camera, target.size(), old.canvas_size, limit);
        let effects = match self.mode {
            ViewMode::Materials => Effects::of(&world.grid, &new, target.size()),
            _ => Effects::default(),
        };
        let style = match self.mode {
            ViewMode::Plain => Style::Exact,
            _ if effects.haze => Style::Hazy { is_close: camera.pixels_per_cell >= CLOSE_ZOOM },
            _ => Style::Shaded,
        };
        let (picture, transparent) = (Arc::downgrade(&world.grid.picture), target.is_transparent);
        let same_colors = self.painted.0.ptr_eq(&picture)
            && (self.painted.1, self.painted.2) == (style, transparent);
        if !same_colors || !self.colored.ptr_eq(&Arc::downgrade(&world.grid)) {
            self.palettes = Palettes::new(&self.context, &world.grid, style, transparent)?;
            (self.painted, self.colored) =
                ((picture, style, transparent), Arc::downgrade(&world.grid));
        }
        resize(&self.context, &mut self.canvas, new.canvas_size);
        if transparent {
            resize(&self.context, &mut self.coverage, new.canvas_size);
        }
        let gas_size = [0, 1].map(|axis| new.canvas_size[axis] / GAS_TEXEL[axis]);
        for gases in &mut self.gases {
            resize(&self.context, gases, if effects.haze { gas_size } else { BLANK });
        }
        let shows_heat = (self.mode == ViewMode::Heat).into();
        let shows_nets = (self.mode == ViewMode::Nets && has_nets(world)).into();
        let pointed = self.pointed.filter(|_| shows_nets != 0).unwrap_or((-1, -1));
        let pointed = [pointed.0 as u32, pointed.1 as u32];
        let keeps = same_colors
            && (new.level, new.canvas_size, shows_heat, shows_nets, pointed)
                == (old.level, old.canvas_size, old.shows_heat, old.shows_nets, old.pointed);
        let trail_seconds = if self.trails { TRAIL_SECONDS } else { 0.0 };
        let lives = world.tick() as f64 / f64::from(world.parameters.speed) / STREAK_SECONDS;
        self.view = View {
            kept: if keeps { old.visible } else { [0; 4] },
            since: old.now,
            now: world.now,
            viewport: target.viewport.map(|pixels| pixels as f32),
            pixels_per_point: target.scale_factor,
            trail_ticks: trail_seconds * world.parameters.speed as f32,
            streak_time: (lives % 1024.0) as f32,
            tick: (world.tick() % (1 << 16)) as u32,
            droplet_ticks: if self.mode == ViewMode::Materials { DROPLET_TICKS } else { 0.0 },
            shows_heat,
            shows_nets,
            pointed,
            ..new
        };
        self.pictures.fit(&self.context, &mut self.view, effects);
        self.context.upload(encoder, &self.view_buffer, &[self.view])?;
        Ok(effects)
    }

    /// Brings the canvases up to date.
    fn paint(
        &self,
        encoder: &mut CommandEncoder,
        world: &WorldView,
        effects: Effects,
        transparent: bool,
    ) -> Result<()> {
        let (slots, palettes, averaged) = (&world.grid.slots, &self.palettes, self.view.level > 0);
        let (hot, shows_power) = match self.mode {
            ViewMode::Materials | ViewMode::Nets => (slots.has_heat, has_nets(world)),
            ViewMode::Heat => (true, false),
            ViewMode::Plain | ViewMode::Air | ViewMode::Stress => (false, false),
        };
        let coats = [
            (true, Stage::Paint { averaged, hot }, &self.canvas, &palettes.colors),
            (shows_power, Stage::Power, &self.canvas, &palettes.colors),
            (
                transparent,
                Stage::Paint { averaged, hot: false },
                &self.coverage,
                &palettes.coverage,
            ),
        ];
        let [left, top, right, bottom] = self.view.visible;
        let tiles = 0..6 * (right - left) * (bottom - top);
        for (_, stage, canvas, palette) in coats.into_iter().filter(|coat| coat.0) {
            self.begin(encoder, stage, world, Target::whole(canvas), Some(palette))?
                .draw(tiles.clone(), 0..1);
        }
        if effects.haze {
            let mut pass = pass_over(encoder, &self.gases, LoadOp::Load);
            self.select(&mut pass, Stage::PaintGases { averaged }, world, Some(&palettes.gases))?;
            pass.draw(tiles, 0..1);
        }
        Ok(())
    }

    fn draw_stars(
        &self,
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
        &self,
        encoder: &'e mut CommandEncoder,
        stage: Stage,
        world: &WorldView,
        target: Target,
        palette: Option<&TextureView>,
    ) -> Result<wgpu::RenderPass<'e>> {
        let mut pass = target.pass(encoder);
        self.select(&mut pass, stage, world, palette)?;
        Ok(pass)
    }

    fn select(
        &self,
        pass: &mut wgpu::RenderPass,
        stage: Stage,
        world: &WorldView,
        palette: Option<&TextureView>,
    ) -> Result<()> {
        let mut drawings = lock(&self.drawings);
        let drawing = match drawings.entry(stage) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(stage.compile(&self.context)?),
        };
        let palette = palette.unwrap_or(&self.palettes.colors);
        let mut resources = world_resources(world, &self.blank, palette);
        let buffers = [("view", &self.view_buffer), ("stars", &self.stars)];
        resources.extend(buffers.map(|(name, buffer)| (name, buffer.as_entire_binding())));
        let textures = [
            ("table", palette),
            ("canvas", &self.canvas),
            ("coverage", &self.coverage),
            ("clouds", &self.gases[0]),
            ("flames", &self.gases[1]),
            ("matter", &self.gases[2]),
        ];
        let textures =
            textures.into_iter().chain(self.pictures.resources()).chain(self.words.resources());
        resources.extend(textures.map(|(name, view)| (name, BindingResource::TextureView(view))));
        resources.extend([
            ("wrapping", BindingResource::Sampler(&self.samplers[0])),
            ("clamping", BindingResource::Sampler(&self.samplers[1])),
        ]);
        pass.set_blend_constant(wgpu::Color { a: WIRE_GLOW, ..wgpu::Color::BLACK });
        drawing.select(&self.context, pass, &resources);
        Ok(())
    }
}

/// They are found by a world's first tick, or by `trace_nets`.
fn has_nets(world: &WorldView) -> bool {
    world.grid.slots.has_nets && world.scratch.get(&LABELS).is_some()
}

/// What the shaders read of a world. `blank` and `no_texture` stand in for what it lacks.
fn world_resources<'a>(
    world: &'a WorldView,
    blank: &'a Buffer,
    no_texture: &'a TextureView,
) -> Vec<(&'static str, BindingResource<'a>)> {
    const NAMES: [[&str; CELL_LAYERS]; 2] =
        [["planes0", "planes1", "planes2", "planes3"], ["heat0", "heat1", "heat2", "heat3"]];
    let (grid, balls) = (&world.grid, world.objects::<BallBuffers>());
    let buffers = [
        ("activity", Some(&grid.activity)),
        ("air", grid.layers_of(&AIR).first().map(|it| &it.buffer)),
        ("waves", grid.layers_of(&WAVES).first().map(|it| &it.buffer)),
        ("routes", grid.layers_of(&ROUTES).first().map(|it| &it.buffer)),
        ("balls", balls.map(|it| &it.list.buffer)),
        ("ledger", balls.map(|it| &it.ledger.buffer)),
    ];
    let planes = NAMES.into_iter().zip([&grid.layers, grid.layers_of(&TEMPERATURE)]);
    let planes = planes.flat_map(|(names, layers)| {
        (0..CELL_LAYERS)
            .map(move |n| (names[n], layers.get(n).unwrap_or(&grid.stubs[n]).resource()))
    });
    let scratch = |wanted| world.scratch.get(wanted).map(Allocation::resource);
    let nets = [
        ("parts", scratch(&PARTS).unwrap_or(blank.as_entire_binding())),
        ("labels", scratch(&LABELS).unwrap_or(BindingResource::TextureView(no_texture))),
    ];
    let buffers = buffers.into_iter().map(|(name, it)| (name, it.unwrap_or(blank)));
    buffers
        .map(|(name, buffer)| (name, buffer.as_entire_binding()))
        .chain(planes)
        .chain(nets)
        .collect()
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Renderer")
    }
}
