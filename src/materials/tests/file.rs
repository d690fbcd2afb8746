//! Reading materials files.

use crate::testing::Lockstep;
use crate::{Materials, World};

const ASH: &str = "[material.ash]\nsymbol = \"@\"\ncolor = \"#b0aaa0\"\nmoves = [\"down\", \"down-right\", \"down-left\"]\ncorner_rule = false\n";

fn read(source: &str) -> Materials {
    Materials::from_toml(source, "mine.toml").unwrap()
}

#[test]
fn a_short_file_adds_a_working_material() {
    let world = World::from_text("r@r\n.r.", &read(ASH)).unwrap();
    assert_eq!(Lockstep::new(&world).check(1).to_text(), "r.r\n.r@\n");
}

#[test]
fn an_entry_changes_only_the_keys_that_it_names() {
    let world = World::from_text(".\ns", &read("[material.Sand]\nmoves = 'up'")).unwrap();
    assert_eq!(Lockstep::new(&world).check(1).to_text(), "s\n.\n");
}

#[test]
fn a_liquid_is_thick_by_its_flow_or_its_viscosity_and_then_throws_nothing() {
    let lava = |keys: &str| {
        let materials = read(&format!("[material.lava]\n{keys}"));
        let lava = materials.get(materials.id("lava").unwrap());
        let percent = (f64::from(lava.flow) / f64::from(crate::dice::CERTAIN) * 100.0).round();
        (percent as u32, lava.pressure.map(|it| [it.jets, it.splashes]))
    };
    assert_eq!(lava(""), (15, Some([false; 2])));
    assert_eq!(lava("Jets = true"), (15, Some([true, false])));
    assert_eq!(lava("flow = 1"), (100, Some([true; 2])));
    assert_eq!(lava("flow = 0.8\nviscosity = 0.5"), (40, Some([false; 2])));
    assert_eq!(lava("flow = false"), (0, None));
    assert_eq!(lava("kind = 'solid'"), (0, None));
}

#[test]
fn files_as_people_type_them_give_the_same_table() {
    let shouted =
        ASH.replace("down", "Down").replace("symbol", "Symbol").replace("b0aaa0", "B0AAA0");
    for variant in [
        ASH.replace('\n', "\r\n"),
        ASH.replace('\n', "\r"),
        format!("\u{feff}# Mine\n\n{ASH}\n\n"),
        shouted,
    ] {
        assert_eq!(read(&variant).all(), read(ASH).all());
    }
}

#[test]
fn a_name_that_looks_like_code_stays_a_name() {
    let materials =
        read("[material.'*/ } $X #end @resource']\nsymbol = '$'\ncolor = '#fff'\nkind = 'powder'");
    assert_eq!(
        Lockstep::new(&World::from_text("$\n.", &materials).unwrap()).check(1).to_text(),
        ".\n$\n"
    );
}

#[test]
fn a_description_is_one_line_that_no_terminal_obeys() {
    let materials =
        read(&format!("{ASH}description = \"a\\r\\n\\tb\\u001b[2J\"\nsection = \"\\u0007\""));
    let ash = materials.get(materials.id("ash").unwrap());
    assert_eq!([&ash.description, &ash.section], ["a b\\u{1b}[2J", "\\u{7}"]);
}

