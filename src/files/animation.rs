//! GIF recording, streamed to disk a frame at a time.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use color_quant::NeuQuant;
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

/// The last index of a frame's palette. The others are colours.
const TRANSPARENT: u8 = 255;
/// How far a channel may be from the truth in a pixel that is left as it is.
const TOLERANCE: u8 = 4;

/// The colours of one frame. They are exact if there is room for all.
struct Palette {
    /// Sorted, unless there is a quantiser.
    colors: Vec<[u8; 4]>,
    quantiser: Option<NeuQuant>,
}

impl Palette {
    fn of(pixels: &[[u8; 4]]) -> Self {
        let (mut distinct, room) = (BTreeSet::new(), usize::from(TRANSPARENT));
        let fits = |&pixel| !distinct.insert(pixel) || distinct.len() <= room;
        if pixels.iter().all(fits) {
            return Self { colors: Vec::from_iter(distinct), quantiser: None };
        }
        // It learns from about 20,000 pixels, since fewer give poor colours and more take long.
        let stride = (pixels.len() / 20_000).clamp(1, 30) as i32;
        let lesson = pixels.repeat(20_000usize.div_ceil(pixels.len()));
        let quantiser = NeuQuant::new(stride, room, lesson.as_flattened());
        let colors = (0..room).filter_map(|index| quantiser.lookup(index)).collect();
        Self { colors, quantiser: Some(quantiser) }
    }

    fn index_of(&self, pixel: [u8; 4]) -> u8 {
        let exact = || self.colors.partition_point(|&color| color < pixel);
        self.quantiser.as_ref().map_or_else(exact, |it| it.index_of(&pixel)) as u8
    }
}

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

    pub fn add(&mut self, picture: RgbaImage) -> Result<()> {
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        // Pixels that stay as they are go transparent, which makes most frames small.
        let pairs = picture.pixels().zip(self.shown.pixels());
        let changed = pairs.filter(|(pixel, shown)| pixel != shown).map(|(pixel, _)| pixel.0);
        let palette = Palette::of(&Vec::from_iter(changed));
        let mut indices = vec![TRANSPARENT; picture.pixels().len()];
        for ((pixel, shown), index) in
            picture.pixels().zip(self.shown.pixels_mut()).zip(&mut indices)
        {
            if pixel != shown {
                *index = palette.index_of(pixel.0);
                let given = palette.colors[usize::from(*index)];
                let is_near = (0..3).all(|n| given[n].abs_diff(pixel[n]) <= TOLERANCE);
                // A poor match would stay for good, so the next frame has another try.
                *shown = if is_near { *pixel } else { image::Rgba([0; 4]) };
            }
        }
        let mut colors = Vec::from_iter(palette.colors.iter().flat_map(|it| &it[..3]).copied());
        colors.resize(3 * 256, 0);
        let mut frame =
            gif::Frame::from_palette_pixels(width, height, indices, colors, Some(TRANSPARENT));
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

/// Its top is of many colours, and sinks a row in each frame, as draining water does.
#[test]
fn what_moves_leaves_no_trace_and_a_small_lamp_keeps_its_colour() {
    use image::AnimationDecoder;

    let picture = |top: u32| {
        RgbaImage::from_fn(400, 225, |x, y| match (x, y) {
            (300..303, 5..8) => image::Rgba([255, 220, 40, 255]),
            (0..100, y) if y >= top => {
                let shade = (x * 7 + y * 13) % 23 + (y - top);
                image::Rgba([10 + x % 9, 60 - shade / 5, 250 - shade, 255].map(|it| it as u8))
            }
            _ => image::Rgba([18, 21, 31, 255]),
        })
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("draining.gif");
    let mut animation = Animation::create(&path, Size { width: 400, height: 225 }).unwrap();
    (150..190).for_each(|top| animation.add(picture(top)).unwrap());
    animation.finish().unwrap();

    let file = io::Cursor::new(std::fs::read(path).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames();
    let last = frames.last().unwrap().unwrap().into_buffer();
    for (x, y, wanted) in picture(189).enumerate_pixels().filter(|it| it.1 < 185) {
        let given = last.get_pixel(x, y);
        assert!((0..4).all(|n| given[n].abs_diff(wanted[n]) <= TOLERANCE), "{x},{y}: {given:?}");
    }
}
