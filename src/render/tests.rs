mod spectacle;

use image::RgbaImage;
use pollster::FutureExt;
use wgpu::TextureFormat;

use super::drawing::OFFSCREEN;
use super::stages::Stage;
use super::target::Output;
use super::uniforms::{Disc, View};
use super::{Camera, Renderer, ViewMode, arena};
use crate::engine::Engine;
use crate::gpu::{GpuEngine, Tuning, validate};
use crate::materials::BACKGROUND;
use crate::testing::{assert_layout, fill, gpu, picture, rect};
use crate::world::{Ball, Cell, Edit, Rect, Size};
use crate::{Materials, World};

fn size(width: u32, height: u32) -> Size {
    Size::new(width, height).unwrap()
}

fn shot(world: &World, size: Size, camera: Option<&Camera>) -> RgbaImage {
    Renderer::new(&gpu())
        .unwrap()
        .picture(&gpu(), &GpuEngine::new(&gpu(), world).unwrap().world.view(), size, camera)
        .block_on()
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
        let wanted = world.material(at).look.shade(world.cell(at).shade());
        assert!(
            (0..3).all(|channel| pixel[channel].abs_diff(wanted[channel]) <= 1),
            "pixel {x},{y}"
        );
    }
}

#[test]
fn the_plain_view_has_the_exact_colour_of_every_cell() {
    let mut world = picture("fk.rs/wv4rn/wvzr.");
    world.edit(crate::Edits::new().set_temperature(rect(3, 0, 1, 3), 1000.0)).unwrap();
    let view = GpuEngine::new(&gpu(), &world).unwrap().world.view();
    let mut renderer = Renderer::new(&gpu()).unwrap();
    let usual = renderer.picture(&gpu(), &view, size(50, 30), None).block_on().unwrap();
    renderer.set_view_mode(ViewMode::Plain);
    let plain = renderer.picture(&gpu(), &view, size(50, 30), None).block_on().unwrap();
    assert!(plain != usual);
    for (x, y, pixel) in plain.enumerate_pixels() {
        let at = (x as i32 / 10, y as i32 / 10);
        assert_eq!(pixel.0[..3], world.material(at).look.shade(world.cell(at).shade()), "{x},{y}");
    }
}

#[test]
fn one_renderer_shows_the_right_cells_of_worlds_of_any_width_and_number_of_layers() {
    let mut renderer = Renderer::new(&gpu()).unwrap();
    renderer.set_view_mode(ViewMode::Plain);
    for (scene, width, layers) in [("everything", 704, 3), ("sandbox", 701, 2), ("rain", 701, 1)] {
        let world = World::scene(scene, width, 410, 1, &Materials::default()).unwrap();
        let view = GpuEngine::new(&gpu(), &world).unwrap().world.view();
        assert_eq!(view.grid.layers.len(), layers);
        for (left, top) in [(0, 0), (210, 130), (width as i32 - 300, 210)] {
            let camera = Camera::new([left.into(), top.into()], 1.0);
            let picture = renderer.picture(&gpu(), &view, size(300, 200), Some(&camera)).block_on();
            for (x, y, pixel) in picture.unwrap().enumerate_pixels() {
                let at = (left + x as i32, top + y as i32);
                let wanted = world.material(at).look.shade(world.cell(at).shade());
                assert_eq!(pixel.0[..3], wanted, "{scene} at {at:?}");
            }
        }
    }
}

#[test]
fn water_has_no_false_surface_where_the_top_of_the_view_once_was() {
    let mut world = World::new(100, 300).unwrap();
    fill(&mut world, "water", rect(0, 0, 100, 300));
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    engine.step(20).unwrap();
    let seen = |renderer: &mut Renderer, top: f64| {
        let camera = Camera::new([0.0, top], 1.0);
        let view = engine.world.view();
        renderer.picture(&gpu(), &view, size(100, 100), Some(&camera)).block_on().unwrap()
    };
    let mut kept = Renderer::new(&gpu()).unwrap();
    seen(&mut kept, 150.0);
    assert!(seen(&mut kept, 90.0) == seen(&mut Renderer::new(&gpu()).unwrap(), 90.0));
}

