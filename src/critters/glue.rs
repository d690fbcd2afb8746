//! The WGSL that joins the species to the arena: one `ask_…` function for each question.

use std::fmt::Write;

use naga::ScalarKind;

use super::Roster;
use super::confine::{self, BUDGET};
use super::script::{LOOP_BUDGET, Script};
use crate::{Error, Result};

/// A behaviour, its arguments, and the answer of a species that leaves it out.
const QUESTIONS: [(&str, &str, &str); 4] =
    [("born", "", "0u"), ("eat", "", "0u"), ("fight", "opponent", "FORFEIT"), ("walk", "", "STAY")];
const KEPT_NAMES: &[&str] =
    &["born", "eat", "fight", "walk", "color", "glyph", "prelude_senses", "PreludeSenses"];

/// Moves between the arena's `asked` and the species' own variables.
fn exchange(script: &Script, prefix: &str) -> String {
    let (mut recall, mut remember) = (String::new(), String::new());
    for (index, word) in script.words.iter().enumerate() {
        let own = confine::variable_name(prefix, word.variable) + &word.path;
        let kept = format!("asked.memory[{}][{}]", index / 2, index % 2);
        let (loaded, stored) = match word.kind {
            ScalarKind::Bool => (format!("{kept} != 0u"), format!("u32({own})")),
            ScalarKind::Sint => (format!("bitcast<i32>({kept})"), format!("bitcast<u32>({own})")),
            ScalarKind::Float => (format!("bitcast<f32>({kept})"), format!("bitcast<u32>({own})")),
            _ => (kept.clone(), own.clone()),
        };
        _ = writeln!(recall, "{own} = {loaded};");
        _ = writeln!(remember, "{kept} = {stored};");
    }
    let call = |name, default: &str| {
        if script.defines(name) { format!("{prefix}{name}()") } else { default.to_owned() }
    };
    let (glyph, color) = (call("glyph", "0u"), call("color", "0u"));
    format!(
        "fn {prefix}recall() {{ {recall} }}
        fn {prefix}begin() {{
            {prefix}{BUDGET} = {LOOP_BUDGET}u;
            {prefix}prelude_senses = {prefix}PreludeSenses(asked.position, arena.size, asked.neighbors, asked.dice);
        }}
        fn {prefix}end() {{
            {remember}
            asked.overran |= {prefix}{BUDGET} == 0u;
            {prefix}{BUDGET} = {LOOP_BUDGET}u;
            asked.look = look_of({glyph}, {color});
            asked.overran |= {prefix}{BUDGET} == 0u;
        }}\n"
    )
}

pub fn species_source(roster: &Roster) -> Result<String> {
    let mut wgsl = String::new();
    let mut cases = QUESTIONS.map(|_| String::new());
    for (species, entrant) in roster.iter().enumerate() {
        let in_rust = || Error::Invalid(format!("`{}` runs on the CPU only", entrant.name));
        let (script, prefix) =
            (entrant.script.as_ref().ok_or_else(in_rust)?, format!("species{species}_"));
        wgsl += &confine::isolated(&script.module, &prefix, KEPT_NAMES)?;
        wgsl += &exchange(script, &prefix);
        for (cases, (name, arguments, _)) in cases.iter_mut().zip(QUESTIONS) {
            // A newborn starts from the variables' initial values: no invocation bears two.
            let recall = if name == "born" { String::new() } else { format!("{prefix}recall();") };
            let question = match name {
                _ if !script.defines(name) => String::new(),
                "born" => format!("{prefix}born();"),
                _ => format!("answer = u32({prefix}{name}({arguments}));"),
            };
            _ = writeln!(
                cases,
                "case {species}u: {{ {recall} {prefix}begin(); {question} {prefix}end(); }}"
            );
        }
    }
    for (cases, (name, arguments, default)) in cases.iter().zip(QUESTIONS) {
        let parameter = if arguments.is_empty() { "" } else { ", opponent: u32" };
        _ = writeln!(
            wgsl,
            "fn ask_{name}(species: u32{parameter}) -> u32 {{
                var answer = {default};
                switch species {{ {cases} default: {{}} }}
                return answer;
            }}"
        );
    }
    Ok(wgsl)
}
