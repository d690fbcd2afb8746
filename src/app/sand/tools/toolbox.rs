//! Which tool is in hand, and its drag.

use egui::{CursorIcon, Ui};

use super::brush::{BRUSH, ERASER};
use super::hand::{FIRST_MATERIAL, Hand};
use super::options::Options;
use super::outlines::{corners, outline};
use super::paste::PASTE;
use super::select::SELECT;
use super::tool::{Behaviour, Drag, RightButton, Tool, ToolContext};
use crate::app::actions::Action;
use crate::app::editor::{Report, Turn, flip, pressing};
use crate::app::sand::sight::Sight;
use crate::world::{Point, Rect};

/// Those of the tools that have been used.
#[derive(Default)]
struct Behaviours(Vec<(&'static Tool, Box<dyn Behaviour>)>);

impl Behaviours {
    fn of(&mut self, tool: &'static Tool) -> &mut dyn Behaviour {
        let index = self.0.iter().position(|it| it.0 == tool).unwrap_or_else(|| {
            self.0.push((tool, (tool.behaviour)()));
            self.0.len() - 1
        });
        self.0[index].1.as_mut()
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Box<dyn Behaviour>> {
        self.0.iter_mut().map(|(_, behaviour)| behaviour)
    }
}

pub struct Toolbox {
    pub tool: &'static Tool,
    /// What comes back after the eyedropper or a paste.
    pub usual_tool: &'static Tool,
    behaviours: Behaviours,
    pub hand: Hand,
    pub drag: Option<Drag>,
    /// Shift is down.
    is_constrained: bool,
    /// Where the pointer is during a drag. With Shift, the drag may end elsewhere.
    pointer: Point,
    /// A job has been given that fills the clipboard. The editor may not have done it yet.
    pub has_clip: bool,
}

impl Toolbox {
    pub fn new(radius: i32) -> Self {
        Self {
            tool: BRUSH,
            usual_tool: BRUSH,
            behaviours: Behaviours::default(),
            hand: Hand::new(radius),
            drag: None,
            is_constrained: false,
            pointer: (0, 0),
            has_clip: false,
        }
    }

    pub fn choose(&mut self, tool: &'static Tool) {
        self.tool = tool;
        if tool.uses_material {
            (self.usual_tool, self.hand.selection) = (tool, None);
        }
    }

    /// Also takes up a tool that can use it.
    pub fn choose_material(&mut self, name: &str) {
        self.hand.material = name.into();
        self.choose(self.usual_tool);
    }

    pub fn select(&mut self, area: Rect) {
        self.choose(SELECT);
        self.hand.selection = Some(area);
    }

    pub fn begin_pasting(&mut self) {
        self.has_clip = true;
        self.choose(PASTE);
    }

    pub fn resize(&mut self, larger: bool) {
        self.behaviours.of(self.tool).resize(&mut self.hand, larger);
    }

    /// Follows Shift. A stroke that is under way goes on as a line.
    pub fn constrain(&mut self, is_constrained: bool, now: &ToolContext) {
        if std::mem::replace(&mut self.is_constrained, is_constrained) == is_constrained {
            return;
        }
        if let Some(drag) = self.drag
            && let Some(tool) = drag.tool.with_shift
        {
            self.finish();
            self.drag = Some(Drag { tool, from: drag.to, ..drag });
        }
        self.move_to(self.pointer, now);
    }

    /// To be called once a frame, with the seconds since the last.
    pub fn update(&mut self, now: &ToolContext, seconds: f64) {
        let pick = self.behaviours.all().find_map(|behaviour| behaviour.take_pick());
        if let Some(name) = pick {
            self.choose_material(&name);
        }
        if now.materials.id(&self.hand.material).is_err() {
            self.hand.material = FIRST_MATERIAL.into();
        }
        self.hand.only.take_if(|name| now.materials.id(name).is_err());
        if let Some(drag) = &mut self.drag {
            self.behaviours.of(drag.tool).held(&mut self.hand, drag, seconds);
        }
    }

    pub fn press(&mut self, at: Point, secondary: bool, now: &ToolContext) {
        self.finish();
        let tool = match self.tool.right_button {
            RightButton::Cancels if secondary => return self.cancel(),
            RightButton::TakesEraser if secondary => ERASER,
            _ => self.tool,
        };
        let erases = secondary || tool.erases;
        let tool = tool.with_shift.filter(|_| self.is_constrained).unwrap_or(tool);
        self.pointer = at;
        let drag = Drag { tool, from: at, to: at, erases };
        self.drag = self.behaviours.of(tool).press(&mut self.hand, drag, now).then_some(drag);
    }

    pub fn move_to(&mut self, at: Point, now: &ToolContext) {
        let Some(drag) = self.drag else { return };
        self.pointer = at;
        let behaviour = self.behaviours.of(drag.tool);
        let to = if self.is_constrained { behaviour.constrained(drag.from, at) } else { at };
        if to != drag.to {
            self.drag = Some(Drag { to, ..drag });
            behaviour.moved(&mut self.hand, Drag { from: drag.to, to, ..drag }, now);
        }
    }

    pub fn release(&mut self, now: &ToolContext) {
        let Some(drag) = self.drag else { return };
        self.finish();
        self.behaviours.of(drag.tool).release(&mut self.hand, drag, now);
    }

    /// Ends a stroke. A shape that is being dragged is dropped.
    pub fn finish(&mut self) {
        if self.drag.take().is_some() {
            self.hand.run(async |editor| pressing::let_go(&mut editor.work));
        }
    }

    pub fn cancel(&mut self) {
        self.behaviours.all().for_each(|behaviour| behaviour.cancel());
        self.finish();
        self.hand.selection = None;
        if self.tool == PASTE {
            self.choose(self.usual_tool);
        }
    }

    /// Turns what is being pasted, or else the selection.
    pub fn turn(&mut self, turn: Turn) {
        match self.hand.selection {
            _ if self.tool == PASTE => {}
            // Rotated, it would no longer fit its place, so it is lifted and put down with a click.
            Some(area) if turn == Turn::Clockwise => {
                self.hand.run_slow("Lifting…", async move |editor| {
                    editor.clipboard.cut(&mut editor.work, area).await
                });
                (self.tool, self.hand.selection) = (PASTE, None);
            }
            Some(area) => {
                return self.hand.run_slow("Flipping…", async move |editor| {
                    flip(&mut editor.work, area, turn).await
                });
            }
            None => return,
        }
        self.has_clip = true;
        self.hand.run_slow("Turning…", async move |editor| editor.clipboard.turn(turn));
    }

    pub fn show_options(
        &mut self,
        ui: &mut Ui,
        report: &Report,
        trails: &mut bool,
        asked: &mut Vec<Action>,
    ) {
        let mut options = Options { hand: &mut self.hand, report, trails, asked };
        self.behaviours.of(self.tool).options(ui, &mut options);
    }

    /// Draws the selection, and what the tool is about to do.
    pub fn show_overlay(&mut self, sight: &Sight) {
        if let Some(selection) = self.hand.selection.filter(|_| self.tool != PASTE) {
            outline(sight.painter, corners(sight.viewport.on_screen(selection)));
        }
        self.behaviours.of(self.tool).mark(sight);
        let tool = self.drag.map_or(self.tool, |drag| drag.tool);
        let (behaviour, context) = (self.behaviours.of(tool), sight.painter.ctx());
        self.drag.inspect(|&drag| behaviour.preview(&self.hand, drag, sight));
        let Some(at) = self.drag.map(|drag| drag.to).or(sight.pointed) else { return };
        if self.drag.is_none() && behaviour.can_press(&self.hand) && points_at_control(sight.report)
        {
            return context.set_cursor_icon(CursorIcon::PointingHand);
        }
        context.set_cursor_icon(match tool.pans {
            _ if sight.viewport.is_panning() => CursorIcon::Grabbing,
            true => CursorIcon::Grab,
            false => CursorIcon::Crosshair,
        });
        behaviour.cursor(&self.hand, at, self.drag, sight);
    }

    /// The state of a tool, and the hand that its methods take.
    #[cfg(test)]
    pub fn state<T: Behaviour>(&mut self) -> (&mut T, &mut Hand) {
        super::TOOLS.iter().for_each(|(tool, _)| _ = self.behaviours.of(tool));
        let found = self
            .behaviours
            .all()
            .find_map(|it| (it.as_mut() as &mut dyn std::any::Any).downcast_mut());
        (found.unwrap(), &mut self.hand)
    }
}

fn points_at_control(report: &Report) -> bool {
    let materials = report.view.materials();
    let pointed = report.readout.pointed.as_ref().and_then(|it| materials.find(it, ""));
    pointed.is_some_and(|id| materials.get(id).electric.is_control())
}
