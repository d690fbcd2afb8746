//! Taking a material from the world.

use std::sync::{Arc, Mutex};

use egui::Key;

use super::hand::Hand;
use super::tool::{Behaviour, Drag, RightButton, Tool, ToolContext};
use crate::app::actions::{Command, key};
use crate::gpu::lock;

pub const EYEDROPPER: &Tool = &Tool {
    hint: "Takes a material from the world",
    right_button: RightButton::TakesEraser,
    ..Tool::new(Command::new("Pick", &[key(Key::I)]), || Box::<Eyedropper>::default())
};

#[derive(Default)]
struct Eyedropper {
    /// Where the job leaves what it has found.
    picked: Arc<Mutex<Option<String>>>,
}

impl Behaviour for Eyedropper {
    fn press(&mut self, hand: &mut Hand, drag: Drag, _: &ToolContext) -> bool {
        let (at, picked) = (drag.to, self.picked.clone());
        hand.run(async move |editor| {
            let (name, _) = editor.work.world.inspect(at).await?;
            *lock(&picked) = name.filter(|name| name != "empty");
            Ok(())
        });
        false
    }

    fn take_pick(&mut self) -> Option<String> {
        lock(&self.picked).take()
    }
}
