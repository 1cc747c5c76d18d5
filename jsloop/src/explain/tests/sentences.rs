//! The rule that a step or a `why` names is the one that was at work.

use super::*;
use crate::prelude::*;
use crate::{process, yield_to_loop};

/// Checks the sentence for the callback that printed `first`, and why that came before `second`.
#[track_caller]
fn check(trace: &Trace, [first, second]: [&str; 2], step_says: &str, why_says: &str) {
    let why = trace.why_text(second, first).unwrap();
    assert_eq!(trace.console[why.first.line].text, first);
    assert_says(trace.sentence(run_of(trace, first)), step_says);
    assert_says(&why.rule, why_says);
    assert_eq!(why.race, None);
}

#[test]
fn the_rest_of_an_async_function_beats_a_timer() {
    async fn run_a() {
        null().await;
        log!("resumed");
    }
    let trace = trace(|| {
        set_timeout(|| log!("timer"), 0);
        spawn(run_a());
        log!("script");
    });
    check(
        &trace,
        ["resumed", "timer"],
        "`rest of run_a` carries on",
        "before the loop's first phase",
    );
    check(&trace, ["script", "resumed"], "from top to bottom", "never interrupted");
    assert_says(trace.sentence(run_of(&trace, "timer")), "Node turns a delay of 0 into 1 ms");
    let answers = said_at(&trace, Action::Return);
    assert_says(answers[0], "`Pending`");
    assert_says(answers[1], "`Ready`");
}

#[test]
fn a_future_that_has_gone_is_not_said_to_resume() {
    let trace =
        trace(|| _ = spawn(async { drop(futures::future::select(sleep(1), sleep(50)).await) }));
    assert_says(said_at(&trace, Action::Run).last().unwrap(), "nothing is resumed");
}

#[test]
fn ticks_and_microtasks_swap_places_in_a_module() {
    let script = || {
        queue_microtask(|| log!("microtask"));
        next_tick(|| log!("tick"));
    };
    check(
        &trace(script),
        ["tick", "microtask"],
        "comes before everything else",
        "before it turns to",
    );
    let module = trace_on(Host::NodeEsm, script);
    check(
        &module,
        ["microtask", "tick"],
        "was itself a microtask",
        "An ES module runs as a microtask",
    );
}

#[test]
fn a_tick_does_not_interrupt_the_microtasks() {
    let trace = trace(|| {
        queue_microtask(|| {
            next_tick(|| log!("tick"));
            queue_microtask(|| log!("microtask"));
        });
    });
    check(&trace, ["microtask", "tick"], "Once Node has started", "Once Node has started");
    assert_says(trace.sentence(run_of(&trace, "tick")), "only now");
}

#[test]
fn the_shorter_chain_wins_though_it_starts_later() {
    let trace = trace(|| {
        Promise::resolve(()).then(|()| Promise::resolve(())).then(|()| log!("long"));
        Promise::resolve(()).then(|()| ()).then(|()| log!("short"));
    });
    check(
        &trace,
        ["short", "long"],
        "added along the way",
        "2 microtasks to reach \"short\" and 4",
    );
}

#[test]
fn a_microtask_inherits_the_place_of_its_task() {
    let trace = trace(|| {
        set_timeout(|| queue_microtask(|| log!("microtask")), 5);
        set_timeout(|| log!("timer"), 5);
    });
    check(&trace, ["microtask", "timer"], "After each callback", "timers with the same delay");
}

#[test]
fn overdue_timers_go_by_list_in_node_and_by_time_in_a_browser() {
    let script = || {
        set_timeout(|| log!("a"), 10);
        set_timeout(|| log!("b"), 30);
        block_for(50);
        set_timeout(|| log!("c"), 10);
        block_for(30);
    };
    check(
        &trace(script),
        ["c", "b"],
        "a list of timers for each delay",
        "the loop was late for both",
    );
    check(&trace_on(Host::Browser, script), ["b", "c"], "50 ms late", "not until 60 ms");
}

