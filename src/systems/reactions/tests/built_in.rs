//! The built-in reactions, each in a world of a few cells.

use std::collections::BTreeSet;

use crate::materials::{Id, Material};
use crate::testing::{Lockstep, cells_of, count, fill, later, picture, rect};
use crate::{Materials, World};

/// One material above another, and what the pair must sometimes become in its first reaction.
const MEETINGS: &[[&str; 4]] = &[
    ["water", "dirt", "water", "grass"],
    ["dirt", "grass", "dirt", "dirt"],
    ["water", "salt", "salt_water", "empty"],
    ["salt", "ice", "empty", "salt_water"],
    ["snow", "ember", "water", "ember"],
    ["gunpowder", "ember", "blast", "ember"],
    ["fire", "water", "empty", "steam"],
    ["salt_water", "ember", "boiling_brine", "ember"],
    ["salt_water", "spark", "boiling_brine", "empty"],
    ["oil", "ember", "burning_oil", "ember"],
    ["burning_oil", "oil", "burning_oil", "burning_oil"],
    ["empty", "burning_oil", "fire", "burning_oil"],
    ["water", "lava", "steam", "quenched_lava"],
    ["sand", "lava", "glass", "lava"],
    ["lava", "metal", "lava", "lava"],
    ["acid", "rock", "empty", "empty"],
    ["fire", "grass", "fire", "ember"],
    ["water", "ember", "steam", "empty"],
    ["water", "ember", "water", "empty"],
    ["ember", "seed", "ember", "ember"],
    ["fuse", "ember", "spark", "ember"],
    ["gas", "ember", "fire", "ember"],
    ["wood", "fire", "ember", "fire"],
    ["wood", "ember", "ember", "ember"],
    ["ice", "ember", "water", "ember"],
    ["water", "plant", "plant", "plant"],
    ["plant", "lava", "ember", "lava"],
    ["seed", "dirt", "sprout", "dirt"],
    ["empty", "sprout", "sprout", "plant"],
    ["empty", "ember", "fire", "ember"],
    ["spout", "empty", "spout", "water"],
    ["water", "burning_coal", "steam", "coal"],
    ["empty", "boiling_brine", "steam", "salt"],
    ["sand", "drain", "empty", "drain"],
    // Decay.
    ["fire", "wall", "smoke", "wall"],
    ["fire", "wall", "empty", "wall"],
    ["ember", "wall", "fire", "wall"],
    ["spark", "wall", "fire", "wall"],
    ["spark", "wall", "empty", "wall"],
    ["blast", "wall", "fire", "wall"],
    ["smoke", "wall", "empty", "wall"],
    ["burning_oil", "wall", "smoke", "wall"],
    ["burning_coal", "wall", "ash", "wall"],
    ["burning_thermite", "wall", "molten_iron", "wall"],
    ["sprout", "wall", "flower", "wall"],
];

