//! The sandbox in a desktop's window.

mod screen;
mod shell;

pub use shell::Display;
