//! Nets, gates, and the stamps that are made of them.

use rand::RngExt;

use crate::scenes::stamps::STAMPS;
use crate::testing::{
    Lockstep, assert_rests, count, drawn, later, paint, random, random_world, rect,
};
use crate::world::{Point, Size};
use crate::{Edits, Materials, Shape, World};

const LEGEND: &str = "#: - = wire\n#: + = crossing\n#: > = gate_input\n#: ! = inverter\n#: = = diode\n\
    #: $ = battery\n#: @ = lamp\n#: * = lit_lamp\n#: % = red_lamp\n#: & = lit_red_lamp\n#: ^ = live_gate_input\n";

/// From rows separated by `/`.
fn circuit(rows: &str) -> World {
    let text = format!("{LEGEND}{}", rows.replace('/', "\n"));
    World::from_text(&text, &Materials::default()).unwrap()
}

fn stamp(name: &str) -> World {
    STAMPS.iter().find(|it| it.name == name).unwrap().world(&Materials::default()).unwrap()
}

/// Each cell becomes a square of `scale`, and all is moved by `offset`, with as much room after it.
fn placed(small: &World, (left, top): Point, scale: i32) -> World {
    let [width, height] = small.size.sides().map(|side| side as i32 * scale);
    let mut world = World::new((2 * left + width) as u32, (2 * top + height) as u32).unwrap();
    for (x, y) in Size::new(width as u32, height as u32).unwrap().rect().points() {
        world.put((left + x, top + y), small.cell((x / scale, y / scale)).id());
    }
    world
}

fn is_lit(world: &World, at: Point) -> bool {
    world.material(at).name == "lit_lamp"
}

#[test]
fn parts_work_alike_however_thick_they_are_and_wherever_they_lie() {
    let cases = [
        ("$-@.@", "$-*.@"),
        ("$@/@.", "$*/*."),
        ("$./.-/.@", "$./.-/.@"),
        // A patch lights as one, joins no nets, and is of one colour.
        ("$-@@-@/...@%.", "$-**-@/...*%."),
        ("$->!-@", "$-^!-@"),
        (".->!-@", ".->!-*"),
        ("$->=-@", "$-^=-*"),
        // An inverter powers only wires, and neither it nor its input conducts.
        (">!@", ">!@"),
        ("$->-@/$-!.@", "$-^-@/$-!.@"),
        (".@./$+@/.-./.@.", ".@./$+*/.-./.@."),
        (".$./@+@/.+./.@.", ".$./@+@/.+./.*."),
        ("*&^", "@%>"),
    ];
    for (start, end) in cases {
        for (offset, scale) in [((0, 0), 1), ((62, 31), 1), ((29, 28), 3), ((5, 9), 40)] {
            let [start, end] = [start, end].map(|it| placed(&circuit(it), offset, scale));
            assert_eq!(Lockstep::new(&start).check(4).to_text(), end.to_text(), "{offset:?}");
        }
    }
}

#[test]
fn a_round_brush_makes_a_crossing_and_a_gate() {
    let mut lockstep = Lockstep::new(&World::new(120, 80).unwrap());
    let strokes = [
        ("wire", (10, 30), (110, 30), 3),
        ("wire", (30, 5), (30, 70), 3),
        ("crossing", (30, 30), (30, 30), 6),
        ("gate_input", (62, 30), (62, 30), 6),
        ("inverter", (71, 30), (71, 30), 6),
        ("lamp", (110, 30), (110, 30), 6),
        ("lamp", (30, 70), (30, 70), 6),
    ];
    for (material, from, to, radius) in strokes {
        paint(&mut lockstep, material, Shape::line(from, to, radius));
    }
    let lamps = |world: World| [(110, 30), (30, 70)].map(|at| is_lit(&world, at));
    assert_eq!(lamps(lockstep.check(3)), [true, false]);
    paint(&mut lockstep, "battery", Shape::circle((8, 30), 5));
    assert_eq!(lamps(lockstep.check(3)), [false, false]);
}

