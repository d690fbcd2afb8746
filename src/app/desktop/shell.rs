//! The event loop: when to draw, when to sleep, and how to end.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_winit::accesskit_winit;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::screen::{Overlay, Screen};
use crate::app::file_dialog::FileDialog;
use crate::app::mode::QuitState;
use crate::app::notices::Notices;
use crate::app::transport::{FrameRate, WindowStats};
use crate::app::workspace::Workspace;
use crate::app::{Launch, layout, system, theme};
use crate::gpu::Gpu;

/// Wayland does not say that a window is hidden. It only stops giving it frames.
const HIDDEN_AFTER: Duration = Duration::from_secs(3);
const HURRY: Duration = Duration::from_millis(70);

enum Signal {
    Wake,
    Quit,
    ScreenReader(accesskit_winit::WindowEvent),
}

impl From<accesskit_winit::Event> for Signal {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::ScreenReader(event.window_event)
    }
}

/// The connection to the desktop.
pub struct Display(EventLoop<Signal>);

impl Display {
    pub fn connect() -> anyhow::Result<Self> {
        EventLoop::with_user_event().build().map(Self).map_err(|error| {
            // The cause comes after the place in winit's source.
            let error = error.to_string();
            anyhow::anyhow!(
                "cannot open a window ({}). Start it on a desktop, where scripts/run installs the \
                 X libraries, or use `sandsweep run SCENE --ticks N`, which needs no display",
                error.split_once(": ").map_or(&*error, |(_, cause)| cause).trim_end_matches('.')
            )
        })
    }

    /// Returns when the window has closed and its work is stored.
    pub fn show(self, launch: Launch) -> anyhow::Result<()> {
        let (waker, quitter) = (self.0.create_proxy(), self.0.create_proxy());
        crate::signals::on_termination(move || _ = quitter.send_event(Signal::Quit))?;
        let notices = Notices::new(move || _ = waker.send_event(Signal::Wake));
        let mut shell = Shell {
            gpu: launch.gpu.clone(),
            launch: Some(launch),
            workspace: None,
            signals: self.0.create_proxy(),
            notices,
            context: egui::Context::default(),
            window: None,
            next_frame: Some(Instant::now()),
            rested: Instant::now(),
            hurried: Instant::now(),
            asked: None,
            frames: FrameRate::default(),
            is_occluded: false,
            failure: None,
            last_problem: None,
        };
        let ended = std::panic::catch_unwind(AssertUnwindSafe(|| self.0.run_app(&mut shell)));
        shell.close();
        let usual_advice = "Start Sandsweep again to restore what you had edited";
        let advice = shell.last_problem.as_deref().unwrap_or(usual_advice);
        shell.gpu.check().map_err(|error| anyhow::anyhow!("{error}. {advice}"))?;
        ended.map_err(|_| anyhow::anyhow!("the window failed. {advice}"))??;
        match (shell.failure.take(), shell.last_problem.take()) {
            (Some(failure), Some(problem)) => anyhow::bail!("{failure}. {problem}"),
            (failure, problem) => failure.or(problem.map(anyhow::Error::msg)).map_or(Ok(()), Err),
        }
    }
}

/// wgpu panics in some calls on a lost device. That ends in a message of ours instead.
fn hush_panics_once_lost(gpu: Arc<Gpu>) {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if gpu.check().is_ok() {
            usual_hook(panic);
        }
    }));
}

struct Shell {
    /// None once the window is open.
    launch: Option<Launch>,
    /// None before that, and once the work is stored for the last time.
    workspace: Option<Workspace>,
    signals: EventLoopProxy<Signal>,
    notices: Notices,
    gpu: Arc<Gpu>,
    context: egui::Context,
    window: Option<(Screen, egui_winit::State)>,
    next_frame: Option<Instant>,
    /// No frame begins before this.
    rested: Instant,
    /// Until then frames follow each other closely, so that a new stroke shows soon.
    hurried: Instant,
    /// When the frame that has not come yet was asked for.
    asked: Option<Instant>,
    frames: FrameRate,
    is_occluded: bool,
    failure: Option<anyhow::Error>,
    /// What went wrong while closing, too late to be shown.
    last_problem: Option<String>,
}

