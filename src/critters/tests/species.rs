//! The built-in species, and whole games.

use super::Both;
use crate::critters::arena::Watch;
use crate::critters::gpu::{ArenaUniform, GpuTally, Ledger, sources};
use crate::critters::site::HAS_FOOD;
use crate::critters::{
    Attack, BUILT_IN, Bear, Cheetah, Lion, Me, Move, Roster, Setup, Species, Stone, Torero,
};
use crate::testing::{assert_layout, members, offsets};
use crate::world::Size;

fn newborn() -> Me {
    Me { memory: [0; 8], position: (0, 0), world_size: (60, 50), neighbors: *b"    ", dice: 1 }
}

fn walks(species: &dyn Species, me: &mut Me, steps: usize) -> String {
    (0..steps).map(|_| format!("{:?}", species.walk(me)).remove(0)).collect()
}

#[test]
fn bears_lions_and_stones_behave_as_described() {
    assert_eq!(walks(&Bear, &mut newborn(), 4), "NWNW");
    assert_eq!(walks(&Lion, &mut newborn(), 22), "SSSSSWWWWWNNNNNEEEEESS");
    let me = &mut newborn();
    assert_eq!((Bear.eat(me), Bear.fight(me, 'L'), Bear.glyph(me)), (true, Attack::Scratch, 'B'));
    assert_eq!(
        (Stone.eat(me), Stone.fight(me, 'L'), Stone.walk(me)),
        (false, Attack::Roar, Move::Stay)
    );
    assert_eq!(
        (Lion.eat(me), Lion.fight(me, 'B'), Lion.fight(me, '3')),
        (false, Attack::Roar, Attack::Pounce)
    );
    assert_eq!([Lion.eat(me), Lion.eat(me)], [true, false]);
}

#[test]
fn a_cheetah_eats_its_hunger_away_and_runs_in_threes() {
    let me = &mut Me { memory: [2, 0, 0, 0, 0, 0, 0, 0], ..newborn() };
    let meals = [(); 3].map(|()| (Cheetah.glyph(me), Cheetah.fight(me, 'B'), Cheetah.eat(me)));
    assert_eq!(
        meals,
        [('2', Attack::Scratch, true), ('1', Attack::Scratch, true), ('0', Attack::Pounce, false)]
    );
    let steps = walks(&Cheetah, me, 90);
    assert!(
        steps.as_bytes().chunks(3).all(|run| run == [run[0]; 3])
            && "NESW".chars().all(|way| steps.contains(way))
    );
}

#[test]
fn a_torero_hunts_a_lion_dressed_as_a_bear() {
    let me = &mut Me { neighbors: *b". L ", ..newborn() };
    Torero.born(me);
    assert_eq!((Torero.glyph(me), Torero.walk(me), Torero.glyph(me)), ('S', Move::South, 'B'));
    assert!(Torero.fight(me, 'L').beats(Lion.fight(&mut newborn(), 'B')));
}

#[test]
fn the_torero_wins_most_default_games() {
    let wins = |&seed: &u64| {
        let mut arena = Setup::usual(seed).arena().unwrap().on_cpu().unwrap();
        arena.step(200);
        arena.scores().iter().max_by_key(|it| it.score).unwrap().name == "Torero"
    };
    assert!((1..=20).filter(wins).count() >= 18);
}

#[test]
fn a_game_starts_with_the_stated_numbers() {
    for (width, height, count) in [(60, 50, 25), (600, 500, 2500)] {
        let arena = Setup { size: Size { width, height }, ..Setup::usual(3) }
            .arena()
            .unwrap()
            .on_cpu()
            .unwrap();
        for name in ["Bear", "Lion", "Cheetah", "Torero"] {
            assert_eq!(arena.critters().filter(|it| it.species == name).count(), count);
        }
        assert_eq!(arena.sites.iter().filter(|it| it.has(HAS_FOOD)).count(), 6 * count);
        let grizzlies =
            arena.sites.iter().filter(|it| it.look.to_be_bytes() == [b'B', 165, 42, 42]).count();
        assert!(count < 100 || (1150..1350).contains(&grizzlies));
        assert!(
            count < 100
                || ('0'..='9')
                    .all(|digit| arena.critters().any(|it| it.glyph == digit.to_string()))
        );
    }
    let crowded = Setup { count: Some(751), ..Setup::usual(1) };
    assert!(crowded.arena().unwrap_err().to_string().contains("too many critters"));
}

#[test]
fn the_gpu_equals_the_cpu_on_tiny_odd_and_crowded_worlds() {
    let names: Vec<_> = BUILT_IN.iter().map(|it| it.name.to_owned()).collect();
    let roster = Roster::choose(&names, &[]).unwrap();
    let worlds = [
        (1, 7, 1),
        (6, 1, 1),
        (2, 3, 1),
        (3, 4, 2),
        (5, 5, 4),
        (60, 50, 25),
        (33, 17, 106),
        (131, 97, 2414),
    ];
    for (seed, (width, height, count)) in (0..).zip(worlds) {
        let setup = Setup {
            size: Size { width, height },
            seed,
            count: Some(count),
            food_percent: 30.0,
            roster: roster.clone(),
        };
        let mut both = Both::new(setup.arena().unwrap());
        both.play(50);
        let scores = both.leap(150).scores();
        let (alive, kills): (u64, u64) =
            (scores.iter().map(|it| it.alive).sum(), scores.iter().map(|it| it.kills).sum());
        assert!(count < 25 || alive + kills > 5 * count, "nobody was born");
        assert!(kills > 0 && (count < 25 || scores.iter().any(|it| it.eaten > 0)));
    }
}

#[test]
fn a_crowd_that_needs_more_than_one_row_of_workgroups_agrees() {
    let setup =
        Setup { size: Size { width: 601, height: 500 }, count: Some(71_000), ..Setup::usual(2) };
    assert!(Both::new(setup.arena().unwrap()).play(2).scores()[0].kills > 1000);
}

#[test]
fn the_ledger_is_laid_out_as_the_shaders_expect() {
    let (module, _) = crate::gpu::validate(&sources(&Setup::usual(1).roster).unwrap()[0]).unwrap();
    let head = offsets!(Ledger: turn phase key food_credit roll_length round_start round_end queue_length rounds most_rounds watch);
    assert_eq!(
        members(&module, "Ledger").0,
        [&head[..], &[("tallies".into(), size_of::<Ledger>())]].concat()
    );
    assert_layout!(module, "Watch", Watch: place defeat defeat_turn);
    assert_layout!(module, "Tally", GpuTally: alive eaten kills due tickets overran);
    assert_layout!(module, "Arena", ArenaUniform: size cells goal seed_key);
}
