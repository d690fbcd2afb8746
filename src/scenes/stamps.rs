//! The built-in stamps. Each is a text scene, whose first line describes it.

use crate::materials::EMPTY;
use crate::{Error, Materials, Result, World};

pub struct Stamp {
    pub name: &'static str,
    text: &'static str,
}

macro_rules! stamps {
    ($($name:literal)*) => {
        &[$(Stamp { name: $name, text: include_str!(concat!("../../assets/stamps/", $name, ".txt")) }),*]
    };
}

pub const STAMPS: &[Stamp] = stamps!["not" "or" "nor" "and" "nand" "xor" "latch" "full_adder" "adder" "wheel" "cart" "door" "catapult"];

impl Stamp {
    pub fn description(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// It is made of built-in materials, even where a user's have taken their names.
    pub fn world(&self, materials: &Materials) -> Result<World> {
        let own = World::from_text(self.text, &Materials::default())?;
        let mut ids = vec![EMPTY; own.materials.all().len()];
        for id in own.present() {
            let name = &own.materials.get(id).name;
            let lacking = || {
                Error::Invalid(format!(
                    "this world's materials have no `{name}`: choose Use today's materials first"
                ))
            };
            ids[usize::from(id)] = materials.find_built_in(name, "").ok_or_else(lacking)?;
        }
        let cells = own.cells.iter().map(|cell| cell.renumbered(&ids)).collect();
        Ok(World::of_cells(own.size, cells, materials))
    }
}
