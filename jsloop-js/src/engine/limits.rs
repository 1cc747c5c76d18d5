//! When has a program run too long?
//!
//! Tasks, jobs, steps and output are counted, so a program stops at the same point on every run.
//! Memory and real time are looked at now and then, when the engine interrupts itself.

use std::cell::Cell;
use std::time::Duration;

use rquickjs::{Ctx, Function};

use super::state::{State, Stop, state};
use super::{cost, raw};
use crate::options::{Limit, Limits};
use crate::rewrite::BATCH;

/// A write takes about as long as this many bytes do, so short lines must not come free.
const SHORTEST_WRITE: u64 = 64;

/// One callback that runs for this long gets a warning.
const LONG_CALLBACK: Duration = Duration::from_secs(2);

/// What is left of the [`Limits`].
pub struct Budget {
    tasks: Cell<u64>,
    jobs: Cell<u64>,
    steps: Cell<u64>,
    output: Cell<u64>,
    /// The real time that earlier callbacks took.
    time_used: Cell<Duration>,
    /// How much of that had been used when the latest task started.
    time_before_task: Cell<Duration>,
    /// When the callback that is running started.
    started: Cell<Duration>,
    has_warned: Cell<bool>,
    /// How many promise jobs have run past their limit.
    overdraft: Cell<u32>,
    /// Bytes of native stack that the program may use.
    stack: Cell<usize>,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self {
            tasks: limits.tasks.into(),
            jobs: limits.jobs.into(),
            steps: limits.steps.into(),
            output: limits.output.into(),
            time_used: Cell::default(),
            started: Cell::default(),
            has_warned: Cell::default(),
            time_before_task: Cell::default(),
            overdraft: Cell::default(),
            stack: Cell::default(),
        }
    }

    /// Counts a callback as one of the tasks, or else as one of the jobs.
    pub fn callback(&self, limit: Limit) -> Result<(), Limit> {
        if limit != Limit::Tasks {
            return spend(&self.jobs, 1, limit);
        }
        self.time_before_task.set(self.time_used.get());
        spend(&self.tasks, 1, limit)
    }

    /// Counts one of the engine's jobs. Nothing says where such a job is in the source, so past the
    /// limit a few more may run. The first to call a probe or the host is stopped there.
    pub fn promise_job(&self) -> Result<(), Limit> {
        const MOST_OVERDRAFT: u32 = 10 * BATCH;
        self.callback(Limit::Jobs).or_else(|limit| {
            self.overdraft.update(|jobs| jobs + 1);
            if self.overdraft.get() > MOST_OVERDRAFT { Err(limit) } else { Ok(()) }
        })
    }

    pub fn steps(&self, steps: u64) -> Result<(), Limit> {
        spend(&self.steps, steps, Limit::Steps)
    }

    pub fn print(&self, bytes: usize) -> Result<(), Limit> {
        spend(&self.output, SHORTEST_WRITE.max(bytes as u64), Limit::Output)
    }

    /// The loop enters the engine at the real time `now`.
    pub fn start(&self, now: Duration) {
        self.started.set(now);
    }

    /// The engine returns to the loop.
    pub fn finish(&self, now: Duration) {
        self.time_used.update(|used| used + now.saturating_sub(self.started.replace(now)));
    }
}

/// Lets calls nest about as deep as they can in Node, within `most` bytes of stack.
///
/// The engine counts bytes and not calls, and what a call takes depends on how the engine was
/// compiled. So one is measured.
pub fn limit_depth(ctx: &Ctx, most: usize) -> rquickjs::Result<()> {
    const DEPTH: usize = 11_000;
    /// Room for a dozen variables in each call.
    const VARIABLES: usize = 192;
    let address = Function::new(ctx.clone(), || {
        let local = 0_u8;
        std::hint::black_box(&raw const local).addr() as f64
    })?;
    let measure: Function = ctx.eval("(address) => address() - (() => +address())()")?;
    let call = measure.call::<_, f64>((address,))?.abs() as usize;
    let bytes = most.min(DEPTH * (call + VARIABLES));
    state(ctx).budget.stack.set(bytes);
    raw::set_stack_size(ctx, bytes);
    Ok(())
}

/// Does `work` with a little more stack than the program has, so that the calls which we add to one
/// of the program's cannot be the ones that overflow.
pub fn with_headroom<T>(ctx: &Ctx, work: impl FnOnce() -> T) -> T {
    const HEADROOM: usize = 48 << 10;
    let bytes = state(ctx).budget.stack.get();
    raw::set_stack_size(ctx, bytes + HEADROOM);
    let result = work();
    raw::set_stack_size(ctx, bytes);
    result
}

fn spend(left: &Cell<u64>, amount: u64, limit: Limit) -> Result<(), Limit> {
    left.set(left.get().checked_sub(amount).ok_or(limit)?);
    Ok(())
}

impl State {
    /// Stops the program if the budget's answer was that a limit is reached.
    pub(super) fn within(&self, ctx: &Ctx, spent: Result<(), Limit>) -> rquickjs::Result<()> {
        spent.map_err(|limit| self.stop(ctx, Stop::Limit(limit)))?;
        self.check(ctx)
    }

    /// Throws if the program has been stopped, or must be for want of memory.
    pub(super) fn check(&self, ctx: &Ctx) -> rquickjs::Result<()> {
        if self.budget.overdraft.take() > 0 {
            self.halt(ctx, Stop::Limit(Limit::Jobs));
        }
        self.check_memory(ctx);
        if self.is_stopped() { Err(self.unwind(ctx)) } else { Ok(()) }
    }

    pub(super) fn check_memory(&self, ctx: &Ctx) {
        if self.heap.is_over() && !self.is_stopped() {
            ctx.run_gc();
            if self.heap.is_full() {
                self.halt(ctx, Stop::Limit(Limit::Memory));
            }
        }
    }

    pub(super) fn check_time(&self, ctx: &Ctx) {
        let Budget { time_used, time_before_task, started, has_warned, .. } = &self.budget;
        let in_callback = self.system().elapsed().saturating_sub(started.get());
        let is_long = in_callback > LONG_CALLBACK;
        if self.options.limits.time.is_some_and(|limit| time_used.get() + in_callback > limit) {
            let spent_on = match time_used.get() {
                earlier if in_callback > earlier => Limit::Steps,
                earlier if earlier / 2 > time_before_task.get() => Limit::Jobs,
                _ => Limit::Tasks,
            };
            self.halt(ctx, Stop::OutOfTime { spent_on });
        } else if is_long && !has_warned.replace(true) {
            let at = self.here(ctx).map(|at| format!(" at {}:{}", at.file, at.line));
            self.system().warn(&format!(
                "one callback has been computing for {} seconds{}. Nothing else can run until it returns.",
                LONG_CALLBACK.as_secs(),
                at.unwrap_or_default()
            ));
        }
    }

    /// The engine calls this every 10,000 calls and jumps, and as often while it matches a regular
    /// expression. The answer is whether to abandon the code.
    pub(super) fn interrupt(&self, ctx: &Ctx) -> bool {
        // Watching adds calls, so only the interrupts that come from matching may take virtual time.
        // All matching is done inside the built-in `exec`.
        if ctx.script_or_module_name(0).is_none()
            && self.backtrace().starts_with("    at exec (native)")
        {
            self.meter.charge(cost::MATCHING);
        }
        if let Some(threshold) = self.heap.postpone_collection(raw::collection_threshold(ctx)) {
            self.runtime().set_gc_threshold(threshold);
        }
        self.check_memory(ctx);
        self.check_time(ctx);
        self.is_stopped()
    }
}
