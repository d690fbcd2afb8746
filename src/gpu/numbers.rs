//! Numbers that Rust and WGSL share.

/// Declares constants, and `CONSTANTS`, which lists them for their system. `also` adds some that are
/// declared elsewhere.
macro_rules! numbers {
    (
        also [$(($other:literal, $known:expr)),* $(,)?];
        $($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)*
    ) => {
        $($(#[$doc])* pub const $name: $type = $value;)*
        /// All of them, for shaders.
        pub const CONSTANTS: &[(&str, u32)] =
            &[$(($other, $known as u32),)* $((stringify!($name), $name as u32),)*];
    };
}
pub(crate) use numbers;
