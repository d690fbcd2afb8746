//! The tools: presses, drags and releases in, jobs for the editor out.

use std::f64::consts::TAU;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::brush::Held;
use super::{Editor, Paint, Reach, Turn, Volley};
use crate::app::runner::{self, Job};
use crate::gpu::lock;
use crate::world::Parameters;
use crate::world::flight::{MAX_STARS, fixed, real};
use crate::world::shapes::{self, Figure, Tip};
use crate::world::{Edit, Point, Rect, Sky, Star};
use crate::{Materials, Result};

pub const MAX_RADIUS: i32 = 1024;
pub const MAX_WALL: i32 = 256;
/// The share of its cells that a moving brush of loose material fills.
const TRAIL_DENSITY: f64 = 0.15;
/// The share of its cells that a spray fills in a second.
const SPRAY_RATE: f64 = 0.8;
/// A click, however brief, warms or cools as much as holding for this long.
const CLICK_SECONDS: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Brush,
    Spray,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eyedropper,
    Select,
    Throw,
    Star,
    Pan,
    Warm,
    Cool,
    Paste,
}

/// What a tool must know of the world.
pub struct ToolContext<'a> {
    pub parameters: &'a Parameters,
    pub materials: &'a Materials,
    pub playing: bool,
    /// How many cells from a star a click still hits it.
    pub grab_distance: f64,
}

#[derive(Clone, Copy)]
pub struct Drag {
    pub tool: Tool,
    pub from: Point,
    pub to: Point,
    pub erases: bool,
}

pub struct Toolbox {
    pub tool: Tool,
    /// What comes back after the eyedropper or a paste.
    usual_tool: Tool,
    pub material: String,
    pub tip: Tip,
    /// Whether rectangles and ellipses are hollow, and how many cells thick they then are.
    pub is_hollow: bool,
    pub wall: i32,
    pub paints_over: bool,
    /// The one material that tools may change.
    pub only: Option<String>,
    pub volley: Volley,
    /// How fast the tools that warm and cool do so.
    pub degrees_per_second: f64,
    pub selection: Option<Rect>,
    /// The star whose mass the slider sets.
    pub star: Option<usize>,
    pub drag: Option<Drag>,
    /// Shift is down.
    is_constrained: bool,
    /// Where the pointer is during a drag. With Shift, the drag may end elsewhere.
    pointer: Point,
    /// To be taken and run in order, each with a label if it may be slow.
    pub jobs: Vec<(Option<&'static str>, Job<Editor>)>,
    fill_cancelled: Arc<AtomicBool>,
    picked: Arc<Mutex<Option<String>>>,
}

impl Toolbox {
    pub fn new(radius: i32) -> Self {
        Self {
            tool: Tool::Brush,
            usual_tool: Tool::Brush,
            material: "fine_sand".into(),
            tip: Tip { radius, square: false },
            is_hollow: false,
            wall: 3,
            paints_over: false,
            only: None,
            volley: Volley::Brushful,
            degrees_per_second: 500.0,
            selection: None,
            star: None,
            drag: None,
            is_constrained: false,
            pointer: (0, 0),
            jobs: Vec::new(),
            fill_cancelled: Arc::default(),
            picked: Arc::default(),
        }
    }

    fn run(&mut self, job: impl AsyncFnOnce(&mut Editor) -> Result<()> + Send + 'static) {
        self.jobs.push((None, runner::job(job)));
    }

    /// Part of a stroke, unless that began on a switch or a button.
    fn run_stroke(&mut self, job: impl FnOnce(&mut Editor) -> Result<()> + Send + 'static) {
        self.run(async |editor| if editor.controls.is_pressing { Ok(()) } else { job(editor) });
    }

    fn run_slow(
        &mut self,
        label: &'static str,
        job: impl AsyncFnOnce(&mut Editor) -> Result<()> + Send + 'static,
    ) {
        self.jobs.push((Some(label), runner::job(job)));
    }

    pub fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        use Tool::{Brush, Ellipse, Fill, Line, Rectangle, Spray, Throw};
        if matches!(tool, Brush | Spray | Line | Rectangle | Ellipse | Fill | Throw) {
            (self.usual_tool, self.selection) = (tool, None);
        }
    }

