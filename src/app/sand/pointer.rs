//! Passes the pointer's events on to the tools, and their jobs on to the editor.

use egui::{Event, PointerButton};

use super::remote::Remote;
use super::tools::{ToolContext, Toolbox};
use crate::app::runner::Message;
use crate::app::viewport::Viewport;

pub fn send_jobs(toolbox: &mut Toolbox, remote: &Remote) {
    for (label, job) in toolbox.hand.jobs.drain(..) {
        remote.worker.send(Message::Job(label, job));
    }
}

#[derive(Default)]
pub struct Pointer {
    /// A press that closes a menu must not paint.
    had_popup: bool,
}

impl Pointer {
    /// Says whether the world has been pressed on. It goes event by event, so that a stroke keeps
    /// its shape however slow the frames are.
    pub fn use_tools(
        &mut self,
        context: &egui::Context,
        toolbox: &mut Toolbox,
        viewport: &mut Viewport,
        remote: &Remote,
    ) -> bool {
        let now = ToolContext {
            parameters: &remote.report.view.parameters,
            materials: remote.report.view.materials(),
            playing: remote.transport.playing,
            grab_distance: f64::from(14.0 / viewport.points_per_cell()),
        };
        let mut has_pressed = false;
        for event in std::mem::take(&mut viewport.events) {
            match event {
                Event::PointerButton { button: PointerButton::Middle, .. } => {}
                Event::PointerButton { pressed: false, modifiers, .. } => {
                    toolbox.constrain(modifiers.shift, &now);
                    toolbox.release(&now);
                }
                Event::PointerButton { pos, button, modifiers, .. }
                    if viewport.is_exposed(context, pos) && !modifiers.alt && !self.had_popup =>
                {
                    has_pressed = true;
                    toolbox.constrain(modifiers.shift, &now);
                    toolbox.press(viewport.point_at(pos), button == PointerButton::Secondary, &now);
                }
                Event::PointerMoved(position) => toolbox.move_to(viewport.point_at(position), &now),
                Event::WindowFocused(false) => toolbox.finish(),
                _ => {}
            }
        }
        toolbox.constrain(context.input(|input| input.modifiers.shift), &now);
        self.had_popup =
            egui::Popup::is_any_open(context) || self.had_popup && viewport.fingers.is_unsure();
        toolbox.update(&now, context.input(|input| input.stable_dt).min(0.1).into());
        if toolbox.drag.is_some_and(|drag| drag.tool.acts_while_held) {
            context.request_repaint();
        }
        send_jobs(toolbox, remote);
        has_pressed
    }
}
