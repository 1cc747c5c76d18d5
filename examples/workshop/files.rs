//! The files of the workshop's crate.

use jsloop_lessons::Host;

use crate::STEPS;
use crate::cut::cut;

macro_rules! copied {
    ($($name:expr),* $(,)?) => { &[$(($name, include_str!(concat!("crate/", $name)))),*] };
}

macro_rules! programs {
    ($($name:literal)*) => {
        copied![$(concat!("tests/programs/", $name, ".js"), concat!("tests/programs/", $name, ".out")),*]
    };
}

const PAGES_AND_JUDGE: &[(&str, &str)] = copied![
    "README.md",
    "steps/01-tasks.md",
    "steps/02-timers.md",
    "steps/03-microtasks.md",
    "steps/04-ticks-and-immediates.md",
    "steps/05-promises.md",
    "steps/06-adoption.md",
    "steps/07-a-future.md",
    "steps/08-wakers.md",
    "steps/09-await.md",
    "steps/10-threads.md",
    "steps/11-the-interview.md",
    "steps/12-the-real-thing.md",
    "tests/checks.rs",
    "tests/judge.rs",
];

/// The lessons that serve as checks.
const LESSONS: &str = "await_null drain_order important_microtask interview lazy_futures \
    promise_before_timeout return_promise tick_or_microtask timeout_or_immediate timer_delays \
    two_timers wakers";

/// Checks for the mistakes that no lesson shows.
const PROGRAMS: &[(&str, &str)] = programs![
    "adoption_costs" "adopts_pending" "another_thread" "await_costs_one" "drain_between_immediates"
    "drain_between_timers" "latest_waker" "microtasks_all_run" "sleepers" "starts_at_once"
    "task_queues_a_task" "then_on_pending" "ticks_take_turns" "timer_sets_a_timer" "wakes_itself"
    "zero_is_one"
];

const MANIFEST: &str = r#"[package]
name = "my_loop"
version = "0.1.0"
edition = "2024"
publish = false
autotests = false

[lib]
test = false
doctest = false

[[test]]
name = "judge"
harness = false

# This crate stands alone, even inside another project's folder.
[workspace]
"#;

const WHILE_UNFINISHED: &str = r#"
# Until the last gap is filled, much is unused.
[lints.rust]
unused = "allow"
"#;

/// Each file's path and text, with the steps before `first_step` solved.
pub fn all(first_step: usize) -> Vec<(String, String)> {
    let lints = if first_step <= STEPS { WHILE_UNFINISHED } else { "" };
    let mut files = vec![
        ("Cargo.toml".to_owned(), format!("{MANIFEST}{lints}")),
        (".gitignore".to_owned(), "/target\n".to_owned()),
        ("src/lib.rs".to_owned(), cut(include_str!("crate/src/lib.rs"), first_step)),
    ];
    let copies = PAGES_AND_JUDGE.iter().chain(PROGRAMS);
    files.extend(copies.map(|&(name, text)| (name.to_owned(), text.to_owned())));
    for name in LESSONS.split_whitespace() {
        let lesson = jsloop_lessons::find(name).expect("it is in the course");
        let source = lesson.javascript().expect("it has a twin");
        let output = lesson.outputs(Host::Node).next().expect("it was recorded on Node");
        files.push((format!("tests/programs/{name}.js"), source.to_owned()));
        files.push((format!("tests/programs/{name}.out"), output.to_owned()));
    }
    files
}
