//! Puts a shader together from the files in `shaders/` and constants.
//!
//! Each file is a [MiniJinja](https://docs.rs/minijinja) template whose statements are lines that
//! start with `#`, such as `#if` and `#for`. Two things are ours:
//!
//! - `#import gpu/tick` brings in another file, once;
//! - `@resource` takes the next binding. The host binds resources by name.
//!
//! Each line of the result ends in a comment with its file and line, for any compiler's messages.

use std::collections::BTreeMap;
use std::fmt::Write;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value};
use naga::valid::{
    Capabilities, ModuleInfo, ShaderStages, SubgroupOperationSet, ValidationFlags, Validator,
};

use crate::dice::purpose;
use crate::world::{BLOCK_WIDTH, MAX_SIDE, SHADE_BITS};
use crate::{Error, Result};

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../shaders/", $name, ".wgsl")))),*]
    };
}

pub const FILES: &[(&str, &str)] = files! {
    "dice" "parts" "table"
    "critters/births" "critters/cells" "critters/ledger" "critters/moves"
    "gpu/activity" "gpu/bits" "gpu/census" "gpu/edges" "gpu/heat" "gpu/neighbours" "gpu/paint"
    "gpu/planes" "gpu/quad" "gpu/scan"
    "gpu/shared_layer" "gpu/squares" "gpu/sums" "gpu/textbook" "gpu/tick" "gpu/traits"
    "gpu/balls/calls" "gpu/balls/census" "gpu/balls/launch" "gpu/balls/ledger" "gpu/balls/list"
    "gpu/bodies/label" "gpu/bodies/mask" "gpu/bodies/pieces" "gpu/bodies/storage"
    "gpu/passes/gates" "gpu/passes/inventory" "gpu/passes/schedule"
    "gpu/passes/turn" "gpu/passes/worklists"
    "gpu/passes/balls/cells" "gpu/passes/balls/claims"
    "gpu/passes/balls/flight" "gpu/passes/balls/land" "gpu/passes/balls/physics"
    "gpu/passes/balls/seek" "gpu/passes/balls/tally"
    "gpu/passes/blasts/debris" "gpu/passes/blasts/spread" "gpu/passes/blasts/strike"
    "gpu/passes/blasts/waves"
    "gpu/passes/checkerboard/conditions" "gpu/passes/checkerboard/exchange" "gpu/passes/checkerboard/masks" "gpu/passes/checkerboard/pair"
    "gpu/passes/checkerboard/reactions" "gpu/passes/checkerboard/sinking"
    "gpu/passes/collapse/balls" "gpu/passes/collapse/holes" "gpu/passes/collapse/moved"
    "gpu/passes/collapse/buoyancy" "gpu/passes/collapse/heaps" "gpu/passes/collapse/holds"
    "gpu/passes/collapse/loads" "gpu/passes/collapse/masks" "gpu/passes/collapse/plan"
    "gpu/passes/collapse/shift" "gpu/passes/collapse/spans" "gpu/passes/collapse/survey"
    "gpu/passes/electricity/feed" "gpu/passes/electricity/label" "gpu/passes/electricity/netlist"
    "gpu/passes/electricity/replay" "gpu/passes/electricity/sense"
    "gpu/passes/electricity/survey" "gpu/passes/electricity/switch" "gpu/passes/electricity/unite"
    "gpu/passes/electricity/wake" "gpu/passes/electricity/warmth" "gpu/passes/electricity/wiring"
    "gpu/passes/flow/chances" "gpu/passes/flow/flow" "gpu/passes/flow/givers"
    "gpu/passes/flow/runs" "gpu/passes/flow/supports" "gpu/passes/flow/survey"
    "gpu/passes/heat/collect" "gpu/passes/heat/conduction" "gpu/passes/heat/lists"
    "gpu/passes/heat/phases" "gpu/passes/heat/warmth"
    "gpu/passes/passage/carry" "gpu/passes/passage/find" "gpu/passes/passage/list"
    "gpu/passes/passage/plan" "gpu/passes/passage/runs"
    "gpu/passes/pressure/accept" "gpu/passes/pressure/bids" "gpu/passes/pressure/carry"
    "gpu/passes/pressure/cells" "gpu/passes/pressure/columns" "gpu/passes/pressure/confine"
    "gpu/passes/pressure/describe" "gpu/passes/pressure/ledger" "gpu/passes/pressure/levels"
    "gpu/passes/pressure/manners" "gpu/passes/pressure/spray" "gpu/passes/pressure/surge"
    "gpu/passes/pressure/transfers" "gpu/passes/pressure/winners"
    "gpu/passes/sweep/awake" "gpu/passes/sweep/block"
    "gpu/passes/sweep/carry" "gpu/passes/sweep/classic"
    "gpu/passes/sweep/lap" "gpu/passes/sweep/plan" "gpu/passes/sweep/rounds"
    "gpu/passes/sweep/travel" "gpu/passes/sweep/walk" "gpu/passes/sweep/warm"
    "gpu/passes/sweep/wind"
    "render/arena" "render/balls" "render/canvas" "render/depth" "render/haze" "render/heat"
    "render/lighting" "render/nets" "render/output" "render/present" "render/screen"
    "render/stars" "render/view" "render/words"
};

#[cfg(test)]
pub const TEST_FILE: (&str, &str) = ("tests/bodies", include_str!("tests/bodies.wgsl"));

/// Begins the comment that says where a line comes from.
const ORIGIN: &str = "// shaders/";

