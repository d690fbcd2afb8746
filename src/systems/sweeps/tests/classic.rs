//! The classic rule is a case of the general one.

use crate::Materials;
use crate::cpu::classic_sweep;
use crate::materials::Sweep;
use crate::systems::sweeps::cpu::sweep_laps;
use crate::testing::random_world;
use crate::world::Size;

#[test]
fn the_move_lists_of_sand_and_bubbles_give_the_classic_rule_across_seams() {
    let (size, materials) = (Size { width: 200, height: 90 }, Materials::default());
    for name in ["sand", "bubble"] {
        assert!(materials.get(materials.id(name).unwrap()).movement.is_classic());
    }
    for seed in 0..8 {
        let start = random_world(size.sides(), &materials, &["sand", "rock", "bubble"], seed);
        let (mut classic, mut general) = (start.clone(), start.clone());
        for tick in 0..70 {
            (classic.tick, general.tick) = (tick, tick);
            let mut moved = vec![0; size.cells()];
            for sweep in [Sweep::Rise, Sweep::Fall] {
                classic_sweep(&mut classic, sweep);
                sweep_laps(
                    &mut general,
                    &mut moved,
                    [Sweep::Rise, Sweep::Fall].map(|it| u8::from(it == sweep)),
                );
            }
            assert_eq!(classic.difference(&general), None);
        }
        assert!(classic.cells != start.cells);
    }
}
