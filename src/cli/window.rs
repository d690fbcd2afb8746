//! Opening the window.

use std::path::Path;

use super::Common;
use crate::app::{Display, Launch, Opening, Start, demo_size};
use crate::critters::{GpuArena, Setup};
use crate::scenes;

pub fn run(scene: Option<&Path>, paused: Option<bool>, common: &Common) -> anyhow::Result<()> {
    let gpu = common.gpu()?;
    let name = scene.unwrap_or("demo".as_ref());
    let world = match (scene, common.size) {
        (None, None) => {
            let (demo, materials) = (scenes::find("demo")?, common.materials()?);
            common.with_settings(demo.world(
                pollster::block_on(demo_size(&gpu))?,
                common.seed(),
                &materials,
            )?)
        }
        _ => common.world(name, &|size| gpu.check_fits(size))?,
    };
    let mut start = Start::named(world, name);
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
