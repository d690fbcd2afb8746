//! Drawing [instruments](crate::instruments) and their curves, in the window and onto pictures.

pub mod chart;
mod curves;
pub mod marks;
mod printer;
#[cfg(test)]
mod tests;

pub use curves::Curves;
use egui::Color32;
pub use marks::Annotator;

/// That of the world's probe with this index, in the world and in the plot.
pub fn probe_color(index: usize) -> Color32 {
    const COLORS: [[u8; 3]; 8] = [
        [0xff, 0xb3, 0x47],
        [0x56, 0xc4, 0xff],
        [0x6e, 0xe0, 0x8a],
        [0xff, 0x7a, 0xa8],
        [0xf5, 0xec, 0x6b],
        [0xb7, 0x9c, 0xff],
        [0x5c, 0xe6, 0xd8],
        [0xe0, 0xe0, 0xe0],
    ];
    super::theme::color(COLORS[index % COLORS.len()])
}
