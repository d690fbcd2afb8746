//! A material's *traits*: one bit for each thing that kernels ask about it. A tile's inventory is
//! the union of its materials' traits, so that a kernel can skip the tiles with nothing for it.

use super::record::{Entry, record};
use super::table::{Packer, Record};
use crate::materials::{EMPTY, Id, Material, Materials};
use crate::systems;

/// The place in the order of densities takes so many times four bits.
pub const RANK_LAYERS: u32 = 3;

/// A static, which its system lists. Shaders get its bit as a constant of the same name.
pub struct Trait {
    pub name: &'static str,
    /// An inventory outlasts the coming of other materials, so this must not depend on which of the
    /// table's are in the world. It must be false for empty space.
    test: fn(&Material, &Materials) -> bool,
    pub is_masked: bool,
}

impl Trait {
    pub const fn new(name: &'static str, test: fn(&Material, &Materials) -> bool) -> Self {
        Self { name, test, is_masked: false }
    }

    /// Gives it a mask in the `Traits` of `traits.wgsl`.
    pub const fn masked(self) -> Self {
        Self { is_masked: true, ..self }
    }

    pub fn bit(&'static self) -> u32 {
        let place = all().position(|other| std::ptr::eq(other, self));
        let place = place.unwrap_or_else(|| panic!("no system lists the trait {}", self.name));
        1u32.checked_shl(place as u32).expect("all systems together may have 32 traits")
    }
}

pub fn all() -> impl Iterator<Item = &'static Trait> {
    systems::all().flat_map(|system| system.traits).copied()
}

static OCCUPIES: Trait = Trait::new("OCCUPIES", |it, all| !std::ptr::eq(it, all.get(EMPTY)));
static LOOSE: Trait = Trait::new("LOOSE", |it, _| it.is_loose()).masked();
pub static FLUID: Trait = Trait::new("FLUID", |it, _| it.is_fluid()).masked();
static LIQUID: Trait = Trait::new("LIQUID", |it, _| it.is_liquid()).masked();
static FLASH: Trait = Trait::new("FLASH", |it, _| it.is_flash());
/// No material's, but a tile's: some carried field is not blank in it.
pub static LADEN: Trait = Trait::new("LADEN", |_, _| false);

pub static SHARED: &[&Trait] = &[&OCCUPIES, &LOOSE, &FLUID, &LIQUID, &FLASH, &LADEN];

record! {
    struct TraitsRecord as "traits" {
        bits: 32,
        /// Its place in the order of densities.
        rank: 32,
    }
}

pub const RECORD: Record = Record::of_each_material(&TraitsRecord::LAYOUT, pack);

fn pack(_: Id, material: &Material, packer: &mut Packer) -> Entry {
    let has = |it: &Trait| u32::from((it.test)(material, &packer.slots.materials));
    let bits = (0..).zip(all()).map(|(place, it)| has(it) << place).sum();
    TraitsRecord { bits, rank: packer.rank(material) }.packed()
}
