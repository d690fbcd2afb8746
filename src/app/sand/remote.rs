//! The window's end of the editor, which runs on a worker.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use crate::Result;
use crate::app::editor::{Editor, Inquiry, MaterialsFile, Origin, Prompt, Report, Start};
use crate::app::mode::Services;
use crate::app::shape::Shape;
use crate::app::system;
use crate::app::transport::Transport;
use crate::app::worker::Worker;
use crate::world::Size;

pub struct Remote {
    pub worker: Worker<Editor>,
    /// The editor as it was when this frame began.
    pub report: Report,
    pub transport: Transport,
    /// The world has opened paused, and has not moved yet.
    pub has_opened_paused: bool,
    /// That of the view, which new worlds take. None before the first frame.
    view_shape: Option<Shape>,
    /// What the editor was last told.
    is_known_as_paused: bool,
    /// The one that was last sent.
    inquiry: Inquiry,
    prompts: Receiver<Prompt>,
    /// Each job that is likely to end in a prompt has a clone.
    prompting_jobs: Arc<()>,
    pub awaits_prompt: bool,
}

impl Remote {
    pub async fn new(services: &Services, start: Start) -> Result<Self> {
        let Services { gpu, notices, storage, materials_file, .. } = services;
        let watched = materials_file.clone();
        let watched = watched.map(|path| MaterialsFile { path, table: services.materials.clone() });
        let Start { world, note, is_paused, fitting, .. } = start;
        let (mut editor, prompts) =
            Editor::new(gpu, notices, storage.clone(), watched, (&world, note)).await?;
        editor.fitting = fitting;
        let worker = Worker::new(editor, services.slice, notices);
        system::on_sudden_exit(gpu, worker.stopper());
        #[cfg(not(target_family = "wasm"))]
        if !is_paused {
            worker.ask(Editor::begin_compiling);
        }
        let mut transport = Transport::new(world.speed, "tick");
        transport.playing = !is_paused;
        Ok(Self {
            report: worker.report().0,
            worker,
            transport,
            has_opened_paused: is_paused,
            view_shape: None,
            is_known_as_paused: false,
            inquiry: Inquiry::default(),
            prompts,
            prompting_jobs: Arc::default(),
            awaits_prompt: false,
        })
    }

    pub fn size(&self) -> Size {
        self.report.view.parameters.size
    }

    pub fn pause(&mut self) {
        self.transport.pause(&mut self.worker);
    }

    pub fn view_shape(&self) -> Shape {
        self.view_shape.unwrap_or(Shape::USUAL)
    }

    /// The first world is drawn again in the first frame's shape, before it has run.
    pub fn set_view_shape(&mut self, shape: Shape) {
        if self.view_shape.replace(shape).is_none() {
            self.worker.run(async move |editor| editor.fit_to_view(shape).await);
        }
    }

    /// Pauses for a world that was saved paused, and tells the editor what to save of this one.
    pub fn share_pause(&mut self) {
        if self.report.awaits_pause {
            self.pause();
            self.has_opened_paused = true;
            self.worker.ask(|editor| editor.awaits_pause = false);
        }
        let is_paused = !self.transport.playing;
        if std::mem::replace(&mut self.is_known_as_paused, is_paused) != is_paused {
            self.worker.ask(move |editor| editor.set_paused(is_paused));
        }
    }

    /// Plays or pauses, as suits a world that is about to be opened.
    pub fn prepare_to_open(&mut self, origin: &Origin) {
        match origin.plays() {
            Some(true) => self.transport.playing = true,
            Some(false) => {
                self.pause();
                self.has_opened_paused = true;
            }
            None => {}
        }
    }

    pub fn set_inquiry(&mut self, inquiry: Inquiry) {
        if std::mem::replace(&mut self.inquiry, inquiry) != inquiry {
            self.worker.ask(move |editor| editor.readouts.inquiry = inquiry);
        }
    }

    /// For a job that is likely to end in a prompt. Until then, clicks are meant for its dialog.
    pub fn run_before_dialog(
        &mut self,
        label: &'static str,
        job: impl AsyncFnOnce(&mut Editor) -> Result<()> + Send + 'static,
    ) {
        let token = self.prompting_jobs.clone();
        self.awaits_prompt = true;
        self.worker.run_slow(label, async move |editor| {
            let _held = token;
            job(editor).await
        });
    }

    pub fn next_prompt(&mut self) -> Result<Prompt, TryRecvError> {
        // Before the prompts are read, so that none can come in between.
        self.awaits_prompt = Arc::strong_count(&self.prompting_jobs) > 1;
        self.prompts.try_recv()
    }
}
