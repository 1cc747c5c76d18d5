//! `jsloop explain` and `jsloop explore`.

mod generated;
mod long_loops;
mod narration;
mod rust_lines;
mod sample;
mod saved;
#[path = "../../../../jsloop/src/explain/tests/truth.rs"]
mod truth;

use std::collections::{BTreeMap, BTreeSet};

use jsloop::explain::{About, Action, Exploration, Place, Trace, Verdict};
use serde::Deserialize;

use self::sample::{Sample, printer_of};
use crate::program::{Ran, jsloop, save};

#[derive(Deserialize)]
struct Recording {
    outputs: BTreeSet<String>,
    exit: i32,
}

/// Each program of a folder of the corpus: a race on each host, and any other on just one, since a
/// search takes many runs.
fn corpus(folder: &str) -> Vec<(String, String, Recording)> {
    let folder = format!("{}/../tests/corpus/{folder}", env!("CARGO_MANIFEST_DIR"));
    let json = std::fs::read_to_string(format!("{folder}/expected.json")).unwrap();
    let cases: BTreeMap<String, BTreeMap<String, Recording>> = serde_json::from_str(&json).unwrap();
    let mut programs = Vec::new();
    for (name, mut hosts) in cases {
        if !name.starts_with("race-") {
            hosts = hosts.pop_last().into_iter().collect();
        }
        let file = format!("{folder}/{name}.js");
        programs.extend(hosts.into_iter().map(|(host, recording)| (file.clone(), host, recording)));
    }
    programs
}

fn lesson(name: &str) -> &'static str {
    jsloop_lessons::find(name).unwrap().playable().unwrap()
}

/// Stdout as one line, so that a phrase is found wherever it was wrapped.
#[track_caller]
pub fn assert_shows(ran: &Ran, phrase: &str) {
    let text = ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains(phrase), "expected {phrase:?} in:\n{}{}", ran.stdout, ran.stderr);
}

fn explore_finds_the_recorded_outputs(folder: &str) {
    for (file, host, recording) in corpus(folder) {
        let runs = if recording.outputs.len() > 1 { "--max-runs=60" } else { "--max-runs=4" };
        let ran =
            jsloop(&["explore", "--json", "--max-seconds=0", runs, "--host", &host, &file], "");
        let found: BTreeSet<String> = serde_json::from_str(&ran.exits(0).stdout).unwrap();
        assert_eq!(found, recording.outputs, "{file} on {host}");
    }
}

#[test]
fn explore_finds_every_order_of_a_race_and_one_for_any_other_case() {
    explore_finds_the_recorded_outputs("cases");
}

#[test]
fn explore_finds_one_order_for_each_bug_report() {
    explore_finds_the_recorded_outputs("reports");
}

#[test]
fn every_race_of_the_corpus_is_marked() {
    let page = save("explain-corpus.html", "");
    for (file, host, recording) in corpus("cases") {
        if recording.outputs.len() == 1 {
            continue;
        }
        let ran = jsloop(&["explain", "--out", &page, "--host", &host, &file], "");
        assert!(recording.outputs.contains(&ran.exits(recording.exit).stdout), "{file}: {ran:#?}");
        let is_marked = std::fs::read_to_string(&page).unwrap().contains(" won a race with ");
        assert!(is_marked, "{file} on {host}");
    }
}

#[test]
fn the_timeline_has_javascript_lines_and_the_rule() {
    let ran =
        jsloop(&["explain", "-"], "setTimeout(() => console.log('T'));\nqueueMicrotask(() => {});");
    assert_shows(ran.exits(0), "microtasks: microtask (2)");
    assert_shows(&ran, "[stdin]:1");
    assert_shows(&ran, "microtasks come before any timer");
    assert!(!ran.stdout.contains('\x1b'));
}

#[test]
fn why_names_the_rule_or_the_line_that_was_not_printed() {
    let why = |a, b| jsloop(&["explain", "-", "--why", a, b], lesson("await_null"));
    let ran = why("setTimeout A", "POS");
    assert_shows(ran.exits(0), "`rest of runA` (line 3) was a microtask");
    assert_shows(&ran, "before the loop's first phase");
    why("A", "-nothing").exits(1).prints("").says("\"-nothing\" was not printed");
}

