//! Moving parts.

use super::trial::*;
use crate::testing::rect;

/// The degrees by which a bar has turned about a hub in its middle, with a battery near.
fn turned_by(hub: &str) -> f64 {
    let bar = room([40, 40], ".").with("wood", rect(5, 18, 30, 5)).with(hub, rect(19, 19, 2, 3));
    let end = bar.with("battery", rect(0, 38, 2, 2)).collapsing().run(40).end;
    end.body_at((20, 20)).unwrap().angle.to_degrees()
}

/// Where its corner has gone from (16, 16).
fn slid(piston: &str) -> (i32, i32) {
    let ram = room([40, 40], ".").with(piston, rect(16, 16, 8, 8));
    ram.with("battery", rect(0, 38, 6, 2)).collapsing().run(60).cells(piston)[0]
}

fn conveyed(belt: &str) -> i32 {
    let grain = room([40, 6], &format!("./{belt}")).with("sand", rect(20, 2, 1, 1));
    grain.collapsing().run(20).cells("sand")[0].0 - 20
}

claims! {
    pivot {
        assert!(turned_by("pivot").abs() < 0.1);
    }
    motor {
        assert!(turned_by("motor") > 30.0);
    }
    reverse_motor {
        assert!(turned_by("reverse_motor") < -30.0);
    }
    piston {
        assert_eq!(slid("piston"), (16, 8));
    }
    down_piston {
        assert_eq!(slid("down_piston"), (16, 24));
    }
    left_piston {
        assert_eq!(slid("left_piston"), (8, 16));
    }
    right_piston {
        assert_eq!(slid("right_piston"), (24, 16));
    }
    conveyor {
        assert_eq!(conveyed("conveyor"), 10);
    }
    left_conveyor {
        assert_eq!(conveyed("left_conveyor"), -10);
    }
    rope {
        let tied = room([60, 70], "rock . . . . .").with("rope", rect(10, 4, 48, 2));
        let [_, rows] = tied.collapsing().run(70).keeps("rope").span("rope");
        assert!((20..55).contains(&rows), "{rows}");
        jar("rope/fire").run(300).loses("rope");
    }
    rubber {
        let dropped = |it| room([12, 60], ".").with(it, rect(2, 0, 8, 8)).collapsing().run(100);
        assert!(dropped("rubber").depth("rubber") + 20.0 < dropped("wood").depth("wood"));
    }
}
