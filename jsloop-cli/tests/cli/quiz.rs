//! `jsloop quiz`.

use crate::explain::assert_shows;
use crate::program::{Ran, jsloop};

/// The program that a quiz shows.
fn source(ran: &Ran) -> String {
    let lines = ran.stdout.lines().filter_map(|line| line.split_once(" │"));
    lines.map(|(_, code)| format!("{code}\n")).collect()
}

#[test]
fn every_listed_lesson_accepts_what_a_real_host_printed() {
    let list = jsloop(&["quiz", "--list"], "").stdout;
    assert!(list.lines().count() > 20, "{list}");
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        let lesson = jsloop_lessons::find(name).unwrap();
        for output in lesson.outputs(lesson.host) {
            assert_shows(jsloop(&["quiz", name], output).exits(0), "Right!");
        }
    }
}

#[test]
fn a_mistake_is_shown_with_the_rule() {
    let ran = jsloop(&["quiz", "promise_before_timeout"], "S T P\n");
    assert_shows(ran.exits(1), "\"P\" comes before \"T\"");
    assert_shows(&ran, "Microtasks drain as soon as the script ends");
}

#[test]
fn a_puzzle_repeats_with_its_seed_and_has_one_order() {
    for level in ["1", "2", "3", "4", "5"] {
        let quiz = |seed, answer| jsloop(&["quiz", "--level", level, "--seed", seed], answer);
        let puzzle = source(&quiz("1", ""));
        assert_ne!(puzzle, source(&quiz("2", "")));
        let found = jsloop(&["explore", "--json", "--max-seconds=0", "-"], &puzzle).stdout;
        let [order]: [String; 1] = serde_json::from_str(&found).expect("one order");
        assert_shows(quiz("1", &order).exits(0), "Right!");
    }
}

#[test]
fn an_answer_that_is_no_order_is_an_error() {
    let quiz = |answer| jsloop(&["quiz", "promise_before_timeout"], answer);
    quiz("S P\n").exits(1).says("ended after 2 of 3 lines");
    quiz("S X T\n").exits(1).says("\"X\" is not one of the lines");
    jsloop(&["quiz", "nonsense"], "").exits(1).says("--list");
}
