//! The physics. Each *system* has a folder here and one under `shaders/`:
//!
//! | File | Has |
//! |---|---|
//! | `mod.rs` | Its [`System`], which lists what it declares, and its [`Phase`]s |
//! | `keys.rs` | Its keys in the table of materials |
//! | `cpu.rs` | Its rule as plain loops, which is the specification |
//! | `gpu.rs` | Its kernels, and the calls of them that make each phase |
//! | `tests` | Its tests, which `scripts/test NAME` runs |

mod system;
#[cfg(all(test, feature = "app"))]
mod tests;

#[cfg(feature = "app")]
pub use system::named;
pub use system::{Phase, System, all};

use crate::gpu::inventory;

system::tick! {
    // The order of a tick, on both engines. `mod` brings in a system with its first phase, and
    // `use` adds a further one.
    mod electricity => SWITCH,
    mod passages => PASS,
    mod collapse => FALL,
    mod edges => LET_OUT,
    use inventory => TAKE,
    mod flow => SURVEY,
    mod pressure => BID,
    mod waves => ROLL,
    use flow => FLOW,
    use pressure => TRANSFER,
    mod sweeps => SWEEP,
    mod air => BLOW,
    mod reactions => EXCHANGE,
    mod mixing => MIX,
    mod balls => FLY,
    mod radiation => RADIATE,
    use reactions => REACT,
    mod heat => CONDUCT,
    mod blasts => STRIKE,
    #[cfg(all(test, feature = "app"))] mod dye => STAIN,
}
