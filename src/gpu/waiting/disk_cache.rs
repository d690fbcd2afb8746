//! The driver's compiled shaders, kept in a file between launches. Only Vulkan has them.
//!
//! The file only saves time, so a failure to read or write it troubles nobody.

use std::io::Write;
use std::path::{Path, PathBuf};

use include_dir::Dir;
use xxhash_rust::xxh3::Xxh3;

use super::Gpu;
use crate::files::atomic;
use crate::gpu::lock;
use crate::gpu::shader::FILES;

fn hash_files(folder: &Dir, hash: &mut Xxh3) {
    folder.files().for_each(|file| hash.update(file.contents()));
    folder.dirs().for_each(|folder| hash_files(folder, hash));
}

/// A driver may crash on damaged data. And a cache never shrinks, so other shaders start a new one.
fn checksum(data: &[u8]) -> [u8; 16] {
    let mut hash = Xxh3::new();
    hash_files(&FILES, &mut hash);
    hash.update(data);
    hash.digest128().to_le_bytes()
}

/// The driver's data, if the file is whole.
fn read(path: &Path) -> Option<Vec<u8>> {
    let file = std::fs::read(path).ok()?;
    let (sum, data) = file.split_first_chunk()?;
    (*sum == checksum(data)).then(|| data.to_vec())
}

impl Gpu {
    fn cache_file(&self, folder: &Path) -> Option<PathBuf> {
        let has_cache = self.device.features().contains(wgpu::Features::PIPELINE_CACHE);
        Some(folder.join(wgpu::util::pipeline_cache_key(&self.info).filter(|_| has_cache)?))
    }

    /// It serves the shaders that are parsed from now on.
    pub fn load_pipeline_cache(&self, folder: &Path) {
        let Some(path) = self.cache_file(folder) else { return };
        let data = read(&path);
        let descriptor =
            wgpu::PipelineCacheDescriptor { label: None, data: data.as_deref(), fallback: true };
        // SAFETY: the checksum shows that the data is what `get_data` gave. wgpu itself refuses
        // that of another adapter or driver.
        lock(&self.kernels).on_disk =
            Some(unsafe { self.device.create_pipeline_cache(&descriptor) });
    }

    pub fn store_pipeline_cache(&self, folder: &Path) {
        let Some((path, cache)) = self.cache_file(folder).zip(self.pipeline_cache()) else {
            return;
        };
        let Some(data) = self.check().ok().and_then(|()| cache.get_data()) else { return };
        if read(&path).as_ref() != Some(&data) && std::fs::create_dir_all(folder).is_ok() {
            _ = atomic::write(&path, |out| out.write_all(&[&checksum(&data), &data[..]].concat()));
        }
    }
}

#[test]
fn a_pipeline_cache_is_kept_on_vulkan_and_a_damaged_one_is_replaced() {
    let (gpu, folder) = (crate::testing::gpu().with_no_kernels(), tempfile::tempdir().unwrap());
    let folder = folder.path().join("cache");
    let launch = || {
        gpu.load_pipeline_cache(&folder);
        gpu.store_pipeline_cache(&folder);
        gpu.check().unwrap();
    };
    launch();
    assert_eq!(folder.exists(), gpu.info.backend == wgpu::Backend::Vulkan);
    let Some(path) = gpu.cache_file(&folder) else { return };
    let mut bytes = std::fs::read(&path).unwrap();
    launch();
    assert_eq!(read(&path).as_deref(), Some(&bytes[16..]));

    *bytes.last_mut().unwrap() ^= 1;
    for damaged in [&bytes[..], &bytes[..3]] {
        std::fs::write(&path, damaged).unwrap();
        assert_eq!(read(&path), None);
        launch();
        assert!(read(&path).is_some());
    }
}
