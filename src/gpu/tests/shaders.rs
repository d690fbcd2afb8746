//! Checks of the shaders that need no device.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, File};
use naga::back::{hlsl, msl};
use naga::valid::FunctionInfo;
use naga::{Expression, Module, Statement, TypeInner};

use crate::critters::{Setup, arena_sources};
use crate::gpu::kernel::Program;
use crate::gpu::paint::{Dab, GpuChange};
use crate::gpu::shader::{FILES, validate};
use crate::gpu::tick::{self, Tick};
use crate::gpu::tuning::Tuning;
use crate::gpu::{marks, traits};
use crate::systems;
use crate::testing::{assert_layout, members, module_of, offsets};

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_in)).collect()
}

/// Every file, in each of the forms that its template can take.
static COMPOSED: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let mut sources = vec![crate::textbook::source()];
    sources.extend(arena_sources(&Setup::usual(1).roster).unwrap().map(Ok));
    let wide = Tuning { wide_loads: true, ..Tuning::SHUFFLING };
    let large = |tuning| Tuning { lists_tiles: true, ..tuning };
    let software = [Tuning::SOFTWARE, large(Tuning::SHUFFLING), wide];
    for tuning in software.into_iter().chain([Tuning::HARDWARE, large(Tuning::HARDWARE)]) {
        sources.extend(crate::render::tests::sources(tuning));
        sources.extend(Program::all().iter().map(|program| program.source(tuning)));
    }
    sources.into_iter().map(|wgsl| wgsl.unwrap_or_else(|error| panic!("{error}"))).collect()
});

fn valid(wgsl: &str) -> (Module, naga::valid::ModuleInfo) {
    validate(wgsl).unwrap_or_else(|error| panic!("{error}"))
}

/// With `SANDSWEEP_SHADERS` set, also writes them to that folder, for scripts/check-tint.
#[test]
fn every_shader_is_valid_and_can_be_written_as_hlsl_and_msl() {
    // The prelude is in the arena's sources too, but naga has rewritten it without comments.
    let paths = files_in(&FILES).into_iter().map(File::path);
    for path in paths.filter(|path| !path.ends_with("prelude.wgsl")).map(Path::display) {
        let origin = format!("// shaders/{path}:");
        assert!(COMPOSED.iter().any(|wgsl| wgsl.contains(&origin)), "{path} is never composed");
    }
    for (number, wgsl) in COMPOSED.iter().enumerate() {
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
            // Tint wants to be told of subgroups, and naga cannot be. It takes no vote of a
            // subgroup as uniform, but checks the same control flow in the forms that have
            // barriers.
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
    for wgsl in COMPOSED.iter() {
        assert_eq!(uniform_loads_of_atomics(wgsl), [""; 0]);
    }
}

#[test]
fn no_shader_has_the_vector_stores_that_fxc_rejects() {
    assert_eq!(
        indexed_vector_stores("fn f(n: u32) { var v = vec4(0u); if n < 4 { v[n] = 1u; } }"),
        ["f"]
    );
    for wgsl in COMPOSED.iter() {
        assert_eq!(indexed_vector_stores(wgsl), [""; 0]);
    }
}

#[test]
fn host_structs_are_laid_out_as_the_shaders_expect() {
    let paint = module_of("paint_field");
    assert_layout!(paint, "Dab", Dab: x band rows slot over);
    assert_layout!(paint, "Change", GpuChange: how amount);
    let mut wanted = offsets!(Tick: width height bands strips key now seam_offset leans_left);
    wanted.extend(
        offsets!(Tick: shift_x shift_y flows_right tiles squares_across padded_words layer_words count),
    );
    wanted.extend(tick::values().map(|it| it.name.into()).zip((size_of::<Tick>()..).step_by(4)));
    assert_eq!(members(&paint, "Tick").0, wanted);
}

#[test]
fn no_two_systems_give_shaders_the_same_name() {
    let constants = systems::all().flat_map(|system| system.constants).map(|&(name, _)| name);
    let mut names = BTreeSet::new();
    for name in
        constants.chain(marks::all().map(|it| it.name)).chain(traits::all().map(|it| it.name))
    {
        assert!(names.insert(name), "{name} is declared twice");
    }
}

/// WGSL has no formatter that knows our templates.
#[test]
fn no_line_of_a_shader_is_over_100_columns() {
    for file in files_in(&FILES) {
        for (number, line) in (1..).zip(file.contents_utf8().unwrap().lines()) {
            assert!(line.chars().count() <= 100, "shaders/{}:{number}", file.path().display());
        }
    }
}