    /// Also takes up a tool that can use it.
    pub fn choose_material(&mut self, name: &str) {
        self.material = name.into();
        self.choose(self.usual_tool);
    }

    /// Changes the brush, or the wall if a hollow shape is in hand.
    pub fn resize_tip(&mut self, larger: bool) {
        let next = |size: i32| if larger { size + 1 + size / 4 } else { size - 1 - size / 5 };
        if self.is_hollow && matches!(self.tool, Tool::Rectangle | Tool::Ellipse) {
            self.wall = next(self.wall).clamp(1, MAX_WALL);
        } else {
            self.tip.radius = next(self.tip.radius).clamp(0, MAX_RADIUS);
        }
    }

    /// What a drag of the rectangle or the ellipse paints.
    pub fn figure(&self, Drag { tool, from, to, .. }: Drag) -> Figure {
        let wall = self.is_hollow.then_some(self.wall);
        Figure { rect: Rect::spanning(from, to), is_round: tool == Tool::Ellipse, wall }
    }

    /// Follows Shift. A stroke that is under way goes on as a line.
    pub fn constrain(&mut self, is_constrained: bool, now: &ToolContext) {
        if std::mem::replace(&mut self.is_constrained, is_constrained) == is_constrained {
            return;
        }
        if let Some(drag @ Drag { tool: Tool::Brush | Tool::Eraser, .. }) = self.drag {
            self.drag = Some(Drag { tool: Tool::Line, from: drag.to, ..drag });
            self.run(async |editor| editor.let_go());
        }
        self.move_to(self.pointer, now);
    }

    fn paint(&self, erases: bool) -> Paint {
        let reach = match &self.only {
            Some(name) => Reach::Only(name.clone()),
            None if erases || self.paints_over => Reach::Anything,
            None => Reach::Empty,
        };
        Paint { material: (!erases).then(|| self.material.clone()), reach }
    }

    /// Whether a click with the tool in hand works a switch or a button.
    pub fn can_press(&self) -> bool {
        let only_fills = self.paint(false).reach == Reach::Empty;
        self.tool == Tool::Pan || matches!(self.tool, Tool::Brush | Tool::Spray) && only_fills
    }

    /// To be called once a frame, with the seconds since the last.
    pub fn update(&mut self, now: &ToolContext, seconds: f64) {
        if let Some(name) = { lock(&self.picked).take() } {
            self.choose_material(&name);
        }
        if now.materials.id(&self.material).is_err() {
            self.material = "fine_sand".into();
        }
        self.only.take_if(|name| now.materials.id(name).is_err());
        if let Some(Drag { tool: Tool::Spray, to, erases, .. }) = self.drag {
            let (tip, paint) = (self.tip, self.paint(erases));
            let grains = (SPRAY_RATE * tip.area()).max(20.0) * seconds;
            self.run_stroke(move |editor| editor.scatter((to, to), tip, grains, &paint));
        }
        self.warm(seconds);
    }

    /// If a tool that warms or cools is down, it acts on all that it has passed over since it last did.
    fn warm(&mut self, seconds: f64) {
        let Some(drag) = self.drag.as_mut().filter(|it| matches!(it.tool, Tool::Warm | Tool::Cool))
        else {
            return;
        };
        let ends = (std::mem::replace(&mut drag.from, drag.to), drag.to);
        let sign = if (drag.tool == Tool::Warm) == drag.erases { -1.0 } else { 1.0 };
        let (tip, degrees, reach) =
            (self.tip, sign * self.degrees_per_second * seconds, self.paint(true).reach);
        self.run(async move |editor| editor.warm(ends, tip, degrees, &reach));
    }

