//! A private X server with the program on it, a mouse and keyboard, and a view of the screen.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const SCREEN: [usize; 2] = [1000, 700];
/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(180);

/// Ends with the test, also when that fails.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Waits for its end.
    pub fn succeeds(&mut self) -> bool {
        self.0.wait().unwrap().success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    pub server: Process,
    display: String,
    folder: tempfile::TempDir,
}

pub fn until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{}x{}x24", SCREEN[0], SCREEN[1]),
        ]);
        let server = command
            .arg("-fbdir")
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let (mut server, mut number) =
            (Process(server.expect("the window's tests need the package xvfb")), String::new());
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { server, display: format!(":{}", number.trim()), folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Returns when the window has drawn its panels.
    pub fn start(&self, arguments: &str) -> Process {
        until("the last window has gone", || self.title().is_empty());
        let variables =
            [("DISPLAY", self.display.as_ref()), ("WINIT_X11_SCALE_FACTOR", "1".as_ref())];
        let program = self.start_with(arguments, variables);
        self.input("search --name Sandsweep windowfocus --sync");
        program
    }

    /// Also gives the compositor, which fills the X screen and takes its mouse from there.
    pub fn start_on_wayland(&self, arguments: &str) -> (Process, Process) {
        let compositor = Command::new("weston")
            .args(["--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so"])
            .args(["--no-config", "--socket=wayland", "--idle-time=0"])
            .args([format!("--width={}", SCREEN[0]), format!("--height={}", SCREEN[1])])
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .stderr(Stdio::null())
            .spawn();
        let compositor = Process(compositor.expect("the window's tests need the package weston"));
        until("the compositor listens", || self.path("wayland").exists());
        let socket = self.path("wayland");
        (self.start_with(arguments, [("WAYLAND_DISPLAY", socket.as_os_str())]), compositor)
    }

    fn start_with<const N: usize>(
        &self,
        arguments: &str,
        variables: [(&str, &OsStr); N],
    ) -> Process {
        let arguments = format!("{arguments} --adapter llvmpipe");
        let mut command = crate::sandsweep(self.folder.path(), &arguments);
        let mut program = Process(command.envs(variables).spawn().unwrap());
        until("the window is drawn", || {
            assert_eq!(program.0.try_wait().unwrap(), None, "the program ended");
            self.find([0x1b, 0x1f, 0x29], 0).len() > 10_000
        });
        program
    }

    /// Runs xdotool.
    pub fn input(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8_lossy(
            &output.expect("the window's tests need the package xdotool").stdout,
        )
        .trim()
        .to_owned()
    }

    pub fn title(&self) -> String {
        self.input("search --name Sandsweep getwindowname")
    }

    /// The pixels from column `left` on that are within 12 of `color` in every channel.
    pub fn find(&self, color: [u8; 3], left: usize) -> Vec<(usize, usize)> {
        // The server keeps the screen in an XWD file, whose pixels come last, blue first.
        let file = std::fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * SCREEN[0] * SCREEN[1]..].chunks(4).enumerate();
        let matching = pixels.filter(|(_, pixel)| {
            (0..3).all(|channel| pixel[2 - channel].abs_diff(color[channel]) <= 12)
        });
        matching
            .map(|(index, _)| (index % SCREEN[0], index / SCREEN[0]))
            .filter(|&(x, _)| x >= left)
            .collect()
    }
}
