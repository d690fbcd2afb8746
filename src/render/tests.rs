use image::RgbaImage;

use super::{Camera, Renderer, View};
use crate::engine::Engine;
use crate::gpu::{GpuEngine, Source, validate, wgsl};
use crate::materials::BACKGROUND;
use crate::testing::{fill, gpu, picture, rect};
use crate::world::{Ball, Cell, Size};
use crate::{Materials, World};

fn size(width: u32, height: u32) -> Size {
    Size::new(width, height).unwrap()
}

fn shot(world: &World, size: Size, camera: Option<&Camera>) -> RgbaImage {
    Renderer::new(&gpu())
        .picture(&GpuEngine::new(&gpu(), world).unwrap().view(), size, camera)
        .unwrap()
}

fn brightness(picture: &RgbaImage, x: u32, y: u32) -> i32 {
    i32::from(picture[(x, y)][0]) - i32::from(BACKGROUND[0])
}

#[test]
fn close_up_every_pixel_has_the_colour_of_its_cell() {
    let world = picture("s.r/bs./.rn");
    for (x, y, pixel) in shot(&world, size(30, 30), None).enumerate_pixels() {
        let at = (x as i32 / 10, y as i32 / 10);
        let wanted = world.material(at).look.shade(world[at].shade());
        assert!(
            (0..3).all(|channel| pixel[channel].abs_diff(wanted[channel]) <= 1),
            "pixel {x},{y}"
        );
    }
}

#[test]
fn from_afar_a_one_cell_stream_is_equally_bright_wherever_it_lies() {
    let mut world = World::new(2000, 200).unwrap();
    let streams: Vec<i32> = (0..12).map(|n| 100 + 151 * n).collect();
    streams.iter().for_each(|&x| fill(&mut world, "sand", rect(x, 0, 1, 200)));
    let picture = shot(&world, size(170, 17), None);
    let light = |&x: &i32| {
        let pixel = x as u32 * 170 / 2000;
        (pixel - 2..=pixel + 2)
            .flat_map(|x| (0..17).map(move |y| (x, y)))
            .map(|(x, y)| brightness(&picture, x, y))
            .sum::<i32>()
            / 17
    };
    let lights: Vec<i32> = streams.iter().map(light).collect();
    let (dimmest, brightest) = (lights.iter().min().unwrap(), lights.iter().max().unwrap());
    assert!(*dimmest > 30 && brightest - dimmest <= 4, "{lights:?}");
}

#[test]
fn painting_only_what_changed_gives_the_same_picture_as_painting_it_all() {
    let world = World::scene("hourglass", 900, 700, 1, &Materials::default()).unwrap();
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    let (mut kept, mut camera) =
        (Renderer::new(&gpu()), Camera::fitting(world.size, [200.0, 150.0]));
    let mut last = RgbaImage::default();
    for (zoom, pan) in
        [(1.0, 0.0), (1.0, 0.0), (3.0, 0.0), (1.0, 60.0), (2.5, -90.0), (1.0, 100.0), (1.0, 0.0)]
    {
        engine.step(9).unwrap();
        camera.zoom_at([100.0, 75.0], zoom);
        camera.pan([pan / 3.0, pan / 2.0]);
        let picture = kept.picture(&engine.view(), size(200, 150), Some(&camera)).unwrap();
        let fresh = shot(&engine.read().unwrap(), size(200, 150), Some(&camera));
        assert!(
            picture.iter().zip(fresh.iter()).all(|(a, b)| a.abs_diff(*b) <= 2) && picture != last
        );
        last = picture;
    }
}

#[test]
fn lava_lights_its_surroundings_and_a_ball_shows_from_afar() {
    let mut world = World::new(4000, 2000).unwrap();
    fill(&mut world, "lava", rect(0, 1000, 1000, 1000));
    world.balls.push(Ball::new(
        [3000.0, 500.0],
        [0.0; 2],
        Cell::new(world.materials.id("sand").unwrap(), 0),
    ));
    let picture = shot(&world, size(200, 100), None);
    assert!(brightness(&picture, 20, 47) > 15);
    assert!(brightness(&picture, 151, 25) > 150);
    assert_eq!(brightness(&picture, 100, 20), 0);
}

#[test]
fn zooming_keeps_the_cell_under_the_cursor_and_fitting_shows_everything() {
    let mut camera = Camera::fitting(size(1000, 500), [800.0, 600.0]);
    let before = camera.cell_at([250.0, 200.0]);
    camera.zoom_at([250.0, 200.0], 7.0);
    assert!((0..2).all(|axis| (camera.cell_at([250.0, 200.0])[axis] - before[axis]).abs() < 0.2));
    camera.frame(size(1000, 500), [400.0, 300.0]);
    assert!(!camera.shows_everything());
    camera.fit();
    assert!(camera.shows_everything() && camera.pixels_per_cell == 0.4);
}

#[test]
fn the_view_is_laid_out_as_the_shaders_expect() {
    let (module, _) =
        validate(&Source::new().constant("MAX_IDS", 1u32).with(wgsl!("view")).expand()).unwrap();
    let wanted = crate::testing::offsets!(View: level width height strips visible kept canvas_size since now viewport bounds corner corner_cell texels_per_pixel pixels_per_cell pixels_per_point trail_ticks);
    assert_eq!(crate::testing::members(&module, "View"), wanted);
}
