use jsloop::Timer;

use super::*;

fn say(text: &'static str, ms: impl Into<f64>) -> Timer {
    set_timeout(move || log!("{text}"), ms.into())
}

/// An interval that is told which run this is, and clears itself after run `last`.
fn repeat(last: u32, ms: u32, run: impl Fn(u32) + 'static) {
    let (id, count) = (hoisted(), counter());
    let callback = move || {
        let n = count();
        run(n);
        if n == last {
            clear_interval(*id.get().unwrap());
        }
    };
    id.get_or_init(|| set_interval(callback, ms));
}

#[test]
fn a_browser_wraps_the_delay_to_32_bits() {
    check("timer-browser-delay-wraps", || {
        set_timeout(|| log!("2 ** 32 + 60"), (1_u64 << 32) + 60);
        say("30", 30);
        set_timeout(|| log!("2 ** 31"), 1_u32 << 31);
        set_timeout(|| log!("negative"), -5);
        say("NaN", f64::NAN);
        say("Infinity", f64::INFINITY);
        say("0", 0);
    });
}

#[test]
fn a_browser_clamps_deeply_nested_timers() {
    fn nest(level: u32) {
        let first = hoisted();
        for (name, ms) in [("four", 4), ("zero", 0)] {
            let finish = move || {
                if first.set(name).is_err() {
                    log!("set at depth {level} first: {}", first.get().unwrap());
                    if level < 8 {
                        nest(level + 1);
                    }
                }
            };
            set_timeout(finish, ms);
        }
    }
    check("timer-browser-nesting-clamp", || nest(0));
}

#[test]
fn timers_fire_by_due_time_and_then_by_creation() {
    check("timer-by-delay", || {
        say("70", 70);
        say("10 first", 10);
        say("40 first", 40);
        say("10 second", 10);
        say("40 second", 40);
    });
}

#[test]
fn a_due_timer_can_still_be_cleared() {
    check("timer-clear-inside-callback", || {
        let [b, c] = [hoisted(), hoisted()];
        let a = move || {
            log!("a");
            clear_timeout(*c.get().unwrap());
            queue_microtask(move || clear_timeout(*b.get().unwrap()));
        };
        set_timeout(a, 5);
        b.get_or_init(|| say("b", 5));
        c.get_or_init(|| say("c", 5));
        say("d", 5);
        block_for(25);
    });
}

#[test]
fn a_pass_reads_the_clock_once() {
    check("timer-clock-frozen-in-pass", || {
        let first = || {
            say("second timer", 1);
            set_immediate(|| log!("immediate"));
            block_for(20);
            log!("first timer");
        };
        set_timeout(first, 1);
    });
}

#[test]
fn an_emptied_list_is_dropped() {
    check("timer-emptied-list-is-dropped", || {
        let head = say("head", 10);
        say("30 ms, due at 30", 30);
        block_for(50);
        clear_timeout(head);
        say("10 ms, due at 60", 10);
        block_for(30);
    });
}

#[test]
fn either_clear_takes_either_timer() {
    check_without("timer-handles", &["number positive"], || {
        clear_interval(say("cleared by number", 5));
        clear_timeout(set_interval(|| log!("cleared interval"), 5));
        say("kept", 25);
    });
}

#[test]
fn an_interval_repeats_until_cleared() {
    check("timer-interval-basics", || {
        repeat(3, 20, |n| {
            log!("run {n}");
            queue_microtask(move || log!("microtask {n}"));
        });
    });
}

#[test]
fn an_interval_counts_from_the_start_of_its_callback() {
    check("timer-interval-counts-from-start", || {
        repeat(2, 45, |n| {
            log!("interval {n}");
            if n == 1 {
                block_for(45);
                say("25 ms after the callback", 25);
            }
        });
    });
}

#[test]
fn an_interval_never_catches_up() {
    check("timer-interval-no-catch-up", || {
        repeat(2, 20, |n| {
            log!("interval {n}");
            if n == 1 {
                say("timeout of one period", 20);
            }
        });
        block_for(75);
    });
}

#[test]
fn an_interval_rejoins_its_list_between_its_callback_and_the_drain() {
    check("timer-interval-rearms-after-callback", || {
        repeat(2, 20, |run| {
            log!("interval {run}");
            set_timeout(move || log!("timeout set in run {run}"), 20);
            next_tick(move || _ = set_timeout(move || log!("timeout set in tick {run}"), 20));
        });
    });
}

#[test]
fn microtasks_drain_between_two_timers() {
    check("timer-microtasks-between", || {
        for name in ["a", "b"] {
            let timer = move || {
                log!("{name}");
                Promise::resolve(())
                    .then(move |()| log!("{name} then 1"))
                    .then(move |()| log!("{name} then 2"));
            };
            set_timeout(timer, 5);
        }
        block_for(25);
    });
}

