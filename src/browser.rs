//! What the page's script does for the program. `web/src/host.ts` has the other half.

use js_sys::{Array, JsString, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "sandsweep-host")]
extern "C" {
    pub async fn pause(milliseconds: f64);
    /// Those that are still being compiled. One that is used before then holds up the frames.
    #[wasm_bindgen(js_name = kernelsLeft)]
    pub fn kernels_left() -> usize;

    #[wasm_bindgen(catch)]
    pub async fn read(path: &str) -> Result<Uint8Array, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn keep(path: &str, bytes: Uint8Array) -> Result<(), JsValue>;
    /// Pairs of a path and the milliseconds from 1970 to when it was written.
    #[wasm_bindgen(catch)]
    pub async fn list(folder: &str) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn remove(path: &str) -> Result<(), JsValue>;
    /// Says once that another tab has written it.
    #[wasm_bindgen(js_name = takeChange)]
    pub fn take_change(path: &str) -> bool;
    /// False if another tab has it. Each that succeeds is followed by a [`release`].
    pub async fn claim(autosave: &str) -> JsValue;
    pub fn release(autosave: &str);
    #[wasm_bindgen(catch)]
    pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    /// The name to [`read`], which is empty if the user cancels.
    pub async fn pick() -> JsString;

    /// Hands the user a link to the site with this fragment. Gives what to tell them, if anything.
    #[wasm_bindgen(js_name = shareLink)]
    pub fn share_link(fragment: &str) -> Promise;
    /// The same for a PNG, which is copied before this returns.
    #[wasm_bindgen(js_name = sharePicture)]
    pub fn share_picture(name: &str, bytes: &[u8]) -> Promise;
    /// If the clipboard refuses, it shows the report instead. Gives whether it is known to have
    /// been copied.
    #[wasm_bindgen(js_name = copyReport)]
    pub async fn copy_report(report: &str) -> JsValue;
    /// The browser and the maker of the GPU, as far as it tells.
    pub fn platform() -> String;
    /// For a reload of this tab.
    pub fn remember(autosave: &str, is_paused: bool);
    /// For the tab and for screen readers.
    pub fn describe(title: &str, status: &str, notices: &str);
    /// A list in JSON, for screen readers.
    #[wasm_bindgen(js_name = showControls)]
    pub fn show_controls(controls: &str);
    /// Whether fingers are the main way to point.
    #[wasm_bindgen(js_name = hasTouchScreen)]
    pub fn has_touch_screen() -> bool;
    pub fn fail(cause: &str);
}

pub fn failure(error: JsValue) -> std::io::Error {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
    std::io::Error::other(message.unwrap_or_else(|| format!("{error:?}")))
}