impl Shell {
    /// Waits for the autosave and for recordings.
    fn close(&mut self) {
        let Some(mut workspace) = self.workspace.take() else { return };
        let shown = self.notices.problems();
        workspace.suspend();
        drop(workspace);
        self.gpu.stop_compiling();
        system::cache_folder().inspect(|folder| self.gpu.store_pipeline_cache(folder));
        self.last_problem = self.notices.problems().into_iter().rfind(|it| !shown.contains(it));
    }

    fn open(&mut self, events: &ActiveEventLoop, mut launch: Launch) -> anyhow::Result<()> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map(|it| it.size().to_logical::<f64>(it.scale_factor()));
        let size = room.map_or(LogicalSize::new(1280.0, 720.0), |room| {
            LogicalSize::new(
                (0.9 * room.width).clamp(400.0, 1600.0),
                (0.85 * room.height).clamp(300.0, 860.0),
            )
        });
        let attributes = Window::default_attributes()
            .with_visible(false)
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::new(320.0, 240.0));
        let window = events.create_window(attributes)?;
        let screen = Screen::new(window, &launch.gpu, launch.adapter.as_deref())?;
        (launch.gpu, self.gpu) = (screen.gpu.clone(), screen.gpu.clone());
        hush_panics_once_lost(self.gpu.clone());
        system::cache_folder().inspect(|folder| self.gpu.load_pipeline_cache(folder));
        let dialog = FileDialog::new(&screen.window, &self.notices);
        let workspace = pollster::block_on(Workspace::new(launch, dialog, &self.notices))?;
        let workspace = self.workspace.insert(workspace);
        screen.window.set_title(&workspace.title());
        let largest_texture = Some(self.gpu.device.limits().max_texture_dimension_2d as usize);
        let scale = Some(screen.window.scale_factor() as f32);
        let mut input = egui_winit::State::new(
            self.context.clone(),
            egui::ViewportId::ROOT,
            events,
            scale,
            None,
            largest_texture,
        );
        // AccessKit must meet the window before it shows.
        input.init_accesskit(events, &screen.window, self.signals.clone());
        screen.window.set_visible(true);
        system::watch_for_exits(&screen.window);
        theme::apply(&self.context);
        self.window = Some((screen, input));
        Ok(())
    }

    /// The tree of controls is built only while one listens.
    fn serve_screen_reader(&mut self, event: accesskit_winit::WindowEvent) {
        use accesskit_winit::WindowEvent::*;
        match (event, &mut self.window) {
            (InitialTreeRequested, _) => self.context.enable_accesskit(),
            (AccessibilityDeactivated, _) => self.context.disable_accesskit(),
            (ActionRequested(request), Some((_, input))) => {
                input.on_accesskit_action_request(request)
            }
            (ActionRequested(_), None) => {}
        }
        self.want_frame(Duration::ZERO);
    }

    fn want_frame(&mut self, delay: Duration) {
        self.next_frame =
            self.next_frame.into_iter().chain(Instant::now().checked_add(delay)).min();
    }

    fn frame(&mut self) -> anyhow::Result<()> {
        let (Some((screen, input)), Some(workspace)) = (&mut self.window, &mut self.workspace)
        else {
            return Ok(());
        };
        let (window, now) = (screen.window.clone(), Instant::now());
        let size = window.inner_size().to_logical::<f32>(window.scale_factor());
        (self.next_frame, self.asked) = (None, None);
        self.gpu.check()?;
        if self.is_occluded
            || size.width.min(size.height) < 1.0
            || window.is_minimized() == Some(true)
        {
            workspace.suspend();
            return Ok(());
        }
        // In a small window the panels shrink.
        let zoom = (egui::vec2(size.width, size.height) / layout::ROOMY).min_elem();
        self.context.set_zoom_factor((zoom.clamp(0.25, 1.0) * 16.0).floor() / 16.0);

        let stats = WindowStats {
            adapter: &self.gpu.info.name,
            frames_per_second: self.frames.count(now),
            compiling: self.gpu.compiling(),
        };
        let title = workspace.title();
        let mut raw = input.take_egui_input(&window);
        workspace.filter_input(&self.context, &mut raw);
        let mut output = self.context.run_ui(raw, |ui| _ = workspace.show(ui, &stats));
        let overlay = Overlay::take(&self.context, &mut output);
        input.handle_platform_output(&window, std::mem::take(&mut output.platform_output));
        input.set_clipboard_shortcuts(self.context.text_edit_focused());
        if title != workspace.title() {
            window.set_title(&workspace.title());
        }
        screen.present(&overlay, |encoder, texture| workspace.draw(encoder, texture))?;
        // A software driver draws with the cores that the simulation needs.
        self.rested = match self.gpu.is_software() {
            true if now < self.hurried => Instant::now() + Duration::from_millis(8),
            true => {
                now + now
                    .elapsed()
                    .mul_f32(1.5)
                    .clamp(Duration::from_millis(33), Duration::from_millis(200))
            }
            false => now + Duration::from_millis(4),
        };
        // Not before now, so that nothing of the simulation is queued before the first frame.
        workspace.resume();
        output
            .viewport_output
            .values()
            .for_each(|viewport| self.want_frame(viewport.repaint_delay));
        Ok(())
    }
}

