//! What kernels read of each solid.

use super::keys::Solidity;
use crate::gpu::kit::*;
use crate::materials::{Id, Material};

record! {
    /// Blasts read it too.
    struct SolidRecord as "solid" {
        strength: 32,
        /// A slot, or 0.
        debris: 16,
        /// The fall that shatters it, or 0.
        shatters_after: 16,
        density: 32,
        bending: 32,
    }
}

pub const SOLID: Record = Record::of_each_material(&SolidRecord::LAYOUT, pack);

fn pack(_: Id, material: &Material, packer: &mut Packer) -> Entry {
    let solidity = &material.solidity;
    let debris = solidity.debris.and_then(|id| packer.slots.find(id)).unwrap_or(0);
    let shatters_after = solidity.shatters_after.filter(|_| debris != 0).unwrap_or(0).into();
    let (strength, density) = (solidity.strength, material.whole_density());
    SolidRecord { strength, debris, shatters_after, density, bending: solidity.bending }.packed()
}

record! {
    struct PartRecord as "part" {
        kind: 3,
        edge: 2,
        bounce: 16,
        speed: 32,
        force: 32,
    }
}

pub const PART: Record = Record::of_each_material(&PartRecord::LAYOUT, |_, material, _| {
    let Solidity { part, bounce, .. } = material.solidity;
    let [bounce, speed, force] = [bounce, part.speed, part.force].map(|it| it as u32);
    PartRecord { kind: part.kind as u32, edge: part.edge, bounce, speed, force }.packed()
});
