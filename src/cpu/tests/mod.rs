//! The rule, held to pictures and to oracles. Every test also holds the GPU to the reference.

mod balls;
mod classic;
mod oracle;
mod pictures;
