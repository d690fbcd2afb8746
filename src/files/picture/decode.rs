//! From a file to pixels, upright, whole and not too many.

use std::io::{self, BufRead, Seek};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

const MAX_PIXELS: usize = 16384 * 16384;
const MAX_BYTES: u64 = 1 << 30;
const CUT_SHORT: &str = "the picture is cut short";

/// Follows a JPEG's markers to the one that ends it. The decoder would fill what is missing with
/// grey. Segments are skipped whole, since a thumbnail in one has an end of its own.
fn find_jpeg_end(input: &mut (impl BufRead + Seek)) -> io::Result<()> {
    loop {
        let mut marker = [0xff];
        input.skip_until(0xff)?;
        while marker == [0xff] {
            input.read_exact(&mut marker)?;
        }
        match marker {
            [0xd9] => return Ok(()),
            [0x00 | 0x01 | 0xd0..=0xd8] => {}
            _ => {
                let mut length = [0; 2];
                input.read_exact(&mut length)?;
                input.seek_relative(u16::from_be_bytes(length).saturating_sub(2).into())?;
            }
        }
    }
}

pub fn decode(mut input: impl BufRead + Seek) -> image::ImageResult<DynamicImage> {
    let refusal = |cause: &str| io::Error::other(cause).into();
    input.rewind()?;
    let Some(format) = ImageReader::new(&mut input).with_guessed_format()?.format() else {
        return Err(refusal("it is not a PNG, JPEG, GIF, BMP or WebP picture"));
    };
    super::unsupported::check_format(format).map_err(|cause| refusal(&cause))?;
    if format == ImageFormat::Jpeg && find_jpeg_end(&mut input).is_err() {
        return Err(refusal(CUT_SHORT));
    }
    input.rewind()?;
    let mut reader = ImageReader::with_format(input, format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width as usize * height as usize > MAX_PIXELS || decoder.total_bytes() > MAX_BYTES {
        let limit = "the limit is 268 million pixels and 1 GiB";
        return Err(refusal(&format!("a picture of {width}x{height} is too large; {limit}")));
    }
    if width == 0 || height == 0 {
        return Err(refusal("the picture has no pixels"));
    }
    // The decoder aborts if it gets no memory, so ask first.
    crate::memory::zeroed::<u8>(decoder.total_bytes() as usize).map_err(io::Error::other)?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| match error {
        image::ImageError::IoError(it) if it.kind() == io::ErrorKind::UnexpectedEof => {
            refusal(CUT_SHORT)
        }
        error => error,
    })?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
