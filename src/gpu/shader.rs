//! Puts a shader together from the files in `shaders/` and constants.
//!
//! Each file is a [MiniJinja](https://docs.rs/minijinja) template whose statements are lines that
//! start with `#`, such as `#if` and `#for`. Two things are ours:
//!
//! - `#import gpu/tick` brings in another file, once. Those under `records/` are generated, as
//!   `record.rs` describes.
//! - `@resource` takes the next binding. The host binds resources by name.
//!
//! Each line of the result ends in a comment with its file and line, for any compiler's messages.

use std::collections::BTreeMap;
use std::fmt::Write;

use include_dir::{Dir, include_dir};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value};
use naga::valid::{
    Capabilities, ModuleInfo, ShaderStages, SubgroupOperationSet, ValidationFlags, Validator,
};

use super::grid::CELL_LAYERS;
use super::kernel::Access;
use super::tuning::Tuning;
use super::{marks, table, tick, traits};
use crate::dice::purpose;
use crate::world::{BLOCK_WIDTH, MAX_SIDE, SHADE_BITS};
use crate::{Error, Result, systems};

pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

/// Begins the comment that says where a line comes from.
const ORIGIN: &str = "// shaders/";

/// The values that a shader is composed with.
#[derive(Clone, Default)]
pub struct Source {
    constants: BTreeMap<&'static str, u32>,
    variables: BTreeMap<&'static str, Value>,
    /// By name, those that are not under `shaders/`.
    files: BTreeMap<String, String>,
}

impl Source {
    /// Starts with the purposes of the dice and the constants of the grid.
    pub fn new() -> Self {
        let grid =
            [("BLOCK_WIDTH", BLOCK_WIDTH), ("MAX_SIDE", MAX_SIDE), ("SHADE_BITS", SHADE_BITS)];
        Self::default().constants(purpose::ALL).constants(&grid)
    }

    /// For a shader that imports `gpu/tick`.
    pub fn for_ticks() -> Self {
        let member = |it: &tick::TickValue| vec![it.name, if it.is_signed { "i32" } else { "u32" }];
        Self::new().variable("tick_values", Vec::from_iter(tick::values().map(member)))
    }

    /// For any shader that looks at a world. It has all that the systems declare.
    pub fn for_world(access: Access, tuning: Tuning) -> Self {
        let constants = systems::all().flat_map(|system| system.constants).copied();
        let marks = marks::all().map(|mark| (mark.name, mark.number()));
        let traits = traits::all().map(|it| (it.name, it.bit()));
        let waking = marks::all().filter(|mark| mark.keeps_awake).map(|mark| mark.name);
        let masked = traits::all().filter(|it| it.is_masked).map(|it| it.name);
        let writes = [Access::Write, Access::Layer].contains(&access);
        Self { files: table::record_files().collect(), ..Self::for_ticks() }
            .constants(&Vec::from_iter(constants.chain(marks).chain(traits)))
            .constant("LAYERS", if access == Access::Layer { 1 } else { CELL_LAYERS as u32 })
            .constant("SHADES", access != Access::Look)
            .constant("WIDE_LOADS", tuning.wide_loads)
            .variable("access", if writes { "read_write" } else { "read" })
            .variable("waking_marks", Vec::from_iter(waking))
            .variable("masked_traits", Vec::from_iter(masked))
    }

    /// A file that is not under `shaders/`.
    pub fn file(mut self, name: &str, text: String) -> Self {
        self.files.insert(name.into(), text);
        self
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
    #[cfg(feature = "wgpu-30")]
    pub fn compose(&self, name: &str) -> Result<String> {
        self.compose_all(&[name])
    }

    fn text_of(&self, name: &str) -> Option<&str> {
        let built_in = || FILES.get_file(format!("{name}.wgsl"))?.contents_utf8();
        self.files.get(name).map(String::as_str).or_else(built_in)
    }

    pub fn compose_all(&self, names: &[&str]) -> Result<String> {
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
        let mut needed = Vec::from_iter(names.iter().map(|&name| (name, "the host".to_owned())));
        let mut done = 0;
        while let Some((name, importer)) = needed.get(done).cloned() {
            let missing = || Error::Gpu(format!("{importer}: there is no shader `{name}`"));
            let mut template = String::new();
            for (number, line) in (1..).zip(self.text_of(name).ok_or_else(missing)?.lines()) {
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
        let main = "#import helper\n#import main\nconst A = 1;";
        let source = Source::new().file("main", main.into()).file("helper", helper.into());
        let composed = source.compose_all(&["main"]);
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
