//! Each lesson prints its recorded output, and so does its twin on the real Node.
//!
//! `.ci/run` checks the browser's twins in Chromium.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use jsloop_lessons::{Host, Lesson};

use crate::support::{assert_mentions, example, has_node, node, peers, root, text};

/// Each lesson with each host that it has an output for.
fn runs() -> impl Iterator<Item = (&'static Lesson, Host)> {
    let hosts = |lesson| [Host::Node, Host::NodeEsm, Host::Browser].map(|host| (lesson, host));
    jsloop_lessons::all().flat_map(hosts).filter(|(lesson, host)| lesson.outputs(*host).count() > 0)
}

/// Returns stdout.
#[track_caller]
fn run_quietly(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{command:?}: {output:?}");
    text(&output.stdout).to_string()
}

/// Ten thousand connections are more than some machines allow, so tests ask for few.
#[track_caller]
fn run_lesson(lesson: &Lesson, command: &mut Command) -> String {
    match lesson.name {
        "many_connections" => run_quietly(command.arg("100")).replace(" 100 ", " 10000 "),
        _ => run_quietly(command),
    }
}

#[track_caller]
fn assert_recorded(lesson: &Lesson, host: Host, stdout: &str) {
    let is_recorded = lesson.outputs(host).any(|output| output == stdout);
    assert!(is_recorded, "{} on {host:?} printed:\n{stdout}", lesson.name);
}

#[test]
fn each_example_prints_its_recorded_output() {
    for (lesson, host) in runs() {
        let mut command = example(lesson.name);
        if host != lesson.host {
            command.env("JSLOOP_HOST", host.name());
        }
        assert_recorded(lesson, host, &run_lesson(lesson, &mut command));
    }
}

#[test]
fn on_the_virtual_clock_each_example_prints_its_first_output() {
    for (lesson, host) in runs() {
        let mut command = example(lesson.name);
        command.env("JSLOOP_HOST", host.name()).env("JSLOOP_CLOCK", "virtual");
        let stdout = run_lesson(lesson, &mut command);
        assert_eq!(Some(&*stdout), lesson.outputs(host).next(), "{} on {host:?}", lesson.name);
    }
}

#[test]
fn watching_changes_no_output() {
    for (name, value) in [("RUST_LOG", "jsloop=trace"), ("JSLOOP_EXPLAIN", "1")] {
        for (lesson, host) in runs().filter(|(lesson, _)| lesson.playable().is_some()) {
            let settings =
                [(name, value), ("JSLOOP_HOST", host.name()), ("JSLOOP_CLOCK", "virtual")];
            let output = example(lesson.name).envs(settings).output().unwrap();
            assert_eq!(Some(text(&output.stdout)), lesson.outputs(host).next(), "{name}");
            assert_mentions(text(&output.stderr), &[&format!("{}.rs", lesson.name)]);
        }
    }
}

#[test]
fn each_twin_prints_its_recorded_output_on_node() {
    if !has_node("running the lessons' JavaScript twins") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for (lesson, host) in runs().filter(|(_, host)| *host != Host::Browser) {
        let Some(source) = lesson.javascript() else { continue };
        let file = folder.path().join(if host == Host::Node { "twin.cjs" } else { "twin.mjs" });
        fs::write(&file, source).unwrap();
        assert_recorded(lesson, host, &run_lesson(lesson, node().arg(&file)));
    }
}

#[test]
fn the_fetch_lesson_and_its_twin_take_a_url() {
    let url = peers::http(2, |_, stream| peers::respond(stream, "200 OK", r#"{"title":"mine"}"#));
    let expected = "Task 1\nTask 3\nTask 2: mine\n";
    assert_eq!(run_quietly(example("heavy_task_fetch").arg(&url)), expected);
    if has_node("fetching with a JavaScript twin") {
        assert_eq!(run_quietly(node().args(["examples/heavy_task_fetch.js", &url])), expected);
    }
}

#[test]
fn many_connections_holds_ten_thousand_or_says_how_many_it_can() {
    let output = example("many_connections").output().unwrap();
    let limit = rlimit::increase_nofile_limit(20_000).unwrap();
    let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
    assert_mentions(stdout, &["every one was echoed", "kept firing"]);
    assert!(stdout.contains("holding 10000") || limit < 10_100 && stderr.contains("of 10000"));
}

#[cfg(unix)]
#[test]
fn many_connections_makes_do_with_a_low_limit() {
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -n 132 && exec \"$0\""]);
    let output = limited.arg(example("many_connections").get_program()).output().unwrap();
    assert_mentions(text(&output.stderr), &["allows 100 of 10000"]);
    assert_mentions(text(&output.stdout), &["holding 100 connections", "every one was echoed"]);
}

#[test]
fn starvation_has_a_row_for_each_length_up_to_its_argument() {
    let stdout = run_quietly(example("starvation").arg("2,500"));
    let numbers = |line: &str| line.split_whitespace().map(|cell| cell.parse().ok()).collect();
    let rows: Vec<Vec<f64>> =
        stdout.lines().filter(|l| !l.is_empty()).filter_map(numbers).collect();
    let lengths: Vec<_> = rows.iter().map(|row| row[0]).collect();
    assert_eq!(lengths, [1.0, 10.0, 100.0, 1000.0, 2500.0]);
    // A timer is never early, whatever else the machine does.
    assert!(rows.iter().all(|row| row.len() == 6 && row[1..4].iter().all(|&wait| wait >= 1.0)));
    assert_mentions(stdout, &["dropped frames", "nextTick █"]);
}

#[test]
fn starvation_refuses_what_is_not_a_length() {
    for argument in ["0", "-1", "many", ""] {
        let output = example("starvation").arg(argument).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_mentions(text(&output.stderr), &["whole number"]);
    }
}

#[test]
fn every_file_in_examples_belongs_to_a_lesson() {
    let files = fs::read_dir(root().join("examples")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let is_lesson = |name: &String| [".rs", ".js", ".out"].iter().any(|end| name.ends_with(end));
    let found: BTreeSet<_> =
        names.filter(is_lesson).map(|name| name.split('.').next().unwrap().to_string()).collect();
    let listed = jsloop_lessons::all().map(|lesson| lesson.name).chain(["lib", "course"]);
    assert_eq!(found, listed.map(String::from).collect());
}

#[test]
fn every_lesson_opens_with_a_title_and_an_explanation() {
    for lesson in jsloop_lessons::all() {
        assert!((1..70).contains(&lesson.title().len()), "{}", lesson.name);
        assert!(lesson.explanation().ends_with('.'), "{}", lesson.name);
        assert!(lesson.rust().starts_with("use "), "{}", lesson.name);
    }
}
