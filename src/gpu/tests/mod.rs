//! The GPU against the CPU reference. Tests of what the rule does are with the rule, in `cpu/`.

mod agreement;
mod shaders;
mod sleep;
