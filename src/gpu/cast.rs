//! Which materials a world's kernels are compiled for, and their numbers on the GPU.
//!
//! The materials that can occur get the lowest slots, so a world of few needs few planes and short
//! kernels. The rest of the table follows them, so widening to it renumbers nothing.

use super::circuit::{Circuit, Wire};
use super::shader::{Source, wgsl};
use crate::materials::{Id, MAX_IDS, Material, Materials};
use crate::world::SHADE_BITS;

#[derive(Clone)]
pub struct Cast {
    pub materials: Materials,
    /// The id in each slot.
    pub ids: Vec<Id>,
    /// The slot of each id.
    pub slots: Vec<Id>,
    /// The ids that can occur, sorted. Passes that none of them needs are left out.
    pub possible: Vec<Id>,
    /// How many slots the kernels know.
    compiled: usize,
}

impl Cast {
    pub fn new(materials: &Materials, present: Vec<Id>) -> Self {
        let possible = materials.reachable(present);
        let mut ids: Vec<Id> = (0..materials.all().len() as Id).collect();
        ids.sort_by_key(|id| !possible.contains(id));
        let mut slots = vec![0; ids.len()];
        for (slot, &id) in (0..).zip(&ids) {
            slots[usize::from(id)] = slot;
        }
        Self { materials: materials.clone(), ids, slots, compiled: possible.len(), possible }
    }

    /// The cast with `newcomers` in it, if any is new. It is then compiled for the whole table, so
    /// that someone trying one material after another waits for the compiler once.
    pub fn admitting(&self, newcomers: Vec<Id>) -> Option<Self> {
        newcomers.iter().any(|id| self.possible.binary_search(id).is_err()).then(|| Self {
            possible: self.materials.reachable(newcomers.into_iter().chain(self.possible.clone())),
            compiled: self.ids.len(),
            ..self.clone()
        })
    }

    pub fn slot(&self, id: Id) -> u32 {
        self.slots[usize::from(id)].into()
    }

    pub fn is_compiled(&self, id: Id) -> bool {
        (self.slot(id) as usize) < self.compiled
    }

    /// The ids and materials that the kernels know, by slot.
    pub fn members(&self) -> impl Iterator<Item = (Id, &Material)> + Clone {
        self.ids[..self.compiled].iter().map(|&id| (id, self.materials.get(id)))
    }

    pub fn compiles(&self, test: impl Fn(&Material) -> bool) -> bool {
        self.members().any(|(_, material)| test(material))
    }

    pub fn may_hold(&self, test: impl Fn(&Material) -> bool) -> bool {
        self.possible.iter().any(|&id| test(self.materials.get(id)))
    }

    /// Whether any two of `ids` can trade places.
    pub fn exchanges(&self, ids: &[Id]) -> bool {
        let materials = || ids.iter().map(|&id| self.materials.get(id));
        materials().any(|upper| materials().any(|lower| upper.sinks_through(lower)))
    }

    /// Only the exchange asks which particles have moved.
    pub fn tracks_moved(&self) -> bool {
        self.exchanges(&self.ids[..self.compiled])
    }

    pub fn planes(&self) -> u32 {
        SHADE_BITS + bits_for(self.compiled)
    }

    /// Four planes share a buffer.
    pub fn buffers(&self) -> usize {
        self.planes().div_ceil(4) as usize
    }

    /// The wires of a slot number, given the WGSL for a plane.
    pub fn slot_wires(&self, circuit: &mut Circuit, plane: impl Fn(u32) -> String) -> Vec<Wire> {
        (SHADE_BITS..self.planes()).map(|n| circuit.input(&plane(n))).collect()
    }

    /// As [`Self::slot_wires`], for a `Word` of the given name.
    pub fn word_wires(&self, circuit: &mut Circuit, word: &str) -> Vec<Wire> {
        self.slot_wires(circuit, |plane| format!("{word}.v{}[{}]", plane / 4, plane % 4))
    }

    /// One answer a slot, for [`Circuit::lookup`].
    pub fn answers<T: Into<Option<bool>>>(
        &self,
        test: impl Fn(&Material) -> T,
    ) -> Vec<Option<bool>> {
        self.members().map(|(_, material)| test(material).into()).collect()
    }

    /// Adds `traits.wgsl` and its generated half.
    pub fn with_traits(&self, source: Source) -> Source {
        let mut circuit = Circuit::new("0u");
        let slot = self.word_wires(&mut circuit, "cells");
        let mut outputs = Vec::new();
        let mut add = |name: &str, answers: Vec<_>| {
            outputs.push((name.to_owned(), circuit.lookup(&slot, &answers)))
        };
        add("loose", self.answers(Material::is_loose));
        add("fluid", self.answers(Material::is_fluid));
        add("liquid", self.answers(Material::is_liquid));
        add("flows", self.answers(|material| material.flow > 0));
        add("blasts", self.answers(|material| material.blast.is_some()));
        add("throwable", self.answers(|material| material.throwable));

        let loose = self.members().filter(|(_, material)| material.is_loose());
        let mut densities: Vec<u32> = loose.map(|(_, material)| material.density).collect();
        densities.sort_unstable();
        densities.dedup();
        let rank_bits = bits_for(densities.len());
        for bit in 0..rank_bits {
            let rank = |material: &Material| {
                densities.partition_point(|&lighter| lighter < material.density)
            };
            add(
                &format!("rank{bit}"),
                self.answers(|it| it.is_loose().then(|| rank(it) >> bit & 1 == 1)),
            );
        }
        source
            .constants(&[("RANK_BITS", rank_bits), ("MAX_IDS", MAX_IDS as u32)])
            .with(wgsl!("traits"))
            .with(&circuit.function("traits_of(cells: Word)", "Traits", &outputs))
    }

    /// The `numbers` of `traits.wgsl`.
    pub fn numbers(&self) -> Vec<[u32; 4]> {
        let mut numbers = vec![[0; 4]; MAX_IDS];
        for (entry, material) in
            numbers.iter_mut().zip(self.ids.iter().map(|&id| self.materials.get(id)))
        {
            let [radius, speed, chance] =
                material.blast.map_or([0; 3], |it| [it.radius, it.speed, it.chance]);
            *entry = [material.flow, radius, speed, chance];
        }
        numbers
    }
}

/// The bits that tell `count` things apart, and at least one.
fn bits_for(count: usize) -> u32 {
    count.max(2).next_power_of_two().ilog2()
}
