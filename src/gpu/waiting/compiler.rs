//! Compiling kernels on several threads: first those that have been asked for, and then, for a
//! window, all the others.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, LazyLock, Mutex};
use std::time::Duration;

use super::Gpu;
use crate::Result;
use crate::gpu::{Context, lock};

/// Each may take hundreds of megabytes in a driver's compiler.
const MOST_THREADS: usize = 8;
/// That of a main thread, since a user's species may be deeply nested.
const STACK_BYTES: usize = 8 << 20;

type Chore = Box<dyn FnOnce() + Send>;

/// Threads that start when there is work, and end when there is none.
#[derive(Default)]
pub struct Compiler {
    state: Mutex<State>,
    thread_ended: Condvar,
}

#[derive(Default)]
struct State {
    threads: usize,
    /// What shortens a wait that is going on.
    urgent: VecDeque<Chore>,
    /// What nobody waits for.
    ahead: VecDeque<Chore>,
    /// The first world has what it needs, so the chores ahead cannot hold it up.
    goes_ahead: bool,
    is_stopped: bool,
}

impl State {
    fn take_chore(&mut self) -> Option<Chore> {
        self.urgent.pop_front().or_else(|| self.ahead.pop_front_if(|_| self.goes_ahead))
    }
}

/// A thread's place in the count, until it gives that up.
struct Seat(Option<Arc<Compiler>>);

impl Seat {
    /// If there is nothing to do it leaves at once, so that new work finds it gone.
    fn next(&mut self, context: &Context) -> Option<Chore> {
        let compiler = self.0.clone()?;
        let mut state = lock(&compiler.state);
        if !state.is_stopped {
            if let Some(kernel) = context.take_asked() {
                return Some(Box::new(move || _ = kernel.compile()));
            }
            if state.threads <= spare_cores()
                && let Some(chore) = state.take_chore()
            {
                return Some(chore);
            }
        }
        self.0 = None;
        compiler.dismiss(&mut state);
        None
    }
}

impl Drop for Seat {
    /// For a thread that has panicked, or could not start.
    fn drop(&mut self) {
        self.0.iter().for_each(|compiler| compiler.dismiss(&mut lock(&compiler.state)));
    }
}

/// The others are for the world that plays.
fn spare_cores() -> usize {
    cores().div_ceil(2)
}

fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    MOST_THREADS.min(*CORES)
}

impl Compiler {
    /// Starts threads until there are `wanted`.
    fn hire(self: &Arc<Self>, context: &Context, wanted: usize) {
        let mut state = lock(&self.state);
        let missing = if state.is_stopped { 0 } else { wanted.saturating_sub(state.threads) };
        state.threads += missing;
        drop(state);
        for _ in 0..missing {
            let (mut seat, context) = (Seat(Some(self.clone())), context.clone());
            // Without a thread, whoever waits does the work.
            _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                std::iter::from_fn(|| seat.next(&context)).for_each(|chore| chore());
            });
        }
    }

    fn dismiss(&self, state: &mut State) {
        state.threads -= 1;
        self.thread_ended.notify_all();
    }
}

impl Gpu {
    /// How many of the kernels that have been asked for are ready, and of how many. None if all
    /// are.
    pub fn compiling(&self) -> Option<[usize; 2]> {
        let asked = self.asked();
        let ready = asked.iter().filter(|kernel| kernel.is_ready()).count();
        (ready < asked.len()).then_some([ready, asked.len()])
    }

    /// Sets threads to work on the kernels that have been asked for. That leaves the queue free.
    pub fn begin_compiling(&self) {
        let uncompiled = self.asked().iter().filter(|kernel| !kernel.is_compiled()).count();
        self.compiler.hire(self, uncompiled.min(cores()));
    }