#[test]
fn node_makes_odd_delays_one() {
    check("timer-odd-delays", || {
        say("string 30", 30);
        say("1.9", 1.9);
        set_timeout(|| log!("2 ** 31"), 1_u32 << 31);
        set_timeout(|| log!("negative"), -5);
        say("NaN", f64::NAN);
        say("Infinity", f64::INFINITY);
        set_timeout(|| log!("2 ** 32 + 60"), (1_u64 << 32) + 60);
        say("1", 1);
        let longest = set_timeout(|| log!("2 ** 31 - 1"), i32::MAX);
        set_timeout(move || clear_timeout(longest), 60);
    });
}

#[test]
fn node_finishes_an_overdue_list_before_the_next() {
    check("timer-overdue-lists", || {
        say("a: 10 ms, due at 10", 10);
        say("b: 30 ms, due at 30", 30);
        block_for(50);
        say("c: 10 ms, due at 60", 10);
        block_for(30);
    });
}

#[test]
fn overdue_lists_go_by_their_first_timer() {
    check("timer-overdue-three-lists", || {
        say("a 50", 50);
        say("b 5", 5);
        say("c 25", 25);
        block_for(70);
        say("d 25", 25);
        say("e 5", 5);
        block_for(45);
    });
}

#[test]
fn a_sleep_shares_the_list_of_its_delay() {
    check("timer-promises-module", || {
        say("callback before", 20);
        sleep(20).then(|()| log!("promise timeout value"));
        let after = || {
            log!("callback after");
            spawn(async {
                yield_to_loop().await;
                log!("promise immediate value");
            });
            set_immediate(|| log!("callback immediate"));
        };
        set_timeout(after, 20);
    });
}

#[test]
fn the_next_timer_is_picked_before_the_drain() {
    check("timer-refresh-too-late", || {
        let others = hoisted::<[Timer; 2]>();
        let a = || {
            log!("a");
            set_immediate(|| log!("immediate"));
            next_tick(|| {
                log!("tick refreshes b and c");
                for timer in others.get().unwrap() {
                    timer.refresh();
                }
            });
        };
        set_timeout(a, 20);
        others.get_or_init(|| [say("b", 20), say("c", 20)]);
        block_for(40);
    });
}

#[test]
fn refresh_moves_a_timer_back_but_revives_no_cleared_one() {
    // A timeout's closure is `FnOnce`, so it cannot run a second time.
    check_without("timer-refresh", &["first 2"], || {
        let first = say("first 1", 20);
        say("second", 20);
        first.refresh();
        let cleared = say("cleared", 20);
        clear_timeout(cleared);
        cleared.refresh();
    });
}

#[test]
fn clearing_the_head_leaves_the_lists_expiry() {
    check("timer-stale-list-expiry", || {
        let head = say("head", 10);
        say("30 ms, due at 30", 30);
        block_for(50);
        say("10 ms, due at 60", 10);
        clear_timeout(head);
        block_for(30);
    });
}

#[test]
fn a_delay_counts_from_the_call() {
    check("timer-starts-at-the-call", || {
        let timer = || {
            say("40 ms, set before the busy wait", 40);
            block_for(50);
            say("15 ms, set after it", 15);
        };
        set_timeout(timer, 0);
    });
}

#[test]
fn on_a_tie_the_list_that_waited_longer_wins() {
    check("timer-tie-between-lists", || {
        say("40 ms, set at 0", 40);
        let first = || {
            log!("20 ms, set at 0");
            say("20 ms, set at 20", 20);
        };
        set_timeout(first, 20);
    });
}

#[test]
fn an_overdue_unrefd_timer_runs_in_the_last_pass() {
    check("timer-unref-overdue", || {
        say("ref 5", 5);
        say("unref 25", 25).unref();
        process::on_exit(|| log!("exit"));
        block_for(45);
    });
}

#[test]
fn an_unrefd_timer_fires_only_while_the_loop_is_alive() {
    check("timer-unref", || {
        say("unref 10", 10).unref();
        let kept = say("ref again 35", 35).unref();
        let dropped = say("unref 140", 140).unref();
        kept.reref();
        let state = |timer: Timer| if timer.has_ref() { "ref" } else { "unref" };
        log!("{} {}", state(kept), state(dropped));
        process::on_exit(|| log!("exit"));
    });
}

#[test]
fn zero_ties_with_one_only_in_node() {
    check("timer-zero-and-one", || {
        say("one", 1);
        say("zero", 0);
        say("omitted", 0);
    });
}

#[test]
fn in_a_browser_a_zero_timer_is_ready_at_once() {
    check("timer-browser-zero-is-ready", || {
        say("5 ms, overdue", 5);
        block_for(20);
        say("0 ms", 0);
    });
}
