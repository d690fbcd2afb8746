//! The size of the default world. Each adapter is timed once, and the data folder remembers the
//! result.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use web_time::Instant;

use crate::app::system;
use crate::gpu::Gpu;
use crate::textbook::GpuTextbook;
use crate::world::{Size, default_speed};
use crate::{Materials, Result, World};

const WIDTHS: [u32; 7] = [512, 640, 768, 1024, 1280, 1536, 2048];
const LONGEST_FILE: u64 = 1 << 16;

/// The largest demo that a brief timing of the textbook pass says the adapter runs smoothly.
async fn timed(gpu: &Arc<Gpu>) -> Result<Size> {
    /// A tick of the demo, with its share of drawing, against a textbook tick of the same size.
    const COST: f64 = 15.0;
    let trial = Size { width: 512, height: if gpu.is_software() { 128 } else { 2048 } };
    let mut engine = GpuTextbook::new(gpu, &World::empty(trial, &Materials::default())?).await?;
    engine.run(1).await?;
    let started = Instant::now();
    engine.run(32).await?;
    let cells_per_second = 32.0 * trial.cells() as f64 / started.elapsed().as_secs_f64();
    let sizes = WIDTHS.map(|width| Size { width, height: width * 9 / 16 });
    let is_smooth = |size: &Size| {
        COST * size.cells() as f64 * f64::from(default_speed(*size)) <= cells_per_second
    };
    Ok(sizes.into_iter().rfind(is_smooth).unwrap_or(sizes[0]))
}

/// The file only saves time, so a failure to read or write it troubles nobody.
async fn remembered(gpu: &Arc<Gpu>, file: &Path) -> Result<Size> {
    let read = system::read(file).await.ok();
    let sizes = read.and_then(|it| serde_json::from_reader(it.take(LONGEST_FILE)).ok());
    let mut sizes: BTreeMap<String, String> = sizes.unwrap_or_default();
    let adapter = format!("{} ({:?})", gpu.info.name, gpu.info.device_type);
    let known = sizes.get(&adapter).and_then(|size| size.parse().ok());
    if let Some(size) = known.filter(|&size| gpu.check_fits(size).is_ok()) {
        return Ok(size);
    }
    let size = timed(gpu).await?;
    sizes.insert(adapter, size.to_string());
    _ = system::keep(file, |out| out.write_all(&serde_json::to_vec_pretty(&sizes)?)).await;
    Ok(size)
}

pub async fn demo_size(gpu: &Arc<Gpu>) -> Result<Size> {
    remembered(gpu, &system::data_folder().join("default-size.json")).await
}

#[test]
fn the_size_is_timed_only_when_the_file_has_none_that_will_do() {
    let (gpu, folder) = (crate::testing::gpu(), tempfile::tempdir().unwrap());
    let file = folder.path().join("data/size.json");
    let size = || pollster::block_on(remembered(&gpu, &file)).unwrap();
    let first = size();
    let text = std::fs::read_to_string(&file).unwrap();
    let with = |other| text.replace(&first.to_string(), other);
    std::fs::write(&file, with("300x200")).unwrap();
    assert_eq!(size(), Size { width: 300, height: 200 });
    for damaged in [with("0x99999"), "[".into()] {
        std::fs::write(&file, damaged).unwrap();
        assert!(WIDTHS.contains(&size().width));
    }
}