#[test]
fn the_heat_view_follows_its_scale_and_hot_solids_glow() {
    for celsius in [-200.0, 20.0, 60.0, 1000.0, 3500.0] {
        let mut world = World::new(256, 128).unwrap();
        fill(&mut world, "rock", rect(0, 0, 256, 128));
        world.edit(crate::Edits::new().set_temperature(rect(0, 0, 256, 128), celsius)).unwrap();
        let view = GpuEngine::new(&gpu(), &world).unwrap().world.view();
        for size in [size(512, 256), size(32, 16)] {
            let mut renderer = Renderer::new(&gpu()).unwrap();
            let plain = renderer.picture(&gpu(), &view, size, None).block_on().unwrap()[(9, 9)];
            assert_eq!(plain[0] > 220, celsius >= 1000.0, "{celsius}: {plain:?}");
            renderer.set_view_mode(ViewMode::Heat);
            let pixel = renderer.picture(&gpu(), &view, size, None).block_on().unwrap()[(9, 9)];
            let wanted = crate::scales::color(crate::scales::HEAT, celsius);
            assert!((0..3).all(|n| pixel[n].abs_diff(wanted[n]) <= 2), "{celsius}: {pixel:?}");
        }
    }
}

#[test]
fn the_air_view_colours_empty_cells_by_pressure_and_streaks_the_wind() {
    let mut world = World::new(256, 128).unwrap();
    fill(&mut world, "wall", rect(0, 0, 16, 16));
    let mut edits = crate::Edits::new();
    edits.pressurize(rect(0, 0, 128, 128), 60.0).blow(rect(160, 0, 96, 128), [2.0, 0.0]);
    world.edit(&edits).unwrap();
    let mut renderer = Renderer::new(&gpu()).unwrap();
    renderer.set_view_mode(ViewMode::Air);
    let view = GpuEngine::new(&gpu(), &world).unwrap().world.view();
    let picture = renderer.picture(&gpu(), &view, size(512, 256), None).block_on().unwrap();
    let wanted = crate::scales::color(crate::scales::PRESSURE, 60.0);
    assert!(
        (0..3).all(|n| picture[(100, 100)][n].abs_diff(wanted[n]) <= 2) && picture[(9, 9)][0] < 90
    );
    let bright = |columns: std::ops::Range<u32>| {
        picture.enumerate_pixels().filter(|(x, _, it)| columns.contains(x) && it[2] > 120).count()
    };
    assert!(bright(40..300) == 0 && bright(330..512) > 500, "{}", bright(330..512));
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
        (Renderer::new(&gpu()).unwrap(), Camera::fitting([900, 700], [200, 150]));
    let mut last = RgbaImage::default();
    for (zoom, pan) in
        [(1.0, 0.0), (1.0, 0.0), (3.0, 0.0), (1.0, 60.0), (2.5, -90.0), (1.0, 100.0), (1.0, 0.0)]
    {
        engine.step(9).unwrap();
        let centre = camera.cell_at([100.0 - pan / 3.0, 75.0 - pan / 2.0]);
        camera = Camera::centred(centre, zoom * camera.pixels_per_cell, [200, 150]);
        let picture = kept
            .picture(&gpu(), &engine.world.view(), size(200, 150), Some(&camera))
            .block_on()
            .unwrap();
        let fresh = shot(&engine.read().unwrap(), size(200, 150), Some(&camera));
        assert!(
            picture.iter().zip(fresh.iter()).all(|(a, b)| a.abs_diff(*b) <= 2) && picture != last
        );
        last = picture;
    }
}

/// The colour at a cell, seen at each of four zooms from a camera that is centred on it.
fn colors_at(world: &World, cell: [f64; 2]) -> [[i32; 3]; 4] {
    [12.0, 2.0, 0.7, 0.3].map(|zoom| {
        let pixel =
            shot(world, size(200, 200), Some(&Camera::centred(cell, zoom, [200; 2])))[(100, 100)];
        [0, 1, 2].map(|n| i32::from(pixel[n]))
    })
}

#[test]
fn a_liquid_darkens_with_depth_even_if_its_surface_is_out_of_sight() {
    let mut world = World::new(300, 400).unwrap();
    fill(&mut world, "rock", rect(60, 250, 80, 10));
    fill(&mut world, "water", rect(0, 100, 200, 300));
    fill(&mut world, "rock", rect(200, 100, 100, 300));
    let [shallow, middle, deep] = [108.0, 160.0, 280.0].map(|y| colors_at(&world, [100.0, y]));
    let [high_rock, low_rock] = [108.0, 280.0].map(|y| colors_at(&world, [204.0, y]));
    for zoom in 0..4 {
        let blues = [shallow, middle, deep].map(|it| it[zoom][2]);
        assert!(blues[0] > blues[1] + 25 && blues[1] > blues[2] + 15, "{zoom}: {blues:?}");
        assert!(high_rock[zoom][2].abs_diff(low_rock[zoom][2]) < 25);
    }
}

