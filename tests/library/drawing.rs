//! Drawing into a game's textures.

use sandsweep::wgpu_30::{Camera, Renderer, Target};
use sandsweep::{Edits, World};
use wgpu::TextureFormat::{self, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};
use wgpu::TextureView;

use crate::host::{HOST, encoder, on_gpu, record, texels, texture};
use crate::worlds::{fill, picture, rect};

const SCREEN: [u32; 2] = [64, 16];

fn drawn(world: &World, format: TextureFormat, zoom: f64, transparent: bool) -> TextureView {
    let (view, camera) = (texture(SCREEN, format), Camera::new([0.0; 2], zoom));
    let target = Target::new(&view, format);
    let target = if transparent { target.transparent() } else { target };
    let mut renderer = Renderer::new(&HOST.context).unwrap();
    record(|encoder| renderer.draw(encoder, target, &on_gpu(world).view(), &camera));
    view
}

/// For the positive, normal numbers that colours are.
fn from_half(bits: u16) -> f64 {
    (1.0 + f64::from(bits & 0x3ff) / 1024.0) * 2f64.powi(i32::from(bits >> 10) - 15)
}

#[test]
fn every_format_shows_the_same_colours() {
    let mut world = picture("swr./v...");
    let sand = world.materials().handle("sand").unwrap();
    world.edit(Edits::new().launch([2.5, 1.5], [0.0; 2], sand)).unwrap();
    let plain = texels::<[u8; 4]>(&drawn(&world, Rgba8Unorm, 8.0, false));
    let encoded = texels::<[u8; 4]>(&drawn(&world, Rgba8UnormSrgb, 8.0, false));
    let swapped = texels::<[u8; 4]>(&drawn(&world, Bgra8UnormSrgb, 8.0, false));
    let linear = texels::<[u16; 4]>(&drawn(&world, Rgba16Float, 8.0, false));
    // The middle of each cell, and a pixel beyond the world.
    for at in [4, 12, 20, 28, 60].into_iter().flat_map(|x| [4 * 64 + x, 12 * 64 + x]) {
        for channel in 0..3 {
            let from_light =
                255.0 * (1.055 * from_half(linear[at][channel]).powf(1.0 / 2.4) - 0.055);
            for found in [encoded[at][channel], swapped[at][2 - channel], from_light.round() as u8]
            {
                assert!(
                    found.abs_diff(plain[at][channel]) <= 2,
                    "pixel {at}: {found} in {:?}",
                    plain[at]
                );
            }
        }
    }
    assert!(plain[4 * 64 + 4][0] > 180 && plain[12 * 64 + 20][0] > 180);
}

#[test]
fn empty_cells_are_transparent_if_asked() {
    let [opaque, clear] =
        [false, true].map(|it| texels::<[u8; 4]>(&drawn(&picture("s."), Rgba8Unorm, 16.0, it)));
    assert_eq!([clear[8], clear[24], clear[40]], [opaque[8], [0; 4], [0; 4]]);
    assert!(opaque.iter().all(|pixel| pixel[3] == 255));

    // From afar, a pixel is as opaque as it is full, and its colour is premultiplied.
    let mut world = World::new(256, 64).unwrap();
    fill(&mut world, "rock", rect(0, 0, 41, 64));
    let row = &texels::<[u8; 4]>(&drawn(&world, Rgba8Unorm, 0.25, true))[8 * 64..];
    assert_eq!([row[5][3], row[15][3]], [255, 0]);
    assert!(
        (100..156).contains(&row[10][3]) && row[10][0].abs_diff(row[5][0] / 2) < 16,
        "{:?}",
        row[10]
    );
}

#[test]
fn a_gas_is_translucent_on_a_transparent_target() {
    let mut world = World::new(64, 16).unwrap();
    fill(&mut world, "smoke", rect(0, 0, 16, 16));
    fill(&mut world, "fire", rect(56, 0, 8, 16));
    let pixels = texels::<[u8; 4]>(&drawn(&world, Rgba8Unorm, 1.0, true));
    let [inside, edge, outside, flame] = [6, 17, 26, 61].map(|x| pixels[8 * 64 + x][3]);
    assert!(
        inside < 240 && edge < inside && edge > 60 && outside < 30 && flame == 255,
        "{inside} {edge} {outside}"
    );
    assert!(pixels.iter().all(|pixel| pixel[..3].iter().all(|&it| it <= pixel[3])));
}

