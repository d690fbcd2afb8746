//! Pictures in formats that we do not read. Without a word on that, they would fail as text scenes.

use std::path::Path;

use image::ImageFormat;

use crate::files::has_extension;

/// Those that the `image` crate does not know at all.
const OTHERS: [&str; 12] =
    ["heic", "heif", "jxl", "jp2", "dng", "svg", "svgz", "psd", "xcf", "kra", "ase", "aseprite"];

fn refusal(extension: &str) -> String {
    format!(
        "it is a picture in a format that Sandsweep does not read ({}); save it as PNG, JPEG, GIF, BMP or WebP",
        extension.to_uppercase()
    )
}

pub(super) fn check_format(format: ImageFormat) -> Result<(), String> {
    if format.reading_enabled() { Ok(()) } else { Err(refusal(format.extensions_str()[0])) }
}

pub fn check_extension(path: &Path) -> Result<(), String> {
    let is_known = ImageFormat::from_path(path).is_ok_and(|format| !format.reading_enabled());
    if is_known || OTHERS.iter().any(|other| has_extension(path, other)) {
        return Err(refusal(&path.extension().unwrap_or_default().to_string_lossy()));
    }
    Ok(())
}

/// `start` is the first bytes of a file. A PNM picture starts with two of our symbols, such as
/// `P1`.
pub fn check_start(start: &[u8]) -> Result<(), String> {
    let format = image::guess_format(start).ok().filter(|&format| format != ImageFormat::Pnm);
    format.map_or(Ok(()), check_format)
}
