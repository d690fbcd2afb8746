//! Checks of the shaders that need no device.

use std::collections::BTreeSet;
use std::path::Path;

use naga::back::{hlsl, msl};
use naga::valid::FunctionInfo;
use naga::{Expression, Module, Statement, TypeInner};

use crate::critters::{Setup, arena_sources};
use crate::gpu::balls::{Calls, GpuBall, GpuSky, GpuStar, LEDGER_HEAD};
use crate::gpu::paint::Dab;
use crate::gpu::passes::Turn;
use crate::gpu::passes::passage::Round;
use crate::gpu::passes::sweep::Lap;
use crate::gpu::passes::worklists::Listing;
use crate::gpu::programs::{self, Program};
use crate::gpu::shader::{FILES, Source, validate};
use crate::gpu::tick::Tick;
use crate::gpu::tuning::Tuning;
use crate::testing::{assert_layout, members, offsets};

/// Every file, in each of the forms that its template can take.
fn composed() -> BTreeSet<String> {
    let mut sources = vec![Source::new().compose("gpu/textbook")];
    sources.extend(arena_sources(&Setup::usual(1).roster).unwrap().map(Ok));
    let wide = Tuning { wide_loads: true, ..Tuning::SHUFFLING };
    for tuning in [Tuning::SOFTWARE, Tuning::SHUFFLING, wide, Tuning::HARDWARE] {
        sources.extend(crate::render::tests::sources(tuning));
        sources.extend(programs::ALL.iter().map(|program| program.source(tuning)));
    }
    sources.into_iter().map(|wgsl| wgsl.unwrap_or_else(|error| panic!("{error}"))).collect()
}

fn valid(wgsl: &str) -> (Module, naga::valid::ModuleInfo) {
    validate(wgsl).unwrap_or_else(|error| panic!("{error}"))
}

/// With `SANDSWEEP_SHADERS` set, also writes them to that folder, for scripts/check-tint.
#[test]
fn every_shader_is_valid_and_can_be_written_as_hlsl_and_msl() {
    let sources = composed();
    for (name, _) in FILES {
        let origin = format!("// shaders/{name}.wgsl:");
        assert!(sources.iter().any(|wgsl| wgsl.contains(&origin)), "{name} is never composed");
    }
    for (number, wgsl) in sources.iter().enumerate() {
        let (module, info) = valid(wgsl);
        let (options, pipeline) = (hlsl::Options::default(), Default::default());
        hlsl::Writer::new(&mut String::new(), &options, &pipeline)
            .write(&module, &info, None)
            .unwrap();
        let options = msl::Options { lang_version: (2, 4), ..Default::default() };
        let (_, written) =
            msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        assert!(written.entry_point_names.iter().all(Result::is_ok));
        // No browser has 64-bit integers, and so Tint has none.
        let is_for_browsers = !wgsl.contains("vec2<u64>");
        if let Some(folder) = std::env::var_os("SANDSWEEP_SHADERS").filter(|_| is_for_browsers) {
            // Tint wants to be told of subgroups, and naga cannot be. It takes no vote of a subgroup as
            // uniform, but checks the same control flow in the forms that have barriers.
            let subgroups = "enable subgroups; diagnostic(off, subgroup_uniformity); ";
            let enable = if wgsl.contains("subgroupShuffle") { subgroups } else { "" };
            let path = Path::new(&folder).join(format!("{number}.wgsl"));
            std::fs::write(path, format!("{enable}{wgsl}")).unwrap();
        }
    }
}

/// Those within others too.
fn statements<'a>(block: &'a naga::Block) -> Vec<&'a Statement> {
    let within = |statement: &'a Statement| match statement {
        Statement::Block(block) => statements(block),
        Statement::If { accept: a, reject: b, .. }
        | Statement::Loop { body: a, continuing: b, .. } => [a, b].map(statements).concat(),
        Statement::Switch { cases, .. } => {
            cases.iter().flat_map(|it| statements(&it.body)).collect()
        }
        other => vec![other],
    };
    block.iter().flat_map(within).collect()
}

