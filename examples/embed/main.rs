//! A small game with its own window and device, and a sand world inside it.
//!
//! `cargo run --release --example embed`. docs/embedding.md walks through it.

mod game;
mod hero;
mod scene;

use std::collections::HashSet;
use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use game::{Controls, Game};
use sandsweep::wgpu_30::Context;
use scene::Scene;
use wgpu::CurrentSurfaceTexture::{Occluded, Suboptimal, Success, Timeout};
use winit::application::ApplicationHandler;
use winit::event::{MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

const TITLE: &str = "WASD moves, the left button digs, the right throws, F5 saves, F9 loads";
const FRAME: Duration = Duration::from_micros(16_667);

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Running {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    game: Game,
    scene: Scene,
    keys: HashSet<KeyCode>,
    pointer: [f64; 2],
    controls: Controls,
    next_update: Instant,
}

impl Running {
    async fn open(events: &ActiveEventLoop) -> Outcome<Self> {
        let size = winit::dpi::LogicalSize::new(960, 540);
        let attributes = Window::default_attributes().with_title(TITLE).with_inner_size(size);
        let window = Arc::new(events.create_window(attributes)?);
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&wanted).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let config =
            surface.get_default_config(&adapter, 1, 1).ok_or("the window cannot be drawn")?;
        surface.configure(&device, &config);

        let context = Context::new(&device, &queue)?;
        Ok(Self {
            game: Game::new(&context)?,
            scene: Scene::new(&device, &context, config.format)?,
            window,
            surface,
            config,
            device,
            queue,
            keys: HashSet::new(),
            pointer: [0.0; 2],
            controls: Controls::default(),
            next_update: Instant::now(),
        })
    }

    fn frame(&mut self) -> Outcome {
        let screen = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.max(1));
        if screen != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = screen;
            self.surface.configure(&self.device, &self.config);
        }
        let held = |key| i32::from(self.keys.contains(&key));
        self.controls.push =
            [held(KeyCode::KeyD) - held(KeyCode::KeyA), held(KeyCode::KeyS) - held(KeyCode::KeyW)];
        self.controls.aim = scene::camera(&self.game, screen).cell_at(self.pointer);

        let (mut encoder, now) =
            (self.device.create_command_encoder(&Default::default()), Instant::now());
        // After a stall the game goes on, and does not hurry to catch up.
        self.next_update = self.next_update.max(now - 4 * FRAME);
        while self.next_update <= now {
            self.game.update(&mut encoder, self.controls)?;
            (self.controls.saves, self.controls.loads) = (false, false);
            self.next_update += FRAME;
        }
        let frame = match self.surface.get_current_texture() {
            Success(frame) | Suboptimal(frame) => Some(frame),
            Timeout | Occluded => None,
            _ => {
                self.surface.configure(&self.device, &self.config);
                None
            }
        };
        if let Some(frame) = &frame {
            self.scene.draw(
                &mut encoder,
                &frame.texture.create_view(&Default::default()),
                &self.game,
            )?;
        }
        // Also without a frame: the world counts on what it has recorded.
        self.queue.submit([encoder.finish()]);
        if let Some(frame) = frame {
            self.window.pre_present_notify();
            self.queue.present(frame);
        }
        Ok(())
    }

    fn take_input(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.pointer = position.into(),
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.controls.digs = state.is_pressed();
            }
            WindowEvent::MouseInput { state, button: MouseButton::Right, .. } => {
                self.controls.throws = state.is_pressed();
            }
            WindowEvent::KeyboardInput { event, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                if !event.state.is_pressed() {
                    self.keys.remove(&key);
                } else if self.keys.insert(key) {
                    self.controls.saves |= key == KeyCode::F5;
                    self.controls.loads |= key == KeyCode::F9;
                }
            }
            _ => {}
        }
    }
}

struct App {
    running: Option<Running>,
    outcome: Outcome,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.outcome = pollster::block_on(Running::open(events)).map(|it| self.running = Some(it));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.running) {
            (WindowEvent::CloseRequested, _) => events.exit(),
            (WindowEvent::RedrawRequested, Some(running)) => self.outcome = running.frame(),
            (event, Some(running)) => running.take_input(event),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &self.running {
            _ if self.outcome.is_err() => events.exit(),
            Some(running) if Instant::now() < running.next_update => {
                events.set_control_flow(ControlFlow::WaitUntil(running.next_update));
            }
            running => {
                events.set_control_flow(ControlFlow::Wait);
                running.iter().for_each(|running| running.window.request_redraw());
            }
        }
    }

    /// The surface must go while its display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}

fn main() -> Outcome {
    let mut app = App { running: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}
