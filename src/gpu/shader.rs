//! Puts a shader together from files, constants and generated code.
//!
//! Beyond WGSL, the files may use:
//!
//! - `#for name COUNT` … `#end`, which repeats lines with `$name` counting from 0;
//! - `#if NAME` or `#if !NAME` … `#end`;
//! - `$NAME`, the value of a constant, as part of a word;
//! - `@resource`, which takes the next binding. The host binds resources by name.
//!
//! Repeating text, rather than looping, keeps arrays in registers on every driver.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::dice::purpose;
use crate::world::{BLOCK_WIDTH, MAX_SIDE, SHADE_BITS};

/// The text of a file in `shaders/`.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

#[derive(Clone, Default)]
pub struct Source {
    constants: BTreeMap<String, u32>,
    text: String,
}

impl Source {
    /// Starts with the dice and the constants of the grid.
    pub fn new() -> Self {
        let grid =
            [("BLOCK_WIDTH", BLOCK_WIDTH), ("MAX_SIDE", MAX_SIDE), ("SHADE_BITS", SHADE_BITS)];
        Self::default().constants(purpose::ALL).constants(&grid).with(wgsl!("dice"))
    }

    pub fn constant(mut self, name: &str, value: impl Into<u32>) -> Self {
        self.constants.insert(name.to_owned(), value.into());
        self
    }

    pub fn constants(self, values: &[(&str, u32)]) -> Self {
        values.iter().fold(self, |source, &(name, value)| source.constant(name, value))
    }

    /// Defines `NAME_0`, `NAME_1` and so on.
    pub fn numbered(self, name: &str, values: impl IntoIterator<Item = u32>) -> Self {
        let define = |source: Self, (n, value)| source.constant(&format!("{name}_{n}"), value);
        values.into_iter().enumerate().fold(self, define)
    }

    pub fn with(mut self, text: &str) -> Self {
        self.text += text;
        self
    }

    /// Plain WGSL.
    pub fn expand(&self) -> String {
        let mut wgsl = String::new();
        for (name, value) in &self.constants {
            _ = writeln!(wgsl, "const {name}: u32 = {value}u;");
        }
        self.repeat(&self.text.lines().collect::<Vec<_>>(), &mut Vec::new(), &mut wgsl);
        let mut parts = wgsl.split("@resource");
        let head = parts.next().unwrap_or_default().to_owned();
        parts
            .enumerate()
            .fold(head, |all, (n, part)| all + &format!("@group(0) @binding({n})") + part)
    }

    fn value(&self, word: &str) -> u32 {
        let value = word.parse().ok().or_else(|| self.constants.get(word).copied());
        value.unwrap_or_else(|| panic!("a shader uses {word}, which its pass does not define"))
    }

    fn repeat<'a>(
        &self,
        mut lines: &[&'a str],
        counters: &mut Vec<(&'a str, u32)>,
        out: &mut String,
    ) {
        while let Some((&line, rest)) = lines.split_first() {
            lines = rest;
            let (name, count) = match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["#for", name, count] => (name, self.value(count)),
                ["#if", test] => (
                    "",
                    u32::from(
                        (self.value(test.trim_start_matches('!')) == 0) == test.starts_with('!'),
                    ),
                ),
                _ => {
                    *out += &self.substitute(line, counters);
                    out.push('\n');
                    continue;
                }
            };
            let mut depth = 1;
            let end = lines.iter().position(|line| {
                depth += i32::from(line.starts_with('#'))
                    * if line.starts_with("#end") { -1 } else { 1 };
                depth == 0
            });
            let (body, rest) = lines.split_at(end.expect("every #for and #if has its #end"));
            for counter in 0..count {
                counters.push((name, counter));
                self.repeat(body, counters, out);
                counters.pop();
            }
            lines = &rest[1..];
        }
    }

    /// Goes from right to left, so that `$NAME_$counter` picks a numbered constant.
    fn substitute(&self, line: &str, counters: &[(&str, u32)]) -> String {
        let mut line = line.to_owned();
        while let Some(start) = line.rfind('$') {
            let tail = &line[start + 1..];
            let word =
                tail.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or(tail);
            let counter = counters.iter().rfind(|(name, _)| *name == word);
            let value = counter.map_or_else(|| self.value(word), |&(_, value)| value);
            line.replace_range(start..=start + word.len(), &value.to_string());
        }
        line
    }
}
