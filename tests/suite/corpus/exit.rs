use super::*;

#[test]
fn before_exit_can_revive_the_loop() {
    check("exit-before-exit-revives", || {
        let count = counter();
        process::on_before_exit(move || {
            let round = count();
            log!("beforeExit {round}");
            match round {
                1 => _ = set_timeout(|| log!("timer"), 5),
                2 => _ = set_immediate(|| log!("immediate")),
                _ => next_tick(|| log!("tick")),
            }
        });
        process::on_exit(|| log!("exit"));
    });
}

#[test]
fn an_exit_listener_can_change_the_status() {
    check("exit-code-changed-by-listener", || {
        // Node passes every listener the code as it was when the event began.
        let argument = hoisted();
        process::on_exit(|| {
            log!("first {}", argument.get_or_init(process::exit_code));
            process::set_exit_code(8);
        });
        process::on_exit(|| log!("second {} {}", argument.get().unwrap(), process::exit_code()));
        set_immediate(|| process::exit(2));
    });
}

#[test]
fn exit_runs_its_listeners_and_nothing_else() {
    check("exit-explicit", || {
        process::on_before_exit(|| log!("beforeExit"));
        log_exit_code();
        process::on_exit(|| queue_microtask(|| log!("microtask from listener")));
        next_tick(|| log!("tick"));
        queue_microtask(|| log!("microtask"));
        process::exit(4)
    });
}

#[test]
fn only_microtasks_run_after_a_natural_exit() {
    check("exit-listener-work", || {
        process::on_exit(|| {
            log!("exit 1");
            set_timeout(|| log!("timer"), 0);
            set_immediate(|| log!("immediate"));
            next_tick(|| log!("tick"));
            Promise::resolve(()).then(|()| log!("then 1")).then(|()| log!("then 2"));
        });
        process::on_exit(|| log!("exit 2"));
    });
}

#[test]
fn a_pending_promise_keeps_nothing_alive() {
    check("exit-natural", || {
        log_exit_code();
        process::on_before_exit(|| log!("beforeExit {}", process::exit_code()));
        Promise::new(|_| {}).then(|()| log!("never"));
        set_timeout(|| log!("timer"), 20);
        process::set_exit_code(3);
    });
}

#[test]
fn with_nothing_refd_the_loop_never_starts() {
    check("exit-unref-never-runs", || {
        set_timeout(|| log!("timer"), 1).unref();
        set_immediate(|| log!("immediate")).unref();
        process::on_before_exit(|| log!("beforeExit"));
        process::on_exit(|| log!("exit"));
        block_for(20);
    });
}
