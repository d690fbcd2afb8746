//! The reactor of the manual, held steady and let run away.

use super::claims::trial::*;
use crate::World;
use crate::testing::{count, later, rect};

/// Its control rods are closed, until something powers the wire on top of them.
fn reactor(moderator: &str) -> Trial {
    room([64, 64], ".")
        .with(moderator, rect(2, 14, 60, 44))
        .with("cooler", rect(2, 58, 60, 6))
        .warm("cooler", 20.0)
        .with("uranium", rect(26, 22, 12, 28))
        .with("neutron_source", rect(29, 50, 6, 6))
        .with("control_rod", rect(12, 8, 10, 42))
        .with("control_rod", rect(42, 8, 10, 42))
        .with("wire", rect(12, 2, 40, 6))
}

fn opened(reactor: Trial) -> Trial {
    reactor.with("battery", rect(52, 2, 6, 6))
}

fn neutrons(world: &World) -> u64 {
    let carriers = world.materials.listed().filter(|(_, it)| it.is_in("irradiated"));
    carriers.map(|(_, it)| count(world, &it.name)).sum()
}

#[test]
fn closed_rods_hold_it_at_a_low_steady_power() {
    let run = reactor("graphite").run(1000);
    run.makes("splitting_uranium").never_makes("molten_uranium");
    let [early, late] = [&run.end, &later(&run.end, 2000)].map(neutrons);
    assert!([early, late].iter().all(|it| (25..100).contains(it)), "{early} {late}");
}

#[test]
fn a_thermostat_holds_it_at_its_setting() {
    let ruled =
        reactor("graphite").with("thermostat", rect(30, 8, 4, 14)).warm("thermostat", 300.0);
    let mut run = ruled.run(1500);
    for _ in 0..3 {
        run = run.carry_on(700);
        let celsius = run.never_makes("molten_uranium").celsius("uranium");
        assert!((220.0..420.0).contains(&celsius), "{celsius}");
    }
}

#[test]
fn with_open_rods_it_melts_down_unless_it_has_no_moderator() {
    assert!(opened(reactor("graphite")).run(2500).most("molten_uranium") > 150);
    opened(reactor("stone")).run(2500).never_makes("molten_uranium");
}

#[test]
fn the_chain_outlives_the_neutrons_that_start_it_unless_rods_absorb_it() {
    let unsourced = || {
        reactor("graphite").with("graphite", rect(29, 50, 6, 6)).with("neutron", rect(26, 8, 12, 6))
    };
    assert!(neutrons(&opened(unsourced()).run(2200).end) > 100);
    assert_eq!(neutrons(&unsourced().run(3000).end), 0);
}
