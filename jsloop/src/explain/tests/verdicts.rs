//! One line needs the other, a rule decides, or timing does.

use std::time::Duration;

use futures::channel::oneshot;

use super::*;
use crate::embed::{self, Latency};
use crate::explain::{Explorer, Why};
use crate::prelude::*;
use crate::scheduler::{self, Priority};

#[track_caller]
fn check(trace: &Trace, [a, b]: [&str; 2], verdict: Verdict, says: &str) -> Why {
    let why = trace.why_text(a, b).unwrap();
    assert_eq!(
        (why.verdict, printed(trace)[why.first.line]),
        (verdict, a),
        "{}",
        why.display(trace)
    );
    assert_says(&format!("{}. {}", why.title, why.rule), says);
    why
}

#[test]
fn an_async_function_goes_on_in_order_however_its_requests_race() {
    let fetch = |name: &'static str| {
        let (promise, resolver) = Promise::with_resolvers();
        embed::request(name, Latency::Time(Duration::from_millis(50)), move || {
            log!("{name}");
            resolver.resolve(());
        });
        promise
    };
    let trace = trace(|| {
        let (a, b) = (fetch("a"), fetch("b"));
        spawn(async move {
            a.await.map(|()| log!("one"))?;
            b.await.map(|()| log!("two"))
        });
    });
    let why = check(&trace, ["one", "two"], Verdict::Needs, "An async function goes on in order");
    assert_says(&why.second.links[0].text, "reached an `await`");
    check(&trace, ["a", "b"], Verdict::Timing, "A race");
    check(&trace, ["a", "two"], Verdict::Needs, "no timing can change");
}

#[test]
fn all_needs_every_input_and_race_needs_none() {
    let job = |ms: u32| sleep(ms).then(move |()| log!("job {ms}"));
    let all = trace(|| _ = Promise::all([job(10), job(20)]).then(|_| log!("done")));
    check(&all, ["job 10", "done"], Verdict::Needs, "waits for all of its inputs");
    check(&all, ["job 10", "job 20"], Verdict::Rule, "due first");

    let race = trace(|| _ = Promise::race([job(10), job(20)]).then(|()| log!("done")));
    check(&race, ["job 10", "done"], Verdict::Rule, "had to wait for");
}

#[test]
fn code_that_prints_after_it_has_queued_wins_by_a_rule() {
    let trace = trace(|| {
        log!("before");
        queue_microtask(|| log!("queued"));
        log!("after");
    });
    check(&trace, ["before", "after"], Verdict::Needs, "Code runs in order");
    check(&trace, ["before", "queued"], Verdict::Needs, "only after it had printed");
    check(&trace, ["after", "queued"], Verdict::Rule, "never interrupted");
}

#[test]
fn a_task_is_seen_to_wait_on_its_waker() {
    let trace = trace(|| {
        let (sender, receiver) = oneshot::channel::<()>();
        spawn(async move {
            _ = receiver.await;
            log!("received");
        });
        let send = move || {
            _ = sender.send(());
            log!("sent");
        };
        set_timeout(send, 5);
    });
    assert_says(&trace.timeline().to_string(), "on wakers: poll of async code");
    assert_says(said_at(&trace, Action::Return)[0], "only when something calls its waker");
    let why = check(&trace, ["sent", "received"], Verdict::Rule, "never interrupted");
    assert_says(&why.second.links[0].text, "called a waker");
}

#[test]
fn a_browser_takes_the_more_urgent_task() {
    let trace = trace_on(Host::Browser, || {
        scheduler::post_task(Priority::Background, || log!("background"));
        set_timeout(|| log!("timer"), 0);
        scheduler::post_task(Priority::UserBlocking, || log!("urgent"));
        scheduler::post_input(5, || log!("click"));
        block_for(20);
    });
    check(&trace, ["click", "urgent"], Verdict::Rule, "Input goes first");
    check(&trace, ["urgent", "timer"], Verdict::Rule, "highest priority");
    assert_says(trace.sentence(run_of(&trace, "timer")), "before a background task");
    assert_says(trace.sentence(run_of(&trace, "click")), "The user has waited 15 ms");
}

fn race() {
    set_timeout(|| log!("timer"), 0);
    set_immediate(|| log!("immediate"));
    queue_microtask(|| log!("microtask"));
    log!("script");
}

#[test]
fn any_order_of_a_race_is_a_right_guess() {
    let trace = trace(race);
    assert_eq!(printed(&trace), ["script", "microtask", "immediate", "timer"]);
    let recorded = trace.check_guess(&[0, 1, 2, 3]).unwrap();
    assert!(recorded.right && recorded.when.is_none());
    let other = trace.check_guess(&[0, 1, 3, 2]).unwrap();
    assert!(other.right && other.when.is_some());
    assert!(trace.check_guess(&[0, 0]).is_err() && trace.check_guess(&[4]).is_err());
}

#[test]
fn one_line_out_of_place_is_one_mistake_and_it_is_not_blamed_on_the_race() {
    let marks = trace(race).check_guess(&[3, 0, 1, 2]).unwrap();
    let pairs: Vec<_> = marks.places.iter().map(|mark| mark.pair).collect();
    assert_eq!((marks.right, pairs), (false, vec![Some((0, 3)), None, None, None]));
}

#[test]
fn lines_that_read_the_same_stand_for_each_other() {
    let trace = trace(|| ["a", "b", "a"].iter().for_each(|line| log!("{line}")));
    assert!(trace.check_guess(&[2, 1, 0]).unwrap().right);
    assert!(!trace.check_guess(&[0, 2, 1]).unwrap().right);
}

#[test]
fn reruns_show_that_the_last_of_two_to_finish_is_always_last() {
    let script = || {
        let left = std::rc::Rc::new(std::cell::Cell::new(2));
        let finish = move |name: &'static str| {
            let left = left.clone();
            move || {
                log!("{name}");
                if left.replace(left.get() - 1) == 1 {
                    log!("done");
                }
            }
        };
        set_timeout(finish("timer"), 0);
        set_immediate(finish("immediate"));
    };
    let (mut trace, found) = (trace(script), Explorer::new().run(script));
    assert!(trace.is_among(&found));
    trace.learn_from(&found);
    assert_eq!(trace.verdict(0, 1).unwrap(), Verdict::Timing);
    assert_ne!(trace.verdict(0, 2).unwrap(), Verdict::Timing);
    assert!(trace.check_guess(&[1, 0, 2]).unwrap().right);
}
