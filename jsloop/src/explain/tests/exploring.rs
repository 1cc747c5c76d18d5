//! The orders are those that Node 24 was seen to print for the same programs.

use std::time::Duration;

use super::*;
use crate::embed::{self, Latency};
use crate::explain::{Explorer, Schedule, explore};
use crate::prelude::*;

fn timer_delays() {
    set_timeout(|| log!("2 ms"), 2);
    set_timeout(|| log!("1 ms"), 1);
}

#[test]
fn close_timers_have_two_orders_and_the_delay_is_named() {
    let found = explore(timer_delays);
    assert_eq!(found.outputs(), ["1 ms\n2 ms\n", "2 ms\n1 ms\n"]);
    assert!(found.complete && found.orders[0].delays.is_empty());
    assert_says(&found.orders[1].delays[0], "moves on 1 ms before a timer is set at");
    assert_says(&found.to_string(), "2 orders");
}

#[test]
fn await_against_a_timer_has_one_order() {
    let found = explore(|| {
        set_timeout(|| log!("timer"), 0);
        spawn(async {
            null().await;
            log!("resumed");
        });
    });
    assert_eq!((found.outputs(), found.complete), (vec!["resumed\ntimer\n"], true));
}

#[test]
fn a_request_can_lose_to_a_timer_unless_a_long_block_hides_its_delay() {
    let script = |busy: u32| {
        embed::request("stat", Latency::Turns(1), || log!("stat"));
        set_immediate(|| log!("immediate"));
        block_for(busy);
    };
    assert_eq!(explore(|| script(0)).outputs(), ["stat\nimmediate\n", "immediate\nstat\n"]);
    assert_eq!(explore(|| script(100)).outputs(), ["stat\nimmediate\n"]);
}

#[test]
fn the_bound_decides_what_is_close() {
    let script = || {
        set_timeout(|| log!("10 ms"), 10);
        set_timeout(|| log!("5 ms"), 5);
    };
    assert_eq!(explore(script).orders.len(), 1);
    assert_eq!(Explorer::new().jitter_ms(5).run(script).orders.len(), 2);
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    for explorer in [Explorer::new().max_runs(1), Explorer::new().time_limit(Duration::ZERO)] {
        let found = explorer.run(timer_delays);
        assert_eq!((found.runs, found.complete), (1, false));
        assert_says(&found.to_string(), "cut short");
    }
}

#[test]
fn a_run_that_ends_otherwise_is_another_outcome_and_can_be_recorded() {
    let script = || {
        let timer = set_timeout(|| Err(Error::new("too soon")), 0);
        set_immediate(move || clear_timeout(timer));
    };
    let found = explore(script);
    assert_eq!((found.orders.len(), found.outputs()), (2, vec![""]));
    assert_says(&found.to_string(), "2 outcomes: a race decides how the program ends");
    assert_says(&found.orders[1].ending.to_string(), "too soon");

    let schedule: Schedule = found.orders[1].schedule.to_string().parse().unwrap();
    let builder = schedule.apply(EventLoop::builder().clock(Clock::Virtual));
    let (_, trace) = record(|| builder.build().run(script));
    assert_eq!(trace.end.error.as_deref(), Some("too soon"));
    assert!("3y1".parse::<Schedule>().is_err());
}

#[test]
fn a_reading_of_the_clock_is_no_order_but_a_numbered_line_is() {
    let timed = |n: u32| move || log!("job {n} at {:?}", crate::now());
    let alone = explore(|| _ = set_timeout(timed(1), 10));
    assert_eq!((alone.orders.len(), alone.orders[0].clock_varies), (1, true));

    let racing = explore(|| {
        set_timeout(timed(1), 11);
        set_timeout(timed(2), 10);
    });
    assert_eq!(racing.orders.len(), 2, "{racing}");
}
