//! Opening a scene at the usual size and in the view's shape, neither of which may be known yet.
//!
//! The view is known after the first frame. Timing the GPU needs the demo's kernels, which can take
//! many seconds. So the scene shows at a likely size first, and is drawn again as those are learnt.

use std::sync::Arc;

use super::history::{BUDGET_BYTES, History};
use super::{Editor, Note, Start, replacing};
use crate::app::sand::demo_size::{self, Remembered};
use crate::app::shape::Shape;
use crate::gpu::Gpu;
use crate::scenes::{self, Scene};
use crate::world::Size;
use crate::{Materials, Result};

#[derive(Clone, Copy, PartialEq)]
enum Timing {
    NeedsKernels,
    Due,
    Done,
}

#[derive(Clone, Copy)]
pub struct Fitting {
    scene: &'static Scene,
    /// Before it is shaped.
    size: Size,
    shape: Shape,
    timing: Timing,
}

impl Fitting {
    pub(super) fn needs_timing(&self) -> bool {
        self.timing != Timing::Done
    }
}

impl Start {
    /// A built-in scene, as large as the GPU can run the demo smoothly.
    pub async fn fitted(
        gpu: &Arc<Gpu>,
        scene: &str,
        seed: u64,
        materials: &Materials,
    ) -> Result<Self> {
        let (scene, folder) = (scenes::find(scene)?, super::Storage::usual().folder);
        let Remembered { size, is_settled } = demo_size::remembered(gpu, &folder).await;
        let timing = if is_settled { Timing::Done } else { Timing::NeedsKernels };
        let fitting = Some(Fitting { scene, size, shape: Shape::USUAL, timing });
        Ok(Self {
            fitting,
            ..Self::named(scene.world(size, seed, materials)?, scene.name.as_ref())
        })
    }

    /// For a scene whose size nobody has asked for. It keeps its number of cells.
    #[cfg(not(target_family = "wasm"))]
    pub fn shaped(self, scene: &'static Scene) -> Self {
        let fitting =
            Fitting { scene, size: self.world.size, shape: Shape::USUAL, timing: Timing::Done };
        Self { fitting: scene.own_size.is_none().then_some(fitting), ..self }
    }
}

impl Editor {
    pub async fn fit_to_view(&mut self, shape: Shape) -> Result<()> {
        let Some(fitting) = self.fitting else { return Ok(()) };
        self.refit(Fitting { shape, ..fitting }).await
    }

    /// Takes two calls, so that jobs are done while the demo's kernels compile.
    pub(super) async fn fit_to_gpu(&mut self) -> Result<()> {
        // A failure leaves none, and so is not met again.
        let Some(fitting) = self.fitting.take_if(|it| it.needs_timing()) else { return Ok(()) };
        let gpu = self.work.world.gpu();
        if fitting.timing == Timing::NeedsKernels {
            demo_size::ask_for_kernels(gpu).await?;
            self.fitting = Some(Fitting { timing: Timing::Due, ..fitting });
            return Ok(());
        }
        let size = demo_size::timed(gpu).await?;
        demo_size::remember(gpu, &self.storage.folder, size).await;
        self.refit(Fitting { size, timing: Timing::Done, ..fitting }).await
    }

    async fn refit(&mut self, fitting: Fitting) -> Result<()> {
        self.fitting = Some(fitting);
        let size = fitting.scene.size_for(fitting.shape.given_to(fitting.size));
        self.draw_again(fitting.scene.name, size).await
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