#[test]
fn a_handler_that_is_never_called_waits_until_its_promise_settles() {
    let explain = |source| jsloop(&["explain", "-"], source);
    let skipped = explain("new Promise((ok) => setTimeout(ok, 5)).catch(function spare() {})");
    assert_shows(&skipped, "on promises: spare [catch] (1)");
    assert!(!skipped.stdout.contains("never"), "{}", skipped.stdout);

    let settled = explain("Promise.resolve().catch(() => {}); (async () => await null)()");
    assert!(!settled.stdout.contains("on promises"), "{}", settled.stdout);

    let delegated = explain(
        "async function* inner() { yield 1 }
        const outer = (async function* () { yield* inner() })();
        outer.next().then(() => outer.return());",
    );
    assert!(!delegated.stdout.contains("never ran"), "{}", delegated.stdout);

    // The garbage has the promise collected, which does not settle it.
    let stuck = explain(
        "(async function stuck() { await new Promise(() => {}) })();
        new Promise(() => {}).then(() => {});
        setTimeout(() => Array.from({ length: 50000 }, Object));",
    );
    assert_shows(&stuck, "`rest of stuck` (line 1) never ran: the promise from `new Promise`");
    assert_shows(&stuck, "Nor did 1 other callback");
}

#[test]
fn plain_calls_are_pushed_and_popped() {
    let file = save("explain-calls.json", "");
    jsloop(&["explain", "-", "--out", &file], lesson("call_stack")).exits(0).says("perfetto");
    let json: serde_json::Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let events = json["traceEvents"].as_array().unwrap().iter();
    let calls: Vec<_> =
        events.filter(|event| event["cat"] == "call").map(|event| &event["name"]).collect();
    assert_eq!(calls, ["openDoors", "welcome", "welcome"]);
}

#[test]
fn a_program_that_fails_is_explained_as_far_as_it_got() {
    let ran = jsloop(&["explain", "-"], "setTimeout(() => { throw new Error('boom') })");
    assert_shows(ran.exits(1).says("Uncaught Error: boom"), "Nothing catches the error");

    let endless = "setTimeout(() => {});\n(function again() { queueMicrotask(again) })()";
    let ran = jsloop(&["explain", "-", "--max-jobs=500"], endless);
    assert_shows(ran.exits(124).says("--max-jobs"), "the same line, 49");
    assert_shows(
        &jsloop(&["explain", "-", "--max-jobs=500", "--max-trace=50"], endless),
        "The trace is full",
    );
}

#[test]
fn the_steps_after_a_flood_are_still_there() {
    let source = "let n = 0;
        const id = setInterval(function tick() { if (++n === 2000) clearInterval(id) }, 1);
        setTimeout(function last() { console.log('after') }, 5000);";
    let ran = jsloop(&["explain", "-", "--max-trace=3000"], source);
    assert_shows(ran.exits(0), "steps are folded here");
    assert_shows(&ran, "`tick [interval 1 ms]` (line 2) has its turn");
    assert_shows(&ran, "`last [timeout 5000 ms]` (line 3) fell due at 5,000 ms");
}

#[test]
fn nothing_runs_if_the_file_cannot_be_written_and_no_file_is_lost_to_a_syntax_error() {
    let file = save("explain-kept.html", "kept");
    jsloop(&["explain", "-", "--out", &format!("{file}/a.html")], "console.log(1)")
        .exits(1)
        .prints("")
        .says("cannot write");
    jsloop(&["explain", "-", "--out", &file], "let = ;").exits(1).prints("").says("SyntaxError");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "kept");
}

