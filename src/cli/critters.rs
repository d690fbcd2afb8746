//! `sandsweep critters`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use pollster::FutureExt;

use super::progress::Progress;
use super::{Backend, Common, note, print_json, window};
use crate::critters::{self, Arena, GpuArena, Roster, Score, Setup, Tournament};
use crate::gpu::Gpu;

#[derive(Args)]
pub struct Flags {
    /// Critters of each species [default: 25 for every 3,000 cells]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// The share of the cells that start with food
    #[arg(long, value_name = "PERCENT", default_value_t = critters::DEFAULT_FOOD_PERCENT, value_parser = percent, allow_negative_numbers = true)]
    food: f64,
    /// The species that play, of Bear, Lion, Cheetah, Stone and Torero [default: all but Stone]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    only: Vec<String>,
    /// Add a species from a WGSL file; may be repeated
    #[arg(long, value_name = "FILE")]
    species: Vec<PathBuf>,
    /// Play this many turns without a window, and print the scoreboard
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Where to run [default: gpu, or cpu if there is no adapter]
    #[arg(long, ignore_case = true, requires = "ticks")]
    backend: Option<Backend>,
    /// Run on both GPU and CPU, and fail at the first difference
    #[arg(long, requires = "ticks")]
    check: bool,
    /// Play a tournament over this many seeds, counting up from --seed
    #[arg(long, value_name = "N", requires = "ticks", conflicts_with = "list", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    games: Option<u64>,
    /// Also list every critter
    #[arg(long, requires = "ticks")]
    list: bool,
    /// Print the result as JSON
    #[arg(long, requires = "ticks")]
    json: bool,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("a percentage is 0 to 100")
}

pub fn run(flags: &Flags, common: &Common, out: &mut impl Write) -> anyhow::Result<()> {
    let setup = Setup {
        size: common.size.unwrap_or(critters::DEFAULT_SIZE),
        seed: common.seed(),
        count: flags.count,
        food_percent: flags.food,
        roster: Roster::choose(&flags.only, &flags.species)?,
    };
    setup.checked_count()?;
    let Some(turns) = flags.ticks else { return window::arena(setup, common) };
    let needs_gpu = setup.roster.gpu_only().map(|_| Backend::Gpu);
    let gpu = common.gpu_for(flags.backend.or(needs_gpu), flags.check)?;
    let mut referee = Referee {
        gpu,
        check: flags.check,
        progress: Progress::new(turns.saturating_mul(flags.games.unwrap_or(1))),
        warned: vec![false; setup.roster.len()],
    };
    if let Some(games) = flags.games {
        return tournament(referee, &setup, (games, turns), flags.json, out);
    }
    let arena = referee.play(&setup, turns)?;
    drop(referee);
    if flags.json {
        let mut report = game_report(&arena);
        if flags.list {
            report["critters"] = serde_json::to_value(arena.critters().collect::<Vec<_>>())?;
        }
        return print_json(out, &report);
    }
    let agreement = if flags.check { "; GPU and CPU agree" } else { "" };
    writeln!(out, "{} after turn {turns}, hash {}{agreement}", setup.size, arena.hash())?;
    let mut scores = arena.scores();
    scores.sort_by_key(|it| std::cmp::Reverse(it.score));
    scoreboard(scores.iter().map(|it| (it, None)).collect(), out)?;
    for critter in arena.critters().filter(|_| flags.list) {
        writeln!(
            out,
            "{} at {},{} shows {}",
            critter.species, critter.x, critter.y, critter.glyph
        )?;
    }
    Ok(())
}

struct Referee {
    gpu: Option<Arc<Gpu>>,
    check: bool,
    progress: Progress,
    warned: Vec<bool>,
}

impl Referee {
    fn play(&mut self, setup: &Setup, turns: u64) -> anyhow::Result<Arena> {
        let Some(gpu) = &self.gpu else {
            let mut arena = setup.arena()?.on_cpu()?;
            self.progress.advance(turns, |turns| {
                arena.step(turns);
                Ok(())
            })?;
            return Ok(arena);
        };
        GpuArena::check_fits(gpu, setup.size)?;
        let start = setup.arena()?;
        let mut reference = self.check.then(|| start.clone().on_cpu()).transpose()?;
        let mut arena = GpuArena::new(gpu, &start).block_on()?;
        drop(start);
        self.progress.advance(turns, |turns| match &mut reference {
            None => Ok(arena.step(turns).block_on()?),
            Some(reference) => (0..turns).try_for_each(|_| {
                arena.step(1).block_on()?;
                reference.step(1);
                arena
                    .read()
                    .block_on()?
                    .difference(reference)
                    .map_or(Ok(()), |it| Err(anyhow::anyhow!(it)))
            }),
        })?;
        for (species, warning) in arena.warnings() {
            if !std::mem::replace(&mut self.warned[species], true) {
                note(warning);
            }
        }
        Ok(arena.read().block_on()?)
    }
}

fn game_report(arena: &Arena) -> serde_json::Value {
    serde_json::json!({ "turn": arena.turn(), "hash": arena.hash(), "species": arena.scores() })
}

fn tournament(
    mut referee: Referee,
    setup: &Setup,
    (games, turns): (u64, u64),
    json: bool,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut tournament = Tournament::new(setup.clone(), games, turns);
    let (mut reports, mut hashes) = (Vec::new(), xxhash_rust::xxh3::Xxh3::new());
    while let Some(game) = tournament.next_game() {
        let arena = referee.play(&game, turns)?;
        tournament.record(&arena.scores());
        hashes.update(arena.hash().as_bytes());
        let mut report = game_report(&arena);
        report["seed"] = game.seed.into();
        reports.push(report);
    }
    drop(referee);
    if !json {
        writeln!(out, "{}", tournament.caption())?;
        return scoreboard(tournament.ranking().map(|(it, wins)| (it, Some(wins))).collect(), out);
    }
    let hash = format!("{:016x}", hashes.digest());
    let mut report = serde_json::json!({ "turn": turns, "hash": hash, "species": tournament.totals, "games": reports });
    for (species, wins) in tournament.wins.into_iter().enumerate() {
        report["species"][species]["wins"] = wins.into();
    }
    print_json(out, &report)
}

/// Each row has its wins, if it is a tournament's.
fn scoreboard(rows: Vec<(&Score, Option<u64>)>, out: &mut impl Write) -> anyhow::Result<()> {
    let width = rows.iter().map(|it| it.0.name.chars().count()).fold("species".len(), usize::max);
    let heading = if rows.iter().any(|(_, wins)| wins.is_some()) { "      wins" } else { "" };
    writeln!(out, "{:width$}      alive      eaten      kills      score{heading}", "species")?;
    for (Score { name, alive, eaten, kills, score }, wins) in rows {
        let wins = wins.map(|wins| format!(" {wins:9}")).unwrap_or_default();
        writeln!(out, "{name:width$} {alive:10} {eaten:10} {kills:10} {score:10}{wins}")?;
    }
    Ok(())
}
