//! The example game, played without a window.

use wgpu::TextureFormat::Rgba8UnormSrgb;

use crate::game::{Controls, Game};
use crate::hero::SIZE;
use crate::host::{HOST, ask, record, texels, texture};
use crate::scene::{Scene, camera};
use crate::worlds::count;

/// Plays until `is_done`, which must come within a minute of game time.
fn play(game: &mut Game, controls: Controls, is_done: impl Fn(&Game) -> bool) {
    let has_ended = (0..3600).any(|_| {
        record(|encoder| game.update(encoder, controls));
        is_done(game)
    });
    assert!(has_ended, "the hero is at {:?}", game.hero.at);
}

fn wait(game: &mut Game, frames: u64) {
    let end = game.world.view().tick() + frames;
    play(game, Controls::default(), |game| game.world.view().tick() == end);
}

fn landed() -> Game {
    let mut game = Game::new(&HOST.context).unwrap();
    play(&mut game, Controls::default(), |game| game.hero.is_standing);
    game
}

fn sand(game: &Game) -> u64 {
    count(&ask(|encoder| game.world.read(encoder)), "sand")
}

#[test]
fn the_hero_stands_on_sand_digs_down_and_loads_the_save() {
    let mut game = landed();
    wait(&mut game, 30);
    let ((x, y), before) = (game.hero.at, sand(&game));
    let world = ask(|encoder| game.world.read(encoder));
    assert_eq!(world.material_at(x as u32, (y + SIZE[1]) as u32), Some("sand"));
    play(&mut game, Controls { saves: true, ..Controls::default() }, |_| true);

    let digging = Controls { aim: [x as f64 + 3.0, 1000.0], digs: true, ..Controls::default() };
    play(&mut game, digging, |game| game.hero.at.1 > y + 20);
    assert!(sand(&game) < before - 200);

    play(&mut game, Controls { loads: true, ..Controls::default() }, |_| true);
    assert_eq!((game.hero.at, sand(&game)), ((x, y), before));
    play(&mut game, Controls { throws: true, ..Controls::default() }, |_| true);
    wait(&mut game, 300);
    assert_eq!(sand(&game), before + 1);
}

#[test]
fn the_hero_floats_dives_climbs_out_and_is_drawn_against_the_sky() {
    let (mut game, pushing) = (landed(), |push| Controls { push, ..Controls::default() });
    play(&mut game, pushing([1, 0]), |game| game.hero.at.0 > 300);
    wait(&mut game, 120);
    let afloat = game.hero.at.1;
    assert!(game.hero.is_swimming && !game.hero.is_standing && (165..180).contains(&afloat));
    play(&mut game, pushing([0, 1]), |game| game.hero.at.1 > afloat + 40);
    play(&mut game, Controls::default(), |game| game.hero.at.1 <= afloat);
    play(&mut game, pushing([-1, 0]), |game| game.hero.at.0 < 240 && !game.hero.is_swimming);

    let (screen, size) = (texture([320, 180], Rgba8UnormSrgb), [320, 180]);
    let mut scene = Scene::new(&HOST.device, &HOST.context, Rgba8UnormSrgb).unwrap();
    record(|encoder| scene.draw(encoder, &screen, &game));
    let (pixels, (x, y)) = (texels::<[u8; 4]>(&screen), game.hero.centre());
    let [sky, shirt, beach] = [-20, 0, 20].map(|down| {
        let [x, y] = camera(&game, size).pixel_at([x.into(), (y + down).into()]);
        pixels[y as usize * 320 + x as usize]
    });
    assert!(sky[2] > 230 && shirt[0] > 200 && shirt[1] < 80 && beach[0] > beach[2] + 60);
}