/// Walls each pair, upper and lower, into a cell of its own, many times over. Gives the pairs that
/// never became what `is_outcome` looks for.
fn without_outcome<'a>(
    materials: &Materials,
    pairs: &[[&'a str; 2]],
    is_outcome: &dyn Fn(usize, [&str; 2]) -> bool,
) -> Vec<[&'a str; 2]> {
    const COPIES: u32 = 60;
    let mut world = World::with_materials(2 * COPIES, 3 * pairs.len() as u32, materials).unwrap();
    let places = |row: usize| (0..COPIES).map(move |copy| (2 * copy, 3 * row as u32));
    fill(&mut world, "wall", rect(0, 0, 10_000, 10_000));
    for (row, [upper, lower]) in pairs.iter().enumerate() {
        for (x, y) in places(row) {
            for (y, material) in [(y, upper), (y + 1, lower)] {
                world.put((x as i32, y as i32), world.materials.id(material).unwrap());
            }
        }
    }
    let (mut lockstep, mut waiting) = (Lockstep::new(&world), BTreeSet::from_iter(0..pairs.len()));
    // Most are done at once, so the slow ones start again in a smaller world.
    let is_large = pairs.len() > 100;
    for _ in 0..if is_large { 6 } else { 200 } {
        let now = lockstep.check(1);
        let pair_at = |(x, y)| [y, y + 1].map(|y| now.material_at(x, y).unwrap_or("empty"));
        waiting.retain(|&row| !places(row).any(|at| is_outcome(row, pair_at(at))));
        if waiting.is_empty() {
            break;
        }
    }
    let waiting = Vec::from_iter(waiting);
    if !is_large {
        return waiting.into_iter().map(|row| pairs[row]).collect();
    }
    let again = |rows: &[usize]| {
        let pairs: Vec<_> = rows.iter().map(|&row| pairs[row]).collect();
        without_outcome(materials, &pairs, &|row, now| is_outcome(rows[row], now))
    };
    waiting.chunks(100).flat_map(again).collect()
}

#[test]
fn each_pair_reacts_as_the_table_says() {
    let pairs: Vec<_> = MEETINGS.iter().map(|&[upper, lower, ..]| [upper, lower]).collect();
    let missed =
        without_outcome(&Materials::default(), &pairs, &|row, now| now == MEETINGS[row][2..]);
    assert!(missed.is_empty(), "{missed:?}");
}

fn is_flame(material: &Material) -> bool {
    material.is_in("hot") && ["Fire", "Explosives"].contains(&&*material.section)
}

/// Heat turns it into a flame. Metal that melts into lava does not burn.
fn burns(materials: &Materials, id: Id) -> bool {
    let is_fire = |product: Option<Id>| product.is_some_and(|it| is_flame(materials.get(it)));
    let mut hot = materials.listed().filter(|(_, it)| it.is_in("hot"));
    hot.any(|(heat, source)| {
        let mut own = materials.get(id).reactions.iter();
        own.any(|rule| rule.involves(heat) && is_fire(rule.becomes))
            || source.reactions.iter().any(|rule| rule.involves(id) && is_fire(rule.other_becomes))
    })
}

#[test]
fn whatever_burns_is_flammable_and_is_lit_by_everything_hot() {
    let own = "[material.paper]\ncolor = '#fff'\ngroups = 'flammable'\n[material.stove]\ncolor = '#f00'\ngroups = 'hot'";
    let materials = Materials::from_toml(own, "").unwrap();
    // Oxygen flares at embers, but carries no flame by itself.
    for (id, material) in materials.listed().filter(|(_, it)| it.name != "oxygen") {
        assert_eq!(burns(&materials, id), material.is_in("flammable"), "{}", material.name);
    }
    let group =
        |group| materials.listed().filter(move |(_, it)| it.is_in(group)).map(|(_, it)| &*it.name);
    let pairs: Vec<_> =
        group("flammable").flat_map(|fuel| group("hot").map(move |heat| [fuel, heat])).collect();
    assert!(pairs.len() >= 11 * 7);
    // A source that has decayed into another does not count.
    let is_lit = |row: usize, [upper, lower]: [&str; 2]| {
        let is_fire = |name| is_flame(materials.get(materials.id(name).unwrap()));
        [(upper, lower), (lower, upper)]
            .iter()
            .any(|&(fuel, heat)| heat == pairs[row][1] && fuel != pairs[row][0] && is_fire(fuel))
    };
    let unlit = without_outcome(&materials, &pairs, &is_lit);
    assert!(unlit.is_empty(), "{unlit:?}");
}

#[test]
fn a_users_file_still_decides_what_burns_and_into_what() {
    let products = |source: &str, fuel: &str| {
        let source = format!("{source}\n[material.lava]\nholds_temperature = true");
        let materials = Materials::from_toml(&source, "").unwrap();
        let world = World::from_text(&format!("#: @ = {fuel}\n@v"), &materials).unwrap();
        let product = |seed| {
            later(&World { seed, ..world.clone() }, 60)
                .material_at(0, 0)
                .unwrap_or("empty")
                .to_owned()
        };
        (0..20).map(product).collect::<BTreeSet<_>>()
    };
    let only = |name: &str| BTreeSet::from([name.to_owned()]);
    assert_eq!(products("[material.grass]\ngroups = 'soil'", "grass"), only("grass"));
    assert!(
        products("[material.wood]\ngroups = 'flammable'\nreactions = []", "wood").contains("ember")
    );
    let clay = "[material.clay]\ncolor = '#888'\ngroups = 'flammable'\n";
    assert_eq!(
        products(
            &format!("{clay}reactions = {{ with = 'hot', becomes = 'rock', chance = 0.5 }}"),
            "clay"
        ),
        only("rock")
    );
    assert_eq!(products(&format!("{clay}indestructible = true"), "clay"), only("clay"));
}

#[test]
fn what_should_be_inert_is() {
    for rows in ["a/h", "#: @ = gold/a/@", "a/0", "v/0", "m/2", "wrd", "l/w"] {
        assert_eq!(later(&picture(rows), 3000).to_text(), picture(rows).to_text());
    }
}

#[test]
fn only_water_on_top_makes_grass() {
    // Fixed, so that the dirt cannot sink and bring the water on top.
    let still = Materials::from_toml("[material.dirt]\nmoves = []", "").unwrap();
    for (rows, grass) in [("w\nd", 1), ("d\nw", 0), ("wdw", 0)] {
        let end = Lockstep::new(&World::from_text(rows, &still).unwrap()).leap(1000);
        assert_eq!(count(&end, "grass"), grass, "{rows}");
    }
}

#[test]
fn a_clone_emits_what_first_touched_it_and_bubbles_under_water() {
    let end = Lockstep::new(&picture(".s./ccc/.../...")).leap(200);
    assert!(count(&end, "sand") >= 7 && count(&end, "clone") == 3);
    let mut pool = picture("www/w.w");
    pool.put((1, 1), pool.materials.find("clone", "bubble").unwrap());
    assert!(count(&Lockstep::new(&pool).leap(200), "bubble") > 3);
}

#[test]
fn a_seed_grows_into_a_branching_plant_with_flowers() {
    let mut world = World::new(60, 200).unwrap();
    fill(&mut world, "dirt", rect(0, 195, 60, 5));
    (1..6).for_each(|n| fill(&mut world, "seed", rect(10 * n, 190, 1, 1)));
    let end = later(&world, 1500);
    assert!(count(&end, "plant") > 40 && count(&end, "flower") > 2);
    assert!(cells_of(&end, "plant").iter().any(|(x, _)| x % 10 != 0));
}

#[test]
fn a_flame_lasts_about_a_second_and_wood_burns_away() {
    let mut world = World::with_materials(100, 100, &Materials::default()).unwrap();
    fill(&mut world, "fire", rect(0, 90, 100, 10));
    assert!((150..450).contains(&count(&later(&world, 144), "fire")));
    fill(&mut world, "wood", rect(30, 70, 40, 20));
    assert!(count(&later(&world, 300), "fire") > 100);
    assert!(count(&later(&world, 2000), "wood") < 8);
}

/// Bands of materials, from the top down, each as wide as the world.
fn layers(bands: &[(&str, i32)]) -> World {
    let mut world = World::new(60, bands.iter().map(|band| band.1 as u32).sum()).unwrap();
    let mut top = 0;
    for &(material, rows) in bands {
        if material != "empty" {
            fill(&mut world, material, rect(0, top, 60, rows));
        }
        top += rows;
    }
    world
}

#[test]
fn a_slick_of_oil_burns_down_from_one_ember() {
    let mut world = layers(&[("empty", 40), ("oil", 30), ("water", 10)]);
    fill(&mut world, "ember", rect(3, 39, 3, 1));
    assert!(count(&later(&world, 60), "oil") > 900);
    assert!(count(&later(&world, 2000), "oil") < 90);
}

#[test]
fn water_puts_out_a_thick_layer_of_embers() {
    let world = layers(&[("empty", 20), ("water", 30), ("ember", 6), ("wood", 30)]);
    let end = later(&world, 1000);
    assert!(count(&end, "ember") == 0 && count(&end, "wood") > 1300, "{:?}", end.counts());
}

#[test]
fn lava_hardens_in_water_and_melts_ice_until_its_crust_parts_them() {
    let poured_on = |below| later(&layers(&[("empty", 20), ("lava", 10), (below, 40)]), 1500);
    assert!(count(&poured_on("water"), "lava") < 30);
    let on_ice = poured_on("ice");
    let crust = count(&on_ice, "basalt") + count(&on_ice, "obsidian");
    assert!(count(&on_ice, "ice") < 2400 - 60 && crust > 120);
}
