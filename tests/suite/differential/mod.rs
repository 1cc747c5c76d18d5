//! Random programs, run on jsloop and on a real host, must print the same and exit the same.
//!
//! `JSLOOP_SEEDS=5000` runs more of them on each host, and `JSLOOP_SEEDS=17..18` just one.
//!
//! Promises, ticks and immediates never race, but timers do: whether one is due depends on the
//! machine. So whatever starts a timer then blocks until it is overdue. Every timer is thus due the
//! next time the loop looks, and the order of their deadlines is fixed, however slow the machine.

mod javascript;
mod program;
mod rust;

use std::collections::BTreeSet;
use std::ops::Range;
use std::{env, fs};

use jsloop::Host;
use serde_json::Value;

use self::program::{Construct, Program};
use crate::support::{self, text};

const DEFAULT_SEEDS: Range<u64> = 0..150;
/// How often a program may be run again because Node was descheduled while setting timers.
const ATTEMPTS: usize = 50;
const PAGE_ATTEMPTS: usize = 5;

fn seeds() -> Range<u64> {
    let Ok(setting) = env::var("JSLOOP_SEEDS") else { return DEFAULT_SEEDS };
    let (start, end) = setting.split_once("..").unwrap_or(("0", &setting));
    let number = |text: &str| text.parse().expect("JSLOOP_SEEDS is COUNT or START..END");
    number(start)..number(end)
}

fn compare(host: Host, file_name: &str) {
    if !support::has_node(&format!("the differential test on {host:?}")) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(file_name);
    for seed in seeds() {
        let program = Program::generate(seed, host);
        let source = javascript::source(&program);
        fs::write(&file, &source).unwrap();
        let node = (0..ATTEMPTS)
            .map(|_| support::node().arg(&file).output().unwrap())
            .find(|run| run.status.code() != Some(javascript::DISTURBED))
            .unwrap_or_else(|| {
                panic!("Node was interrupted on every attempt at seed {seed}:\n{source}")
            });
        let ours = rust::run(program);
        pretty_assertions::assert_eq!(
            format!("{}status {:?}", text(&node.stdout), node.status.code()),
            format!("{}status {:?}", ours.stdout, Some(ours.exit_code)),
            "Node (left) and jsloop (right) differ on seed {seed}:\n{source}"
        );
    }
}

#[test]
fn random_programs_match_node_as_commonjs() {
    compare(Host::Node, "program.cjs");
}

#[test]
fn random_programs_match_node_as_a_module() {
    compare(Host::NodeEsm, "program.mjs");
}

/// A page cannot tell that it was interrupted between two timers, so a program that differs is
/// recorded again. It fails if Chromium never prints our order.
#[test]
#[ignore = "needs chromium on PATH and `npm ci`; `.ci/run pages` runs it"]
fn random_programs_match_chromium() {
    let generate = |seed| Program::generate(seed, Host::Browser);
    let (mut differing, mut recorded) = (Vec::from_iter(seeds()), Value::Null);
    let theirs = |recorded: &Value, seed: u64| {
        recorded[seed.to_string()]["browser"]["outputs"][0].as_str().unwrap().to_string()
    };
    for _ in 0..PAGE_ATTEMPTS {
        let folder = tempfile::tempdir().unwrap();
        for &seed in &differing {
            let source = javascript::source(&generate(seed));
            fs::write(folder.path().join(format!("{seed}.js")), source).unwrap();
        }
        let mut record = support::node();
        let run =
            record.arg("tests/corpus/record.mjs").arg(folder.path()).arg("1").output().unwrap();
        assert!(run.status.success(), "{}", text(&run.stderr));
        recorded = serde_json::from_slice(&fs::read(folder.path().join("expected.json")).unwrap())
            .unwrap();
        differing.retain(|&seed| theirs(&recorded, seed) != rust::run(generate(seed)).stdout);
    }
    for &seed in &differing {
        pretty_assertions::assert_eq!(
            theirs(&recorded, seed),
            rust::run(generate(seed)).stdout,
            "Chromium (left) and jsloop (right) differ on seeds {differing:?}. The first:\n{}",
            javascript::source(&generate(seed))
        );
    }
}

#[test]
fn every_construct_runs_inside_every_other() {
    let mut ran = BTreeSet::new();
    for host in [Host::Node, Host::NodeEsm] {
        for seed in DEFAULT_SEEDS {
            ran.extend(rust::run(Program::generate(seed, host)).nestings);
        }
    }
    let missing: Vec<_> = (Construct::WITH_BODY.iter())
        .flat_map(|&outer| outer.may_contain().into_iter().map(move |inner| (outer, inner)))
        .filter(|nesting| !ran.contains(nesting))
        .collect();
    assert_eq!(missing, []);
}
