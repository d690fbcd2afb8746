//! The sandbox in a page. `web/src/main.ts` loads it, and passes on what happens to the tab.

mod canvas;
mod controls;
mod opening;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use canvas::Canvas;
use controls::Controls;
use opening::{Chooser, Earlier};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use web_time::Instant;

use super::editor::{Address, Origin, Storage};
use super::file_dialog::FileDialog;
use super::input::Device;
use super::notices::Notices;
use super::workspace::Workspace;
use super::{Launch, Opening, actions, theme};
use crate::gpu::{Gpu, instance, lock};
use crate::world::DEFAULT_SEED;
use crate::{Error, Materials, Result, browser};

/// A GPU that fails this often within that time is given up.
const MOST_FAILURES: (usize, Duration) = (3, Duration::from_secs(60));

#[derive(Default)]
struct Visit {
    /// None while there is no device.
    workspace: Option<Workspace>,
    has_storage: bool,
    /// One that was followed while the page was open.
    link: Option<Origin>,
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Page {
    canvas: HtmlCanvasElement,
    runner: eframe::WebRunner,
    visit: Rc<RefCell<Visit>>,
    notices: Notices,
    /// Each device has its own.
    context: Arc<Mutex<egui::Context>>,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement) -> Self {
        let (runner, context) = (eframe::WebRunner::new(), Arc::<Mutex<egui::Context>>::default());
        std::panic::set_hook(Box::new(|panic| browser::fail(&panic.to_string())));
        let current = context.clone();
        let notices = Notices::new(move || lock(&current).request_repaint());
        Self { canvas, runner, visit: Rc::default(), notices, context }
    }

    /// Ends only if the page cannot go on. After a reload, `autosave` is the tab's last.
    pub async fn run(
        &self,
        query: String,
        fragment: String,
        autosave: Option<String>,
        was_paused: bool,
    ) -> Result<(), JsError> {
        let earlier = autosave.map(|autosave| Earlier { autosave, is_paused: was_paused });
        let (mut gpu, mut failures) = (open_gpu().await?, Vec::new());
        self.check_storage().await;
        let mut opening =
            self.first_opening(&gpu, Address::parse(&query, &fragment), earlier).await?;
        loop {
            self.show(&gpu, opening).await?;
            gpu.failure().await;
            let (cause, rescued) =
                (gpu.check().err().map(|it| it.to_string()).unwrap_or_default(), self.close()?);
            failures.retain(|at: &Instant| at.elapsed() < MOST_FAILURES.1);
            failures.push(Instant::now());
            if failures.len() == MOST_FAILURES.0 {
                return Err(JsError::new(&cause));
            }
            gpu.device.destroy();
            gpu = open_gpu().await?;
            let remedy =
                if rescued.is_some() { "Restored the last snapshot" } else { "Began a new game" };
            opening = rescued
                .unwrap_or_else(|| Opening::Arena(crate::critters::Setup::usual(DEFAULT_SEED)));
            self.notices.problem(format!("{remedy}, because {cause}"));
        }
    }

    /// For a tab that has gone out of sight. Its next frame lets it run again.
    pub fn hide(&self) {
        self.notices.wake();
        if let Some(workspace) = &mut self.visit.borrow_mut().workspace {
            workspace.suspend();
            workspace.modes().for_each(|mode| mode.store_now());
        }
    }

    /// Stores what it can, and says whether leaving would lose work all the same.
    pub fn prepare_to_leave(&self) -> bool {
        let Visit { workspace, has_storage, .. } = &mut *self.visit.borrow_mut();
        workspace.iter_mut().flat_map(Workspace::modes).fold(false, |is_at_risk, mode| {
            mode.store_now();
            is_at_risk | mode.is_at_risk(*has_storage)
        })
    }

    pub fn follow_link(&self, fragment: &str) {
        let link = Address::parse("", fragment).ok().and_then(|it| it.link).map(Origin::checked);
        self.visit.borrow_mut().link =
            link.and_then(|it| it.map_err(|it| self.notices.problem(it)).ok());
        self.notices.wake();
    }

