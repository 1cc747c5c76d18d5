//! criterion over the compared workloads, the other features and the starvation sweep.

use std::time::Duration;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use jsloop_benches::latency::STARVATION;
use jsloop_benches::{Run, USUAL, WORKLOADS, is_memory, on_jsloop, others};

const SMALL: u64 = 1000;

/// Each run times itself, which leaves out building its loop. `unit` is its figure's, in ns.
fn bench(criterion: &mut Criterion, name: &str, run: Run, sizes: &[u64], unit: f64) {
    // `--test` asks only whether each benchmark works.
    let is_trial = std::env::args().any(|argument| argument == "--test");
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for &n in if is_trial { &sizes[..1] } else { sizes } {
        group.throughput(Throughput::Elements(n));
        group.bench_function(BenchmarkId::from_parameter(n), |bencher| {
            bencher.iter_custom(|runs| {
                Duration::from_nanos((0..runs).map(|_| run(n) * unit).sum::<f64>() as u64)
            });
        });
    }
}

fn all(criterion: &mut Criterion) {
    for (name, n) in WORKLOADS.into_iter().filter(|(name, _)| !is_memory(name)) {
        let run = on_jsloop::workload(name).expect("jsloop has every workload");
        bench(criterion, name, run, &[SMALL, n], 1.0);
    }
    for (name, run) in others() {
        bench(criterion, name, run, &[SMALL, USUAL], 1.0);
    }
    for (name, run) in STARVATION {
        bench(criterion, name, run, &[0, 1, 2, 3, 4, 5, 6, 7].map(|power| 10u64.pow(power)), 1e6);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = all
}
criterion_main!(benches);
