//! Screenshots and GIFs of what is in sight. Each is drawn and written by a task of its own.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::NaiveDateTime;
use web_time::Instant;

use super::pane::Pane;
use crate::Result;
use crate::app::editor::Report;
use crate::app::laboratory::Annotator;
use crate::app::mode::Services;
use crate::app::system;
use crate::app::task::Task;
use crate::app::viewport::Viewport;
use crate::files::animation::{self, Animation};
use crate::files::picture;
use crate::gpu::{Gpu, WorldView};
use crate::render::{Camera, Renderer};
use crate::world::Size;

/// In characters. At four bytes each, a name still suits every file system.
const LONGEST_SCENE: usize = 48;

#[derive(Default)]
pub struct Recorder {
    /// Where frames go, and when the next is due.
    recording: Option<(flume::Sender<WorldView>, Instant)>,
    writers: Vec<Task<()>>,
    /// A file exists only once it is finished, so those that are on their way must be known.
    taken: HashSet<PathBuf>,
}

impl Recorder {
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// A number is added if the name is in use.
    fn new_path(&mut self, folder: &Path, stem: &str, extension: &str) -> PathBuf {
        let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
        let names = [format!("{stem}.{extension}")].into_iter().chain(numbered);
        let is_free = |path: &PathBuf| !path.exists() && self.taken.insert(path.clone());
        names.map(|name| folder.join(name)).find(is_free).expect("the numbers do not end")
    }

    /// Where the next picture of this world goes.
    pub fn path_for(&mut self, report: &Report, extension: &str) -> PathBuf {
        let stem = file_stem(&report.document.title, chrono::Local::now().naive_local());
        self.new_path(&system::pictures_folder(), &stem, extension)
    }

    fn write_in_background(
        &mut self,
        services: &Services,
        pane: &Pane,
        report: &Report,
        extension: &str,
        write: impl AsyncFnOnce(&Gpu, &mut Renderer, &Path) -> Result<()> + Send + 'static,
    ) {
        let path = self.path_for(report, extension);
        let (gpu, notices) = (services.gpu.clone(), services.notices.clone());
        let (trails, mode) = (pane.renderer.trails, pane.renderer.view_mode());
        self.writers.retain(|writer| !writer.is_finished());
        self.writers.push(Task::spawn(&services.notices, async move || {
            let written = async {
                let mut renderer = Renderer::new(&gpu)?;
                renderer.trails = trails;
                renderer.set_view_mode(mode);
                write(&gpu, &mut renderer, &path).await
            };
            match written.await {
                Ok(()) => notices.say(format!("Saved {}", path.display())),
                Err(error) => notices.problem(error),
            }
        }));
    }

    pub fn take_screenshot(&mut self, services: &Services, pane: &Pane, report: &Report) {
        let ((size, camera), view) =
            (shot(&pane.viewport, report.view.parameters.size), report.view.clone());
        let scale = pane.viewport.pixels_per_point;
        self.write_in_background(
            services,
            pane,
            report,
            "png",
            async move |gpu, renderer, path| {
                let mut picture =
                    renderer.scaled_picture(gpu, &view, size, (camera.as_ref(), scale)).await?;
                Annotator::default().annotate(&mut picture, &view.parameters, (camera, scale));
                picture::save_png(&picture, path)
            },
        );
    }

    /// A recording keeps the framing that it starts with.
    pub fn toggle_recording(&mut self, services: &Services, pane: &Pane, report: &Report) {
        if self.recording.take().is_some() {
            return;
        }
        let ((on_screen, camera), (frames, views)) =
            (shot(&pane.viewport, report.view.parameters.size), flume::bounded(1));
        let size = animation::frame_size(on_screen, &report.view.parameters.instruments);
        let scale = f64::from(size.width) / f64::from(on_screen.width);
        let camera = camera.map(|it| Camera::new(it.corner, it.pixels_per_cell * scale));
        let scale = scale as f32 * pane.viewport.pixels_per_point;
        self.recording = Some((frames, Instant::now()));
        self.write_in_background(
            services,
            pane,
            report,
            "gif",
            async move |gpu, renderer, path| {
                let (mut animation, mut annotator) =
                    (Animation::create(path, size)?, Annotator::default());
                while let Ok(view) = views.recv_async().await {
                    let mut picture =
                        renderer.scaled_picture(gpu, &view, size, (camera.as_ref(), scale)).await?;
                    annotator.annotate(&mut picture, &view.parameters, (camera, 1.0));
                    animation.add(picture)?;
                }
                animation.finish()
            },
        );
    }

    /// Frames that the writer has no time for are left out.
    pub fn feed(&mut self, view: &WorldView) {
        let Some((frames, due)) = self.recording.as_mut().filter(|(_, due)| *due <= Instant::now())
        else {
            return;
        };
        let interval = Duration::from_secs(1) / animation::FRAMES_PER_SECOND;
        *due = (*due + interval).max(Instant::now());
        if let Err(flume::TrySendError::Disconnected(_)) = frames.try_send(view.clone()) {
            self.recording = None;
        }
    }
}

impl Drop for Recorder {
    /// Quitting finishes a recording.
    fn drop(&mut self) {
        self.recording = None;
        self.writers.drain(..).for_each(Task::wait);
    }
}

/// Like `volcano-2026-03-14-150926`.
fn file_stem(title: &str, now: NaiveDateTime) -> String {
    let scene = Path::new(title).file_stem().unwrap_or_default().to_string_lossy();
    let words =
        scene.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
    let scene: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_SCENE).collect();
    let scene = if scene.is_empty() { "sandsweep" } else { &scene };
    format!("{scene}-{}", now.format("%Y-%m-%d-%H%M%S"))
}

/// The pixels that the world covers on screen, and a camera unless all of it is in sight.
fn shot(viewport: &Viewport, world: Size) -> (Size, Option<Camera>) {
    let camera = viewport.framing.camera();
    let room = viewport.rect.size() * viewport.pixels_per_point;
    let (sides, camera) = match viewport.framing.shows_everything() {
        true => {
            ([world.width, world.height].map(|side| f64::from(side) * camera.pixels_per_cell), None)
        }
        false => ([room.x.into(), room.y.into()], Some(camera)),
    };
    let [width, height] = sides.map(|side| (side.round() as u32).max(1));
    (Size { width, height }, camera)
}

#[test]
fn pictures_are_named_by_scene_and_date_and_replace_none() {
    let now = "2026-03-14T15:09:26".parse().unwrap();
    for (title, scene) in
        [("volcano", "volcano"), ("my dam: 2?.sand", "my-dam-2"), ("..", "sandsweep")]
    {
        assert_eq!(file_stem(title, now), format!("{scene}-2026-03-14-150926"));
    }
    let (mut recorder, folder) = (Recorder::default(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("a-2.png"), "older").unwrap();
    for name in ["a.png", "a-3.png", "a-4.png"] {
        assert_eq!(recorder.new_path(folder.path(), "a", "png"), folder.path().join(name));
    }
}
