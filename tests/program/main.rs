//! The `sandsweep` program, as its users run it.
#![cfg(feature = "app")]

mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
mod logs;
mod runs;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;
use std::process::Command;

/// The program, with `folder` as its home and no display.
fn sandsweep(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandsweep"));
    command.args(arguments.split_whitespace()).current_dir(folder).env("HOME", folder);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_DATA_HOME", "XDG_CONFIG_HOME"]
    {
        command.env_remove(name);
    }
    command
}
