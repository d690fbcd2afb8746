//! The key that says which liquids mix.

use crate::Result;
use crate::materials::{Draft, Id, Kind};

/// All liquids that are joined by `mixes_with` make one family. Its *solvent* is the one at which
/// that key's chain ends.
pub fn resolve(draft: &mut Draft) -> Result<()> {
    let Draft { ref mut table, owners, glossary, .. } = *draft;
    let mut solvents = Vec::from_iter(0..table.len() as Id);
    for (id, entry) in (1..).zip(owners) {
        let Some(node) = entry.keys.unless_cleared("mixes_with") else { continue };
        let other = glossary.material(node)?;
        let are_liquids = [id, other].iter().all(|&it| table[usize::from(it)].kind == Kind::Liquid);
        if node.by_user && !are_liquids {
            return Err(node.error("`mixes_with` is for a liquid, and must name another"));
        }
        // Whoever gives a built-in liquid a density wants to see it sink or float.
        let is_overruled = !node.by_user && entry.keys.get("density").is_some_and(|it| it.by_user);
        if are_liquids && !is_overruled {
            let [own, joined] = [id, other].map(|it| solvents[usize::from(it)]);
            solvents.iter_mut().filter(|it| **it == own).for_each(|it| *it = joined);
        }
    }
    for (id, &solvent) in (0..).zip(&solvents).filter(|&(id, &solvent)| id != solvent) {
        table[usize::from(id)].settling_density = table[usize::from(solvent)].density;
        table[usize::from(id)].is_solute = true;
        for member in [id, solvent] {
            table[usize::from(member)].solvent = Some(solvent);
        }
    }
    Ok(())
}
