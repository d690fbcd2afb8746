//! `sandsweep --bench`.

use std::io::{self, Write};

use clap::Args;
use pollster::FutureExt;

use super::check::{print_summary, verdict};
use super::{Common, note, print_json};
use crate::Error;
use crate::bench::{self, Benchmark, Row};
use crate::check::{self, Form, Report};
use crate::world::Size;

#[derive(Args)]
#[command(next_help_heading = "Benchmark")]
#[group(id = "benchmark")]
pub struct Flags {
    /// Time Sandsweep against the textbook 2×2 pass and the CPU reference
    #[arg(long)]
    pub bench: bool,
    /// Ticks in each timing [default: enough for 200 ms]
    #[arg(long, value_name = "N", requires = "bench", value_parser = clap::value_parser!(u64).range(1..))]
    ticks: Option<u64>,
    /// Time only this scene; may be repeated
    #[arg(long, value_name = "NAME", requires = "bench", value_delimiter = ',')]
    scene: Vec<String>,
    /// Also time each pass
    #[arg(long, requires = "bench")]
    profile: bool,
    /// Print the figures as JSON
    #[arg(long, requires = "bench")]
    json: bool,
}

impl Flags {
    /// Beside a scene, clap lets these pass, since it excuses what conflicts with a given argument.
    pub fn are_stray(&self) -> bool {
        !self.bench && (self.ticks.is_some() || self.profile || self.json || !self.scene.is_empty())
    }
}

pub fn run(flags: &Flags, common: &Common, out: &mut impl Write) -> anyhow::Result<()> {
    let (materials, gpu) = (common.materials()?, common.gpu()?);
    let size = common.size;
    size.map_or(Ok(()), |size| gpu.check_fits(size))?;
    let chosen: Vec<&str> =
        flags.scene.iter().map(|name| bench::find(name)).collect::<Result<_, _>>()?;
    let (adapter, driver) =
        (gpu.info.name.clone(), format!("{} {}", gpu.info.driver, gpu.info.driver_info));
    let (version, seed) = (env!("CARGO_PKG_VERSION"), common.seed());
    let copy_bytes_per_second = bench::copy_bandwidth(&gpu)?;
    let benchmark = Benchmark {
        gpu,
        materials,
        size,
        seed,
        ticks: flags.ticks,
        switches: common.switches(),
        profile: flags.profile,
        copy_bytes_per_second,
    };

    if !flags.json {
        writeln!(out, "Sandsweep {version} on {adapter}, {}, seed {seed}", driver.trim())?;
        writeln!(
            out,
            "Buffer copies move {:.1} GB a second, read plus written",
            copy_bytes_per_second / 1e9
        )?;
    }
    let mut results = Vec::new();
    for name in if chosen.is_empty() { bench::SCENES } else { &chosen } {
        out.flush()?;
        let rows = match benchmark.measure(name) {
            // The arena's limits differ from the sand's, and should not cost the other rows.
            Err(error @ (Error::Invalid(_) | Error::TooLarge(_)))
                if chosen.is_empty() && *name == "critters" =>
            {
                note(format_args!("critters are left out: {error}"));
                continue;
            }
            rows => rows?,
        };
        for row in rows {
            if !flags.json {
                table(&row, out)?;
            }
            results.push(row);
        }
    }
    // Each form takes seconds to compile, so only that of the first scene is checked.
    let first = results.first().map(|row| Size { width: row.width, height: row.height });
    let form = first.map_or(Form::Small, |size| Form::of(&benchmark.gpu, size));
    let checked = check::run(&benchmark.gpu, seed, &[form], |_| Ok(())).block_on()?;
    if flags.json {
        let report = serde_json::json!({
            "version": version, "adapter": adapter, "driver": driver.trim(), "seed": seed,
            "copy_bytes_per_second": copy_bytes_per_second, "results": results,
            "agrees_with_cpu": checked.has_passed(),
        });
        print_json(out, &report)?;
    } else {
        summary(&checked, &results, out)?;
    }
    verdict(&checked)
}

/// A few lines to paste into a report.
fn summary(checked: &Report, rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    print_summary(checked, out)?;
    for rows in rows.chunk_by(|a, b| (a.width, a.height) == (b.width, b.height)) {
        let ratio = |row: &Row| match row.baseline_cells_per_second {
            Some(baseline) => format!("{} {:.2}x", row.scene, row.cells_per_second / baseline),
            None => format!("{} {:.1} Mcells/s", row.scene, row.cells_per_second / 1e6),
        };
        let ratios: Vec<_> = rows.iter().map(ratio).collect();
        let (width, height) = (rows[0].width, rows[0].height);
        writeln!(out, "  Against the textbook pass at {width}x{height}: {}", ratios.join(", "))?;
    }
    Ok(())
}

fn table(row: &Row, out: &mut impl Write) -> io::Result<()> {
    let title = format!("{} {}x{}", row.scene, row.width, row.height);
    writeln!(
        out,
        "\n{title:26} {:>6} {:>10} {:>11} {:>7} {:>13}",
        "ticks", "ticks/s", "Mcells/s", "spread", "Sandsweep is"
    )?;
    let baseline = row.baseline_ticks.zip(row.baseline_cells_per_second).zip(row.baseline_spread);
    for (engine, figures) in [
        ("Sandsweep", Some(((row.ticks, row.cells_per_second), row.spread))),
        ("textbook 2x2", baseline),
        ("CPU reference", Some(((row.cpu_ticks, row.cpu_cells_per_second), row.cpu_spread))),
    ] {
        let Some(((ticks, speed), spread)) = figures else {
            writeln!(out, "  {engine:24} cannot run this")?;
            continue;
        };
        let (per_second, ratio) =
            (speed / f64::from(row.width) / f64::from(row.height), row.cells_per_second / speed);
        writeln!(
            out,
            "  {engine:24} {ticks:6} {per_second:10.1} {:11.1} {:6.0}% {ratio:12.2}x",
            speed / 1e6,
            100.0 * spread
        )?;
    }
    if let (Some(frame), Some(draw), Some(bytes), Some(share)) = (
        row.frame_milliseconds,
        row.draw_milliseconds,
        row.gpu_bytes_per_cell,
        row.share_of_copy_limit,
    ) {
        writeln!(
            out,
            "  {frame:.1} ms a frame ({draw:.1} of it drawing), {bytes:.2} GPU bytes a cell, {:.0}% of the copy limit",
            100.0 * share
        )?;
    }
    if let Some((all, indirect)) = row.dispatches_per_tick.zip(row.indirect_dispatches_per_tick) {
        writeln!(out, "  {all} dispatches a tick, {indirect} of them indirect")?;
    }
    row.gates.iter().try_for_each(|it| {
        let millions = it.gate_updates_per_second / 1e6;
        writeln!(out, "  {} gates, {millions:.2} million gate updates a second", it.gates)
    })?;
    row.critters.iter().try_for_each(|count| writeln!(out, "  {count} critters at the start"))?;
    row.profile.iter().try_for_each(|phase| {
        writeln!(out, "    {:13} {:9.3} ms a tick", phase.pass, phase.milliseconds_per_tick)
    })
}
