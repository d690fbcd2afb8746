//! Rules that ask for rest, for neighbours or for one side, and lists of emitters.

use crate::engine::Engine;
use crate::testing::{Lockstep, assert_rests, cells_of, count, drawn, fill, random_world, rect};
use crate::world::{Edit, Over, Rect, shapes};
use crate::{Materials, World};

fn table(keys: &str) -> crate::Result<Materials> {
    Materials::from_toml(
        &format!("[material.it]\ncolor = '#888'\nsymbol = '@'\n{keys}"),
        "mine.toml",
    )
}

fn end_of(keys: &str, rows: &str) -> String {
    let world = World::from_text(&rows.replace('/', "\n"), &table(keys).unwrap()).unwrap();
    Lockstep::new(&world).check(12).to_text().trim().replace('\n', "/")
}

#[test]
fn left_and_right_are_sides_and_emitters_may_be_several() {
    assert_eq!(end_of("emits = { material = 'rock', side = 'left' }", ".@."), "r@.");
    assert_eq!(
        end_of("reactions = { with = 'rock', side = 'right', other_becomes = 'wood' }", "r@r"),
        "r@3"
    );
    let several =
        "emits = [{ material = 'rock', side = 'above' }, { material = 'glass', side = 'beside' }]
        absorbs = [{ material = 'wood' }, { material = 'metal', side = 'below' }]";
    assert_eq!(end_of(several, "m.m/.@3/mmm"), "mrm/h@h/m.m");
}

#[test]
fn neighbours_are_counted_among_the_eight_around() {
    let keys = "decay = { into = 'glass', neighbors = [{ material = 'rock', min = 2, max = 3 }, { material = 'wood', max = 0 }] }";
    for (rows, becomes) in [
        ("r../.@./...", false),
        ("r../.@./..r", true),
        ("rrr/.@./...", true),
        ("rrr/.@./.r.", false),
        ("rr3/.@./...", false),
        ("rr.3/.@.r", true),
    ] {
        assert_eq!(end_of(keys, rows).contains('h'), becomes, "{rows}");
    }
}

#[test]
fn beyond_the_edge_is_wall() {
    let keys = "decay = { into = 'glass', neighbors = { material = 'wall', min = 4 } }";
    assert_eq!(end_of(keys, "@@@/@@@/@@@"), "h@h/@@@/h@h");
    assert_eq!(end_of(&keys.replace("wall", "empty"), "@"), "@");
}

#[test]
fn nothing_is_at_rest_inside_a_falling_or_rising_slab_or_while_it_sinks() {
    for (keys, top, landing) in [("kind = 'powder'", 0, 90), ("moves = 'up'", 90, 9)] {
        let materials =
            table(&format!("{keys}\ndecay = {{ into = 'rock', at_rest = true }}")).unwrap();
        let mut world = World::with_materials(10, 100, &materials).unwrap();
        fill(&mut world, "it", rect(0, top, 10, 10));
        let mut lockstep = Lockstep::new(&world);
        assert_eq!(count(&lockstep.check(90), "rock"), 0);
        let rock = cells_of(&lockstep.check(1), "rock");
        assert!(rock.len() == 100 && rock.contains(&(0, landing)));
    }
    let keys = "kind = 'powder'\ndecay = { into = 'rock', at_rest = true }";
    let world = World::from_text(&format!("@{}", "\nw".repeat(9)), &table(keys).unwrap()).unwrap();
    assert_eq!(cells_of(&Lockstep::new(&world).check(200), "rock"), [(0, 9)]);
}

#[test]
fn a_rule_whose_condition_fails_lets_the_world_sleep() {
    let mut world = drawn([200, 100], |_, _| "agar");
    fill(&mut world, "living_cell", rect(63, 31, 2, 2));
    assert_rests(&world);
}

/// On some ticks a cell on a tile's edge reacts with the next tile, which a change two cells off
/// does not wake.
#[test]
fn a_change_wakes_the_cells_that_count_it_across_any_seam() {
    for pause in 8..12 {
        let world = drawn([200, 100], |_, _| "agar");
        let (mut lockstep, material) =
            (Lockstep::new(&world), world.materials.id("living_cell").unwrap());
        lockstep.leap(pause);
        for (corner, sides) in [((62, 9), (1, 3)), ((9, 30), (3, 1)), ((126, 62), (1, 3))] {
            let mask = shapes::rectangle(Rect::sized(corner, sides), world.size);
            lockstep.edit(&Edit::Paint { mask, material, over: Over::Anything }).unwrap();
        }
        assert_eq!(count(&lockstep.check(9), "living_cell"), 9);
    }
}

#[test]
fn both_engines_agree_on_all_that_has_conditions_with_and_without_heat() {
    let materials = Materials::default();
    let asking = materials.listed().filter(|(_, it)| !it.conditions().is_empty());
    let asking: Vec<_> =
        asking.map(|(_, it)| &*it.name).chain(["water", "dirt", "salt_water"]).collect();
    for (seed, names) in (0..).zip([
        &asking[..],
        &["wet_cement", "gravel", "ant", "fish", "water", "agar", "living_cell"],
    ]) {
        let world = random_world([150, 101], &materials, names, seed);
        assert_ne!(Lockstep::new(&world).check(40).counts(), world.counts());
    }
}

#[test]
fn a_count_sees_a_lamp_switch() {
    let keys = "decay = { into = 'glass', neighbors = { material = 'lit_lamp' } }";
    let mut world = World::with_materials(3, 1, &table(keys).unwrap()).unwrap();
    (0..).zip(["clock", "lamp", "it"]).for_each(|(x, it)| fill(&mut world, it, rect(x, 0, 1, 1)));
    world.tick = 70;
    assert_eq!(count(&Lockstep::new(&world).check(60), "glass"), 1);
}

#[test]
fn conditions_past_their_limits_are_refused() {
    let decay = |n| format!("{{ into = 'rock', neighbors = {{ material = 'sand', min = {n} }} }},");
    let five = format!("decay = [{}]", (1..6).map(decay).collect::<String>());
    for (keys, message) in [
        (&*five, "have 5 different conditions"),
        (&format!("decay = [{}]", decay(9)), "`min` must be a whole number from 0 to 8"),
        (
            "decay = { into = 'rock', neighbors = { material = 'sand', min = 3, max = 2 } }",
            "from 0 to 2",
        ),
        ("decay = { into = 'rock', neighbours = 2 }", "did you mean `neighbors`?"),
    ] {
        let error = table(keys).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