#[test]
fn mistakes_are_told_with_file_line_and_nearest_spelling() {
    for (line, expected) in [
        ("supplies = 'yes'", "`supplies` must be true, false, or a table"),
        ("supplies = { period = 1 }", "`period` must be a whole number from 2 to 60000"),
        ("supplies = { inverted = true }", "`supplies` needs `period`, `touching` or `warmer`"),
        ("supplies = { warmer = false }", "`supplies` needs `period`, `touching` or `warmer`"),
        ("supplies = { except = 'water' }", "`except` needs `touching`"),
        ("supplies = { touching = 'water', except = 'liquids' }", "leaves nothing to sense"),
        ("passes = { material = 'rock' }", "names no material that has moves"),
        ("supplies = { touching = 'liquds' }", "did you mean `liquids`"),
        ("powered = 'lit_lmap'", "did you mean `lit_lamp`"),
        (
            "passes = { material = 'loose' }\nkind = 'gas'",
            "`passes` needs a material with no moves",
        ),
        ("conducts = true\nsupplies = true", "`supplies` does not go with `conducts`"),
        ("jets = false", "`jets` needs `kind = \"liquid\"`"),
        ("densty = 3", "unknown key `densty`; did you mean `density`?"),
        ("moves = ['down-lfet']", "unknown direction `down-lfet`; did you mean `down-left`?"),
        ("decay = { into = 'smoek' }", "unknown material `smoek`; did you mean `smoke`?"),
        ("reactions = { with = 'flamable', becomes = 'fire' }", "did you mean `flammable`?"),
        ("symbol = 'S'", "the symbol `S` is taken by sand"),
        ("symbol = '#'", "one character other than"),
        ("decay = { into = 'fire', chance = 1.5 }", "`chance` must be a number from 0 to 1"),
        ("activity = nan", "`activity` must be a number from 0 to 1"),
        ("moves = ['down', 'down']", "repeats an earlier move"),
        ("first_try = { up = 1 }", "`up` must also be in `moves`"),
        ("kind = liquid", "quoted"),
        ("kind = 'fluid'", "unknown kind `fluid`; the choices are solid, powder, liquid, gas"),
        ("smell = 9", "unknown key `smell`; the choices are like, description"),
        ("temperature = 5000", "`temperature` must be a number from -273.15 to 3822"),
        ("below = { temperature = -274, into = 'ice' }", "must be a number from -273.15 to 3822"),
        ("conductivity = 2", "`conductivity` must be a number from 0 to 1"),
        ("strength = -1", "`strength` must be a number from 0 to 60000"),
        ("debris = 'gravle'", "did you mean `gravel`?"),
        ("debris = 'empty'", "a material, and not `empty`"),
        ("brittle = 500", "true, false, or a fall of 1 to 120 cells"),
        ("anchored = true\nkind = 'powder'", "`anchored` needs a material with no moves"),
        ("blast = { radius = 9, speed = 1, powr = 3 }", "did you mean `power`?"),
        ("above = { temperature = 50 }", "`into`"),
        ("above = { temperature = 50, into = 'ash' }", "chase each other for ever: ash to ash"),
        (
            "reactions = { with = 'ice', heat = 1, min_temperature = 2, max_temperature = 1 }",
            "must not be above",
        ),
        ("first_try = { \"\\u001b\" = 1, \"\\u001B \" = 1 }", "`\\u{1b} ` is given twice"),
    ] {
        let source = format!("[material.ash]\ncolor = '#888'\n{line}\n");
        let message = Materials::from_toml(&source, "mine.toml").unwrap_err().to_string();
        assert!(
            message.starts_with("mine.toml: line 3: ") && message.contains(expected),
            "{message}"
        );
    }
}

#[test]
fn changes_of_phase_that_chase_each_other_are_blamed_on_the_users_line() {
    for (source, circle) in [
        (
            "[material.steam]\nbelow = { temperature = 110, into = 'water' }",
            "water to steam to water",
        ),
        ("[material.glass]\nabove = { temperature = 900, into = 'sand' }", "sand to glass to sand"),
    ] {
        let message = Materials::from_toml(source, "mine.toml").unwrap_err().to_string();
        assert!(
            message.starts_with("mine.toml: line 2: ") && message.ends_with(circle),
            "{message}"
        );
    }
}

#[test]
fn a_group_that_is_nearly_a_known_one_gets_a_warning() {
    let warnings = |groups: &str, with: &str| {
        let rule = format!("reactions = {{ with = '{with}', becomes = 'sand' }}");
        read(&format!("{ASH}groups = [{groups}]\n{rule}")).warnings().concat()
    };
    let expected = "mine.toml: line 6: `flamable` makes a new group; did you mean `flammable`?";
    assert_eq!(warnings("'flamable'", "water"), expected);
    assert_eq!(warnings("'flamable'", "flamable"), expected);
    assert!(warnings("'sticky', 'stiky'", "sticky").ends_with("did you mean `sticky`?"));
    assert_eq!(warnings("'flammable', 'foil', 'spare'", "foil"), "");
}

#[test]
fn built_in_materials_are_described_and_look_distinct() {
    let materials = Materials::default();
    let shown = || materials.pickable();
    assert!(materials.listed().all(|(_, it)| !it.description.is_empty()));
    for (id, material) in shown() {
        assert!(material.symbol.is_none_or(|it| it.is_ascii_alphanumeric()));
        for (_, other) in shown().filter(|&(other, _)| other < id) {
            let channels =
                material.look.colors.as_flattened().iter().zip(other.look.colors.as_flattened());
            assert!(
                channels.map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>() > 40,
                "{} and {}",
                material.name,
                other.name
            );
        }
    }
}

#[test]
fn the_manual_covers_every_key_and_its_examples_load() {
    let manual = concat!(
        include_str!("../../../docs/materials.md"),
        include_str!("../../../docs/air.md"),
        include_str!("../../../docs/machines.md")
    );
    for key in crate::materials::entry::KEYS.iter() {
        assert!(manual.contains(&format!("| `{key}` |")), "{key}");
    }
    let examples: Vec<_> = manual
        .split("```toml")
        .skip(1)
        .map(|rest| read(rest.split("```").next().unwrap()))
        .collect();
    assert!(examples.len() >= 2);
}
