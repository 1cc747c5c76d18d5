use super::*;

/// Leaves a tick and a microtask behind, to show when the next drain comes.
fn queue_both_and_throw_a() -> Result<(), Error> {
    next_tick(|| log!("tick from a"));
    queue_microtask(|| log!("microtask from a"));
    throw("a")
}

#[test]
fn a_browser_carries_on_after_a_throw() {
    check("exception-browser-carries-on", || {
        process::on_uncaught_exception(|error| log!("error {error}"));
        set_timeout(|| throw("timer"), 20);
        set_timeout(|| log!("second timer"), 20);
        queue_microtask(|| throw("microtask"));
        queue_microtask(|| log!("second microtask"));
        log!("end");
    });
}

#[test]
fn a_throw_in_the_drain_is_fatal_at_once() {
    check("exception-fatal-in-drain", || {
        process::set_exit_code(5);
        log_exit_code();
        set_immediate(|| {
            next_tick(|| log!("tick"));
            queue_microtask(|| {
                next_tick(|| log!("later tick"));
                throw("boom")
            });
            queue_microtask(|| log!("later microtask"));
        });
    });
}

#[test]
fn a_fatal_throw_reaches_the_monitor_and_then_exit() {
    check("exception-fatal-in-immediate", || {
        process::on_uncaught_exception_monitor(|e| log!("monitor {} {}", e.message(), origin(&e)));
        log_exit_code();
        process::on_exit(|| process::set_exit_code(9));
        set_immediate(|| {
            next_tick(|| log!("tick"));
            throw("boom")
        });
        set_immediate(|| log!("second immediate"));
    });
}

#[test]
fn a_throw_in_the_script_is_fatal() {
    check("exception-fatal-in-script", || {
        process::on_before_exit(|| log!("beforeExit"));
        log_exit_code();
        set_timeout(|| log!("timer"), 0);
        next_tick(|| log!("tick"));
        queue_microtask(|| log!("microtask"));
        throw("boom")
    });
}

#[test]
fn a_fatal_throw_in_a_timer_skips_its_drain() {
    check("exception-fatal-in-timer", || {
        log_exit_code();
        let thrower = || {
            next_tick(|| log!("tick"));
            queue_microtask(|| log!("microtask"));
            log!("throwing");
            throw("boom")
        };
        set_timeout(thrower, 5);
        set_timeout(|| log!("second timer"), 5);
    });
}

#[test]
fn after_a_handled_throw_the_next_immediate_runs_before_the_drain() {
    check("exception-handled-in-immediate", || {
        log_uncaught();
        set_immediate(queue_both_and_throw_a);
        set_immediate(|| log!("b"));
        set_immediate(|| log!("c"));
    });
}

#[test]
fn a_handled_throw_in_a_microtask_leaves_the_drain_alone() {
    check("exception-handled-in-microtask", || {
        log_uncaught();
        set_immediate(|| {
            queue_microtask(|| {
                next_tick(|| log!("tick"));
                throw("microtask 1")
            });
            queue_microtask(|| log!("microtask 2"));
        });
        set_immediate(|| log!("next immediate"));
    });
}

#[test]
fn queued_work_survives_a_handled_throw_in_the_script() {
    check("exception-handled-in-script", || {
        process::on_uncaught_exception(|e| log!("handler {} {}", e.message(), origin(&e)));
        set_immediate(|| log!("immediate"));
        set_timeout(|| log!("timer"), 1);
        next_tick(|| log!("tick"));
        queue_microtask(|| log!("microtask"));
        block_for(20);
        throw("boom")
    });
}

#[test]
fn a_handled_throw_in_a_tick_abandons_the_drain() {
    check("exception-handled-in-tick", || {
        log_uncaught();
        set_immediate(|| {
            queue_microtask(|| log!("microtask"));
            next_tick(|| throw("tick 1"));
            next_tick(|| log!("tick 2"));
        });
        set_immediate(|| log!("b"));
        set_immediate(|| log!("c"));
    });
}

#[test]
fn after_a_handled_throw_the_next_timer_runs_before_the_drain() {
    check("exception-handled-in-timer", || {
        log_uncaught();
        set_timeout(queue_both_and_throw_a, 5);
        set_timeout(|| log!("b"), 5);
        set_timeout(|| log!("c"), 5);
        block_for(25);
    });
}

#[test]
fn a_throw_from_the_handler_is_status_7() {
    check("exception-handler-throws", || {
        log_exit_code();
        process::on_uncaught_exception_monitor(|error| log!("monitor {error}"));
        process::on_uncaught_exception(|error| {
            log!("handler {error}");
            throw("again")
        });
        set_timeout(|| throw("boom"), 5);
    });
}

#[test]
fn an_interval_survives_its_throws() {
    check("exception-interval-survives", || {
        process::on_uncaught_exception(|error| log!("{} {}", origin(&error), error.message()));
        let (id, count) = (hoisted(), counter());
        let run = move || {
            let n = count();
            if n == 3 {
                clear_interval(*id.get().unwrap());
            }
            next_tick(move || log!("tick {n}"));
            throw(format!("run {n}"))
        };
        id.get_or_init(|| set_interval(run, 20));
    });
}

#[test]
fn a_throw_in_the_last_immediate_starts_the_next_batch() {
    check("exception-last-immediate-throws", || {
        log_uncaught();
        set_immediate(|| {
            set_timeout(|| log!("overdue timer"), 1);
            set_immediate(|| log!("nested immediate"));
            next_tick(|| log!("tick"));
            block_for(20);
            throw("boom")
        });
    });
}

#[test]
fn the_drain_is_skipped_within_a_list_but_not_between_lists() {
    check("exception-last-timer-of-list", || {
        log_uncaught();
        for name in ["a", "b"] {
            let thrower = move || {
                next_tick(move || log!("tick from {name}"));
                throw(name)
            };
            set_timeout(thrower, 5);
        }
        set_timeout(|| log!("c"), 25);
        block_for(45);
    });
}

#[test]
fn the_check_phase_finishes_an_abandoned_drain() {
    check("exception-tick-after-last-timer", || {
        log_uncaught();
        let timer = || {
            set_immediate(|| log!("immediate"));
            queue_microtask(|| log!("microtask"));
            next_tick(|| throw("tick 1"));
            next_tick(|| log!("tick 2"));
        };
        set_timeout(timer, 20);
    });
}
