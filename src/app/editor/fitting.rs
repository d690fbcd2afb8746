//! Opening a scene at the usual size, which may not be known yet.
//!
//! Timing the GPU needs the demo's kernels, which can take many seconds. So the scene shows at a
//! likely size first, and is drawn again if the timing finds another.

use std::sync::Arc;

use super::history::{BUDGET_BYTES, History};
use super::{Editor, Note, Start, replacing};
use crate::app::sand::demo_size::{self, Remembered};
use crate::gpu::Gpu;
use crate::world::Size;
use crate::{Materials, Result, scenes};

pub struct Fitting {
    scene: &'static str,
    is_upright: bool,
    has_asked_for_kernels: bool,
}

impl Fitting {
    fn shaped(&self, size: Size) -> Size {
        // About as many cells, in a phone's shape.
        if self.is_upright { Size { width: size.width * 5 / 8, height: size.width } } else { size }
    }
}

impl Start {
    /// A built-in scene, as large as the GPU can run the demo smoothly.
    pub async fn fitted(
        gpu: &Arc<Gpu>,
        (scene, is_upright): (&'static str, bool),
        seed: u64,
        materials: &Materials,
    ) -> Result<Self> {
        let fitting = Fitting { scene, is_upright, has_asked_for_kernels: false };
        let folder = super::Storage::usual().folder;
        let Remembered { size, is_settled } = demo_size::remembered(gpu, &folder).await;
        let world = scenes::find(scene)?.world(fitting.shaped(size), seed, materials)?;
        Ok(Self { fitting: (!is_settled).then_some(fitting), ..Self::named(world, scene.as_ref()) })
    }
}

impl Editor {
    /// Takes two calls, so that jobs are done while the demo's kernels compile.
    pub(super) async fn fit_to_gpu(&mut self) -> Result<()> {
        let Some(fitting) = self.fitting.take() else { return Ok(()) };
        let gpu = self.work.world.gpu();
        if !fitting.has_asked_for_kernels {
            demo_size::ask_for_kernels(gpu).await?;
            self.fitting = Some(Fitting { has_asked_for_kernels: true, ..fitting });
            return Ok(());
        }
        let size = demo_size::timed(gpu).await?;
        demo_size::remember(gpu, &self.storage.folder, size).await;
        self.draw_again(fitting.scene, fitting.shaped(size)).await
    }

    /// Leaves alone a world that the user has begun to work with.
    pub(super) async fn draw_again(&mut self, scene: &str, size: Size) -> Result<()> {
        let work = &mut self.work;
        let is_fresh = work.generation == 0 && !work.document.is_touched && work.world.tick() == 0;
        if !is_fresh || size == work.world.size() {
            return Ok(());
        }
        let was = work.world.view().parameters;
        let mut world = scenes::find(scene)?.world(size, was.seed, &work.world.materials())?;
        world.set_settings(was.settings);
        let note = Note::titled(&work.document.title);
        replacing::open(work, world, note, false).await?;
        // To the user it is still the first world.
        (work.past.history, work.generation) = (History::new(BUDGET_BYTES), 0);
        self.tables.meet_world(work, false).await;
        Ok(())
    }
}