#[test]
fn a_winding_wire_of_30000_cells_lights_its_lamp_in_a_tick_and_a_cut_darkens_it() {
    let world = drawn([300, 201], |x, y| match (x, y) {
        (0, 0) => "battery",
        (299, 200) => "lamp",
        _ if y % 2 == 0 || x == if y % 4 == 1 { 299 } else { 0 } => "wire",
        _ => "empty",
    });
    assert!(count(&world, "wire") > 30_000);
    let mut lockstep = Lockstep::new(&world);
    assert!(is_lit(&lockstep.check(1), (299, 200)));
    for (material, conducts) in [("empty", false), ("iron", true), ("glass", false), ("gold", true)]
    {
        lockstep.leap(10);
        paint(&mut lockstep, material, Shape::cell((128, 96)));
        assert_eq!(is_lit(&lockstep.check(1), (299, 200)), conducts, "{material}");
    }
    assert_rests(&lockstep.leap(0));
}

#[test]
fn metals_and_salt_water_conduct_and_fresh_water_does_not() {
    let metals = ["wire", "metal", "iron", "copper", "gold", "lead", "steel", "scrap"];
    let molten = ["molten_metal", "molten_iron", "molten_copper", "molten_gold", "molten_lead"];
    let conductors =
        [&metals[..], &molten, &["salt_water", "closed_switch", "held_button"]].concat();
    for name in conductors.iter().chain(&["water", "salt", "oil", "rock", "switch", "button"]) {
        let world = drawn([5, 1], |x, _| ["battery", "wire", name, "wire", "lamp"][x as usize]);
        assert_eq!(
            is_lit(&Lockstep::new(&world).check(1), (4, 0)),
            conductors.contains(name),
            "{name}"
        );
    }
}

#[test]
fn a_flood_closes_a_gap_and_a_wire_that_melts_opens_one() {
    let mut lockstep = Lockstep::new(&circuit("......../......../$--..--@/00000000"));
    paint(&mut lockstep, "salt_water", rect(3, 0, 2, 1));
    assert!(!is_lit(&lockstep.check(1), (7, 2)) && is_lit(&lockstep.check(4), (7, 2)));

    let mut world = circuit("$------@/......../......../........");
    world.edit(Edits::new().set_temperature(rect(3, 0, 2, 1), 3000.0)).unwrap();
    let mut lockstep = Lockstep::new(&world);
    assert!(is_lit(&lockstep.check(1), (7, 0)) && !is_lit(&lockstep.check(12), (7, 0)));
}

/// A stamp with a lamp on its output. Gives its inputs too.
fn on_bench(name: &str) -> (Lockstep, Vec<Point>, Point) {
    let mut world = placed(&stamp(name), (59, 29), 1);
    let wires_in =
        |x| (0..world.height() as i32).filter(|&y| !world.is_free((x, y))).collect::<Vec<_>>();
    let right = world.width() as i32 - 59;
    let (inputs, lamp) =
        (wires_in(59).into_iter().map(|y| (58, y)).collect(), (right, wires_in(right - 1)[0]));
    world.put(lamp, world.materials.id("lamp").unwrap());
    (Lockstep::new(&world), inputs, lamp)
}

fn give(lockstep: &mut Lockstep, inputs: &[Point], bits: usize) {
    for (n, &at) in inputs.iter().enumerate() {
        paint(lockstep, ["empty", "battery"][bits >> n & 1], Shape::cell(at));
    }
}

#[test]
fn the_gates_have_their_truth_tables() {
    let tables = [
        ("not", "10"),
        ("or", "0111"),
        ("nor", "1000"),
        ("and", "0001"),
        ("nand", "1110"),
        ("xor", "0110"),
    ];
    for (name, table) in tables {
        let (mut lockstep, inputs, lamp) = on_bench(name);
        let answer = |bits| {
            give(&mut lockstep, &inputs, bits);
            if is_lit(&lockstep.check(3), lamp) { '1' } else { '0' }
        };
        assert_eq!((0..table.len()).map(answer).collect::<String>(), table, "{name}");
    }
}