    /// A screen reader has pressed the button that stands for a control.
    pub fn use_control(&self, id: &str) {
        let context = lock(&self.context).clone();
        context.with_plugin(|controls: &mut Controls| controls.used.extend(id.parse::<u64>()));
        context.request_repaint();
    }

    /// `key` is as a browser names it.
    pub fn takes_key(key: &str, command: bool, shift: bool, alt: bool) -> bool {
        let modifiers = egui::Modifiers { command, shift, alt, ..Default::default() };
        // On a keyboard of another script a letter has no name here, and eframe goes by its place.
        egui::Key::from_name(key).is_none_or(|key| {
            !actions::belongs_to_browser(&egui::KeyboardShortcut::new(modifiers, key))
        })
    }
}

async fn open_gpu() -> Result<Arc<Gpu>> {
    let refusal = |error| match error {
        Error::NoAdapter => Error::Invalid("this browser offers no GPU".into()),
        error => error,
    };
    Gpu::open(None, None).await.map(Arc::new).map_err(refusal)
}

impl Page {
    async fn check_storage(&self) {
        let listed = Storage::usual().autosaves().list().await;
        self.visit.borrow_mut().has_storage = listed.is_ok();
        if let Err(error) = listed {
            self.notices.outcome("autosave", Err(format!("Nothing is autosaved: {error}")));
        }
    }

    async fn first_opening(
        &self,
        gpu: &Arc<Gpu>,
        address: Result<Address>,
        earlier: Option<Earlier>,
    ) -> Result<Opening> {
        let chooser = Chooser { gpu, notices: &self.notices };
        if let Some(earlier) = earlier
            && let Some(opening) = chooser.resume(earlier).await
        {
            return Ok(opening);
        }
        match async { chooser.follow(address?).await }.await {
            Ok(opening) => return Ok(opening),
            Err(error) => self.notices.problem(error),
        }
        chooser.follow(Address::default()).await
    }

    async fn show(&self, gpu: &Arc<Gpu>, opening: Opening) -> Result<(), JsError> {
        let launch = Launch {
            gpu: gpu.clone(),
            adapter: None,
            seed: DEFAULT_SEED,
            materials: Materials::default(),
            materials_file: None,
            opening,
        };
        let workspace =
            Workspace::new(launch, FileDialog::new(&self.notices), &self.notices).await?;
        self.visit.borrow_mut().workspace = Some(workspace);
        let device = egui_wgpu::WgpuSetupExisting {
            instance: instance().clone(),
            adapter: gpu.adapter.clone(),
            device: gpu.device.clone(),
            queue: gpu.queue.clone(),
        };
        let options = eframe::WebOptions {
            wgpu_options: egui_wgpu::WgpuConfiguration {
                wgpu_setup: device.into(),
                ..Default::default()
            },
            dithering: false,
            // A software driver draws with the cores that the simulation needs.
            max_fps: gpu.is_software().then_some(12),
            ..Default::default()
        };
        let (canvas, context) =
            (Canvas::new(gpu, &self.notices, &self.visit), self.context.clone());
        let create: eframe::AppCreator = Box::new(move |creation| {
            theme::apply(&creation.egui_ctx);
            creation.egui_ctx.add_plugin(Controls::default());
            if browser::has_touch_screen() {
                Device::Finger.take_up(&creation.egui_ctx);
            }
            *lock(&context) = creation.egui_ctx.clone();
            Ok(Box::new(canvas))
        });
        let started = self.runner.start(self.canvas.clone(), options, create).await;
        started.map_err(|error| browser::failure(error).into())
    }

    /// Gives the sand world's last snapshot, if there is a sand world.
    fn close(&self) -> Result<Option<Opening>> {
        self.runner.destroy();
        let mut workspace = self.visit.borrow_mut().workspace.take();
        let sand = workspace.as_mut().and_then(Workspace::sand);
        sand.map(|sand| Ok(Opening::Sand(Box::new(sand.rescue()?)))).transpose()
    }
}