    /// Gets the kernels that have been asked for a little nearer to being ready.
    pub async fn compile_some(&self) -> Result<()> {
        let mut missing = self.asked();
        missing.retain(|kernel| !kernel.is_ready());
        self.begin_compiling();
        for kernel in missing.iter().filter(|kernel| kernel.is_compiled()) {
            #[cfg(feature = "app")]
            let is_ready = self.rehearse(kernel, &missing)?;
            #[cfg(not(feature = "app"))]
            let is_ready = true;
            if is_ready {
                kernel.set_ready();
                return self.check();
            }
        }
        if lock(&self.compiler.state).threads == 0 {
            missing.iter().take(1).for_each(|kernel| _ = kernel.compile());
        } else {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.check()
    }

    /// Has some `chores` done in this order on the compiler's threads. They begin with
    /// [`Self::compile_rest`], and give way to kernels that are asked for.
    #[cfg(feature = "app")]
    pub fn compile_ahead(&self, chores: impl IntoIterator<Item = impl FnOnce() + Send + 'static>) {
        lock(&self.compiler.state).ahead.extend(chores.into_iter().map(|it| Box::new(it) as Chore));
        self.compiler.hire(self, spare_cores());
    }

    /// Has `chores` done before any of those, and in place of the last that it was given.
    #[cfg(feature = "app")]
    pub(super) fn compile_first(
        &self,
        chores: impl Iterator<Item = impl FnOnce() + Send + 'static>,
    ) {
        let chores = chores.map(|it| Box::new(it) as Chore).collect();
        lock(&self.compiler.state).urgent = chores;
        self.compiler.hire(self, spare_cores());
    }

    /// Compiles every kernel that a world of this `context` can come to need, as
    /// [`Self::compile_ahead`] does.
    #[cfg(feature = "app")]
    pub fn compile_rest(&self, context: &Context) {
        lock(&self.compiler.state).goes_ahead = true;
        self.compile_ahead(crate::gpu::kernel::Program::all().into_iter().map(|program| {
            let (context, spares) = (context.clone(), self.spare_devices.clone());
            move || {
                // Whoever comes to need a kernel that fails will hear of it then.
                let Ok(kernel) = context.program(program) else { return };
                kernel.compile();
                _ = spares.rehearse(&kernel, (program, context.tuning));
            }
        }));
    }

    #[cfg(feature = "app")]
    fn wait_for_threads(&self) {
        let (state, ended) = (lock(&self.compiler.state), &self.compiler.thread_ended);
        drop(ended.wait_while(state, |it| it.threads > 0).ok());
    }

    /// Comes before the process ends, since a driver that is compiling would crash then.
    #[cfg(feature = "app")]
    pub fn stop_compiling(&self) {
        lock(&self.compiler.state).is_stopped = true;
        self.wait_for_threads();
    }
}

#[cfg(all(test, feature = "app"))]
mod tests {
    use pollster::FutureExt;

    use super::*;
    use crate::engine::Engine;
    use crate::gpu::GpuEngine;
    use crate::gpu::kernel::Program;
    use crate::testing::{gpu, later};
    use crate::{Materials, World};

    /// The tests' device, as if it had compiled nothing.
    fn planned_dam() -> (World, GpuEngine) {
        let world = World::scene("dam", 96, 64, 1, &Materials::default()).unwrap();
        let mut engine = GpuEngine::new(&Arc::new(gpu().with_no_kernels()), &world).unwrap();
        engine.prepare().unwrap();
        (world, engine)
    }

    fn compiled(context: &Context) -> usize {
        Program::all().iter().filter(|&&it| context.program(it).unwrap().is_compiled()).count()
    }

    #[test]
    fn what_a_world_needs_is_compiled_first_and_counted_and_the_rest_later() {
        let (world, mut engine) = planned_dam();
        let (gpu, context) = (engine.gpu.clone(), engine.world.context.clone());
        let [ready, needed] = gpu.compiling().unwrap();
        assert_eq!((ready, compiled(&context)), (0, 0));

        let mut counts = Vec::new();
        while let Some([ready, _]) = gpu.compiling() {
            counts.push(ready);
            gpu.compile_some().block_on().unwrap();
        }
        counts.dedup();
        assert_eq!(counts, Vec::from_iter(0..needed));
        assert!((5..Program::all().len() / 2).contains(&compiled(&context)));

        gpu.compile_rest(&context);
        engine.step(20).unwrap();
        assert_eq!(engine.read().unwrap().hash(), later(&world, 20).hash());
        gpu.wait_for_threads();
        assert_eq!((compiled(&context), gpu.compiling()), (Program::all().len(), None));
    }

    #[test]
    fn a_stopped_compiler_starts_nothing_and_ticks_still_run() {
        let (world, mut engine) = planned_dam();
        engine.gpu.stop_compiling();
        engine.gpu.compile_rest(&engine.world.context);
        engine.gpu.wait_for_threads();
        assert_eq!(compiled(&engine.world.context), 0);
        engine.step(5).unwrap();
        assert_eq!(engine.read().unwrap().hash(), later(&world, 5).hash());
    }
}