#[test]
fn water_under_an_overhang_is_as_dark_as_beside_it() {
    let mut world = World::new(400, 400).unwrap();
    fill(&mut world, "water", rect(0, 100, 400, 300));
    world.edit(crate::Edits::new().erase(rect(200, 100, 200, 110))).unwrap();
    fill(&mut world, "rock", rect(200, 100, 200, 110));
    let [open, roofed] = [100.0, 300.0].map(|x| colors_at(&world, [x, 225.0]));
    for (open, roofed) in open.into_iter().zip(roofed) {
        assert!(open[2].abs_diff(roofed[2]) < 12, "{open:?} {roofed:?}");
    }
}

#[test]
fn a_stream_stays_bright_and_casts_no_shadow_on_its_pool() {
    let mut world = World::new(400, 400).unwrap();
    fill(&mut world, "water", rect(0, 300, 400, 100));
    fill(&mut world, "water", rect(96, 0, 8, 300));
    let [high, low] = [20.0, 250.0].map(|y| colors_at(&world, [100.0, y]));
    let [under, beside] = [100.0, 300.0].map(|x| colors_at(&world, [x, 316.0]));
    for (one, other) in high.into_iter().zip(low).chain(under.into_iter().zip(beside)) {
        assert!(one[2].abs_diff(other[2]) < 12, "{one:?} {other:?}");
    }
}

#[test]
fn a_raindrop_does_not_make_a_cloud_look_submerged() {
    let mut world = World::new(128, 128).unwrap();
    fill(&mut world, "smoke", rect(0, 0, 128, 64));
    let dry = shot(&world, size(128, 128), None);
    (0..128).for_each(|x| world.put((x, 62), world.materials.id("water").unwrap()));
    assert_eq!(shot(&world, size(128, 128), None)[(64, 40)], dry[(64, 40)]);
}

#[test]
fn what_glows_lights_solids_liquids_and_smoke_in_its_own_colour() {
    for (source, channel) in [("lava", 0), ("fire", 0), ("lit_green_lamp", 1)] {
        for material in ["rock", "water", "smoke"] {
            let mut world = World::new(128, 128).unwrap();
            fill(&mut world, material, rect(60, 0, 68, 128));
            let unlit = colors_at(&world, [66.0, 30.0]);
            fill(&mut world, source, rect(40, 10, 20, 40));
            for (lit, unlit) in colors_at(&world, [66.0, 30.0]).into_iter().zip(unlit) {
                let gain = |n: usize| lit[n] - unlit[n];
                assert!(
                    gain(channel) > 20 && gain(channel) > gain(2) + 15,
                    "{source} on {material}: {lit:?}"
                );
            }
        }
    }
}

#[test]
fn gases_are_soft_and_flames_are_red_where_thin_and_yellow_where_thick() {
    let scattered = |material, one_in| {
        let mut world = World::new(128, 128).unwrap();
        let cells = world.size.rect().points().filter(|(x, y)| (x + 3 * y) % one_in == 0);
        cells.for_each(|(x, y)| world.place(x as u32, y as u32, material).unwrap());
        shot(&world, size(256, 256), None)
    };
    let (thin, thick) = (scattered("steam", 8), scattered("steam", 1));
    let row: Vec<_> = (100..150).map(|x| brightness(&thin, x, 128)).collect();
    assert!(row.iter().all(|&it| it > 30 && it.abs_diff(row[0]) < 10), "{row:?}");
    assert!(brightness(&thick, 128, 128) > row[0] + 30);
    let [tip, core] = [8, 1].map(|one_in| scattered("fire", one_in)[(128, 128)]);
    assert!(
        tip[0] > 100 && tip[1] < tip[0] / 2 && core[0] > 240 && core[1] > 230,
        "{tip:?} {core:?}"
    );
}

