//! What the public API cannot reach. tests/library has the pictures and the oracle.

mod balls;
mod classic;