#[test]
fn a_latch_holds_through_a_save_a_text_and_a_resize() {
    let (mut lockstep, inputs, lamp) = on_bench("latch");
    assert!(!is_lit(&lockstep.check(5), lamp));
    for (bits, held) in [(1, 1), (2, 0), (1, 1)] {
        give(&mut lockstep, &inputs, bits);
        lockstep.check(3);
        give(&mut lockstep, &inputs, 0);
        let world = lockstep.check(9);
        let copies = [
            World::from_bytes(&world.to_bytes().unwrap()),
            World::from_text(&world.to_text(), &world.materials),
            world.resized(Size { width: 77, height: 101 }),
        ];
        for mut copy in copies.map(|it| Lockstep::new(&it.unwrap())) {
            assert!((0..6).all(|_| count(&copy.check(1), "lit_lamp") == held));
        }
        assert_rests(&world);
    }
}

#[test]
fn the_adder_is_right_on_all_256_inputs_at_several_offsets() {
    for (left, top) in [(0, 0), (41, 13), (19, 31), (54, 24)] {
        let mut lockstep = Lockstep::new(&placed(&stamp("adder"), (left, top), 1));
        for (a, b) in (0..16).flat_map(|a| (0..16).map(move |b| (a, b))) {
            for (bit, number, y) in (0..4).flat_map(|bit| [(bit, a, 1), (bit, b, 7)]) {
                let switch = if number >> bit & 1 == 1 { "closed_switch" } else { "switch" };
                paint(&mut lockstep, switch, rect(left + 4, top + 16 * bit + y, 3, 3));
            }
            let end = lockstep.leap(14);
            let lamps = (0..).zip([8, 24, 40, 56, 67]);
            let sum: i32 =
                lamps.map(|(bit, y)| i32::from(is_lit(&end, (left + 39, top + y))) << bit).sum();
            assert_eq!(sum, a + b, "{a} + {b} at {left},{top}");
        }
    }
}

#[test]
fn a_ring_of_inverters_has_a_period_of_two_ticks_for_each() {
    for (gates, pitch) in [(1, 4), (3, 4), (5, 31), (9, 64)] {
        let width = gates * pitch + 1;
        // Every other input starts live, which leaves one wave.
        let world = drawn([width, 4], |x, y| match (x % pitch, y) {
            (1, 0) => ["gate_input", "live_gate_input"][(x / pitch % 2) as usize],
            (2, 0) => "inverter",
            _ if (x, y) == (0, 3) => "lamp",
            _ if y == 0 || y == 2 || y == 1 && x % (width - 1) == 0 => "wire",
            _ => "empty",
        });
        let mut lockstep = Lockstep::new(&world);
        let shown: Vec<_> = (0..8 * gates).map(|_| is_lit(&lockstep.check(1), (0, 3))).collect();
        let spells: Vec<_> = shown.chunk_by(|a, b| a == b).map(|it| it.len() as i32).collect();
        assert!(spells.len() >= 8 && spells[1..7] == [gates; 6], "{gates}: {spells:?}");
    }
}

/// Kinds of parts that the built-in table lacks.
const ODD_PARTS: &str = "
    [material.fast_clock]\ncolor = '#888'\nsupplies = { period = 7 }
    [material.gap_sensor]\ncolor = '#888'\nsupplies = { touching = ['empty', 'lamp'], inverted = true, period = 10 }
    [material.eye]\ncolor = '#888'\nsupplies = { touching = ['lit_lamp', 'hot_filament', 'red_lamp'] }
    [material.filament]\ncolor = '#888'\nconducts = true\npowered = 'hot_filament'
    [material.hot_filament]\ncolor = '#f88'\nconducts = true\nunpowered = 'filament'
    [material.relay]\ncolor = '#888'\npowered = 'closed_relay'
    [material.closed_relay]\ncolor = '#888'\nconducts = true\nunpowered = 'relay'
    [material.trapdoor]\ncolor = '#888'\ntemperature = 90\npowered = 'empty'
    [material.dry_cell]\ncolor = '#888'\nkind = 'powder'\nsupplies = true
    [material.moth]\ncolor = '#888'\nreactions = { with = 'lit_blue_lamp', becomes = 'smoke', chance = 0.2 }
    [material.sieve]\ncolor = '#888'\npasses = { material = 'powders' }
    [material.chute]\ncolor = '#888'\npasses = { material = 'loose', toward = 'down' }";

