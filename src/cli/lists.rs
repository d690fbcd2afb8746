//! `sandsweep materials` and `sandsweep scenes`.

use std::io::{self, Write};

use crate::{Materials, scenes};

pub fn materials(materials: &Materials, out: &mut impl Write) -> io::Result<()> {
    let width = materials.names().map(|name| name.chars().count()).max().unwrap_or(0);
    for (section, members) in materials.sections() {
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
    scenes::all().try_for_each(|scene| writeln!(out, "{:11} {}", scene.name, scene.description))
}