#[test]
fn a_view_never_replaces_one_of_the_inputs() {
    let page = save("explain-input.html", "<script>console.log(1)</script>");
    jsloop(&["explain", &page, "--out", &page], "")
        .exits(1)
        .prints("")
        .says("one of this run's inputs");

    let data = save("explain-input.json", "[]");
    jsloop(&["explain", "-", "--routes", &data, "--out", &data], "").exits(1).says("inputs");
    jsloop(&["explain", "-", "--out", &data], &format!("require({data:?})"))
        .exits(1)
        .says("inputs");
    assert_eq!(std::fs::read_to_string(data).unwrap(), "[]");
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let (program, file) = (save("explain-small.js", "1"), save("explain-whole.html", "kept"));
    // No file may grow past a few kilobytes, which is much less than a page.
    let script = r#"trap "" XFSZ; ulimit -f 4; exec "$0" explain "$1" --out "$2""#;
    let arguments = ["-c", script, env!("CARGO_BIN_EXE_jsloop"), &program, &file];
    let ran = std::process::Command::new("sh").args(arguments).output().unwrap();
    assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write"), "{ran:?}");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "kept");
}

#[test]
fn a_run_that_crashes_is_an_outcome_of_its_own_and_can_be_opened() {
    let source = "let user;\nsetTimeout(() => (user = {}));\nsetImmediate(() => user.name);";
    let found = jsloop(&["explore", "-"], source);
    assert_shows(&found, "2 outcomes: a race decides how the program ends");
    assert_shows(&found, "it crashes: Uncaught TypeError");
    let crash =
        found.stdout.split("(schedule ").find(|order| order.contains("it crashes")).unwrap();
    let opened = jsloop(&["explain", "-", "--schedule", crash.split(')').next().unwrap()], source);
    assert_shows(opened.exits(1), "Nothing catches the error");
}

#[test]
fn a_reading_of_the_clock_is_not_another_order() {
    let found =
        jsloop(&["explore", "-"], "console.time();\nsetTimeout(() => console.timeEnd(), 100);");
    assert_shows(&found, "1 order");
    assert_shows(&found, "a reading of the clock varies");
}

#[test]
fn explore_names_the_delay_and_says_when_it_stops_short() {
    let race = "setTimeout(() => console.log('T'));\nsetImmediate(() => console.log('I'));";
    assert_shows(&jsloop(&["explore", "-"], race), "Order 2 (schedule ");
    let usual = jsloop(&["run", "-"], race).stdout;
    jsloop(&["explore", "-", "--json", "--max-runs=1"], race)
        .prints(&format!("[{usual:?}]\n"))
        .says("cut short");
    jsloop(&["explore", "-", "--max-tasks=20"], "setInterval(() => {})")
        .exits(124)
        .prints("")
        .says("--max-tasks");
}

#[test]
fn explore_tries_the_range_of_a_route_and_explain_follows_its_schedule() {
    let routes = jsloop_lessons::find("latest_answer").unwrap().routes.unwrap();
    let (routes, source) = (save("search.json", routes), lesson("latest_answer"));
    let found = jsloop(&["explore", "-", "--routes", &routes], source);
    for phrase in ["2 orders", "Searched fully", "takes 311 ms", "careless box shows \"c\""] {
        assert_shows(&found, phrase);
    }
    assert!(!found.stdout.contains("careful box shows \"c\""));

    let word = found.stdout.split_whitespace().last().unwrap();
    let stale = jsloop(&["explain", "-", "--routes", &routes, "--schedule", word], source);
    assert_shows(&stale, "311 ms poll");
    jsloop(&["explain", "-", "--schedule", word], source).exits(1).prints("").says("does not fit");
}

/// Chromium prints both.
#[test]
fn explore_moves_the_beat_of_a_browsers_frames() {
    let source =
        "setTimeout(() => console.log('T'), 8); requestAnimationFrame(() => console.log('F'))";
    jsloop(&["explore", "-", "--json", "--host=browser"], source)
        .prints("[\"T\\nF\\n\",\"F\\nT\\n\"]\n");
}

#[test]
fn explore_is_sandboxed_and_repeats_its_random_numbers() {
    let secret = save("explore-secret.txt", "secret");
    let source = format!(
        "setTimeout(() => console.log(Math.random()));
         try {{ console.log(require('fs').readFileSync({secret:?}, 'utf8')) }} catch {{}}"
    );
    let ran = jsloop(&["explore", "-"], &source);
    assert_shows(&ran, "1 order");
    assert!(!ran.stdout.contains("secret"));
    jsloop(&["explore", "-"], &source).prints(&ran.stdout);
}