    pub fn press(&mut self, at: Point, secondary: bool, now: &ToolContext) {
        self.finish();
        let tool = match self.tool {
            Tool::Paste if secondary => return self.cancel(),
            Tool::Eyedropper | Tool::Throw | Tool::Pan | Tool::Select if secondary => Tool::Eraser,
            tool => tool,
        };
        let erases = secondary || tool == Tool::Eraser;
        let draws_line = self.is_constrained && matches!(tool, Tool::Brush | Tool::Eraser);
        let tool = if draws_line { Tool::Line } else { tool };
        self.pointer = at;
        let (drag, mut paint) = (Drag { tool, from: at, to: at, erases }, self.paint(erases));
        match tool {
            Tool::Brush | Tool::Eraser | Tool::Spray => {
                let can_press = self.can_press() && !erases;
                self.run(async move |editor| match can_press && editor.press(at).await? {
                    true => Ok(()),
                    false => editor.checkpoint().await,
                });
                self.drag = Some(drag);
                self.brush(drag, now);
            }
            Tool::Warm | Tool::Cool => {
                self.run(Editor::checkpoint);
                self.drag = Some(drag);
                self.warm(CLICK_SECONDS);
            }
            Tool::Line | Tool::Rectangle | Tool::Ellipse | Tool::Select | Tool::Throw => {
                self.drag = Some(drag)
            }
            Tool::Fill => {
                // The region is of one material, and clicking it says that it is to go.
                paint.reach =
                    if paint.reach == Reach::Empty { Reach::Anything } else { paint.reach };
                self.fill_cancelled = Arc::default();
                let cancelled = self.fill_cancelled.clone();
                self.run_slow("Filling… Esc cancels", async move |editor| {
                    editor.fill(at, &paint, &cancelled).await
                });
            }
            Tool::Eyedropper => {
                let picked = self.picked.clone();
                self.run(async move |editor| {
                    *lock(&picked) = editor.inspect(at).await?.0.filter(|name| name != "empty");
                    Ok(())
                });
            }
            Tool::Paste => self
                .run_slow("Pasting…", async move |editor| editor.paste(at, &paint.reach).await),
            Tool::Star => self.press_star(drag, now),
            Tool::Pan => {
                self.run(async move |editor| editor.press(at).await.map(drop));
                self.drag = Some(drag);
            }
        }
    }

    /// Paints from `drag.from` to `drag.to`.
    fn brush(&mut self, Drag { tool, from, to, erases }: Drag, now: &ToolContext) {
        let (tip, paint) = (self.tip, self.paint(erases));
        let is_loose = !erases
            && now.materials.id(&self.material).is_ok_and(|id| now.materials.get(id).is_loose());
        let length = f64::from(to.0 - from.0).hypot(f64::from(to.1 - from.1));
        let swept = if from == to { tip.area() } else { length * f64::from(2 * tip.radius + 1) };
        let held = (tool != Tool::Spray && (erases || is_loose) && now.playing).then(|| Held {
            at: to,
            tip,
            paint: paint.clone(),
        });
        self.run_stroke(move |editor| {
            let scatters = tool == Tool::Spray || is_loose && held.is_some();
            let density = TRAIL_DENSITY / if tool == Tool::Spray { 3.0 } else { 1.0 };
            editor.hold(held);
            match scatters {
                true => editor.scatter((from, to), tip, (density * swept).max(1.0), &paint),
                false => editor.stroke((from, to), tip, &paint),
            }
        });
    }

    fn press_star(&mut self, drag: Drag, now: &ToolContext) {
        let Parameters { size, speed, sky, .. } = now.parameters;
        let place = [drag.to.0, drag.to.1].map(|along| f64::from(along) + 0.5);
        let distance = |star: &Star| {
            (real(star.position[0]) - place[0]).hypot(real(star.position[1]) - place[1])
        };
        let hit = sky.stars.iter().rposition(|star| distance(star) <= now.grab_distance);
        let has_room = sky.stars.len() < MAX_STARS;
        match hit {
            Some(star) if drag.erases => return self.remove_star(star),
            None if drag.erases || size.index(drag.to.0, drag.to.1).is_none() => return,
            None if !has_room => {
                return self.run(async |_| {
                    Err(crate::Error::Invalid(format!("a world holds at most {MAX_STARS} stars")))
                });
            }
            _ => self.run(Editor::checkpoint),
        }
        if hit.is_none() {
            // An orbit a quarter of the world out takes four seconds.
            let (radius, period) =
                (f64::from(size.width.min(size.height)) / 4.0, 4.0 * f64::from(*speed));
            let star = Star::new(place, (TAU / period).powi(2) * radius.powi(3));
            self.change_sky(move |sky| {
                sky.stars.extend((sky.stars.len() < MAX_STARS).then_some(star))
            });
        }
        (self.star, self.drag) = (hit.or(Some(sky.stars.len())), Some(drag));
    }

