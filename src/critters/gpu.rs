//! An arena that lives on the GPU. The files in `shaders/critters/` tell how a turn goes.

use std::ops::Range;
use std::sync::Arc;

use wgpu::Buffer;

use super::arena::{Books, Tally, Watch};
use super::site::Site;
use super::spectator::{Critter, Sighting};
use super::{Arena, Roster, Score, glue, script, site};
use crate::Result;
use crate::dice::Dice;
use crate::gpu::{Call, Gpu, Groups, Source};
use crate::world::Size;

const MEMORY_NAMES: [&str; 4] = ["memory0", "memory1", "memory2", "memory3"];

/// `Arena` in `ledger.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct ArenaUniform {
    pub size: [u32; 2],
    pub cells: u32,
    pub goal: u32,
    pub seed_key: u32,
    padding: u32,
}

/// `Ledger` in `ledger.wgsl`, without its tallies.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Ledger {
    pub turn: u32,
    pub phase: u32,
    pub key: u32,
    pub food_credit: u32,
    pub roll_length: u32,
    pub round_start: u32,
    pub round_end: u32,
    pub queue_length: u32,
    pub rounds: u32,
    pub most_rounds: u32,
    pub watch: Watch,
}

/// `Tally` in `ledger.wgsl`. The host adds up what the counts gain, so they may wrap.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct GpuTally {
    pub alive: u32,
    pub eaten: u32,
    pub kills: u32,
    pub due: u32,
    pub tickets: u32,
    pub overran: u32,
}

/// What a renderer needs to draw an arena that another thread may be running.
#[derive(Clone)]
pub struct ArenaView {
    pub size: Size,
    pub sites: Buffer,
}

pub struct GpuArena {
    gpu: Arc<Gpu>,
    view: ArenaView,
    seed: u64,
    pub roster: Roster,
    books: Books,
    /// For each species, whether a loop of its has run out of budget.
    overran: Vec<bool>,
    /// How many rounds are recorded for a turn. One that needs more goes on in the next sequence.
    rounds: u32,
    memory: Vec<Buffer>,
    uniform: Buffer,
    ledger: Buffer,
    opening: Vec<Call>,
    round: Vec<Call>,
    closing: Vec<Call>,
}

/// The shader of the passes that ask no species anything, and of those that do.
pub fn sources(roster: &Roster) -> Result<[String; 2]> {
    let arena = Source::new()
        .constants(site::constants())
        .constants(&script::answers())
        .constants(&[("GROUP_SIZE", 64), ("CELLS_AGED_TOGETHER", 16)])
        .constant("UNASKED_ATTACK", site::UNASKED[0] as u32)
        .constant("UNASKED_DEFENCE", site::UNASKED[1] as u32)
        .constant("SPECIES", roster.len() as u32)
        .constant("MEMORY_BUFFERS", roster.memory_words() as u32 / 2);
    let game = arena.compose("critters/moves")? + &glue::species_source(roster)?;
    Ok([arena.compose("critters/ledger")?, game])
}

impl GpuArena {
    /// Fails at once for a size that the adapter cannot contain.
    pub fn check_fits(gpu: &Gpu, size: Size) -> Result<()> {
        gpu.check_buffer_fits((size.cells() * size_of::<Site>()) as u64)
    }

    pub async fn new(gpu: &Arc<Gpu>, arena: &Arena) -> Result<Self> {
        let (size, books, words) = (arena.size, &arena.books, arena.roster.memory_words());
        let sites = gpu.storage_filled("sites", &arena.sites).await?;
        let mut memory = Vec::new();
        for pair in 0..words / 2 {
            let pairs = bytemuck::cast_slice::<u32, [u32; 2]>(&arena.memory).iter();
            let own: Vec<_> = pairs.skip(pair).step_by(words / 2).copied().collect();
            memory.push(gpu.storage_filled("memory", &own).await?);
        }
        let per_cell = |label| gpu.storage(label, 4 * size.cells() as u64);
        let (marks, queue, roll) = (per_cell("marks")?, per_cell("queue")?, per_cell("roll")?);

        let head = Ledger {
            turn: books.turn as u32,
            food_credit: books.food_credit,
            watch: books.watch,
            ..Ledger::default()
        };
        let food = Tally { due: books.food_due, ..Tally::default() };
        let tally = |&Tally { alive, eaten, kills, due }: &Tally| {
            let [alive, eaten, kills] = [alive, eaten, kills].map(|count| count as u32);
            GpuTally { alive, eaten, kills, due, ..GpuTally::default() }
        };
        let tallies: Vec<_> = books.tallies.iter().chain([&food]).map(tally).collect();
        let ledger = gpu
            .storage_filled(
                "ledger",
                &[bytemuck::bytes_of(&head), bytemuck::cast_slice(&tallies)].concat(),
            )
            .await?;
        let (uniform, next_call) =
            (gpu.uniform::<ArenaUniform>("arena")?, gpu.storage("next call", 16)?);

        let mut buffers = vec![
            ("arena", &uniform),
            ("ledger", &ledger),
            ("next_call", &next_call),
            ("sites", &sites),
            ("marks", &marks),
            ("queue", &queue),
            ("roll", &roll),
        ];
        buffers.extend(MEMORY_NAMES.into_iter().zip(&memory));
        let [conductors, game] = sources(&arena.roster)?;
        gpu.try_shader(&game).await?;
        // One invocation opens each stage, and sizes the calls that follow.
        let stage = |opener: &str, steps: &[&str]| -> Result<Vec<Call>> {
            let open = gpu.call(&conductors, opener, &buffers, Groups::Fixed(1, 1));
            let sized = || Groups::Indirect(next_call.clone(), [0; 2]);
            let steps = steps.iter().map(|step| gpu.call(&game, step, &buffers, sized()));
            std::iter::once(open).chain(steps).collect()
        };
        let start = stage("open_game", &["populate"])?;
        let mut closing = stage("open_ageing", &["age"])?;
        closing.extend(stage("open_births", &["claim", "deliver"])?);
        let mut engine = Self {
            opening: stage("open_turn", &["plan"])?,
            round: stage("open_round", &["play_round"])?,
            closing,
            gpu: gpu.clone(),
            view: ArenaView { size, sites },
            seed: arena.seed,
            roster: arena.roster.clone(),
            books: books.clone(),
            overran: vec![false; arena.roster.len()],
            rounds: 4,
            memory,
            uniform,
            ledger,
        };
        gpu.finish_compiling().await?;
        engine.submit(books.turn, start.iter());
        engine.read_books().await?;
        Ok(engine)
    }

