//! Following one critter.

use pollster::FutureExt;

use super::Both;
use super::rules::stage;
use crate::critters::Attack::{Forfeit, Pounce, Roar, Scratch};
use crate::critters::Move::{East, Stay};
use crate::critters::site::{ONE_SLEEP, READY};
use crate::critters::{Arena, Critter, Entrant, GpuArena, Roster, Setup, Sighting};
use crate::testing::gpu;

impl Both {
    fn watching(mut arena: Arena, cell: usize) -> Self {
        arena.books.watch.place = cell as u32 + 1;
        Self::new(arena)
    }

    /// The last fight of the critter that is followed.
    fn story(&self) -> String {
        match self.gpu.sighting().block_on().unwrap().unwrap() {
            Sighting::Alive(critter) => critter.last_fight.unwrap_or_default(),
            Sighting::Dead(how) => how,
        }
    }
}

fn critter(arena: &GpuArena) -> Option<Critter> {
    match arena.sighting().block_on().unwrap()? {
        Sighting::Alive(critter) => Some(critter),
        Sighting::Dead(how) => panic!("{how}"),
    }
}

/// What `A` and `B` have to tell after a turn.
fn stories(arena: &Arena) -> [String; 2] {
    [0, 1].map(|cell| {
        let mut both = Both::watching(arena.clone(), cell);
        assert_eq!(both.story(), "");
        both.play(1);
        both.story()
    })
}

#[test]
fn both_sides_tell_of_a_fight() {
    let fight = |attack, defence| stage("AB.", &[(East, attack), (Stay, defence)]);
    assert_eq!(
        stories(&fight(Roar, Scratch)),
        ["Won against B: roar beats scratch.", "Lost to A: roar beats scratch. It died in turn 1."]
    );
    assert_eq!(
        stories(&fight(Forfeit, Roar)),
        ["Lost to B: roar beats forfeit. It died in turn 1.", "Won against A: roar beats forfeit."]
    );
    let tie = stories(&fight(Pounce, Pounce));
    assert!(tie.iter().all(|it| it.contains("by a coin flip: both chose pounce")), "{tie:?}");
    assert_ne!(tie[0].starts_with("Won"), tie[1].starts_with("Won"));

    let mut ambush = fight(Scratch, Roar);
    ambush.sites[1].status ^= READY | (5 * ONE_SLEEP);
    assert_eq!(
        stories(&ambush),
        ["Won against a sleeping B.", "Lost to A in its sleep. It died in turn 1."]
    );
}

#[test]
fn a_click_takes_the_nearest_critter_and_follows_it_round_the_edge() {
    let mut arena =
        GpuArena::new(&gpu(), &stage("**..A/...../.B...", &[(East, Roar)])).block_on().unwrap();
    let mut click = |point, reach| {
        arena.watch_nearest(point, reach).block_on().unwrap();
        critter(&arena).map(|it| it.glyph)
    };
    let clicks =
        [click([2.5, 1.5], 0), click([-9.0, 1.0], 2), click([2.5, 1.5], 2), click([3.5, 1.2], 2)];
    assert_eq!(clicks, [None, None, Some('B'), Some('A')]);
    let states = [1, 1, 19].map(|turns| {
        arena.step(turns).block_on().unwrap();
        critter(&arena).map(|it| (it.position[0], it.state)).unwrap()
    });
    assert_eq!(
        states.each_ref().map(|(x, state)| (*x, state.as_str())),
        [
            (0, "Awake. Its next meal will put it to sleep."),
            (1, "Asleep for 20 more turns."),
            (1, "Asleep for 1 more turn.")
        ]
    );
}

#[test]
fn memory_shows_by_the_names_and_types_of_the_file() {
    let source = "struct Plan { home: vec2<i32>, fed: bool }
        var<private> plan: Plan;
        var<private> odds: array<f32, 2>;
        fn born() { plan = Plan(vec2(-3, 4), true); odds[1] = 0.5; }";
    let roster =
        Roster::new(vec![Entrant::of_source(source, "Owl.wgsl".as_ref()).unwrap()]).unwrap();
    let start = Setup { roster, ..Setup::usual(1) }.arena().unwrap();
    let mut arena = GpuArena::new(&gpu(), &start).block_on().unwrap();
    arena.watch_nearest([30.0, 25.0], 30).block_on().unwrap();
    let memory = critter(&arena).unwrap().memory;
    assert_eq!(
        memory.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" "),
        "plan.home.x=-3 plan.home.y=4 plan.fed=true odds[0]=0.0 odds[1]=0.5"
    );
}

#[test]
fn watching_a_crowd_changes_no_result() {
    let start = Setup { count: Some(400), ..Setup::usual(3) }.arena().unwrap();
    let mut unwatched = start.clone().on_cpu().unwrap();
    unwatched.step(40);
    let cells = (0..).filter(|&cell| start.sites[cell].species().is_some());
    let deaths = cells.take(6).filter(|&cell| {
        let mut both = Both::watching(start.clone(), cell);
        assert_eq!(both.play(40).hash(), unwatched.hash());
        both.story().contains("died")
    });
    assert!((1..6).contains(&deaths.count()));
}