    /// Part of the change that the last checkpoint began.
    pub fn change_sky(&mut self, change: impl FnOnce(&mut Sky) + Send + 'static) {
        self.run(async |editor| {
            let mut sky = editor.engine.world.view().parameters.sky;
            change(&mut sky);
            editor.edit(Edit::Sky(sky))
        });
    }

    pub fn change_star(&mut self, change: impl FnOnce(&mut Star) + Send + 'static) {
        let Some(star) = self.star else { return };
        self.change_sky(move |sky| _ = sky.stars.get_mut(star).map(change));
    }

    pub fn checkpoint(&mut self) {
        self.run(Editor::checkpoint);
    }

    pub fn remove_star(&mut self, star: usize) {
        self.star = None;
        self.checkpoint();
        self.change_sky(move |sky| _ = (star < sky.stars.len()).then(|| sky.stars.remove(star)));
    }

    pub fn move_to(&mut self, at: Point, now: &ToolContext) {
        let Some(drag) = self.drag else { return };
        self.pointer = at;
        let at = match drag.tool {
            _ if !self.is_constrained => at,
            Tool::Line => shapes::straightened(drag.from, at),
            Tool::Rectangle | Tool::Ellipse | Tool::Select => shapes::squared(drag.from, at),
            _ => at,
        };
        if drag.to == at {
            return;
        }
        self.drag = Some(Drag { to: at, ..drag });
        match drag.tool {
            Tool::Brush | Tool::Eraser | Tool::Spray => {
                self.brush(Drag { from: drag.to, to: at, ..drag }, now)
            }
            Tool::Star if now.parameters.size.index(at.0, at.1).is_some() => {
                self.change_star(move |star| {
                    star.position = [at.0, at.1].map(|it| fixed(f64::from(it) + 0.5))
                });
            }
            _ => {}
        }
    }

    pub fn release(&mut self, now: &ToolContext) {
        let Some(drag @ Drag { tool, from, to, erases }) = self.drag else { return };
        if from != to {
            self.warm(CLICK_SECONDS);
        }
        self.finish();
        let (tip, paint, figure) = (self.tip, self.paint(erases), self.figure(drag));
        match tool {
            Tool::Line | Tool::Rectangle | Tool::Ellipse => self.run(async move |editor| {
                let mask = match tool {
                    Tool::Line => shapes::stroke(from, to, tip, editor.size()),
                    _ => figure.mask(editor.size()),
                };
                editor.checkpoint().await?;
                editor.paint(mask, &paint)
            }),
            Tool::Select => {
                let area = figure.rect.clipped(now.parameters.size);
                self.selection = (from != to && area.size().cells() > 0).then_some(area);
            }
            Tool::Throw => {
                let (volley, material) = (self.volley, self.material.clone());
                self.run(async move |editor| {
                    editor.throw((from, to), volley, tip, &material).await
                });
            }
            _ => {}
        }
    }

    /// Ends a stroke. A shape that is being dragged is dropped.
    pub fn finish(&mut self) {
        if self.drag.take().is_some() {
            self.run(async |editor| editor.let_go());
        }
    }

    pub fn cancel(&mut self) {
        self.fill_cancelled.store(true, Ordering::Relaxed);
        self.finish();
        self.selection = None;
        if self.tool == Tool::Paste {
            self.choose(self.usual_tool);
        }
    }

    /// Turns what is being pasted, or else the selection.
    pub fn turn(&mut self, turn: Turn) {
        match self.selection {
            _ if self.tool == Tool::Paste => {}
            // Rotated, it would no longer fit its place, so it is lifted and put down with a click.
            Some(area) if turn == Turn::Clockwise => {
                self.run_slow("Lifting…", async move |editor| editor.cut(area).await);
                (self.tool, self.selection) = (Tool::Paste, None);
            }
            Some(area) => {
                return self.run_slow("Flipping…", async move |editor| {
                    editor.flip_area(area, turn).await
                });
            }
            None => return,
        }
        self.run_slow("Turning…", async move |editor| editor.turn_clip(turn));
    }
}
