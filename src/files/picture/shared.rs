//! Shared pictures: PNGs that show a world as the window does, and carry its save in chunks.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use image::RgbaImage;

use super::decode::decode;
use crate::files::{Opening, save};
use crate::{Error, Result, World};

const SIGNATURE: &[u8; 8] = b"\x89PNG\r\n\x1a\n";
/// By the case of its letters, viewers skip it, and editors that change the pixels should drop it.
const CHUNK: [u8; 4] = *b"saND";
/// For whoever looks into the file. Some editors keep it, and so it tells of a world that is lost.
const COMMENT: &str = "This picture carries a world. Open it in Sandsweep.";
/// With room for its keyword, in whichever kind of chunk an editor has put it.
const LONGEST_COMMENT: u32 = 128;

/// Of the pixels, so that it outlasts a program that only compresses them better.
fn fingerprint(picture: &RgbaImage) -> [u8; 8] {
    xxhash_rust::xxh3::xxh3_64_with_seed(picture, picture.width().into()).to_le_bytes()
}

/// `picture` is opaque, and `save` is the bytes of a `.sand` file.
#[cfg(feature = "app")]
pub fn write(picture: &RgbaImage, save: &[u8], out: impl io::Write) -> io::Result<()> {
    /// libpng objects to chunks of several megabytes.
    const CHUNK_BYTES: usize = 1 << 20;

    let mut encoder = png::Encoder::new(out, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Comment".into(), COMMENT.into())?;
    let mut writer = encoder.write_header()?;
    for part in [&fingerprint(picture)[..]].into_iter().chain(save.chunks(CHUNK_BYTES)) {
        writer.write_chunk(png::chunk::ChunkType(CHUNK), part)?;
    }
    writer.write_image_data(picture)?;
    Ok(writer.finish()?)
}

/// What a look through a file's chunks has found.
#[derive(Default)]
pub struct Chunks {
    /// Where the data of each of ours starts, and its length.
    ours: Vec<(u64, u32)>,
    has_comment: bool,
}

impl Chunks {
    /// It stops where the file ends or makes no sense, and leaves `input` at its start.
    pub fn find(input: &mut (impl BufRead + Seek)) -> Self {
        let mut chunks = Self::default();
        _ = chunks.walk(input);
        _ = input.rewind();
        chunks
    }

    fn walk(&mut self, input: &mut (impl BufRead + Seek)) -> io::Result<()> {
        let mut header = [[0; 4]; 2];
        input.read_exact(header.as_flattened_mut())?;
        if header.as_flattened() != SIGNATURE {
            return Ok(());
        }
        loop {
            input.read_exact(header.as_flattened_mut())?;
            let (length, kind) = (u32::from_be_bytes(header[0]), header[1]);
            let mut text = Vec::new();
            match &kind {
                &CHUNK => self.ours.push((input.stream_position()?, length)),
                b"tEXt" | b"iTXt" if length <= LONGEST_COMMENT => {
                    input.take(length.into()).read_to_end(&mut text)?;
                    self.has_comment |= text.ends_with(COMMENT.as_bytes());
                }
                b"IEND" => return Ok(()),
                _ if !kind.iter().all(u8::is_ascii_alphabetic) => return Ok(()),
                _ => {}
            }
            // A checksum follows the data.
            input.seek_relative(i64::from(length) + 4 - text.len() as i64)?;
        }
    }

    pub fn carry_a_world(&self) -> bool {
        !self.ours.is_empty()
    }

    pub fn warn_of_lost_world(&self, file: &str, opening: &Opening) {
        if self.has_comment && !self.carry_a_world() {
            (opening.warn)(format!(
                "{file}: another program has saved this picture without the world that it carried, \
                 so the materials are guessed from its pixels"
            ));
        }
    }

    /// The data of ours, joined. None if one is cut short, or has the wrong checksum.
    fn contents(&self, input: &mut (impl BufRead + Seek)) -> Option<Vec<u8>> {
        let mut contents = Vec::new();
        for &(start, length) in &self.ours {
            let (before, mut expected, mut crc) = (contents.len(), [0; 4], flate2::Crc::new());
            input.seek(SeekFrom::Start(start)).ok()?;
            input.take(length.into()).read_to_end(&mut contents).ok()?;
            input.read_exact(&mut expected).ok()?;
            crc.update(&CHUNK);
            crc.update(&contents[before..]);
            if crc.sum().to_be_bytes() != expected {
                return None;
            }
        }
        Some(contents)
    }

    pub fn world(
        &self,
        mut input: impl BufRead + Seek,
        file: &str,
        opening: &Opening,
    ) -> Result<World> {
        let contents = self.contents(&mut input).unwrap_or_default();
        let parts = contents.split_first_chunk().filter(|(_, save)| save::has_magic(save));
        let Some((&drawn, save)) = parts else {
            let cause = "the world in this picture is damaged or cut short; ask for the file again";
            return Err(Error::unreadable(file, cause));
        };
        let world = save::read(save, file, opening.admit)?;
        if !decode(input).is_ok_and(|picture| fingerprint(&picture.into_rgba8()) == drawn) {
            (opening.warn)(format!(
                "{file}: its pixels have changed since it was shared, and this is the world as it \
                 was shared, without those changes. To import the pixels, save them as BMP or JPEG"
            ));
        }
        Ok(world)
    }
}
