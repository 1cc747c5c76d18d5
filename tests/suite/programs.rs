//! How a program under `#[jsloop::main]` ends: what it says, and with which status.

use std::io::{self, BufRead, BufReader};
use std::process::Stdio;

use crate::support::{assert_mentions, example, scenario, text};

/// Returns stderr.
#[track_caller]
fn check(name: &str, status: i32, stdout: &str) -> String {
    let output = scenario(name).output().unwrap();
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(status), stdout), "{output:?}");
    text(&output.stderr).to_string()
}

/// `FILE:LINE` of the line that holds `code`.
fn place_of(code: &str) -> String {
    let index = include_str!("../scenarios.rs").lines().position(|line| line.contains(code));
    format!("scenarios.rs:{}", index.unwrap() + 1)
}

#[test]
fn an_uncaught_error_is_shown_with_the_line_that_made_it() {
    let message = "thrown in a timer";
    assert_mentions(check("throws", 1, "before\n"), &[message, &place_of(message)]);
}

#[test]
fn an_unhandled_rejection_is_shown_with_the_line_that_made_it() {
    let message = "nobody caught this";
    assert_mentions(check("rejects", 1, ""), &[message, &place_of(message)]);
}

#[test]
fn a_question_mark_in_an_async_main_is_shown_with_its_line() {
    assert_mentions(check("fails", 1, ""), &["invalid digit", &place_of("\"seven\"")]);
}

#[test]
fn main_may_fail_with_any_error_type() {
    assert_mentions(check("fails_with_own_error", 1, ""), &["an error of another type"]);
}

#[test]
fn an_errors_message_cannot_drive_the_terminal() {
    let stderr = check("throws_control_characters", 1, "");
    assert!(stderr.contains("cleared") && !stderr.contains('\u{1b}'), "{stderr:?}");
}

#[test]
fn the_exit_code_is_the_programs_own() {
    assert_eq!(check("sets_exit_code", 3, "still runs\n"), "");
    assert_eq!(check("exits", 4, "exit hook\n"), "");
}

#[test]
fn an_async_main_that_never_finishes_fails_and_says_where_it_waits() {
    assert_mentions(check("never_finishes", 13, ""), &["never finished", &place_of("|_| {}")]);
}

#[test]
fn a_panic_is_not_caught_by_a_promise() {
    assert_mentions(check("panics", 101, ""), &["a bug"]);
}

#[test]
fn a_browser_reports_a_rejection_and_goes_on() {
    assert_mentions(check("rejects_in_a_browser", 0, "the page goes on\n"), &["only reported"]);
}

#[test]
fn a_bad_setting_is_named() {
    for name in ["JSLOOP_HOST", "JSLOOP_CLOCK"] {
        let output = scenario("exits").env(name, "sundial").output().unwrap();
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
        assert_mentions(text(&output.stderr), &[name, "sundial"]);
    }
}

#[test]
fn an_endless_program_ends_quietly_under_head() {
    let mut command = scenario("prints_for_ever");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "line");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}

#[test]
fn examples_end_quietly_when_nobody_reads() {
    for name in ["full_set", "await_null", "starvation"] {
        let (_, writer) = io::pipe().unwrap();
        let output = example(name).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn running_out_of_descriptors_is_an_error_that_can_be_handled() {
    let output = scenario("runs_out_of_descriptors").output().unwrap();
    let lines: Vec<_> = text(&output.stdout).lines().collect();
    assert!(output.status.success() && lines.len() == 6, "{output:?}");
    lines[..5].iter().for_each(|line| assert_mentions(line, &["Too many open files"]));
    assert_eq!(lines[5], "recovered");
}