    fn submit<'a>(&self, goal: u64, calls: impl Iterator<Item = &'a Call>) {
        let Size { width, height } = self.view.size;
        let seed_key = Dice::key_before_tick(self.seed);
        let uniform = ArenaUniform {
            size: [width, height],
            cells: width * height,
            goal: goal as u32,
            seed_key,
            padding: 0,
        };
        self.gpu.initialize(&self.uniform, 0, &[uniform]);
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        calls.for_each(|call| call.record(&mut pass, 0, 0));
        drop(pass);
        self.gpu.submit(encoder);
    }

    async fn read_books(&mut self) -> Result<()> {
        let words = self.gpu.read::<u32>(&self.ledger, self.ledger.size() as usize / 4).await?;
        let (head, tallies) = words.split_at(size_of::<Ledger>() / 4);
        let (head, tallies): (Ledger, &[GpuTally]) =
            (bytemuck::cast_slice(head)[0], bytemuck::cast_slice(tallies));
        let catch_up =
            |total: &mut u64, low: u32| *total += u64::from(low.wrapping_sub(*total as u32));
        catch_up(&mut self.books.turn, head.turn);
        for ((own, overran), tally) in
            self.books.tallies.iter_mut().zip(&mut self.overran).zip(tallies)
        {
            (own.alive, own.due, *overran) = (tally.alive.into(), tally.due, tally.overran != 0);
            catch_up(&mut own.eaten, tally.eaten);
            catch_up(&mut own.kills, tally.kills);
        }
        self.books.food_due = tallies[self.roster.len()].due;
        (self.books.food_credit, self.books.watch) = (head.food_credit, head.watch);
        // A turn that is still going has needed more rounds than were recorded.
        self.rounds = head.most_rounds.max(1) * if head.phase == 0 { 1 } else { 2 };
        self.gpu
            .write(&self.ledger, std::mem::offset_of!(Ledger, most_rounds) as u64, &[0u32])
            .await
    }

    /// Plays turns to completion.
    pub async fn step(&mut self, turns: u64) -> Result<()> {
        let goal = self.books.turn + turns;
        let budget = if self.gpu.is_software() { 1 << 20 } else { 1 << 24 };
        while self.books.turn < goal {
            // A species that spends its whole loop budget is far slower than one that does not.
            let most = if self.overran.contains(&true) { 1 } else { 64 };
            let batch = (budget / self.view.size.cells())
                .clamp(1, most)
                .min((goal - self.books.turn) as usize);
            let rounds = (0..self.rounds).flat_map(|_| &self.round);
            let sequence = self.opening.iter().chain(rounds).chain(&self.closing);
            self.submit(goal, std::iter::repeat_n(sequence, batch).flatten());
            self.read_books().await?;
        }
        Ok(())
    }

    pub async fn read(&self) -> Result<Arena> {
        let (size, words) = (self.view.size, self.roster.memory_words());
        let mut memory = crate::memory::zeroed(size.cells() * words)?;
        for (pair, buffer) in self.memory.iter().enumerate() {
            let pairs = self.gpu.read::<[u32; 2]>(buffer, size.cells()).await?;
            for (cell, read) in memory.chunks_mut(words).zip(pairs) {
                cell[2 * pair..][..2].copy_from_slice(&read);
            }
        }
        let sites = self.gpu.read(&self.view.sites, size.cells()).await?;
        Ok(Arena {
            size,
            seed: self.seed,
            roster: self.roster.clone(),
            books: self.books.clone(),
            sites,
            memory,
        })
    }

    /// Some runs of cells of a buffer that has two words for each.
    async fn read_cells(&self, buffer: &Buffer, runs: &[Range<usize>]) -> Result<Vec<[u32; 2]>> {
        let bytes = runs.iter().map(|run| 8 * run.start as u64..8 * run.end as u64);
        let question = |encoder: &mut _| {
            let download = self.gpu.download(encoder, buffer, bytes)?;
            Ok(self
                .gpu
                .readback(vec![download], |parts| Ok(bytemuck::pod_collect_to_vec(parts[0]))))
        };
        self.gpu.ask(question).await
    }

    /// Follows the critter that is nearest to a point, within `reach` cells each way. If there is
    /// none, it follows none.
    pub async fn watch_nearest(&mut self, point: [f64; 2], reach: u32) -> Result<()> {
        let (size, reach) = (self.view.size, f64::from(reach));
        let [columns, rows] = [0, 1].map(|axis| {
            let inside = |along: f64| along.clamp(0.0, size.sides()[axis].into()) as usize;
            inside(point[axis] - reach)..inside(point[axis] + reach + 1.0)
        });
        let width = size.width as usize;
        let runs: Vec<_> =
            rows.map(|y| y * width + columns.start..y * width + columns.end).collect();
        let mut nearest = None;
        if !runs.is_empty() && !columns.is_empty() {
            let sites: Vec<Site> =
                bytemuck::cast_vec(self.read_cells(&self.view.sites, &runs).await?);
            let distance = |cell: &usize| {
                let [x, y] = [cell % width, cell / width].map(|along| along as f64 + 0.5);
                (x - point[0]).hypot(y - point[1])
            };
            let cells = runs.into_iter().flatten().zip(sites);
            let critters = cells.filter_map(|(cell, site)| site.species().map(|_| cell));
            nearest = critters.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        }
        self.watch(nearest).await
    }

    /// `cell` must have a critter.
    pub async fn watch(&mut self, cell: Option<usize>) -> Result<()> {
        self.books.watch = Watch { place: cell.map_or(0, |it| it as u32 + 1), ..Watch::default() };
        let offset = std::mem::offset_of!(Ledger, watch) as u64;
        self.gpu.write(&self.ledger, offset, &[self.books.watch]).await
    }

    /// What has become of the critter that is followed.
    pub async fn sighting(&self) -> Result<Option<Sighting>> {
        let Some(cell) = self.books.watch.place.checked_sub(1) else {
            return Ok(Sighting::of_defeat(self.books.watch, &self.roster));
        };
        let (run, mut words) = (cell as usize..cell as usize + 1, Vec::new());
        for buffer in [&self.view.sites].into_iter().chain(&self.memory) {
            words.extend(self.read_cells(buffer, std::slice::from_ref(&run)).await?);
        }
        let (site, memory) = (bytemuck::cast(words[0]), words[1..].as_flattened());
        let position = [cell % self.view.size.width, cell / self.view.size.width];
        Ok(Critter::new(site, memory, position, &self.roster).map(Sighting::Alive))
    }

    pub fn turn(&self) -> u64 {
        self.books.turn
    }

    pub fn scores(&self) -> Vec<Score> {
        self.books.scores(&self.roster)
    }

    /// For each species that does nothing, or has a loop that had to be stopped, a line that says
    /// so.
    pub fn warnings(&self) -> impl Iterator<Item = (usize, String)> {
        self.roster.iter().enumerate().filter_map(|(species, entrant)| {
            let (name, budget) = (&entrant.name, script::LOOP_BUDGET);
            let warning = match (&entrant.file, &entrant.script) {
                (Some(file), Some(script)) if !script.has_behaviour() => format!(
                    "{}: it defines no behaviour, such as `fn walk() -> u32`, so its critters stand still",
                    file.display()
                ),
                _ if self.overran[species] => {
                    format!("{name}: a loop was stopped, since one answer gets {budget} rounds")
                }
                _ => return None,
            };
            Some((species, warning))
        })
    }

    /// The lightest colour of each species near the top, or black if none is there.
    pub async fn colors(&self) -> Result<Vec<[u8; 3]>> {
        let sites =
            self.gpu.read::<Site>(&self.view.sites, self.view.size.cells().min(1 << 20)).await?;
        let color = |species| {
            let own = sites.iter().filter(|site| site.species() == Some(species));
            let colors = own.map(|site| {
                let [_, color @ ..] = site.look.to_be_bytes();
                color
            });
            colors.max_by_key(|color| color.map(u32::from).iter().sum::<u32>()).unwrap_or_default()
        };
        Ok((0..self.roster.len()).map(color).collect())
    }

    pub fn view(&self) -> ArenaView {
        self.view.clone()
    }
}
