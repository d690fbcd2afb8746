//! Khronos' validation layer, with its checks of synchronisation, finds nothing wrong.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;

use pollster::FutureExt;
use wgpu::hal::{api::Vulkan, vulkan};

use super::{busy_worlds, run_checked, small_and_large};
use crate::gpu::Groups;
use crate::render::Renderer;
use crate::testing::gpu;

/// naga gives an array or a struct its layout in memory wherever it is, and SPIR-V allows none in
/// a function's variable. wgpu knows of it: <https://github.com/gfx-rs/wgpu/issues/7696>.
const NAGAS_MISTAKE: &str = "VUID-StandaloneSpirv-None-10684";

/// The file that the layer writes to.
struct Log(File);

impl Log {
    fn open() -> Self {
        let path = std::env::var("VALIDATION_LOG").expect("the layer's log");
        Self(File::open(path).expect("the layer has not loaded"))
    }

    /// The names of the errors since the last call, and their whole text.
    fn errors(&mut self) -> (BTreeSet<String>, String) {
        let mut text = String::new();
        self.0.read_to_string(&mut text).unwrap();
        // A message has `Validation Error: [ NAME ]`.
        let messages = text.split("Validation Error:").skip(1);
        let names = messages.map(|it| it.split(['[', ']']).nth(1).unwrap_or(it).trim().into());
        (names.collect(), text)
    }

    #[track_caller]
    fn assert_clean(&mut self, but_for: &BTreeSet<String>) {
        let (names, text) = self.errors();
        assert!(names.is_subset(but_for), "{text}");
    }
}

/// Runs kernels of one statement in one pass, each with its buffer as `word`.
fn run(kernels: &[(&str, &wgpu::Buffer)]) {
    let (gpu, mut encoder) = (gpu(), gpu().encoder());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    for (statement, buffer) in kernels {
        let wgsl = format!(
            "@group(0) @binding(0) var<storage, read_write> word: u32;
            @compute @workgroup_size(1) fn main() {{ {statement} }}"
        );
        let call = gpu.call(&wgsl, "main", &[("word", buffer)], Groups::Fixed(1, 1));
        call.unwrap().record(&mut pass, 0, 0);
    }
    drop(pass);
    gpu.run(encoder).block_on().unwrap();
}

/// The same buffer, which wgpu takes for another. So it puts no barrier between their uses.
fn alias_of(buffer: &wgpu::Buffer) -> &'static wgpu::Buffer {
    let (size, usage) = (buffer.size(), wgpu::BufferUsages::STORAGE);
    let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    // SAFETY: it has that size and usage. The alias is never dropped, so it is freed only once.
    Box::leak(Box::new(unsafe {
        let raw = buffer.as_hal::<Vulkan>().unwrap().raw_handle();
        gpu().device.create_buffer_from_hal::<Vulkan>(vulkan::Buffer::from_raw(raw), &descriptor)
    }))
}

#[test]
#[ignore = "scripts/check-drivers runs it"]
fn the_layer_finds_a_planted_race_and_nothing_in_busy_worlds() {
    let buffer = gpu().storage("word", 4).unwrap();
    let mut log = Log::open();
    let (write, read) = ("word = 1u;", "var copy = word;");
    run(&[(write, &buffer), (read, &buffer)]);
    log.assert_clean(&BTreeSet::new());
    run(&[(write, &buffer), (read, alias_of(&buffer))]);
    assert_eq!(Vec::from_iter(log.errors().0), ["SYNC-HAZARD-READ-AFTER-WRITE"]);

    // The mistake is let through only while this shows it. An older layer does not look for it.
    run(&[("var pair = array(1u, 2u); word = pair[word];", &buffer)]);
    let (excused, text) = log.errors();
    assert!(excused.iter().all(|name| name == NAGAS_MISTAKE), "{text}");
    println!("Errors that any local array brings: {excused:?}");

    let mut renderer = Renderer::new(&gpu()).unwrap();
    for tuning in small_and_large(gpu().tuning) {
        for world in busy_worlds() {
            let view = run_checked(&world, tuning, 8).gpu.world.view();
            renderer.picture(&gpu(), &view, world.size, None).block_on().unwrap();
        }
    }
    log.assert_clean(&excused);
}
