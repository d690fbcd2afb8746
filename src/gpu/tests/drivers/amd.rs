//! Every kernel fits the registers of an AMD card.

use super::radv::{Radv, Statistics};
use crate::critters::{Setup, arena_sources};
use crate::gpu::kernel::Program;
use crate::gpu::{Tuning, validate};

/// Half of all that an invocation can have. A card hides the wait for memory by running other
/// invocations, and the more registers each takes, the fewer it has room for.
const MOST_REGISTERS: u64 = 128;

/// Each column's heading, and RADV's name for it.
const COLUMNS: [(&str, &str); 6] = [
    ("registers", "VGPRs"),
    ("spilled", "Spilled VGPRs"),
    ("scalars spilled", "Spilled SGPRs"),
    ("scratch bytes", "Scratch size"),
    ("waves", "Subgroups per SIMD"),
    ("instructions", "Instructions"),
];

struct Shader {
    wgsl: String,
    /// Tells it from others that have the same entry point.
    form: String,
}

impl Shader {
    fn new(wgsl: String, form: &str) -> Self {
        Self { wgsl, form: form.into() }
    }

    /// As a small world has it, and as a large one does.
    fn forms_of(program: Program) -> [Self; 2] {
        [(false, "small"), (true, "large")].map(|(lists_tiles, size)| Self {
            wgsl: program.source(Tuning { lists_tiles, ..Tuning::HARDWARE }).unwrap(),
            form: format!("{:?}, {:?}, {size}", program.access, program.role),
        })
    }

    /// The name of each of its kernels, and what the compiler says of it.
    fn compile(&self, radv: &Radv) -> Vec<(String, Statistics)> {
        let (module, info) = validate(&self.wgsl).unwrap_or_else(|error| panic!("{error}"));
        assert!(!module.entry_points.is_empty());
        let compile = |(nth, entry): (usize, &naga::EntryPoint)| {
            (format!("{} ({})", entry.name, self.form), radv.compile(&module, &info, nth))
        };
        module.entry_points.iter().enumerate().map(compile).collect()
    }
}

/// With `KERNELS` set, only those whose names contain one of its words.
fn shaders() -> Vec<Shader> {
    let wanted = std::env::var("KERNELS").unwrap_or_default();
    let words = Vec::from_iter(wanted.split_whitespace());
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let programs = Program::all().into_iter().filter(|it| is_wanted(it.function));
    let mut shaders = Vec::from_iter(programs.flat_map(Shader::forms_of));
    if is_wanted("critters") {
        let sources = arena_sources(&Setup::usual(1).roster).unwrap();
        shaders.extend(sources.map(|wgsl| Shader::new(wgsl, "critters")));
    }
    if is_wanted("textbook") {
        shaders.push(Shader::new(crate::textbook::source().unwrap(), "textbook"));
    }
    assert!(!shaders.is_empty(), "no kernel is named like `{wanted}`");
    shaders
}

fn fits(statistics: &Statistics) -> bool {
    let in_memory = ["Spilled VGPRs", "Spilled SGPRs", "Scratch size"].map(|it| statistics[it]);
    statistics["VGPRs"] <= MOST_REGISTERS && in_memory == [0; 3]
}

#[test]
#[ignore = "scripts/check-drivers runs it"]
fn every_kernel_fits_the_registers() {
    let radv = Radv::open();
    let mut rows = Vec::from_iter(shaders().into_iter().flat_map(|it| it.compile(&radv)));
    rows.sort_by_key(|(_, statistics)| statistics["VGPRs"]);

    println!("\n{:52}{}", radv.name, COLUMNS.map(|(heading, _)| heading).join("  "));
    let mut too_large = Vec::new();
    for (name, statistics) in rows {
        let cells = COLUMNS.map(|(heading, key)| format!("{:1$}", statistics[key], heading.len()));
        let verdict = if fits(&statistics) { "" } else { "  TOO LARGE" };
        println!("{name:52}{}{verdict}", cells.join("  "));
        too_large.extend((!fits(&statistics)).then_some(name));
    }
    assert!(too_large.is_empty(), "these do not fit: {}", too_large.join(", "));
}

#[test]
#[ignore = "scripts/check-drivers runs it"]
fn a_kernel_with_a_large_array_does_not_fit() {
    let wgsl = "
        @group(0) @binding(0) var<storage, read_write> words: array<u32>;
        @compute @workgroup_size(64) fn hoard(@builtin(local_invocation_index) index: u32) {
            var own: array<u32, 1024>;
            for (var n = 0u; n < words[index]; n++) { own[words[n]] = n; }
            words[index] = own[index];
        }";
    let compiled = Shader::new(wgsl.into(), "test").compile(&Radv::open());
    assert!(!fits(&compiled[0].1));
}
