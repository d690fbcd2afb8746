mod drafts;
mod mutations;
mod pictures;
mod released;
mod saves;
mod text;

use std::io::{Read, Write};
use std::path::Path;

use image::DynamicImage;

use crate::testing::random_world;
use crate::{Materials, Result, World};

const VERSION_1: &[u8] = include_bytes!("../../../tests/fixtures/version-1.sand");
const VERSION_2: &[u8] = include_bytes!("../../../tests/fixtures/version-2.sand");

fn open(name: &str, bytes: &[u8]) -> Result<World> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    World::open(folder.path().join(name), &Materials::default())
}

fn bytes_of(world: &World, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    world.save(folder.path().join(name)).unwrap();
    std::fs::read(folder.path().join(name)).unwrap()
}

fn everything(materials: &Materials) -> World {
    random_world([97, 65], materials, &materials.names().collect::<Vec<_>>(), 5)
}

fn encoded(picture: &DynamicImage, name: &str) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::from_path(Path::new(name)).unwrap()).unwrap();
    bytes.into_inner()
}

fn inflated(payload: &[u8]) -> Vec<u8> {
    let mut contents = Vec::new();
    flate2::read::ZlibDecoder::new(payload).read_to_end(&mut contents).unwrap();
    contents
}

fn deflated(contents: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(contents).and_then(|()| encoder.finish()).unwrap()
}

fn sealed(bytes: Vec<u8>) -> Vec<u8> {
    let mut crc = flate2::Crc::new();
    crc.update(&bytes);
    [bytes, crc.sum().to_le_bytes().into()].concat()
}

/// A version-1 save whose contents has been changed and then checksummed, as only malice or a bug
/// would.
fn resealed(change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut contents = inflated(&VERSION_1[12..]);
    change(&mut contents);
    sealed([&VERSION_1[..12], &deflated(&contents)].concat())
}

/// The same for the sections of a version-2 save, taken apart as the manual says.
fn with_sections(save: &[u8], change: impl FnOnce(&mut Vec<([u8; 4], Vec<u8>)>)) -> Vec<u8> {
    let (mut sections, mut rest) = (Vec::new(), &save[12..save.len() - 4]);
    while !rest.is_empty() {
        let length = u64::from_le_bytes(rest[4..12].try_into().unwrap()) as usize;
        sections.push((rest[..4].try_into().unwrap(), inflated(&rest[12..][..length])));
        rest = &rest[12 + length..];
    }
    change(&mut sections);
    let mut bytes = save[..12].to_vec();
    for (tag, contents) in sections {
        let payload = deflated(&contents);
        bytes.extend([&tag[..], &(payload.len() as u64).to_le_bytes(), &payload].concat());
    }
    sealed(bytes)
}
