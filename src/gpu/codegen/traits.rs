//! `traits_of` and `numbers` in `traits.wgsl`.

use super::circuit::Circuit;
use crate::gpu::shader::Source;
use crate::gpu::slots::{Slots, bits_for};
use crate::materials::{MAX_IDS, Material};

impl Source {
    pub fn with_traits(self, slots: &Slots) -> Self {
        let mut circuit = Circuit::new("0u");
        let slot = slots.word_wires(&mut circuit, "cells");
        let mut outputs = Vec::new();
        let mut add = |name: &str, answers: Vec<_>| {
            outputs.push((name.to_owned(), circuit.lookup(&slot, &answers)))
        };
        add("loose", slots.answers(Material::is_loose));
        add("fluid", slots.answers(Material::is_fluid));
        add("liquid", slots.answers(Material::is_liquid));
        add("flows", slots.answers(|material| material.flow > 0));
        add("blasts", slots.answers(|material| material.blast.is_some()));
        add("throwable", slots.answers(|material| material.throwable));

        let loose = slots.compiled().filter(|(_, material)| material.is_loose());
        let mut densities: Vec<u32> = loose.map(|(_, material)| material.density).collect();
        densities.sort_unstable();
        densities.dedup();
        let rank = |material: &Material| densities.partition_point(|&it| it < material.density);
        let rank_bits = bits_for(densities.len());
        for bit in 0..rank_bits {
            let answers = slots.answers(|it| it.is_loose().then(|| rank(it) >> bit & 1 == 1));
            add(&format!("rank[{bit}]"), answers);
        }
        self.constants(&[("RANK_BITS", rank_bits), ("MAX_IDS", MAX_IDS as u32)])
            .variable("traits_of", circuit.function("traits_of(cells: Word)", "Traits", &outputs))
    }
}

/// `Numbers` in `traits.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Numbers {
    pub flow_chance: u32,
    pub blast_radius: u32,
    pub blast_speed: u32,
    pub blast_chance: u32,
}

/// By slot.
pub fn numbers(slots: &Slots) -> Vec<Numbers> {
    let of = |material: &Material| {
        let [blast_radius, blast_speed, blast_chance] =
            material.blast.map_or([0; 3], |it| [it.radius, it.speed, it.chance]);
        Numbers { flow_chance: material.flow, blast_radius, blast_speed, blast_chance }
    };
    slots.compiled().map(|(_, material)| of(material)).collect()
}