#[test]
fn one_encoder_can_draw_a_world_twice_as_it_changes() {
    let (mut world, view) = (on_gpu(&picture("s/.")), texture(SCREEN, Rgba8Unorm));
    let mut renderer = Renderer::new(&HOST.context).unwrap();
    record(|encoder| {
        for (left, zoom) in [(0, 8.0), (32, 4.0)] {
            let target = Target::new(&view, Rgba8Unorm).viewport([left, 0, 16, 16]).transparent();
            renderer.draw(encoder, target, &world.view(), &Camera::new([0.0; 2], zoom))?;
            world.step(encoder, 1)?;
        }
        Ok(())
    });
    let pixels = texels::<[u8; 4]>(&view);
    let filled: Vec<_> = (0..pixels.len()).filter(|&at| pixels[at][3] > 0).collect();
    let square = |left: usize, top: usize, side: usize| {
        (top..top + side).flat_map(move |y| (left..left + side).map(move |x| y * 64 + x))
    };
    let mut wanted: Vec<usize> = square(0, 0, 8).chain(square(32, 4, 4)).collect();
    wanted.sort_unstable();
    assert_eq!(filled, wanted);
}

#[test]
fn a_target_or_camera_that_will_not_do_is_an_error() {
    let (world, mut renderer) =
        (on_gpu(&picture("s")).view(), Renderer::new(&HOST.context).unwrap());
    let [colour, integer] = [Rgba8Unorm, TextureFormat::Rgba8Uint].map(|it| texture(SCREEN, it));
    let good = Target::new(&colour, Rgba8Unorm);
    for (target, zoom, cause) in [
        (Target::new(&colour, Rgba16Float), 1.0, "its format"),
        (Target::new(&integer, TextureFormat::Rgba8Uint), 1.0, "blended"),
        (good.viewport([60, 0, u32::MAX, 1]), 1.0, "viewport"),
        (good, 0.0, "zoom"),
        (good, f64::NAN, "finite"),
    ] {
        let drawn = renderer.draw(&mut encoder(), target, &world, &Camera::new([0.0; 2], zoom));
        assert!(drawn.unwrap_err().to_string().contains(cause), "{cause}");
    }
    for (corner, zoom) in [(-1e12, 1.0), (1e12, 1e-9), (0.0, 1e9)] {
        record(|encoder| renderer.draw(encoder, good, &world, &Camera::new([corner; 2], zoom)));
    }
}

#[test]
fn preparing_draws_nothing_and_new_materials_join_the_picture() {
    let mut world = World::new(200, 16).unwrap();
    fill(&mut world, "rock", rect(0, 4, 200, 4));
    let (view, camera) = (texture(SCREEN, Rgba8Unorm), Camera::new([0.0; 2], 0.3));
    let (mut renderer, mut running) = (Renderer::new(&HOST.context).unwrap(), on_gpu(&world));
    let target = Target::new(&view, Rgba8Unorm);
    record(|encoder| renderer.prepare(encoder, target, &running.view()));
    assert!(texels::<[u8; 4]>(&view).iter().all(|&pixel| pixel == [0; 4]));

    for (left, name) in (0..).step_by(40).zip(["sand", "water", "glass", "lava", "gunpowder"]) {
        let (before, mut edits) = (texels::<[u8; 4]>(&view), Edits::new());
        edits.paint(rect(left, 8, 20, 8), world.materials().handle(name).unwrap());
        world.edit(&edits).unwrap();
        record(|encoder| running.edit(encoder, &edits));
        record(|encoder| renderer.draw(encoder, target, &running.view(), &camera));
        let pixels = texels::<[u8; 4]>(&view);
        assert!(
            pixels != before && pixels == texels::<[u8; 4]>(&drawn(&world, Rgba8Unorm, 0.3, false)),
            "{name}"
        );
    }
}
