use super::*;

#[test]
fn overdue_timers_run_before_the_first_immediate() {
    check("immediate-after-overdue-timers", || {
        set_immediate(|| log!("immediate from script"));
        let a = || {
            log!("timer a");
            set_immediate(|| log!("immediate from a"));
        };
        set_timeout(a, 1);
        set_timeout(|| log!("timer b"), 1);
        block_for(20);
    });
}

#[test]
fn code_after_an_awaited_immediate_precedes_the_next_immediate() {
    #[jsloop::async_fn]
    async fn worker(name: &'static str) {
        for i in 1..=2 {
            yield_to_loop().await;
            log!("{name} {i}");
        }
    }
    check("immediate-awaited", || {
        worker("a");
        set_immediate(|| log!("plain"));
        worker("b");
    });
}

#[test]
fn from_a_timer_an_immediate_beats_a_timer() {
    check("immediate-before-timer-in-timer", || {
        let outer = || {
            set_timeout(|| log!("timer"), 0);
            set_immediate(|| log!("immediate"));
            log!("outer");
        };
        set_timeout(outer, 0);
    });
}

#[test]
fn a_member_of_the_running_batch_can_be_cleared() {
    check("immediate-clear", || {
        clear_immediate(set_immediate(|| log!("cleared at once")));
        let [a, b, d] = [hoisted(), hoisted(), hoisted()];
        let first = move || {
            log!("a");
            clear_immediate(*a.get().unwrap());
            clear_immediate(*d.get().unwrap());
            next_tick(move || clear_immediate(*b.get().unwrap()));
        };
        a.get_or_init(|| set_immediate(first));
        b.get_or_init(|| set_immediate(|| log!("b")));
        set_immediate(|| log!("c"));
        d.get_or_init(|| set_immediate(|| log!("d")));
        set_immediate(|| log!("e"));
    });
}

#[test]
fn a_drain_follows_each_immediate() {
    check("immediate-drains-between", || {
        for name in ["a", "b"] {
            set_immediate(move || {
                log!("{name}");
                queue_microtask(move || log!("{name} microtask"));
                next_tick(move || log!("{name} tick"));
            });
        }
    });
}

#[test]
fn a_nested_immediate_waits_a_turn() {
    check("immediate-nested-next-turn", || {
        set_immediate(|| {
            log!("a");
            set_immediate(|| log!("nested"));
            set_timeout(|| log!("timer"), 1);
            block_for(20);
        });
        set_immediate(|| log!("b"));
    });
}

#[test]
fn the_opening_pass_is_followed_by_a_whole_turn() {
    fn opening() {
        log!("timer in the opening pass");
        set_immediate(|| {
            log!("first unref immediate");
            set_timeout(later, 30);
        })
        .unref();
    }
    fn later() {
        log!("timer in a later pass");
        set_immediate(|| log!("second unref immediate")).unref();
    }
    check("immediate-unref-after-first-pass", || {
        set_timeout(opening, 1);
        block_for(20);
    });
}

#[test]
fn an_unrefd_immediate_lets_poll_sleep() {
    check("immediate-unref-does-not-wake", || {
        set_immediate(|| {
            set_timeout(|| log!("60 ms timer"), 60);
            set_immediate(|| {
                log!("unref immediate");
                set_timeout(|| log!("its 20 ms timer"), 20);
            })
            .unref();
        });
    });
}

#[test]
fn an_unrefd_immediate_earns_no_turn() {
    check("immediate-unref", || {
        set_immediate(|| log!("unref in the first batch")).unref();
        set_immediate(|| {
            log!("ref");
            set_immediate(|| log!("unref and alone")).unref();
        });
        process::on_exit(|| log!("exit"));
    });
}

#[test]
fn equal_timers_may_have_an_immediate_between_them() {
    for gap in [0, 1] {
        check("race-equal-timers-split", || {
            let a = || {
                log!("a");
                set_immediate(|| log!("immediate from a"));
            };
            set_timeout(a, 20);
            block_for(gap);
            set_timeout(|| log!("b"), 20);
        });
    }
}

#[test]
fn from_an_immediate_a_timer_races_an_immediate() {
    check("race-inside-immediate", || {
        set_immediate(|| {
            log!("outer");
            set_immediate(|| log!("immediate"));
            set_timeout(|| log!("timer"), 0);
        });
    });
}

#[test]
fn from_the_script_a_timer_races_an_immediate() {
    check("race-timeout-against-immediate", || {
        log!("start");
        set_timeout(|| log!("timer"), 0);
        set_immediate(|| log!("immediate"));
    });
}

#[test]
fn the_first_poll_does_not_sleep() {
    check("immediate-unref-first-poll", || {
        set_immediate(|| {
            log!("unref immediate");
            set_timeout(|| log!("its 20 ms timer"), 20);
        })
        .unref();
        set_timeout(|| log!("100 ms timer"), 100);
    });
}
