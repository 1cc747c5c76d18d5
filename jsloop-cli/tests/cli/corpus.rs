//! Every recorded program prints what the real host printed, and exits as it did, whether it is run
//! or explained. `tests/corpus/record.mjs` says what a case is.
//!
//! `CORPUS=faults/log cargo test -p jsloop-cli corpus` checks only the cases whose path has that text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jsloop_lessons::Host;
use serde::Deserialize;

use crate::program::{jsloop, run, save};

const EXTENSIONS: [&str; 7] = ["js", "mjs", "cjs", "ts", "mts", "cts", "html"];

#[derive(Deserialize)]
struct Recording {
    outputs: Vec<String>,
    exit: i32,
}

struct Case {
    file: String,
    /// Whether the recorder chose the kind of module, as it does for a lone `.js` file.
    needs_host: bool,
    recordings: BTreeMap<String, Recording>,
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// The file that a case starts from, if `path` is a case.
fn entry_of(path: &Path) -> Option<PathBuf> {
    if path.is_dir() {
        let mains = EXTENSIONS.map(|extension| path.join("main").with_extension(extension));
        return mains.into_iter().find(|main| main.exists());
    }
    EXTENSIONS.contains(&path.extension()?.to_str()?).then(|| path.to_owned())
}

fn cases() -> Vec<Case> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join("tests/corpus");
    let mut cases = Vec::new();
    for folder in entries(&corpus).filter(|folder| folder.join("expected.json").exists()) {
        let json = std::fs::read_to_string(folder.join("expected.json")).unwrap();
        let mut recorded: BTreeMap<String, _> = serde_json::from_str(&json).unwrap();
        for path in entries(&folder) {
            let Some(file) = entry_of(&path) else { continue };
            let recordings = recorded.remove(path.file_stem().unwrap().to_str().unwrap());
            cases.push(Case {
                file: file.to_str().unwrap().to_owned(),
                needs_host: path.extension().is_some_and(|extension| extension == "js"),
                recordings: recordings.unwrap_or_else(|| panic!("{path:?} has not been recorded")),
            });
        }
        assert!(recorded.is_empty(), "{folder:?} has no program for {:?}", recorded.keys());
    }
    let wanted = std::env::var("CORPUS").unwrap_or_default();
    cases.retain(|case| case.file.contains(&wanted));
    assert!(!cases.is_empty());
    cases
}

/// What is wrong with `command` on this case and host, if anything.
fn mistake(command: &[&str], case: &Case, host: &str) -> Option<String> {
    let source = String::from_utf8_lossy(&std::fs::read(&case.file).unwrap()).into_owned();
    let options = source.lines().take(3).find_map(|line| Some(line.split_once(" args: ")?.1));
    let mut args = command.to_vec();
    args.push(&case.file);
    if case.needs_host || host == "browser" {
        args.extend(["--host", host]);
    }
    args.extend(options.unwrap_or_default().trim_end_matches("-->").split_whitespace());
    let (ran, recording) = (jsloop(&args, ""), &case.recordings[host]);
    let is_right = recording.outputs.contains(&ran.stdout) && ran.code == Some(recording.exit);
    let Recording { outputs, exit } = recording;
    (!is_right)
        .then(|| format!("{} on {host}: expected {outputs:?} and {exit}, got {ran:?}", case.file))
}

#[test]
fn every_case_on_every_host() {
    let on_every_host = |case: &Case| {
        case.recordings.keys().filter_map(|host| mistake(&["run"], case, host)).collect::<Vec<_>>()
    };
    let wrong: Vec<String> = cases().iter().flat_map(on_every_host).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// A watched run has more probes, which must change nothing. The cases take turns at the hosts.
#[test]
fn every_case_while_explained() {
    let command = ["explain", "--max-trace=5000", "--out", &save("corpus.json", "")];
    let mut cases = cases();
    cases.sort_by(|a, b| a.file.cmp(&b.file));
    let on_one_host = |(index, case): (usize, &Case)| {
        mistake(&command, case, case.recordings.keys().cycle().nth(index)?)
    };
    let wrong: Vec<String> = cases.iter().enumerate().filter_map(on_one_host).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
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
