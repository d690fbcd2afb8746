//! GIF recording, streamed to disk a frame at a time.

use std::io;
use std::path::{Path, PathBuf};

use image::RgbaImage;

use super::atomic::Draft;
use crate::instruments::Instruments;
use crate::world::Size;
use crate::{Error, Result};

pub const FRAMES_PER_SECOND: u32 = 25;
/// In pixels. A tiny world is enlarged to about the first, and a large one shrunk to the second.
const SIDES: [u32; 2] = [320, 640];
/// Takes the place of both where there is text to read.
const LABELLED_SIDE: u32 = 1024;

pub struct Animation {
    encoder: gif::Encoder<Draft>,
    path: PathBuf,
    shown: RgbaImage,
    is_playable: bool,
}

/// The size of the frames for a world.
pub fn frame_size(world: Size, instruments: &Instruments) -> Size {
    let [least, most] = if instruments.labels.is_empty() { SIDES } else { [LABELLED_SIDE; 2] };
    let zoom = (least / world.width.max(world.height)).max(1);
    let bounds = Size { width: most, height: most };
    Size { width: world.width * zoom, height: world.height * zoom }.shrunk_into(bounds)
}

fn failure(path: &Path) -> impl Fn(gif::EncodingError) -> Error {
    move |error| Error::io(path)(io::Error::other(error))
}

impl Animation {
    pub fn create(path: &Path, size: Size) -> Result<Self> {
        if !super::has_extension(path, "gif") {
            return Err(Error::Invalid(format!(
                "{}: a recording's name must end in .gif",
                path.display()
            )));
        }
        let mut encoder =
            gif::Encoder::new(Draft::new(path)?, size.width as u16, size.height as u16, &[])
                .map_err(failure(path))?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failure(path))?;
        let shown = RgbaImage::new(size.width, size.height);
        Ok(Self { encoder, path: path.to_owned(), shown, is_playable: false })
    }

    pub fn add(&mut self, mut picture: RgbaImage) -> Result<()> {
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        // Pixels that stay as they are go transparent, which makes most frames small.
        for (pixel, shown) in picture.pixels_mut().zip(self.shown.pixels_mut()) {
            if std::mem::replace(shown, *pixel) == *pixel {
                *pixel = image::Rgba([0; 4]);
            }
        }
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut picture, 10);
        frame.dispose = gif::DisposalMethod::Keep;
        frame.delay = (100 / FRAMES_PER_SECOND) as u16;
        // After half a frame the file is no GIF, and must not replace an older one.
        self.is_playable = false;
        self.encoder.write_frame(&frame).map_err(failure(&self.path))?;
        self.is_playable = true;
        Ok(())
    }

    /// A recording that has no frames, or whose last could not be written, leaves no file.
    pub fn finish(self) -> Result<()> {
        if !self.is_playable {
            return Ok(());
        }
        self.encoder
            .into_inner()
            .map_err(failure(&self.path))?
            .finish()
            .map_err(Error::io(&self.path))
    }
}
