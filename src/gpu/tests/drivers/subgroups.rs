//! No cell depends on how many invocations run in step.

use super::{busy_worlds, run_checked, small_and_large};
use crate::testing::gpu;

#[test]
#[ignore = "scripts/check-drivers runs it"]
fn the_engines_are_equal_with_subgroups_of_4() {
    let gpu = gpu();
    let sizes = [gpu.info.subgroup_min_size, gpu.info.subgroup_max_size];
    assert_eq!(sizes, [4; 2], "the subgroups of {}", gpu.info.name);
    for tuning in small_and_large(gpu.tuning) {
        for world in busy_worlds() {
            run_checked(&world, tuning, 60);
        }
    }
}
