//! Hollow shapes, and Shift.

use super::*;

impl Fixture {
    fn shift(&mut self, is_down: bool) -> &mut Self {
        self.gesture(|toolbox, now| toolbox.constrain(is_down, now));
        self
    }
}

#[test]
fn a_hollow_shape_has_a_wall_of_the_chosen_thickness() {
    for (tool, wall, rows) in [
        (RECTANGLE, 1, "rrrrrr/r....r/r....r/r....r/rrrrrr"),
        (RECTANGLE, 2, "rrrrrr/rrrrrr/rr..rr/rrrrrr/rrrrrr"),
        (RECTANGLE, MAX_WALL, "rrrrrr/rrrrrr/rrrrrr/rrrrrr/rrrrrr"),
        (ELLIPSE, 1, ".rrrr./rr..rr/r....r/rr..rr/.rrrr."),
    ] {
        let mut fixture = Fixture::blank(6, 5);
        (fixture.toolbox.hand.is_hollow, fixture.toolbox.hand.wall) = (true, wall);
        assert_eq!(fixture.drag(tool, &[(5, 4), (0, 0)]).rows(), rows);
    }
}

#[test]
fn the_thinnest_ring_holds_what_slips_through_diagonal_gaps() {
    for corner in [(90, 90), (95, 20), (20, 95)] {
        let mut fixture = Fixture::blank(100, 140);
        (fixture.toolbox.hand.is_hollow, fixture.toolbox.hand.wall) = (true, 1);
        fixture.drag(ELLIPSE, &[(4, 4), corner]).toolbox.hand.material = "dirt".into();
        let middle = (corner.0 / 2 + 2, corner.1 / 2 + 2);
        let before = cells_of(&fixture.drag(FILL, &[middle]).world(), "dirt");
        fixture.editor.step(20).block_on().unwrap();
        assert!((500..7000).contains(&before.len()));
        assert_eq!(cells_of(&fixture.world(), "dirt"), before);
    }
}

#[test]
fn shift_gives_straight_lines_squares_and_circles() {
    for (tool, path, rows) in [
        (BRUSH, [(0, 0), (1, 3), (3, 1)], "rrrr/..../..../...."),
        (LINE, [(1, 3), (3, 3), (0, 0)], ".r../.r../.r../.r.."),
        (RECTANGLE, [(3, 3), (0, 0), (1, 2)], "..../.rrr/.rrr/.rrr"),
        (ELLIPSE, [(0, 0), (1, 1), (3, 1)], ".rr./rrrr/rrrr/.rr."),
    ] {
        assert_eq!(Fixture::blank(4, 4).shift(true).drag(tool, &path).rows(), rows);
    }
    assert_eq!(shapes::straightened((0, 0), (-10, 7)), (-10, 10));
}

#[test]
fn shift_takes_hold_and_lets_go_in_the_middle_of_a_drag() {
    let mut fixture = Fixture::blank(4, 4);
    fixture.gesture(|toolbox, now| {
        toolbox.press((0, 3), false, now);
        toolbox.move_to((0, 0), now);
    });
    fixture.shift(true).gesture(|toolbox, now| toolbox.move_to((3, 1), now));
    assert_eq!(fixture.shift(false).toolbox.drag.unwrap().to, (3, 1));
    fixture.shift(true).gesture(|toolbox, now| toolbox.release(now));
    assert_eq!(fixture.rows(), "rrrr/r.../r.../r...");
}
