//! The sandbox in a desktop's window.

mod exits;
mod file_dialog;
mod screen;
mod shell;
pub mod system;
mod watch;

pub use shell::Display;
