use super::*;

fn log_caught(promise: &Promise<()>) {
    promise.catch(|error| log!("caught {error}"));
}

#[test]
fn a_handler_anywhere_in_the_drain_is_in_time() {
    check("rejection-after-the-drain", || {
        log_unhandled();
        let (_second, resolver) = Promise::<()>::with_resolvers();
        rejected("first");
        let saved = rejected("saved");
        resolver.reject(Error::new("second"));
        next_tick(|| queue_microtask(|| next_tick(move || log_caught(&saved))));
        set_immediate(|| log!("immediate"));
    });
}

#[test]
fn a_batch_is_fixed_once_it_is_being_reported() {
    check("rejection-batch-is-fixed", || {
        let b = hoisted();
        process::on_unhandled_rejection(|error| {
            log!("unhandled {error}");
            if error.message() == "a" {
                log_caught(b.get().unwrap());
            }
        });
        process::on_rejection_handled(|_| log!("handled"));
        rejected("a");
        b.get_or_init(|| rejected("b"));
    });
}

#[test]
fn nothing_drains_inside_a_batch() {
    check("rejection-batch", || {
        process::on_unhandled_rejection(|error| {
            log!("unhandled {error}");
            if error.message() == "a" {
                rejected("from listener");
            }
            let again = error.clone();
            queue_microtask(move || log!("microtask for {error}"));
            next_tick(move || log!("tick for {}", again.message()));
        });
        rejected("a");
        rejected("b");
        set_immediate(|| log!("immediate"));
    });
}

#[test]
fn without_a_listener_a_rejection_becomes_an_exception() {
    // A reason that is not an error does not compile.
    let wrapped = "unhandledRejection ERR_UNHANDLED_REJECTION";
    check_without("rejection-becomes-exception", &[wrapped], || {
        process::on_uncaught_exception(|error| log!("{} {}", origin(&error), error.message()));
        rejected("an error");
        set_timeout(|| log!("still running"), 20);
    });
}

#[test]
fn the_next_callback_is_too_late() {
    check("rejection-between-callbacks", || {
        log_unhandled();
        process::on_rejection_handled(|_| log!("handled"));
        let promise = hoisted();
        set_immediate(|| {
            log!("a");
            promise.get_or_init(|| rejected("from a"));
        });
        set_immediate(|| {
            log!("b");
            promise.get().unwrap().catch(|_| log!("caught"));
        });
        set_immediate(|| log!("c"));
    });
}

#[test]
fn a_browser_reports_rejections_from_a_task() {
    check("rejection-browser-is-a-task", || {
        process::on_unhandled_rejection(|error| {
            log!("unhandled {error}");
            queue_microtask(move || log!("microtask for {error}"));
        });
        process::on_rejection_handled(|error| log!("handled {error}"));
        let a = rejected("a");
        rejected("b");
        queue_microtask(|| log!("microtask"));
        set_timeout(move || log_caught(&a), 40);
        set_timeout(|| log!("still running"), 90);
    });
}

#[test]
fn an_unhandled_rejection_is_fatal_after_the_drain() {
    check("rejection-fatal", || {
        log_exit_code();
        set_timeout(|| log!("timer"), 0);
        set_immediate(|| log!("immediate"));
        rejected("boom");
        next_tick(|| log!("tick"));
        queue_microtask(|| log!("microtask"));
    });
}

#[test]
fn a_late_handler_brings_rejection_handled() {
    check("rejection-handled-late", || {
        log_unhandled();
        process::on_rejection_handled(|error| {
            log!("handled {}", if error.message() == "late" { "p" } else { "other" });
        });
        let promise = rejected("late");
        let timer = move || {
            rejected("fresh");
            log_caught(&promise);
            next_tick(|| log!("tick"));
            set_immediate(|| log!("immediate"));
        };
        set_timeout(timer, 20);
    });
}

#[test]
fn only_the_ends_of_chains_are_reported() {
    check("rejection-only-chain-ends", || {
        // A hook is given no promise to tell the branches by, so each has a root of its own.
        log_unhandled();
        rejected("finally branch why").finally(|| {});
        rejected("then branch why").then(|()| {});
        rejected("catch branch why").catch(|_| {});
    });
}
