//! Random programs must do on jsloop what they do on Node, and random loops must do with the shortcut
//! what they do without.

mod grammar;
mod loops;
mod programs;

use crate::program::{jsloop, run, save};
use crate::real_node::{has_node, node, seeds};

/// This many programs share a process.
const BATCH: usize = 50;

/// Programs that each print one line.
struct Batch {
    programs: Vec<(u64, String)>,
    source: String,
}

fn batches(generate: fn(u64) -> String, runner: &str) -> Vec<Batch> {
    let all: Vec<_> = seeds(150).map(|seed| (seed, generate(seed))).collect();
    let batch = |(index, programs): (usize, &[(u64, String)])| {
        let mode = if index % 2 == 0 { "" } else { "'use strict';" };
        let list: Vec<&str> = programs.iter().map(|(_, text)| text.as_str()).collect();
        let source = format!("{mode}const programs = [\n{}\n];{runner}", list.join(",\n"));
        Batch { programs: programs.to_vec(), source }
    };
    all.chunks(BATCH).enumerate().map(batch).collect()
}

impl Batch {
    /// The programs whose lines differ, each with a report.
    fn differences(&self, expected: &str, actual: &str, how: &str) -> Vec<String> {
        assert_eq!(expected.lines().count(), self.programs.len(), "{expected}");
        let lines = expected.lines().zip(actual.lines().chain(std::iter::repeat("nothing")));
        let wrong =
            self.programs.iter().zip(lines).filter(|(_, (expected, actual))| expected != actual);
        let report = |((seed, text), (expected, actual)): (&(u64, String), _)| {
            format!("seed {seed}, {how}:\n{text}\nexpected: {expected}\n  actual: {actual}")
        };
        wrong.map(report).collect()
    }
}

#[track_caller]
fn assert_none(mut differences: Vec<String>) {
    let count = differences.len();
    differences.sort_by_key(String::len);
    differences.truncate(3);
    assert!(count == 0, "{count} differ. The shortest:\n\n{}", differences.join("\n\n"));
}

#[test]
fn random_programs_print_what_node_prints() {
    if !has_node() {
        return;
    }
    let mut differences = Vec::new();
    for batch in batches(programs::generate, programs::RUNNER) {
        let file = save("random-programs.cjs", &batch.source);
        let expected = node(&[&file]).unwrap();
        let trace = save("random-programs.json", "");
        for command in [&["run", &file][..], &["explain", "--out", &trace, &file]] {
            let ran = jsloop(command, "");
            let how =
                format!("{} {}", command[0], if ran.code == Some(0) { "" } else { &ran.stderr });
            differences.extend(batch.differences(&expected, &ran.stdout, &how));
        }
    }
    assert_none(differences);
}

#[test]
fn the_shortcut_gives_what_the_engine_gives() {
    let mut differences = Vec::new();
    for batch in batches(loops::generate, loops::RUNNER) {
        let in_engine = run(&["--seed", "1"], &batch.source.replace(loops::OBSTACLE, "[];"));
        let with_shortcut = run(&["--seed", "1"], &batch.source);
        let expected = &in_engine.exits(0).stdout;
        differences.extend(batch.differences(
            expected,
            &with_shortcut.stdout,
            &with_shortcut.stderr,
        ));
    }
    assert_none(differences);
}

/// The engine would count each turn as a step, and be stopped.
#[test]
fn long_loops_of_arithmetic_leave_the_engine() {
    for (source, printed) in [
        ("let s = 0; for (let i = 0; i < 3e6; i++) s += i; console.log(s)", "4499998500000\n"),
        (
            "let n = 0; for (var i = 0; i < 5e9; i++) n++; console.log(n, i)",
            "5000000000 5000000000\n",
        ),
        (
            "const a = new Int32Array(3e6); for (let i = 1; i < a.length; i++) a[i] = a[i - 1] + 2; console.log(a.at(-1))",
            "5999998\n",
        ),
        ("for (i = 0; i <= 5e9; i++); console.log(i)", "5000000001\n"),
        (
            "let s = 0; for (let i = 0; i < 3000; i++) for (let j = 0; j < 1000; j++) s += j; console.log(s)",
            "1498500000\n",
        ),
    ] {
        run(&["--max-steps", "1000000"], source).exits(0).prints(printed);
    }
}
