//! What it costs to record a run and to write each view of it. Both should grow linearly.
//! And what it costs a test that passes to be ready to explain a failure.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use jsloop::entry::{self, Script};
use jsloop::explain::{Recorder, Trace, page};
use jsloop::prelude::*;
use jsloop::{Clock, EventLoop};

/// A callback's steps: it runs, prints, queues the next, and finishes.
const STEPS_PER_CALLBACK: u64 = 4;

/// Callbacks that take their queues in an irregular order, so that the timeline cannot fold them.
fn hop(left: u64) {
    log!("{left} to go");
    match left.wrapping_mul(left).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62 {
        _ if left == 0 => {}
        0 => next_tick(move || hop(left - 1)),
        1 => queue_microtask(move || hop(left - 1)),
        2 => _ = set_immediate(move || hop(left - 1)),
        _ => _ = Promise::resolve(left - 1).then(hop),
    }
}

fn run(steps: u64) {
    let event_loop = EventLoop::builder().clock(Clock::Virtual).output(|_, _| {}).build();
    event_loop.run(|| hop(steps / STEPS_PER_CALLBACK)).expect("nothing throws");
}

/// With no limit, nothing is folded.
fn record(steps: u64) -> Trace {
    let recorder = Recorder::new().limit(usize::MAX);
    recorder.record(|| run(steps));
    recorder.trace()
}

fn all(criterion: &mut Criterion) {
    // `--test` asks only whether each benchmark works.
    let is_trial = std::env::args().any(|argument| argument == "--test");
    let mut group = criterion.benchmark_group("explain");
    group.sampling_mode(SamplingMode::Flat);
    for &steps in if is_trial { &[100][..] } else { &[10_000, 100_000] } {
        group.throughput(Throughput::Elements(steps));
        let trace = record(steps);
        assert!(trace.steps.len() as u64 >= steps && !trace.end.truncated);
        let jobs: [(&str, &dyn Fn()); 5] = [
            ("record", &|| drop(black_box(record(steps)))),
            ("timeline", &|| drop(black_box(trace.timeline().to_string()))),
            ("why", &|| drop(black_box(trace.why(0, trace.console.len() - 1)))),
            ("page", &|| drop(black_box(page::render(&trace)))),
            ("perfetto", &|| trace.write_perfetto(io::sink()).expect("a sink takes anything")),
        ];
        for (name, job) in jobs {
            group.bench_function(BenchmarkId::new(name, steps), |bencher| bencher.iter(job));
        }
    }
}

/// Two requests side by side, this many times over.
async fn requests(rounds: u64) -> Result<(), Error> {
    for _ in 0..rounds {
        Promise::all([10, 20].map(|ms| spawn(async move { sleep(ms).await }))).await?;
    }
    Ok(())
}

/// Each run has a new thread, as under `cargo test`. The largest gives up its recording early on.
fn ready(criterion: &mut Criterion) {
    let is_trial = std::env::args().any(|argument| argument == "--test");
    let builder = || EventLoop::builder().clock(Clock::Virtual);
    let mut group = criterion.benchmark_group("ready");
    group.sampling_mode(SamplingMode::Flat);
    for &rounds in if is_trial { &[1][..] } else { &[1, 10, 1_000_000] } {
        let jobs: [(&str, &(dyn Fn() + Sync)); 2] = [
            ("bare", &|| {
                builder().build().run(|| spawn(requests(rounds))).expect("nothing throws")
            }),
            ("test", &|| entry::test(builder(), Script::calling(requests(rounds)))),
        ];
        for (name, job) in jobs {
            let on_a_thread = || std::thread::scope(|scope| _ = scope.spawn(job));
            group.bench_function(BenchmarkId::new(name, rounds), |it| it.iter(on_a_thread));
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2));
    targets = all, ready
}
criterion_main!(benches);
