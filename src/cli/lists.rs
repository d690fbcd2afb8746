//! `sandsweep materials` and `sandsweep scenes`.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use crate::materials::{Kind, Material};
use crate::{Materials, scenes};

#[derive(Args)]
pub struct Flags {
    /// Print a list with an object for each material that the palette offers
    #[arg(long)]
    json: bool,
    /// Print those materials as Markdown tables
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    section: &'a str,
    description: &'a str,
    symbol: Option<char>,
    kind: Kind,
    color: [String; 2],
    density: f64,
    groups: &'a [String],
}

impl<'a> Listed<'a> {
    fn new(material: &'a Material) -> Self {
        let Material { name, section, description, symbol, kind, groups, .. } = material;
        let color = material.look.colors.map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
        let density = f64::from(material.density) / 1000.0;
        Self { name, section, description, symbol: *symbol, kind: *kind, color, density, groups }
    }
}

pub fn materials(flags: &Flags, materials: &Materials, out: &mut impl Write) -> anyhow::Result<()> {
    if flags.json {
        let all = pickable(materials).into_iter().flat_map(|(_, members)| members);
        super::print_json(out, &all.map(Listed::new).collect::<Vec<_>>())
    } else if flags.markdown {
        Ok(markdown(materials, out)?)
    } else {
        Ok(plain(materials, out)?)
    }
}

fn pickable(materials: &Materials) -> Vec<(&str, Vec<&Material>)> {
    let members = |ids: Vec<_>| ids.into_iter().map(|id| materials.get(id)).collect();
    let sections = Materials::sections(materials.pickable()).into_iter();
    sections.map(|(heading, ids)| (heading, members(ids))).collect()
}

fn markdown(materials: &Materials, out: &mut impl Write) -> io::Result<()> {
    let escaped = |text: &str| -> String {
        let marks = |it: char| "\\`*_[]<>|&#~$".contains(it).then_some('\\');
        text.chars().flat_map(|it| marks(it).into_iter().chain([it])).collect()
    };
    let sections = pickable(materials);
    let count: usize = sections.iter().map(|(_, members)| members.len()).sum();
    writeln!(out, "# The {count} materials\n\n`sandsweep materials --markdown` writes this page.")?;
    for (heading, members) in sections {
        writeln!(
            out,
            "\n## {}\n\n| Name | Symbol | What it does |\n|---|---|---|",
            escaped(heading)
        )?;
        for it in members {
            let symbol = String::from_iter(it.symbol);
            let cells = [&it.name, &symbol, &it.description].map(|text| escaped(text));
            writeln!(out, "| {} |", cells.join(" | "))?;
        }
    }
    Ok(())
}

fn plain(materials: &Materials, out: &mut impl Write) -> io::Result<()> {
    let width = materials.names().map(|name| name.chars().count()).max().unwrap_or(0);
    for (section, members) in Materials::sections(materials.listed()) {
        writeln!(out, "{section}")?;
        for material in members.into_iter().map(|id| materials.get(id)) {
            let line = format!(
                "  {}  {:width$}  {}",
                material.symbol.unwrap_or(' '),
                material.name,
                material.description
            );
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

pub fn scenes(out: &mut impl Write) -> io::Result<()> {
    let width = scenes::all().map(|scene| scene.name.len()).max().unwrap_or(0);
    scenes::all().try_for_each(|it| writeln!(out, "{:width$} {}", it.name, it.description))
}
