//! Each rule of the game, played by puppets whose memory holds their orders.

use std::sync::Arc;

use super::Both;
use crate::critters::script::Script;
use crate::critters::site::{HAS_FOOD, ONE_SLEEP, READY, Site};
use crate::critters::{Arena, Attack, Entrant, Me, Move, Roster, Setup, Species};
use crate::world::Size;

const PUPPET: &str = "
    var<private> way: u32 = STAY;
    var<private> attack: u32;
    var<private> eats: bool;
    var<private> seen: u32;
    var<private> opponent_seen: u32;
    var<private> place: u32;
    fn eat() -> bool { return eats; }
    fn fight(opponent: u32) -> u32 { opponent_seen = opponent; return attack; }
    fn walk() -> u32 {
        seen = 0;
        for (var side = NORTH; side < STAY; side++) { seen = seen * 256 + neighbor(side); }
        place = dot(vec4(position(), world_size()), vec4(1000u, 100u, 10u, 1u));
        return way;
    }
    fn glyph() -> u32 { return GLYPH; }";
const SEEN: usize = 3;
const OPPONENT_SEEN: usize = 4;
const PLACE: usize = 5;
const ATTACKS: [Attack; 4] = [Attack::Roar, Attack::Scratch, Attack::Pounce, Attack::Forfeit];

struct Puppet(&'static str);

impl Species for Puppet {
    fn name(&self) -> &str {
        self.0
    }

    fn born(&self, me: &mut Me) {
        me.memory[0] = Move::Stay as u32;
    }

    fn eat(&self, me: &mut Me) -> bool {
        me.memory[2] == 1
    }

    fn fight(&self, me: &mut Me, opponent: char) -> Attack {
        me.memory[OPPONENT_SEEN] = opponent.into();
        ATTACKS[me.memory[1] as usize]
    }

    fn walk(&self, me: &mut Me) -> Move {
        let ((x, y), (width, height)) = (me.position(), me.world_size());
        me.memory[SEEN] = u32::from_be_bytes(Move::DIRECTIONS.map(|side| me.neighbor(side) as u8));
        me.memory[PLACE] = 1000 * x + 100 * y + 10 * width + height;
        Move::DIRECTIONS.get(me.memory[0] as usize).copied().unwrap_or(Move::Stay)
    }

    fn glyph(&self, _: &Me) -> char {
        self.0.parse().unwrap()
    }
}

/// `A` and `B` are puppets and `*` is food. The puppets take `orders` in row order, and then stay.
pub fn stage(rows: &str, orders: &[(Move, Attack)]) -> Arena {
    let entrant = |name: &'static str| Entrant {
        script: Some(Arc::new(
            Script::compile(&PUPPET.replace("GLYPH", &format!("CHAR_{name}")), name).unwrap(),
        )),
        ..Entrant::in_rust(Arc::new(Puppet(name)))
    };
    let size =
        Size::new(rows.split('/').next().unwrap().len() as u32, rows.split('/').count() as u32)
            .unwrap();
    let roster = Roster::new(vec![entrant("A"), entrant("B")]).unwrap();
    let mut arena =
        Setup { size, seed: 1, count: Some(0), food_percent: 0.0, roster }.arena().unwrap();
    let mut orders = orders.iter().copied();
    for (cell, symbol) in rows.replace('/', "").bytes().enumerate() {
        arena.sites[cell].status = if symbol == b'*' { HAS_FOOD } else { 0 };
        if let Some(species) = b"AB".iter().position(|&it| it == symbol) {
            let ((way, attack), memory) =
                (orders.next().unwrap_or((Move::Stay, Attack::Forfeit)), arena.memory_range(cell));
            arena.sites[cell] =
                Site { look: u32::from(symbol) << 24, ..Site::default().settled_by(species) };
            arena.memory[memory][..3].copy_from_slice(&[
                way as u32,
                attack as u32,
                (species == 0).into(),
            ]);
            arena.books.tallies[species].alive += 1;
        }
    }
    arena
}

/// Sleepers show as `z`, and those who mate as `<`.
fn rows(arena: &Arena) -> String {
    let symbol = |site: &Site| site.label().replace('.', "*").replace(' ', ".").remove(0);
    let rows: Vec<String> = arena
        .sites
        .chunks(arena.size.width as usize)
        .map(|row| row.iter().map(symbol).collect())
        .collect();
    rows.join("/")
}

fn remembered(arena: &Arena, cell: usize, word: usize) -> u32 {
    arena.memory[arena.memory_range(cell)][word]
}

const EAST: (Move, Attack) = (Move::East, Attack::Roar);

#[test]
fn moves_wrap_on_all_four_sides() {
    for (before, way, after) in [
        ("A../.../...", Move::North, ".../.../A.."),
        ("A../.../...", Move::West, "..A/.../..."),
        (".../.../..A", Move::South, "..A/.../..."),
        (".../.../..A", Move::East, ".../.../A.."),
        ("A../.../...", Move::Stay, "A../.../..."),
        ("A", Move::East, "A"),
    ] {
        assert_eq!(rows(Both::new(stage(before, &[(way, Attack::Roar)])).play(1)), after);
    }
}

#[test]
fn a_critter_sees_its_neighbours_its_position_and_the_size() {
    let mut both = Both::new(stage("...B/*.AA/....", &[]));
    let arena = both.play(1);
    assert_eq!(
        (remembered(arena, 7, SEEN).to_be_bytes(), remembered(arena, 7, PLACE)),
        (*b"B. A", 3143)
    );
}

