//! What it costs to record a run and to write each view of it. Both should grow linearly.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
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

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2));
    targets = all
}
criterion_main!(benches);
