//! Controls for screen readers. AccessKit has no adapter for the web, so the page's script gets the
//! controls of egui's tree, and keeps an unseen button over each.

use std::collections::HashMap;

use egui::accesskit::{Action, ActionRequest, Node, NodeId, Toggled, TreeId, TreeUpdate};

use crate::browser;

/// As `web/src/controls.ts` reads it.
#[derive(serde::Serialize)]
struct Control<'a> {
    /// As text, since a script's numbers are too short.
    id: String,
    name: &'a str,
    /// Left, top, width and height, in CSS pixels.
    place: [f64; 4],
    pressed: Option<bool>,
    disabled: bool,
    focused: bool,
}

fn control_of(id: NodeId, node: &Node, focus: NodeId) -> Option<Control<'_>> {
    let bounds = node.bounds().filter(|_| node.supports_action(Action::Focus))?;
    Some(Control {
        id: id.0.to_string(),
        name: node.label().or(node.value())?,
        place: [bounds.x0, bounds.y0, bounds.width(), bounds.height()],
        pressed: node.toggled().map(|it| it == Toggled::True),
        disabled: node.is_disabled(),
        focused: id == focus,
    })
}

/// In the order of the tree.
fn controls(update: &TreeUpdate) -> Vec<Control<'_>> {
    let nodes: HashMap<_, _> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let (mut waiting, mut found) =
        (Vec::from_iter(update.tree.as_ref().map(|it| it.root)), Vec::new());
    while let Some(id) = waiting.pop() {
        let Some(node) = nodes.get(&id) else { continue };
        found.extend(control_of(id, node, update.focus));
        waiting.extend(node.children().iter().rev());
    }
    found
}

#[derive(Default)]
pub struct Controls {
    /// What the script was last told.
    told: String,
    /// Those that a screen reader has used since the last frame.
    pub used: Vec<u64>,
}

impl egui::Plugin for Controls {
    fn debug_name(&self) -> &'static str {
        "controls"
    }

    fn setup(&mut self, context: &egui::Context) {
        context.enable_accesskit();
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        // The focus lets keys go on with a slider, a field or the world.
        for (id, action) in
            self.used.drain(..).flat_map(|id| [(id, Action::Focus), (id, Action::Click)])
        {
            let (target_tree, target_node) = (TreeId::ROOT, NodeId(id));
            let request = ActionRequest { action, target_tree, target_node, data: None };
            input.events.push(egui::Event::AccessKitActionRequest(request));
        }
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let Some(update) = output.platform_output.accesskit_update.take() else { return };
        let text = serde_json::to_string(&controls(&update)).expect("it holds only plain values");
        if text != self.told {
            browser::show_controls(&text);
            self.told = text;
        }
    }
}
