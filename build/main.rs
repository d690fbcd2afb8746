//! Prepares what is built into the program.

#[cfg(feature = "app")]
mod icon_font;
#[cfg(feature = "app")]
mod manual;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Cargo must know when a shader is added or changed.
    println!("cargo::rerun-if-changed=shaders");
    #[cfg(feature = "app")]
    {
        let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").ok_or("no OUT_DIR")?);
        std::fs::write(out.join("icons.ttf"), icon_font::subset()?)?;
        std::fs::write(out.join("manual.html"), manual::html()?)?;
    }
    Ok(())
}
