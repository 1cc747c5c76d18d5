//! Tests that search for a bad schedule.

mod brute_force;
mod pool;

use std::cell::{Cell, RefCell};
use std::process::Command;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jsloop::explain::{Ending, Explorer, Verdict, record};
use jsloop::prelude::*;
use jsloop::{Clock, EventLoop, explore};

const LINE_OF_THE_FIRST_REQUEST: u32 = line!() + 6;

/// What is on show once two searches, typed 150 ms apart, have both been answered.
async fn search_box(ignores_stale_answers: bool) -> Result<u32, Error> {
    let shown = Rc::new(Cell::new(0));
    let (one, two) = (shown.clone(), shown.clone());
    let first = latency(10..=200).then(move |()| {
        if !ignores_stale_answers || one.get() < 1 {
            one.set(1);
        }
    });
    sleep(150).await?;
    latency(10..=200).then(move |()| two.set(2)).await?;
    first.await?;
    Ok(shown.get())
}

#[jsloop::test]
async fn a_plain_run_takes_the_least_latency() -> Result<(), Error> {
    assert_eq!(search_box(false).await?, 2);
    let start = now();
    latency(Duration::from_millis(7)..Duration::from_secs(1)).await?;
    latency(..=30_u64).await?;
    latency(5).await?;
    assert_eq!(now() - start, Duration::from_millis(12));
    Ok(())
}

#[jsloop::test(explore)]
async fn a_sound_search_box_passes() -> Result<(), Error> {
    assert_eq!(search_box(true).await?, 2);
    Ok(())
}

#[jsloop::test(explore)]
#[ignore = "it fails, and other tests run it to read its report"]
async fn a_stale_search_box() -> Result<(), Error> {
    assert_eq!(search_box(false).await?, 2, "a stale answer");
    Ok(())
}

