//! Checks of the shaders that need no device.

use crate::Materials;
use crate::gpu::balls::GpuBall;
use crate::gpu::cast::Cast;
use crate::gpu::kernel::validate;
use crate::gpu::passes::{Tuning, schedule_source};
use crate::gpu::tick::Tick;
use crate::gpu::{balls, checkerboard, flow, paint, queries, sweep, textbook};
use crate::materials::Sweep;
use crate::testing::{members, offsets};

fn whole_table() -> Cast {
    let materials = Materials::default();
    Cast::new(&materials, (0..materials.all().len() as u16).collect())
}

#[test]
fn every_composed_shader_is_valid() {
    let materials = Materials::default();
    let few = Cast::new(&materials, vec![materials.id("sand").unwrap()]);
    let mut sources = vec![schedule_source(), textbook::source()];
    for cast in [few, whole_table()] {
        sources.extend([paint::source(&cast), queries::census_source(&cast)]);
        sources.extend(flow::sources(&cast));
        sources.extend(balls::sources(&cast));
        for tuning in [Tuning::SOFTWARE, Tuning::HARDWARE] {
            sources.push(checkerboard::source(&cast, tuning));
            sources.extend(
                [Sweep::Rise, Sweep::Fall].map(|direction| sweep::source(&cast, direction, tuning)),
            );
        }
    }
    let mistakes: Vec<_> = sources
        .iter()
        .filter_map(|wgsl| validate(wgsl).err())
        .map(|error| error.to_string())
        .collect();
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
fn host_structs_are_laid_out_as_the_shaders_expect() {
    let (module, _) = validate(&balls::sources(&whole_table())[0]).unwrap();
    let members = |name| members(&module, name);
    let tick = offsets!(Tick: width height bands strips key now seam_offset leans_left shift_x shift_y flows_right tiles);
    assert_eq!(members("Tick"), tick);
    assert_eq!(members("Ball"), offsets!(GpuBall: point fraction velocity cell wait));
    assert_eq!(members("Ledger").last().unwrap().1 as u64, balls::LEDGER_HEAD);
}
