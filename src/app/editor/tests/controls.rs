//! Switches, buttons and stamps of circuits.

use super::*;
use crate::scenes::stamps::STAMPS;

/// A battery, a control and a lamp in a row.
fn with_control(control: &str) -> Fixture {
    let mut world = World::new(200, 60).unwrap();
    for (material, left, width) in [("battery", 0, 5), (control, 5, 150), ("lamp", 155, 1)] {
        fill(&mut world, material, rect(left, 20, width, 20));
    }
    fill(&mut world, control, rect(5, 45, 2, 2));
    Fixture::new(&world)
}

impl Fixture {
    fn is_lit_after(&mut self, ticks: u64) -> bool {
        self.editor.step(ticks).block_on().unwrap();
        count(&self.world(), "lit_lamp") > 0
    }
}

#[test]
fn a_click_toggles_a_whole_switch_and_paints_nothing() {
    let mut fixture = with_control("switch");
    fixture.toolbox.hand.tip.radius = 9;
    for (tool, is_on) in [(BRUSH, true), (PAN, false), (SPRAY, true)] {
        assert_eq!(fixture.drag(tool, &[(8, 21), (8, 5)]).is_lit_after(1), is_on);
    }
    let counts = ["closed_switch", "switch", "rock"].map(|it| count(&fixture.world(), it));
    assert_eq!(counts, [3000, 4, 0]);
    assert!(!fixture.step_history(&[Undo]).is_lit_after(1));

    fixture.toolbox.hand.paints_over = true;
    assert_eq!(fixture.drag(BRUSH, &[(50, 30)]).world().material_at(50, 30), Some("rock"));
}

#[test]
fn a_button_conducts_while_it_is_held_and_for_a_moment_after_a_click() {
    let mut fixture = with_control("button");
    fixture.gesture(|toolbox, now| toolbox.press((8, 21), false, now));
    assert!(fixture.is_lit_after(1) && fixture.is_lit_after(50));
    fixture.gesture(|toolbox, now| toolbox.release(now));
    assert!(!fixture.is_lit_after(1));

    fixture.drag(BRUSH, &[(8, 21)]);
    let lit = (0..20).filter(|_| fixture.is_lit_after(1)).count();
    assert_eq!((lit, count(&fixture.world(), "held_button")), (8, 0));
}

#[test]
fn a_latch_from_the_stamps_holds_through_an_undo() {
    let mut fixture = Fixture::blank(20, 5);
    fixture
        .editor
        .clipboard
        .take_built_in_stamp(
            &fixture.editor.work.world,
            STAMPS.iter().find(|it| it.name == "latch").unwrap(),
        )
        .unwrap();
    fixture.drag(PASTE, &[(10, 2)]);
    for (material, at) in [
        ("lamp", (17, 2)),
        ("button", (2, 2)),
        ("button", (2, 4)),
        ("battery", (1, 2)),
        ("battery", (1, 4)),
    ] {
        fixture.toolbox.hand.material = material.into();
        fixture.drag(BRUSH, &[at]);
    }
    assert!(!fixture.is_lit_after(20));
    for (button, is_set) in [((2, 2), true), ((2, 4), false)] {
        fixture.drag(BRUSH, &[button]).is_lit_after(8);
        assert_eq!(fixture.is_lit_after(20), is_set);
    }
    fixture.step_history(&[Undo]);
    assert!((0..20).all(|_| fixture.is_lit_after(1)));
}

#[test]
fn stamps_are_of_built_in_materials_or_say_that_the_table_is_old() {
    let own = Materials::from_toml("[material.wire]\ncolor = '#888'", "").unwrap();
    assert_eq!(count(&STAMPS[0].world(&own).unwrap(), "built_in_wire"), 6);
    let old = STAMPS[0].world(&Materials::of_first_release("", "").unwrap());
    assert!(old.unwrap_err().to_string().contains("today's materials"));
}

#[test]
fn a_button_comes_up_after_a_redo_a_load_and_a_fall() {
    let is_stuck = |fixture: &mut Fixture| {
        assert!(count(&fixture.world(), "held_button") > 0);
        fixture.is_lit_after(8);
        count(&fixture.world(), "held_button") > 0
    };
    let mut fixture = with_control("button");
    let kept = fixture.drag(BRUSH, &[(5, 45)]).world();
    assert!(!is_stuck(fixture.step_history(&[Undo]).step_history(&[Redo])));
    assert!(!is_stuck(&mut Fixture::new(&kept)));
    settings::COLLAPSE.toggle(&mut fixture.editor.work).block_on().unwrap();
    assert!(!is_stuck(fixture.drag(BRUSH, &[(5, 45)])));
}
