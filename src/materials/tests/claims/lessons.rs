//! What the lessons need. Their own tests cover the hidden materials.

use super::trial::*;

claims! {
    heating_element {
        let pot = |ticks| jar("wall/wall heating_element wall/wall").run(ticks).celsius("heating_element");
        let [early, late] = [40, 80].map(|ticks| pot(ticks) - 20.0);
        assert!(early > 10.0 && (late / early - 2.0).abs() < 0.1, "{early} {late}");
        assert!((200.0..203.0).contains(&pot(600)));
    }
    grate {
        jar("water/grate/.").run(100).ends_in_third(2, "water");
        jar("sand/grate/.").run(100).ends_in_third(0, "sand");
    }
}
