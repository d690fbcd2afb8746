//! What a circuit needs to look a cell's slot up: its wires, and an answer for each slot.

use super::circuit::{Circuit, Wire};
use crate::gpu::slots::Slots;
use crate::materials::Material;
use crate::world::SHADE_BITS;

impl Slots {
    /// The wires of a slot number, given the WGSL for a plane.
    pub(super) fn wires(&self, circuit: &mut Circuit, plane: impl Fn(u32) -> String) -> Vec<Wire> {
        (SHADE_BITS..self.planes()).map(|n| circuit.input(&plane(n))).collect()
    }

    /// As [`Self::wires`], for a `Word` of the given name.
    pub(super) fn word_wires(&self, circuit: &mut Circuit, word: &str) -> Vec<Wire> {
        self.wires(circuit, |plane| format!("{word}.buffers[{}][{}]", plane / 4, plane % 4))
    }

    /// One answer a slot, for [`Circuit::lookup`].
    pub(super) fn answers<T: Into<Option<bool>>>(
        &self,
        test: impl Fn(&Material) -> T,
    ) -> Vec<Option<bool>> {
        self.compiled().map(|(_, material)| test(material).into()).collect()
    }
}