fn agree_under_edits(names: &[&str], seed: u64) {
    let materials = Materials::from_toml(ODD_PARTS, "odd").unwrap();
    let mut world = random_world([190, 100 - seed as u32], &materials, names, seed);
    world.set_collapse(seed % 4 == 3);
    let (mut lockstep, mut random) = (Lockstep::new(&world), random(seed));
    assert!(lockstep.check(12).cells != world.cells);
    for _ in 0..12 {
        let [from, to] =
            [(); 2].map(|()| (random.random_range(0..190), random.random_range(0..100)));
        let shape =
            if random.random_bool(0.5) { Shape::cell(from) } else { Shape::line(from, to, 0) };
        paint(&mut lockstep, names[random.random_range(0..names.len())], shape);
        // Finding the nets for a paused window must change nothing.
        if random.random_bool(0.5) {
            lockstep.gpu.trace_nets(true).unwrap();
        }
        lockstep.check(random.random_range(1..9));
    }
}

#[test]
fn both_engines_agree_on_random_circuits() {
    let gates = [
        "wire",
        "wire",
        "crossing",
        "gate_input",
        "inverter",
        "diode",
        "lamp",
        "red_lamp",
        "empty",
    ];
    let odd =
        ["fast_clock", "gap_sensor", "eye", "filament", "relay", "blue_lamp", "moth", "battery"];
    for seed in 0..8 {
        agree_under_edits(&gates, seed);
        agree_under_edits(&[&gates[..], &odd].concat(), seed);
    }
}

#[test]
fn both_engines_agree_on_random_machines() {
    let sources = ["wire", "battery", "fast_clock", "dry_cell", "touch_sensor", "liquid_sensor"];
    let pumps = ["valve", "pump", "left_pump", "right_pump", "sieve", "chute"];
    let hot =
        ["heat_sensor", "thermostat", "electric_heater", "electric_cooler", "trapdoor", "steam"];
    let loose = ["water", "water", "salt_water", "sand", "bubble", "gas"];
    for seed in 0..4 {
        agree_under_edits(&[sources, pumps, loose].concat(), seed);
        agree_under_edits(&[sources, pumps, hot, loose].concat(), seed);
    }
}

/// A square then has the most pieces that it can.
#[test]
fn both_engines_agree_where_every_cell_is_a_part_of_its_own() {
    let parts =
        ["crossing", "gate_input", "crossing", "inverter", "crossing", "lamp", "crossing", "diode"];
    let world =
        drawn([130, 70], |x, y| parts[((x + y) % 2 + (x * x / 7 + y * y / 3) % 4 * 2) as usize]);
    assert!(count(&Lockstep::new(&world).check(10), "lit_lamp") > 100);
}

#[test]
fn the_manuals_first_scene_works_and_its_pictures_are_the_stamps() {
    let manual = include_str!("../../../../docs/electricity.md");
    let mut pictures = manual.split("```text").skip(1).map(|it| it.split("```").next().unwrap());
    let end = later(&World::from_text(pictures.next().unwrap(), &Materials::default()).unwrap(), 2);
    assert_eq!([0, 2, 4].map(|y| is_lit(&end, (7, y))), [true, false, true]);
    let ids = |world: World| world.cells.iter().map(|cell| cell.id()).collect::<Vec<_>>();
    let drawn: Vec<_> = pictures.map(|it| ids(circuit(&it.replace('*', "^")))).collect();
    assert!(drawn == ["nor", "and", "xor", "latch", "full_adder"].map(|it| ids(stamp(it))));
}
