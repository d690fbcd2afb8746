//! The ways out on which the process ends before the event loop does.
//!
//! Xlib calls `exit` when its server goes. Windows ends a process as soon as it has answered the
//! closing of its console, or the end of the session, and winit tells us of neither.

use std::sync::{Arc, Mutex};

use winit::window::Window;

use crate::gpu::{Gpu, lock};

static STORE: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

/// `store` may be called on any thread, and returns when the work is safe.
pub fn on_sudden_exit(gpu: &Arc<Gpu>, store: impl Fn() + Send + 'static) {
    let gpu = gpu.clone();
    *lock(&STORE) = Some(Box::new(move || {
        store();
        gpu.stop_compiling();
    }));
}

#[cfg(not(target_os = "macos"))]
fn store() {
    lock(&STORE).iter().for_each(|store| store());
}

/// Here the event loop hears of every way out.
#[cfg(target_os = "macos")]
pub fn watch_for_exits(_: &Window) {}

/// `atexit` would be too late. By then a software driver's compiler has been torn down, and a
/// shader that it is working on never ends, so nothing more can be read from the GPU.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn watch_for_exits(window: &Window) {
    use std::io::Write;

    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use x11_dl::xlib::{Display, Xlib};

    extern "C" fn on_lost_server(_: *mut Display) -> std::ffi::c_int {
        store();
        _ = writeln!(std::io::stderr(), "sandsweep: the display has gone");
        0
    }

    if let Ok(RawWindowHandle::Xlib(_)) = window.window_handle().map(|it| it.as_raw()) {
        let xlib = Xlib::open().expect("winit has loaded it");
        // SAFETY: the handler is a plain function, and makes no call to Xlib.
        unsafe { (xlib.XSetIOErrorHandler)(Some(on_lost_server)) };
    }
}

#[cfg(windows)]
pub fn watch_for_exits(window: &Window) {
    use windows_sys::Win32::Foundation::{FALSE, HWND, LPARAM, LRESULT, TRUE, WPARAM};
    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };
    use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
    use windows_sys::Win32::UI::WindowsAndMessaging::WM_ENDSESSION;
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};

    unsafe extern "system" fn on_console_event(event: u32) -> windows_sys::core::BOOL {
        if !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            store();
        }
        FALSE
    }

    unsafe extern "system" fn on_message(
        window: HWND,
        message: u32,
        first: WPARAM,
        second: LPARAM,
        _: usize,
        _: usize,
    ) -> LRESULT {
        if message == WM_ENDSESSION && first != 0 {
            store();
        }
        // SAFETY: the message goes on as it came.
        unsafe { DefSubclassProc(window, message, first, second) }
    }

    // SAFETY: the handler is a plain function. As the last one added, it is called first.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
    if let Ok(RawWindowHandle::Win32(handle)) = window.window_handle().map(|it| it.as_raw()) {
        // SAFETY: the window is alive, and this is its thread.
        unsafe { SetWindowSubclass(handle.hwnd.get() as HWND, Some(on_message), 0, 0) };
    }
}
