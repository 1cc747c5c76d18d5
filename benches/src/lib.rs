//! The workloads, on jsloop and on its Rust peers. `README.md` defines them.
//!
//! criterion and the peer comparison both run this code.

pub mod echo;
pub mod features;
pub mod latency;
mod measure;
pub mod mixes;
pub mod on_jsloop;
pub mod peers;
mod plain_futures;

/// Does `n` operations, checks the result, and gives the nanoseconds or bytes that they all cost.
pub type Run = fn(u64) -> f64;

/// The workloads that every peer is compared on, and their usual sizes.
pub const WORKLOADS: [(&str, u64); 16] = [
    ("microtask_chain", 1_000_000),
    ("microtask_fanout", 1_000_000),
    ("next_tick_chain", 1_000_000),
    ("then_chain", 1_000_000),
    ("await_loop", 1_000_000),
    ("async_call", 1_000_000),
    ("spawn_many", 200_000),
    ("immediate_chain", 200_000),
    ("timers_set_clear", 1_000_000),
    ("timers_fire", 200_000),
    ("ping_pong", 500_000),
    ("cross_thread", 1_000_000),
    ("sim_time", 200_000),
    ("bytes_timer", 1_000_000),
    ("bytes_promise", 1_000_000),
    ("bytes_task", 1_000_000),
];

/// The usual size of the [`others`].
pub const USUAL: u64 = 200_000;

/// The workloads beyond those, which are timed at any size.
pub fn others() -> impl Iterator<Item = (&'static str, Run)> {
    mixes::MIXES.into_iter().chain(features::FEATURES)
}

/// Whether a workload measures memory and not time.
pub fn is_memory(name: &str) -> bool {
    name.starts_with("bytes_")
}

/// The cost of one operation: memory is measured once, and time is the best of five after a warm-up.
pub fn figure(name: &str, run: Run, n: u64) -> f64 {
    let first = run(std::hint::black_box(n));
    let best = || (0..5).map(|_| run(std::hint::black_box(n))).fold(f64::INFINITY, f64::min);
    (if is_memory(name) { first } else { best() }) / n as f64
}
