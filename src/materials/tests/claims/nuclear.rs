//! The parts of a reactor.

use super::trial::*;

/// The most fissions at one time, in a fuel that neutrons reach through a slab.
fn fissions(slab: &str) -> u64 {
    room([60, 12], &format!("neutron_source/{slab}/uranium")).run(300).most("splitting_uranium")
}

claims! {
    uranium {
        let split = jar("slow_neutron/uranium").run(100);
        assert!(split.makes("uranium_with_neutron").celsius("uranium") > 100.0);
        assert_eq!(jar("./uranium").run(200).keeps("uranium").celsius("uranium"), 20.0);
    }
    graphite {
        jar("neutron/graphite").run(100).makes("graphite_with_slow_neutron");
        assert!(fissions("graphite") > 2 * fissions("."));
    }
    control_rod {
        let left = |floor| jar(&format!("neutron/control_rod/{floor}")).run(40).count("neutron");
        assert!(2 * left("wire") < left("battery"));
    }
    neutron_source {
        jar("./neutron_source").run(50).makes("neutron");
    }
    neutron {
        jar("neutron/water").run(50).makes("water_with_neutron");
        assert!(fissions("water") > fissions("."));
        jar("neutron").run(1500).uses_up("neutron");
    }
    molten_uranium {
        below(1132.0, "molten_uranium", "uranium");
    }
}