#[test]
fn fights_go_by_the_attacks_and_ties_by_a_coin() {
    use Attack::{Forfeit, Pounce, Roar, Scratch};
    for (better, worse) in [
        (Roar, Scratch),
        (Scratch, Pounce),
        (Pounce, Roar),
        (Roar, Forfeit),
        (Scratch, Forfeit),
        (Pounce, Forfeit),
    ] {
        for (attack, defence, after, opponent) in
            [(better, worse, ".A.", 'B'), (worse, better, ".B.", 'A')]
        {
            let mut both = Both::new(stage("AB.", &[(Move::East, attack), (Move::Stay, defence)]));
            let arena = both.play(1);
            assert_eq!(
                (rows(arena).as_str(), remembered(arena, 1, OPPONENT_SEEN)),
                (after, opponent.into())
            );
            let scores: Vec<_> =
                arena.scores().iter().map(|it| (it.alive, it.kills, it.score)).collect();
            assert_eq!(
                scores,
                if after == ".A." { [(1, 1, 2), (0, 0, 0)] } else { [(0, 0, 0), (1, 1, 2)] }
            );
        }
    }
    for tie in [Roar, Forfeit] {
        let ties = stage(&"AB.".repeat(400), &[(Move::East, tie), (Move::Stay, tie)].repeat(400));
        assert!((160..240).contains(&Both::new(ties).play(1).scores()[0].kills));
    }
}

#[test]
fn a_torero_meets_a_species_that_it_does_not_know_alike_on_both_back_ends() {
    let stranger = stage("A", &[]).roster[0].clone();
    let roster =
        Roster::new([Roster::choose(&[], &[]).unwrap().to_vec(), vec![stranger]].concat()).unwrap();
    let mut both =
        Both::new(Setup { roster, count: Some(200), ..Setup::usual(1) }.arena().unwrap());
    assert!(both.play(1).critters().any(|it| it.species == "Torero" && it.glyph == "L"));
    both.play(30);
}

#[test]
fn a_sleeper_loses_and_nobody_is_asked() {
    let mut arena = stage("AB.", &[(Move::East, Attack::Forfeit), (Move::Stay, Attack::Roar)]);
    arena.sites[1].status ^= READY | (5 * ONE_SLEEP);
    let mut both = Both::new(arena);
    assert_eq!((rows(both.play(1)).as_str(), remembered(&both.cpu, 1, OPPONENT_SEEN)), (".A.", 0));
}

#[test]
fn every_second_meal_brings_twenty_turns_of_sleep() {
    let mut both = Both::new(stage("A****./B*....", &[EAST, EAST]));
    assert_eq!(rows(both.play(2)), "..z**./.*B...");
    assert_eq!(&rows(both.play(19))[..6], "..z**.");
    assert_eq!(&rows(both.play(1))[..6], "..A**.");
    assert_eq!(&rows(both.play(2))[..6], "....z.");
    assert_eq!(
        both.cpu.scores().iter().map(|it| (it.eaten, it.score)).collect::<Vec<_>>(),
        [(4, 5), (0, 1)]
    );
}

#[test]
fn mating_takes_forty_turns_and_bears_one_baby() {
    let mut both = Both::new(stage(&format!("AA{}", ".".repeat(500)), &[EAST]));
    assert_eq!(&rows(both.play(40))[..3], "<<.");
    assert_eq!(both.cpu.scores()[0].alive, 2);
    assert_eq!(&rows(both.play(1))[..2], "AA");
    assert_eq!(both.cpu.scores()[0].alive, 3);
}

#[test]
fn moving_onto_one_who_is_mating_is_staying() {
    let arena = stage("AA..A.", &[EAST, (Move::Stay, Attack::Roar), (Move::West, Attack::Roar)]);
    assert_eq!(rows(Both::new(arena).play(9)), "<<A...");
}

#[test]
fn a_baby_needs_only_the_one_who_moved_to_live() {
    let (loser, idle) = ((Move::East, Attack::Forfeit), (Move::Stay, Attack::Forfeit));
    // A hunter walks east, and meets one of the pair while they mate.
    for (cast, orders, alive) in [
        ("B..A/...A", [EAST, (Move::South, loser.1), idle], 1),
        ("B..A/...A", [EAST, idle, (Move::North, loser.1)], 2),
    ] {
        let mut both = Both::new(stage(&format!("{cast}{}", "/....".repeat(200)), &orders));
        assert_eq!(both.play(41).scores()[0].alive, alive);
    }
}

#[test]
fn a_baby_tries_again_until_it_finds_the_free_cell_and_a_full_world_has_none() {
    let mut both = Both::new(stage("AABBBBBBB.", &[EAST]));
    assert_eq!(rows(both.play(80)), "<<BBBBBBBA");
    assert_eq!(rows(both.play(100)), "<<BBBBBBBA");
    assert_eq!(both.cpu.books.tallies[0].due, 0);
}

#[test]
fn one_food_grows_every_fifty_turns_for_three_thousand_cells() {
    let mut both = Both::new(stage(&vec![".".repeat(60); 50].join("/"), &[]));
    let food = |arena: &Arena| rows(arena).matches('*').count();
    assert_eq!([49, 1, 450].map(|turns| food(both.leap(turns))), [0, 1, 10]);
}

#[test]
fn the_order_is_random_and_each_acts_once() {
    let race = stage(&"A.B.".repeat(400), &[EAST, (Move::West, Attack::Scratch)].repeat(400));
    let mut both = Both::new(race);
    assert_eq!(rows(both.play(1)), ".A..".repeat(400));
    let saw_b = (0..400)
        .filter(|pair| remembered(&both.cpu, 4 * pair + 1, SEEN).to_be_bytes()[1] == b'B')
        .count();
    assert!((160..240).contains(&saw_b), "{saw_b}");
}
