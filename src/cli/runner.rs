//! The engine that `run` uses: on either back end, with either shape of block.

use std::sync::Arc;

use clap::ValueEnum;
use image::RgbaImage;
use pollster::FutureExt;

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::files::picture;
use crate::gpu::{Gpu, GpuEngine};
use crate::render::{Renderer, ViewMode};
use crate::textbook::{CpuTextbook, GpuTextbook};
use crate::world::{Size, Slots};
use crate::{Result, World};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Blocks {
    Tall,
    #[value(name = "2x2")]
    Square,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum View {
    Materials,
    Air,
    Heat,
    Nets,
    Plain,
    Stress,
}

pub enum Runner {
    /// The window's engine, which can be drawn as the window draws it.
    Drawable(Box<(GpuEngine, Renderer)>),
    Plain(Box<dyn Engine>),
}

impl Runner {
    pub fn new(world: World, gpu: Option<&Arc<Gpu>>, blocks: Blocks) -> Result<Self> {
        Ok(match (gpu, blocks) {
            (Some(gpu), Blocks::Tall) => {
                Self::Drawable(Box::new((GpuEngine::new(gpu, &world)?, Renderer::new(gpu)?)))
            }
            (Some(gpu), Blocks::Square) => {
                Self::Plain(Box::new(GpuTextbook::new(gpu, &world).block_on()?))
            }
            (None, Blocks::Tall) => Self::Plain(Box::new(CpuEngine::new(world))),
            (None, Blocks::Square) => Self::Plain(Box::new(CpuTextbook(world))),
        })
    }

    pub fn engine(&mut self) -> &mut dyn Engine {
        match self {
            Self::Drawable(parts) => &mut parts.0,
            Self::Plain(engine) => engine.as_mut(),
        }
    }

    pub fn picture(&mut self, size: Size, view: View) -> Result<RgbaImage> {
        match self {
            Self::Drawable(parts) => {
                let (engine, renderer) = parts.as_mut();
                renderer.set_view_mode(match view {
                    View::Materials => ViewMode::Materials,
                    View::Air => ViewMode::Air,
                    View::Heat => ViewMode::Heat,
                    View::Nets => ViewMode::Nets,
                    View::Plain => ViewMode::Plain,
                    View::Stress => ViewMode::Stress,
                });
                engine.trace_nets(view == View::Nets)?;
                renderer.picture(&engine.gpu, &engine.world.view(), size, None).block_on()
            }
            Self::Plain(engine) if view == View::Heat => {
                Ok(picture::heat_thumbnail(&engine.read()?, size))
            }
            Self::Plain(engine) if view == View::Air => {
                Ok(picture::pressure_thumbnail(&engine.read()?, size))
            }
            Self::Plain(engine) if view == View::Stress => {
                Ok(picture::stress_thumbnail(&engine.read()?, size))
            }
            Self::Plain(engine) => Ok(picture::thumbnail(&engine.read()?, size)),
        }
    }

    pub fn step_against(&mut self, reference: &mut Self, ticks: u64) -> anyhow::Result<()> {
        for _ in 0..ticks {
            self.engine().step(1)?;
            reference.engine().step(1)?;
            if let Some(difference) = self.engine().read()?.difference(&reference.engine().read()?)
            {
                anyhow::bail!(difference);
            }
        }
        Ok(())
    }
}

pub fn check_textbook_can_run(world: &World) -> anyhow::Result<()> {
    let other = world
        .counts()
        .into_keys()
        .find(|name| !["sand", "rock", "bubble"].contains(&name.as_str()));
    let has_heat = Slots::of_world(world).has_heat;
    let extras = [
        ("balls", !world.balls.is_empty()),
        ("heat", has_heat),
        ("open edges", world.settings.open_edges),
    ];
    match other.or(extras.iter().find(|(_, has)| *has).map(|&(name, _)| name.into())) {
        Some(other) => anyhow::bail!(
            "--blocks 2x2 runs only sand, rock and bubbles, and this scene has {other}"
        ),
        None => Ok(()),
    }
}
