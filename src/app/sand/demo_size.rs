//! The size of the default world. Each adapter is timed once, on the demo itself, and the data
//! folder remembers the result.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::app::system;
use crate::files::atomic::Draft;
use crate::gpu::{Gpu, GpuEngine};
use crate::world::{DEFAULT_SEED, Size, default_speed};
use crate::{Materials, Result, scenes};

const WIDTHS: [u32; 8] = [320, 512, 640, 768, 1024, 1280, 1536, 2048];
const FILE: &str = "default-size.json";
const LONGEST_FILE: u64 = 1 << 16;
/// The ticks of this much play are timed. That is long against Firefox's 100 ms between reports.
const TRIAL: Duration = Duration::from_millis(600);
/// They may take one part in this many of that. The rest is for drawing, and for busier moments.
const TIME_SHARE: u32 = 3;

fn sizes() -> [Size; WIDTHS.len()] {
    WIDTHS.map(|width| Size { width, height: width * 9 / 16 })
}

/// `time` runs so many ticks and waits for them. With none, that takes the latency.
async fn is_smooth(size: Size, mut time: impl AsyncFnMut(u64) -> Result<Duration>) -> Result<bool> {
    let ticks = (f64::from(default_speed(size)) * TRIAL.as_secs_f64()) as u64;
    // The first ticks allocate, and have all of the world awake.
    time(2).await?;
    let latency = time(0).await?.min(time(0).await?);
    let allowed = TRIAL / TIME_SHARE;
    // A size that is far too large is found out after a few ticks.
    Ok(time(ticks / 8).await? <= latency + allowed / 2 && time(ticks).await? <= latency + allowed)
}

/// The largest size that `passes`, or else the smallest.
async fn largest(mut passes: impl AsyncFnMut(Size) -> Result<bool>) -> Result<Size> {
    // The smallest comes first, since a slow adapter would take long over any other.
    let (sizes, mut good, mut next) = (sizes(), 0, 0);
    let mut bad = sizes.len();
    while next < bad {
        if passes(sizes[next]).await? {
            good = next;
        } else {
            bad = next;
        }
        next = (good + 1).max(good.midpoint(bad));
    }
    Ok(sizes[good])
}

async fn demo(gpu: &Arc<Gpu>, size: Size) -> Result<GpuEngine> {
    let world = scenes::find("demo")?.world(size, DEFAULT_SEED, &Materials::default())?;
    GpuEngine::load(gpu, &world).await
}

/// Those that [`timed`] would wait for first.
pub async fn ask_for_kernels(gpu: &Arc<Gpu>) -> Result<()> {
    demo(gpu, sizes()[0]).await?.prepare()
}

/// The largest demo that the adapter runs smoothly.
pub async fn timed(gpu: &Arc<Gpu>) -> Result<Size> {
    largest(async |size| {
        let mut engine = demo(gpu, size).await?;
        let time = async |ticks| {
            let started = Instant::now();
            gpu.wait(engine.start(ticks, &[]).await?).await.map(|()| started.elapsed())
        };
        is_smooth(size, time).await
    })
    .await
}

#[derive(Debug, PartialEq)]
pub struct Remembered {
    pub size: Size,
    /// Otherwise it is a guess, and the adapter should be timed.
    pub is_settled: bool,
}

/// The adapter's key in the file, and the one under which earlier releases kept a size that they
/// had timed with another rule.
fn keys(gpu: &Gpu) -> [String; 2] {
    let adapter = format!("{} ({:?})", gpu.info.name, gpu.info.device_type);
    [format!("demo on {adapter}"), adapter]
}

/// The file only saves time, so a failure to read or write it troubles nobody.
async fn read(folder: &Path) -> BTreeMap<String, String> {
    let read = system::read(&folder.join(FILE)).await.ok();
    read.and_then(|it| serde_json::from_reader(it.take(LONGEST_FILE)).ok()).unwrap_or_default()
}

pub async fn remembered(gpu: &Gpu, folder: &Path) -> Remembered {
    let stored = read(folder).await;
    let size_of = |key| stored.get(&key)?.parse().ok().filter(|&size| gpu.check_fits(size).is_ok());
    match keys(gpu).map(size_of) {
        [Some(size), _] => Remembered { size, is_settled: true },
        // A size that their timing never gave is the user's own choice. It began at the second.
        [None, Some(size)] => Remembered { size, is_settled: !sizes()[1..].contains(&size) },
        [None, None] => Remembered { size: sizes()[0], is_settled: false },
    }
}

pub async fn remember(gpu: &Gpu, folder: &Path, size: Size) {
    let (mut stored, [key, earlier_key]) = (read(folder).await, keys(gpu));
    stored.remove(&earlier_key);
    stored.insert(key, size.to_string());
    let write = |out: &mut Draft| out.write_all(&serde_json::to_vec_pretty(&stored)?);
    _ = system::keep(&folder.join(FILE), write).await;
}

#[cfg(test)]
mod tests {
    use pollster::FutureExt;

    use super::*;

    /// On a pretended GPU, which `reports` work of some length after so long.
    fn chosen(cells_per_second: f64, reports: impl Fn(Duration) -> Duration) -> u32 {
        let passes = async |size: Size| {
            let tick = Duration::from_secs_f64(size.cells() as f64 / cells_per_second);
            is_smooth(size, async |ticks| Ok(reports(tick * ticks as u32))).await
        };
        largest(passes).block_on().unwrap().width
    }

    #[test]
    fn the_size_follows_the_cost_of_a_tick_and_not_the_latency() {
        let period = Duration::from_millis(100);
        for size in sizes() {
            let enough = 1.05 * (size.cells() as u32 * default_speed(size) * TIME_SHARE) as f64;
            for latency in [0, 4, 16, 100].map(Duration::from_millis) {
                assert_eq!(chosen(enough, |work| work + latency), size.width, "{latency:?}");
            }
            // Reports that come only so often blur the timing by one size at most.
            let blurred =
                chosen(enough, |work| period * (work.div_duration_f64(period) as u32 + 1));
            assert!((size.width..=size.width * 4 / 3).contains(&blurred), "{blurred} for {size}");
        }
        assert_eq!([1e3, 1e15].map(|speed| chosen(speed, |work| work)), [320, 2048]);
    }

    #[test]
    fn an_earlier_releases_size_is_timed_again_unless_the_user_chose_it() {
        let (gpu, folder) = (crate::testing::gpu(), tempfile::tempdir().unwrap());
        let (folder, [key, earlier_key]) = (folder.path(), keys(&gpu));
        let recall = || {
            let Remembered { size, is_settled } = remembered(&gpu, folder).block_on();
            (size.width, is_settled)
        };
        assert_eq!(recall(), (320, false));
        for (key, size, expected) in [
            (&key, "300x200", (300, true)),
            (&key, "0x99999", (320, false)),
            (&key, "\"", (320, false)),
            (&earlier_key, "300x200", (300, true)),
            (&earlier_key, "320x180", (320, true)),
            (&earlier_key, "768x432", (768, false)),
        ] {
            std::fs::write(folder.join(FILE), format!("{{{key:?}: \"{size}\"}}")).unwrap();
            assert_eq!(recall(), expected, "{key}: {size}");
        }
        remember(&gpu, folder, sizes()[4]).block_on();
        assert_eq!((recall(), read(folder).block_on().len()), ((1024, true), 1));
    }
}