/// Whether a test of this file passes, and all that it prints.
fn run_test(name: &str, schedule: &str) -> (bool, String) {
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args([&format!("exploring::{name}"), "--exact", "--include-ignored", "--nocapture"]);
    let output = test.env("JSLOOP_SCHEDULE", schedule).env("RUST_BACKTRACE", "0").output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_failure_names_its_delay_and_is_replayed_by_its_word() {
    let delay =
        format!("failed when the request on line {LINE_OF_THE_FIRST_REQUEST} took 161 ms\n");
    let (passed, report) = run_test("a_stale_search_box", "");
    assert!(!passed && report.contains(&delay) && report.contains("a stale answer"), "{report}");
    let word = report.split("JSLOOP_SCHEDULE=").nth(1).unwrap().split(' ').next().unwrap();

    let (passed, replayed) = run_test("a_stale_search_box", word);
    assert!(!passed && replayed.contains(&delay), "{replayed}");
    assert!(run_test("a_sound_search_box_passes", word).0);
    assert!(run_test("a_stale_search_box", "usual").0);
}

#[test]
fn a_passing_test_says_how_it_was_searched() {
    let (passed, remark) = run_test("a_sound_search_box_passes", "");
    assert!(passed && remark.contains("Searched fully"), "{remark}");
}

#[test]
fn a_bad_schedule_is_refused() {
    for (word, problem) in [
        ("soon", "is not a schedule"),
        ("3x1,0r5", "is not a schedule"),
        ("0r191", "longer than its range"),
        ("0p3", "does something else"),
        ("99x1", "ends before that point"),
    ] {
        let (passed, report) = run_test("a_sound_search_box_passes", word);
        assert!(!passed && report.contains(problem), "{word}: {report}");
    }
}

#[jsloop::test(explore)]
#[should_panic = "took 71 ms\n"]
async fn a_bug_between_two_timers_is_found() -> Result<(), Error> {
    let is_open = Rc::new(Cell::new(true));
    let (closing, opening) = (is_open.clone(), is_open.clone());
    set_timeout(move || closing.set(false), 70);
    set_timeout(move || opening.set(true), 75);
    latency(1..=5000).await?;
    assert!(is_open.get());
    Ok(())
}

#[jsloop::test(explore)]
#[should_panic = "took 137 ms\n"]
async fn a_bug_at_one_reading_of_the_clock_is_found() -> Result<(), Error> {
    latency(10..=200).await?;
    assert_ne!(now().as_millis(), 137);
    Ok(())
}

#[jsloop::test(explore)]
#[should_panic = "took 51 ms\n"]
async fn a_body_that_gets_stuck_fails() -> Result<(), Error> {
    let (answer, resolver) = Promise::with_resolvers();
    let waiting = Rc::new(RefCell::new(Some(resolver)));
    let giving_up = waiting.clone();
    set_timeout(move || drop(giving_up.take()), 50);
    latency(10..=200).then(move |()| waiting.take().into_iter().for_each(|it| it.resolve(())));
    answer.await
}

#[jsloop::test(explore, host = "browser")]
#[should_panic = "too slow"]
fn a_throw_fails() {
    let timer = set_timeout(|| Err(Error::new("too slow")), 100);
    latency(10..=200).then(move |()| clear_timeout(timer));
}

/// It takes all of three slow requests, which the search by fewest delays never gets to.
#[jsloop::test(explore = 300)]
#[should_panic = "drawn at random"]
async fn a_large_test_is_searched_at_random() -> Result<(), Error> {
    let others = Promise::all((0..20).map(|_| latency(1..=100)).collect::<Vec<_>>());
    let timer = set_timeout(|| Err(Error::new("too slow")), 250);
    for _ in 0..3 {
        latency(10..=100).await?;
    }
    clear_timeout(timer);
    others.await.map(drop)
}

#[test]
fn what_is_found_at_random_is_shrunk() {
    let found = Explorer::new().max_runs(600).run(|| {
        (0..20).for_each(|_| drop(latency(1..=100)));
        let timer = set_timeout(|| log!("too slow"), 250);
        spawn(async move {
            for _ in 0..3 {
                latency(10..=100).await?;
            }
            clear_timeout(timer);
            Ok(())
        });
    });
    assert!(!found.complete && found.drawn > 0, "{found}");
    assert_eq!((found.orders.len(), found.orders[1].delays.len()), (2, 3), "{found}");
}

#[jsloop::test(explore)]
#[should_panic = "something besides timing"]
fn a_failure_that_does_not_repeat_says_so() {
    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    assert!(HAS_RUN.swap(true, Ordering::Relaxed));
}

#[test]
fn an_empty_or_impossible_range_is_refused() {
    let refusal = |(start, end): (i32, i32)| explore(|| drop(latency(start..end))).to_string();
    assert!(refusal((200, 10)).contains("`latency(200..10)` is an empty range"));
    assert!(refusal((10, 10)).contains("empty range"));
    assert!(refusal((-5, 10)).contains("out of range"));
}

#[test]
fn a_latency_stays_in_its_range() {
    let found =
        explore(|| drop(latency(3..6).then(|()| log!("{}", "x".repeat(now().as_millis() as _)))));
    assert_eq!((found.outputs(), found.complete), (vec!["xxx\n", "xxxx\n", "xxxxx\n"], true));
}

#[test]
fn a_panic_is_an_outcome_and_keeps_its_output() {
    let found = explore(|| {
        log!("before");
        let timer = set_timeout(|| -> () { panic!("late") }, 100);
        latency(10..=200).then(move |()| clear_timeout(timer));
    });
    assert_eq!((found.orders.len(), found.outputs()), (2, vec!["before\n"]));
    let Ending::Panicked(message) = &found.orders[1].ending else { panic!("{found}") };
    assert!(message.starts_with("late (at ") && message.contains("exploring.rs:"), "{message}");
    assert!(found.orders[1].delays[0].ends_with("takes 101 ms"), "{found}");
}

#[test]
fn a_stuck_function_is_an_outcome() {
    let found = explore(|| {
        let timer = set_timeout(|| _ = spawn(std::future::pending::<()>()), 100);
        latency(10..=200).then(move |()| clear_timeout(timer));
    });
    let endings: Vec<_> = found.orders.iter().map(|order| &order.ending).collect();
    assert!(matches!(endings[..], [Ending::Finished, Ending::Stuck(_)]), "{found}");
}

#[test]
fn a_race_that_changes_what_a_line_says_does_not_move_the_line() {
    let script = || async {
        log!("it shows {}", search_box(false).await?);
        log!("the end");
        Ok::<(), Error>(())
    };
    let builder = EventLoop::builder().clock(Clock::Virtual).output(|_, _| {});
    let (_, mut trace) = record(|| builder.build().run(|| _ = spawn(script())));
    trace.learn_from(&explore(|| _ = spawn(script())));
    assert_eq!(trace.verdict(0, 1).unwrap(), Verdict::Needs);
    let timeline = trace.timeline().to_string();
    assert!(timeline.contains("RACE") && !timeline.contains("reorder"), "{timeline}");
}

#[test]
fn timing_decides_where_a_range_lets_two_lines_swap() {
    let script = || {
        latency(10..=100).then(|()| log!("answer"));
        set_timeout(|| log!("soon"), 50);
        set_timeout(|| log!("late"), 500);
    };
    for order in explore(script).orders {
        let builder = order.schedule.apply(EventLoop::builder().clock(Clock::Virtual));
        let (_, trace) = record(|| builder.output(|_, _| {}).build().run(script));
        assert_eq!(trace.why_text("answer", "soon").unwrap().verdict, Verdict::Timing);
        assert_eq!(trace.why_text("answer", "late").unwrap().verdict, Verdict::Rule);
        assert!(trace.check_guess(&[1, 0, 2]).unwrap().right);
        assert!(!trace.check_guess(&[0, 2, 1]).unwrap().right);
        let says = |words: &str| trace.sentences.iter().any(|it| it.contains(words));
        assert!(says("The request `latency`") && says("can take from 10 ms to 100 ms"));
    }
}