/// The names of the functions that have a statement which `is_wrong`.
fn culprits(
    wgsl: &str,
    is_wrong: impl Fn(&Statement, &naga::Function, &FunctionInfo, &Module) -> bool,
) -> Vec<String> {
    let (module, info) = valid(wgsl);
    let plain = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate();
    let all = plain.chain(entries.map(|(n, entry)| (&entry.function, info.get_entry_point(n))));
    let culprits = all.filter(|(function, info)| {
        statements(&function.body).into_iter().any(|it| is_wrong(it, function, info, &module))
    });
    culprits.filter_map(|(function, _)| function.name.clone()).collect()
}

/// The functions that store to a vector at an index that is known only at run time.
fn indexed_vector_stores(wgsl: &str) -> Vec<String> {
    culprits(wgsl, |statement, function, info, module| {
        let &Statement::Store { pointer, .. } = statement else { return false };
        let Expression::Access { base, .. } = function.expressions[pointer] else { return false };
        match *info[base].ty.inner_with(&module.types) {
            TypeInner::Pointer { base, .. } => {
                matches!(module.types[base].inner, TypeInner::Vector { .. })
            }
            ref other => matches!(other, TypeInner::ValuePointer { .. }),
        }
    })
}

fn uniform_loads_of_atomics(wgsl: &str) -> Vec<String> {
    culprits(wgsl, |statement, _, info, module| {
        let &Statement::WorkGroupUniformLoad { pointer, .. } = statement else { return false };
        info[pointer].ty.inner_with(&module.types).is_atomic_pointer(&module.types)
    })
}

#[test]
fn no_shader_has_the_uniform_load_of_an_atomic_that_safari_lacks() {
    let wrong =
        "var<workgroup> a: array<atomic<u32>, 2>; fn f() { _ = workgroupUniformLoad(&a[1]); }";
    assert_eq!(uniform_loads_of_atomics(wrong), ["f"]);
    for wgsl in composed() {
        assert_eq!(uniform_loads_of_atomics(&wgsl), [""; 0]);
    }
}

#[test]
fn no_shader_has_the_vector_stores_that_fxc_rejects() {
    assert_eq!(
        indexed_vector_stores("fn f(n: u32) { var v = vec4(0u); if n < 4 { v[n] = 1u; } }"),
        ["f"]
    );
    for wgsl in composed() {
        assert_eq!(indexed_vector_stores(&wgsl), [""; 0]);
    }
}

#[test]
fn host_structs_are_laid_out_as_the_shaders_expect() {
    let module = |program: Program| valid(&program.source(Tuning::HARDWARE).unwrap()).0;
    let flight = module(programs::FLY);
    assert_layout!(flight, "Tick", Tick: width height bands strips key now seam_offset leans_left shift_x shift_y flows_right tiles gravity tops_on_offer counts_falls count wind_height);
    // A stored ball has its heat in its fractions.
    let ball = [
        offsets!(GpuBall: point fraction velocity cell wait),
        vec![("heat".into(), size_of::<GpuBall>())],
    ];
    assert_eq!(members(&flight, "Ball").0, ball.concat());
    assert_layout!(flight, "Star", GpuStar: point fraction mass);
    assert_layout!(flight, "Sky", GpuSky: gravity star_count unwalled stars);
    assert_layout!(module(programs::TALLY), "Calls", Calls: fly compact draw);
    assert_layout!(module(programs::PAINT), "Dab", Dab: place rows slots heat);
    assert_layout!(module(programs::FLOW), "Turn", Turn: list layer);
    assert_layout!(module(programs::CARRY_THROUGH), "Round", Round: list layer edge);
    assert_layout!(module(programs::WALK), "Lap", Lap: falls number first_step layer idle_directions);
    assert_layout!(module(programs::LIST_TILES), "Listing", Listing: list per_workgroup is_pair stamp other_stamp patience wanted warmth is_cold last_stamp);
    let ledger = members(&flight, "Ledger").0;
    assert_eq!(ledger[..2], [("count".into(), 0), ("start".into(), 4)]);
    assert_eq!(ledger.last().unwrap().1 as u64, LEDGER_HEAD);
}
