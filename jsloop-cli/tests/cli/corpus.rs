//! Every recorded program prints what the real host printed, and exits as it did.

use std::collections::BTreeMap;

use jsloop_lessons::Host;
use serde::Deserialize;

use crate::program::{jsloop, run, save};

#[derive(Deserialize)]
struct Recording {
    outputs: Vec<String>,
    exit: i32,
}

fn check(folder: &str, command: &[&str]) {
    let folder = format!("{}/../tests/corpus/{folder}", env!("CARGO_MANIFEST_DIR"));
    let json = std::fs::read_to_string(format!("{folder}/expected.json")).unwrap();
    let cases: BTreeMap<String, BTreeMap<String, Recording>> = serde_json::from_str(&json).unwrap();
    let programs = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let programs = programs.filter(|path| path.extension().is_some_and(|it| it == "js"));
    assert_eq!(programs.count(), cases.len(), "a program in {folder} has not been recorded");

    let mut wrong = Vec::new();
    for (name, hosts) in &cases {
        for (host, recording) in hosts {
            let ran =
                jsloop(&[command, &["--host", host, &format!("{folder}/{name}.js")]].concat(), "");
            if !recording.outputs.contains(&ran.stdout) || ran.code != Some(recording.exit) {
                wrong.push(format!(
                    "{name} on {host}: expected {:?}, got {ran:?}",
                    recording.outputs
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn ordering_cases() {
    check("cases", &["run"]);
}

#[test]
fn bug_reports() {
    check("reports", &["run"]);
}

#[test]
fn learners_programs() {
    check("learners", &["run"]);
}

/// A watched run has more probes, which must change nothing.
#[test]
fn learners_programs_while_watched() {
    check("learners", &["explain", "--out", &save("learners.json", "")]);
}

#[test]
fn lessons_in_the_sandbox() {
    for lesson in jsloop_lessons::all() {
        let Some(source) = lesson.playable() else { continue };
        let clicks: Vec<String> = lesson.clicks.iter().map(|ms| format!("--click={ms}")).collect();
        let mut hosts: Vec<Host> = lesson.recorded.iter().map(|(host, _)| *host).collect();
        hosts.dedup();
        for host in hosts {
            let mut options = vec!["--sandbox", "--host", host.name()];
            options.extend(clicks.iter().map(String::as_str));
            let ran = run(&options, source);
            let is_recorded = lesson.outputs(host).any(|output| output == ran.stdout);
            assert!(is_recorded, "{} on {}: {ran:#?}", lesson.name, host.name());
        }
    }
}
