//! Opening the window.

use std::path::Path;

use super::Common;
use crate::app::{Display, Launch, Opening, Start};
use crate::critters::{GpuArena, Setup};
use crate::scenes;

pub fn run(scene: Option<&Path>, paused: Option<bool>, common: &Common) -> anyhow::Result<()> {
    let gpu = common.gpu()?;
    let mut start = match (scene, common.size) {
        (None, None) => {
            let (seed, materials) = (common.seed(), common.materials()?);
            let start = pollster::block_on(Start::fitted(&gpu, "demo", seed, &materials))?;
            Start { world: common.with_settings(start.world), ..start }
        }
        _ => {
            let name = scene.unwrap_or("demo".as_ref());
            let start = Start::named(common.world(name, &|size| gpu.check_fits(size))?, name);
            match scenes::named(name).filter(|_| common.size.is_none()) {
                Some(scene) => start.shaped(scene),
                None => start,
            }
        }
    };
    start.is_paused = paused.unwrap_or(start.is_paused);
    show(Opening::Sand(Box::new(start)), common)
}

pub fn arena(setup: Setup, common: &Common) -> anyhow::Result<()> {
    GpuArena::check_fits(&*common.gpu()?, setup.size)?;
    show(Opening::Arena(setup), common)
}

fn show(opening: Opening, common: &Common) -> anyhow::Result<()> {
    let (materials, materials_file) = (common.materials()?, common.materials.clone());
    Display::connect()?.show(Launch {
        gpu: common.gpu()?,
        adapter: common.adapter.clone(),
        seed: common.seed(),
        materials,
        materials_file,
        opening,
    })
}