#[test]
fn light_depth_and_haze_leave_no_seams_or_stale_tiles_as_the_camera_moves() {
    // Flickering goes by the engine's own clock, so both pictures are of one engine.
    let mut world = World::new(700, 400).unwrap();
    fill(&mut world, "water", rect(0, 250, 700, 150));
    fill(&mut world, "smoke", rect(200, 200, 300, 30));
    fill(&mut world, "fire", rect(300, 230, 100, 20));
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    let mut kept = Renderer::new(&gpu()).unwrap();
    for zoom in [0.1, 0.3, 0.8, 2.0, 9.0] {
        for pan in [0.0, 0.0, 70.0] {
            engine.step(3).unwrap();
            let seen = |renderer: &mut Renderer, shift: f64| {
                let camera =
                    Camera::new([330.0 + (pan + shift - 150.0) / zoom, 220.0 - 100.0 / zoom], zoom);
                renderer
                    .picture(&gpu(), &engine.world.view(), size(300, 200), Some(&camera))
                    .block_on()
                    .unwrap()
            };
            let picture = seen(&mut kept, 0.0);
            // The blocks of this one lie elsewhere, but the texels of its haze do not.
            let shift = 5 * super::effects::HAZE_PIXELS;
            let shifted = seen(&mut Renderer::new(&gpu()).unwrap(), shift.into());
            for (x, y) in (100..220).flat_map(|x| (0..200).map(move |y| (x, y))) {
                let (a, b) = (picture[(x + shift, y)], shifted[(x, y)]);
                assert!((0..3).all(|n| a[n].abs_diff(b[n]) <= 8), "{zoom} at {x},{y}: {a:?} {b:?}");
            }
        }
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
    let view = GpuEngine::new(&gpu(), &world).unwrap().world.view();
    let mut renderer = Renderer::new(&gpu()).unwrap();
    let picture =
        renderer.scaled_picture(&gpu(), &view, size(200, 100), (None, 1.0)).block_on().unwrap();
    assert!(brightness(&picture, 20, 47) > 15);
    assert!(brightness(&picture, 151, 25) > 150);
    assert_eq!(brightness(&picture, 100, 20), 0);
}

/// Each shader, in each of its forms.
pub fn sources(tuning: Tuning) -> Vec<crate::Result<String>> {
    let outputs = [TextureFormat::Rgba8Unorm, TextureFormat::Rgba16Float].map(|format| Output {
        format,
        samples: 1,
        textures: 1,
    });
    let stages = outputs.into_iter().flat_map(|it| [false, true].map(|on| Stage::all(it, on)));
    let drawn = stages.flatten().map(|stage| Ok(stage.source(tuning)?.0));
    drawn.chain([0, 4].map(arena::source)).collect()
}

#[test]
fn the_uniforms_are_laid_out_as_the_shaders_expect() {
    let stars = validate(&Stage::Stars(OFFSCREEN).source(Tuning::HARDWARE).unwrap().0).unwrap().0;
    assert_layout!(stars, "View", View: level width height strips visible kept canvas_size since now viewport bounds corner corner_cell texels_per_pixel pixels_per_cell pixels_per_point trail_ticks shows_heat shows_nets pointed lighting_corner lighting_size haze_size lighting_step deepest blocks streak_time lamps rays_size tick droplet_ticks);
    assert_layout!(stars, "Disc", Disc: centre radius);
    let arena = validate(&arena::source(1).unwrap()).unwrap().0;
    assert_layout!(arena, "Sight", arena::Sight: corner size pixels_per_cell glyph_level);
}

#[test]
fn live_wires_glow_and_the_net_view_tells_nets_apart_without_a_tick() {
    let mut world = World::new(256, 128).unwrap();
    for top in [8, 56, 104] {
        fill(&mut world, "wire", rect(8, top, 240, 16));
    }
    fill(&mut world, "rock", rect(0, 32, 256, 16));
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    for size in [size(256, 128), size(64, 32)] {
        let mut renderer = Renderer::new(&gpu()).unwrap();
        // The three wires at their far ends, and the rock.
        let mut colors = |engine: &mut GpuEngine, mode, pointed| {
            renderer.set_view_mode(mode);
            renderer.pointed = pointed;
            engine.trace_nets(mode == ViewMode::Nets).unwrap();
            let picture =
                renderer.picture(&gpu(), &engine.world.view(), size, None).block_on().unwrap();
            [16, 64, 112, 40].map(|y| picture[(230 * size.width / 256, y * size.width / 256)].0)
        };
        let battery = || crate::world::shapes::rectangle(Rect::sized((7, 8), (1, 1)), world.size);
        engine.edit(&Edit::erase(battery())).unwrap();
        let dead = colors(&mut engine, ViewMode::Materials, None);
        let nets = colors(&mut engine, ViewMode::Nets, Some((9, 60)));
        assert!(
            nets[0] != nets[2] && nets[1] == [255; 4] && nets[3][0] < dead[3][0] / 2,
            "{nets:?}"
        );
        assert!(colors(&mut engine, ViewMode::Nets, None)[1] != [255; 4]);

        colors(&mut engine, ViewMode::Materials, None);
        engine.edit(&Edit::place(battery(), world.materials.id("battery").unwrap())).unwrap();
        let live = colors(&mut engine, ViewMode::Materials, None);
        assert!(live[0][1] > 180 && dead[0][1] < 100 && live[2] == dead[2], "{live:?}");
    }
}