/// The values that a shader is composed with.
#[derive(Clone)]
pub struct Source {
    constants: BTreeMap<&'static str, u32>,
    variables: BTreeMap<&'static str, Value>,
}

impl Source {
    /// Starts with the purposes of the dice and the constants of the grid.
    pub fn new() -> Self {
        let grid =
            [("BLOCK_WIDTH", BLOCK_WIDTH), ("MAX_SIDE", MAX_SIDE), ("SHADE_BITS", SHADE_BITS)];
        let blank = Self { constants: BTreeMap::new(), variables: BTreeMap::new() };
        blank.constants(purpose::ALL).constants(&grid)
    }

    /// A number that both the WGSL and the template see.
    pub fn constant(mut self, name: &'static str, value: impl Into<u32>) -> Self {
        let value = value.into();
        self.constants.insert(name, value);
        self.variable(name, value)
    }

    pub fn constants(self, values: &[(&'static str, u32)]) -> Self {
        values.iter().fold(self, |source, &(name, value)| source.constant(name, value))
    }

    /// Something that only the template sees.
    pub fn variable(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.variables.insert(name, value.into());
        self
    }

    /// The plain WGSL of a file and all that it imports.
    pub fn compose(&self, name: &str) -> Result<String> {
        #[cfg(test)]
        if name == TEST_FILE.0 {
            return self.compose_from(&[FILES, &[TEST_FILE]].concat(), name);
        }
        self.compose_from(FILES, name)
    }

    fn compose_from(&self, files: &[(&str, &str)], name: &str) -> Result<String> {
        let failed = |error: minijinja::Error| Error::Gpu(error.to_string());
        let mut templates = Environment::new();
        templates.set_undefined_behavior(UndefinedBehavior::Strict);
        let syntax = SyntaxConfig::builder().line_statement_prefix("#").build();
        templates.set_syntax(syntax.map_err(failed)?);
        let values = Value::from(self.variables.clone());

        let mut wgsl = String::new();
        for (name, value) in &self.constants {
            _ = writeln!(wgsl, "const {name}: u32 = {value}u;");
        }
        let text_of = |name: &str| files.iter().find(|file| file.0 == name).map(|file| file.1);
        let mut needed = vec![(name, "the host".to_owned())];
        let mut done = 0;
        while let Some((name, importer)) = needed.get(done).cloned() {
            let missing = || Error::Gpu(format!("{importer}: there is no shader `{name}`"));
            let mut template = String::new();
            for (number, line) in (1..).zip(text_of(name).ok_or_else(missing)?.lines()) {
                if let Some(import) = line.strip_prefix("#import ") {
                    if needed.iter().all(|(known, _)| *known != import) {
                        needed.push((import, format!("shaders/{name}.wgsl:{number}")));
                    }
                } else if line.starts_with('#') {
                    template += line;
                } else if !line.is_empty() {
                    _ = write!(template, "{line} {ORIGIN}{name}.wgsl:{number}");
                }
                template.push('\n');
            }
            let path = format!("shaders/{name}.wgsl");
            wgsl += &templates.render_named_str(&path, &template, &values).map_err(failed)?;
            wgsl.push('\n');
            done += 1;
        }
        let mut parts = wgsl.split("@resource");
        let head = parts.next().unwrap_or_default().to_owned();
        let bind = |all, (n, part)| format!("{all}@group(0) @binding({n}){part}");
        Ok(parts.enumerate().fold(head, bind))
    }
}

/// An error starts with the file and line that it was found in.
pub fn validate(wgsl: &str) -> Result<(naga::Module, ModuleInfo)> {
    let cite = |place: Option<naga::SourceLocation>, report: String| {
        let rest = &wgsl[place.map_or(wgsl.len(), |place| place.offset as usize)..];
        let origin = rest.lines().find_map(|line| line.rsplit_once(ORIGIN));
        let origin = origin.map_or("generated code".into(), |(_, at)| format!("shaders/{at}"));
        Error::Gpu(format!("{origin}: {report}"))
    };
    let module = naga::front::wgsl::parse_str(wgsl)
        .map_err(|error| cite(error.location(wgsl), error.emit_to_string(wgsl)))?;
    let capabilities =
        Capabilities::default() | Capabilities::SUBGROUP | Capabilities::SHADER_INT64;
    let info = Validator::new(ValidationFlags::all(), capabilities)
        .subgroup_stages(ShaderStages::COMPUTE)
        .subgroup_operations(SubgroupOperationSet::all())
        .validate(&module)
        .map_err(|error| {
            // The spans go from the function inward.
            let place = error.spans().last().map(|(span, _)| span.location(wgsl));
            cite(place, error.emit_to_string(wgsl))
        })?;
    Ok((module, info))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mistake_in(helper: &str) -> String {
        let files = [("main", "#import helper\n#import main\nconst A = 1;"), ("helper", helper)];
        let composed = Source::new().compose_from(&files, "main");
        composed.and_then(|wgsl| validate(&wgsl)).unwrap_err().to_string()
    }

    #[test]
    fn every_kind_of_mistake_cites_its_file_and_line() {
        let repeated = "#for n in range(3)\nconst B{{ n }} = A;\n#endfor\n";
        for mistake in ["const C = nothing;", "{{ nothing }}", "#import nothing", "#endif"] {
            let message = mistake_in(&format!("{repeated}{mistake}\n"));
            assert!(message.contains("shaders/helper.wgsl:4"), "{message}");
        }
        let message = mistake_in("fn f() -> u32 {\n\n    return vec2(1u);\n}\n");
        assert!(message.starts_with("the GPU failed: shaders/helper.wgsl:3"), "{message}");
    }
}
