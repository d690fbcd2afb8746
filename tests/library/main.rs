//! The library, through its public API alone. The GPU runs on a device that the tests own.

mod agreement;
mod drawing;
mod embed;
mod heat;
mod host;
mod oracle;
mod pictures;
mod pins;
mod recording;
mod simulation;
mod sleep;
mod speed;
mod worlds;

#[path = "../../examples/embed/game.rs"]
mod game;
#[path = "../../examples/embed/hero.rs"]
mod hero;
#[path = "../../examples/embed/scene.rs"]
mod scene;

use sandsweep::{Backend, Edits, Materials, Shape, Simulation, World};