impl ApplicationHandler<Signal> for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(launch) = self.launch.take() {
            self.failure = self.open(events, launch).err();
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Wake => self.want_frame(Duration::ZERO),
            Signal::Quit => events.exit(),
            Signal::ScreenReader(event) => self.serve_screen_reader(event),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((screen, input)) = &mut self.window else { return };
        match event {
            WindowEvent::CloseRequested => {
                self.workspace.iter_mut().for_each(Workspace::begin_to_quit)
            }
            WindowEvent::Destroyed => return events.exit(),
            WindowEvent::RedrawRequested if self.failure.is_none() => {
                return self.failure = self.frame().err();
            }
            WindowEvent::MouseInput { state, .. } if state.is_pressed() => {
                (self.rested, self.hurried) = (Instant::now(), Instant::now() + HURRY)
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            _ => {}
        }
        if input.on_window_event(&screen.window, &event).repaint {
            self.want_frame(Duration::ZERO);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let quit_state = self.workspace.as_mut().map_or(QuitState::Ready, Workspace::quit_state);
        if self.failure.is_some() || quit_state == QuitState::Ready {
            return events.exit();
        }
        if let (QuitState::Asking, Some((screen, _)), Some(workspace)) =
            (quit_state, &self.window, &self.workspace)
        {
            screen.window.set_title(&workspace.title());
            screen.window.set_minimized(false);
            screen.window.focus_window();
            self.want_frame(Duration::ZERO);
        }
        let due = self.next_frame.map(|wanted| wanted.max(self.rested));
        events.set_control_flow(ControlFlow::Wait);
        match (due, &self.window) {
            (Some(due), _) if due > Instant::now() => {
                events.set_control_flow(ControlFlow::WaitUntil(due))
            }
            (Some(_), Some((screen, _))) => {
                screen.window.request_redraw();
                let hidden_at = *self.asked.get_or_insert_with(Instant::now) + HIDDEN_AFTER;
                if Instant::now() < hidden_at {
                    events.set_control_flow(ControlFlow::WaitUntil(hidden_at));
                } else if !self.context.input(|input| input.pointer.any_down()) {
                    self.workspace.iter_mut().for_each(|workspace| workspace.suspend());
                }
            }
            _ => {}
        }
    }

    /// After Cmd+Q on macOS, nothing runs after this. The surface must go while its display is
    /// still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close();
        self.window = None;
    }
}
