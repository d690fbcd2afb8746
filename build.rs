//! The shaders are built into the program, and cargo must know when one is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=shaders");
}