#[test]
fn a_browser_says_nothing_of_node() {
    let trace = trace_on(Host::Browser, || {
        set_timeout(|| log!("one"), 1);
        set_timeout(|| log!("zero"), 0);
        request_animation_frame(|| log!("frame"));
        spawn(async { yield_to_loop().await });
    });
    check(&trace, ["zero", "one"], "waited longest", "joins the task queue at once");
    let why = trace.why_text("one", "frame").unwrap();
    assert_says(&why.rule, "waits for the next frame");
    assert_says(&why.race.unwrap(), "if the screen's next frame is 0 ms away");
    for sentence in &trace.sentences {
        assert!(
            !["Node", "phase", "exit"].iter().any(|word| sentence.contains(word)),
            "{sentence}"
        );
    }
}

#[test]
fn from_a_timer_an_immediate_beats_a_timer_by_rule() {
    let trace = trace(|| {
        let both = || {
            set_timeout(|| log!("timer"), 0);
            set_immediate(|| log!("immediate"));
        };
        set_timeout(both, 5);
    });
    check(&trace, ["immediate", "timer"], "The check phase", "before it next looked at its timers");
    assert!(trace.steps.iter().all(|step| step.race.is_none()));
}

#[test]
fn a_race_is_marked_and_reaches_what_it_queues() {
    let trace = trace(|| {
        set_timeout(|| log!("timer"), 0);
        set_immediate(|| queue_microtask(|| log!("microtask")));
    });
    assert_says(&trace.timeline().to_string(), "RACE: `immediate` won a race with `timeout 0 ms`");
    assert_says(&trace.why(0, 1).unwrap().race.unwrap(), "won a race");
}

#[test]
fn a_handled_throw_explains_the_skipped_drain() {
    let trace = trace(|| {
        process::on_uncaught_exception(|_| {});
        set_immediate(|| {
            next_tick(|| log!("tick"));
            Err(Error::new("boom"))
        });
        set_immediate(|| log!("next"));
    });
    check(&trace, ["next", "tick"], "skips the drain", "skips the drain");
}

#[test]
fn the_last_step_says_how_it_ended_and_what_never_ran() {
    let last = |trace: Trace| said_at(&trace, Action::End)[0].to_owned();
    assert_says(&last(trace(|| _ = set_timeout(|| (), 9).unref())), "it was unref'd");
    let cut_short = trace(|| {
        set_interval(|| (), 2);
        set_timeout(|| process::exit(0), 3);
    });
    assert_says(&last(cut_short), "The next round of `interval 2 ms`");
    assert_says(&last(trace(|| process::exit(3))), "exits early, with code 3");
    let failed = trace(|| _ = Promise::<()>::reject(Error::new("boom")));
    assert_eq!((failed.end.code, failed.end.error.as_deref()), (Some(1), Some("boom")));
    assert_says(said_at(&failed, Action::Throw)[1], "no `unhandledRejection` listener");
}

#[test]
fn lines_are_found_by_their_text_or_the_trouble_is_named() {
    let trace =
        trace(|| ["Task 1", "Task 10", "again", "again"].iter().for_each(|line| log!("{line}")));
    let lines = |a, b| trace.why_text(a, b).map(|why| (why.first.line, why.second.line));
    assert_eq!(lines("k 10", "Task 1").unwrap(), (0, 1));
    assert_eq!(lines("again", "again").unwrap(), (2, 3));
    assert_says(
        &lines("Task", "again").unwrap_err().to_string(),
        "could be any of \"Task 1\", \"Task 10\"",
    );
    assert_says(&lines("nope", "again").unwrap_err().to_string(), "\"nope\" was not printed");
    assert_says(&lines("Task 1", "Task 1").unwrap_err().to_string(), "two different lines");
    assert_says(&trace.why(0, 4).unwrap_err().to_string(), "no line 5");
}

#[test]
fn an_error_quotes_each_line_once_and_harmlessly() {
    let trace = trace(|| (0..2).for_each(|_| log!("\x1b[2J")));
    let error = trace.why_text("a", "b").unwrap_err().to_string();
    assert!(error.ends_with(r#"The program printed "\u{1b}[2J""#), "{error}");
}
