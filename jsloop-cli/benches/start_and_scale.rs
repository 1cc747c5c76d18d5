//! `jsloop run` beside `node`, start to exit, and how its time grows with the number of jobs.
//!
//! `cargo bench -p jsloop-cli --bench start_and_scale`, with Node 24 on the path. Under
//! `cargo test --benches`, or with `-- --test`, it only checks that everything runs.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

const ARTICLE_EXAMPLES: [&str; 3] = ["await_null", "drain_order", "microtask_queue"];

/// Each makes `N` jobs.
const WORKLOADS: [(&str, &str); 7] = [
    ("await", "(async () => { for (let i = 0; i < N; i++) await null; })();"),
    (
        "then chain",
        "let p = Promise.resolve(0); for (let i = 0; i < N; i++) p = p.then((n) => n + 1);",
    ),
    ("Promise.all", "Promise.all(Array.from({ length: N }, async (_, i) => await i));"),
    ("nextTick", "for (let i = 0; i < N; i++) process.nextTick(() => {});"),
    ("setTimeout", "for (let i = 0; i < N; i++) setTimeout(() => {}, i % 10);"),
    ("setImmediate", "let i = 0; (function again() { if (i++ < N) setImmediate(again); })();"),
    ("console.log", "for (let i = 0; i < N; i++) queueMicrotask(() => console.log('job', i));"),
];

fn main() {
    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    let is_tiny = has("--test") || !has("--bench");
    let (start_runs, scale_runs, few) = if is_tiny { (1, 1, 100) } else { (51, 5, 10_000) };

    println!(
        "| Start to exit, median of {start_runs} | jsloop | node | node / jsloop |\n|---|---|---|---|"
    );
    for name in ARTICLE_EXAMPLES {
        let source = jsloop_lessons::find(name).and_then(|lesson| lesson.javascript());
        let [ours, node] = race(source.expect("the lesson has a twin"), start_runs);
        println!("| {name} | {ours:.1?} | {node:.1?} | {:.1} |", node.div_duration_f64(ours));
    }

    let many = 10 * few;
    println!(
        "\n| Jobs, median of {scale_runs} | {few} | {many} | growth | node, {many} |\n|---|---|---|---|---|"
    );
    for (name, source) in WORKLOADS {
        let [[small, _], [large, node]] =
            [few, many].map(|n| race(&format!("const N = {n}; {source}"), scale_runs));
        println!(
            "| {name} | {small:.1?} | {large:.1?} | {:.1} | {node:.1?} |",
            large.div_duration_f64(small)
        );
    }
}

/// The median times of jsloop and Node, which take turns and must print the same.
fn race(source: &str, runs: usize) -> [Duration; 2] {
    let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("benchmark.cjs");
    std::fs::write(&file, source).expect("the target folder is writable");
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        let ours =
            time(Command::new(env!("CARGO_BIN_EXE_jsloop")).arg("run").arg(&file), &mut times[0]);
        assert!(ours == time(Command::new("node").arg(&file), &mut times[1]), "the outputs differ");
    }
    times.map(|mut times| *times.select_nth_unstable(runs / 2).1)
}

fn time(command: &mut Command, times: &mut Vec<Duration>) -> Vec<u8> {
    let start = Instant::now();
    let output =
        command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    times.push(start.elapsed());
    assert!(output.status.success(), "{command:?} failed: {output:?}");
    output.stdout
}
