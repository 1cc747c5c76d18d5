use jsloop::events::{AbortController, AbortSignal, EventTarget};

use super::*;

#[test]
fn abort_calls_its_listeners_at_once_and_only_once() {
    check("event-abort-is-synchronous", || {
        let controller = AbortController::new();
        let signal = controller.signal();
        let seen = signal.clone();
        signal.on_abort(move |reason| {
            let state = if seen.aborted() { "aborted" } else { "live" };
            log!("listener {state} {reason}");
            queue_microtask(|| log!("microtask"));
        });
        controller.abort_with(Error::new("first"));
        controller.abort_with(Error::new("second"));
        signal.on_abort(|_| log!("too late"));
        log!("reason {}", signal.reason().unwrap().message());
        let plain = AbortController::new();
        plain.abort();
        log!("default {}", plain.signal().reason().unwrap().name());
    });
}

#[test]
fn a_signals_timeout_does_not_keep_node_alive() {
    check("event-abort-signal-timeout", || {
        AbortSignal::timeout(10).on_abort(|reason| log!("early {}", reason.name()));
        AbortSignal::timeout(140).on_abort(|reason| log!("late {}", reason.name()));
        set_timeout(|| log!("timer"), 40);
    });
}

#[test]
fn only_a_browser_drains_between_the_listeners_of_its_own_event() {
    check("event-host-dispatch", || {
        let signal = AbortSignal::timeout(10);
        for name in ["a", "b"] {
            signal.on_abort(move |_| {
                log!("listener {name}");
                queue_microtask(move || log!("microtask {name}"));
            });
        }
        set_timeout(|| log!("timer"), 50);
    });
}

#[test]
fn dispatch_is_synchronous_and_skips_a_removed_listener() {
    check("event-target-dispatch", || {
        let target = EventTarget::new();
        let removed = hoisted();
        let own = target.clone();
        target.add_event_listener_once("x", move |_| {
            log!("once");
            queue_microtask(|| log!("microtask"));
            own.remove_event_listener(*removed.get().unwrap());
        });
        // Rust closures have no identity, so there is no adding the same one twice.
        target.add_event_listener("x", |_| log!("added twice"));
        removed.get_or_init(|| target.add_event_listener("x", |_| log!("removed")));
        target.dispatch_event("x");
        target.dispatch_event("x");
        log!("end");
    });
}

#[test]
fn only_node_calls_a_listener_that_was_added_during_the_dispatch() {
    fn dispatch(title: &'static str) {
        let (target, last) = (EventTarget::new(), hoisted());
        let own = target.clone();
        target.add_event_listener_once("x", move |_| {
            for change in title.split(", ") {
                match change {
                    "add" => _ = own.add_event_listener("x", |_| log!("added")),
                    "remove" => own.remove_event_listener(*last.get().unwrap()),
                    _ => own.dispatch_event("x"),
                }
            }
        });
        last.get_or_init(|| target.add_event_listener("x", |_| log!("last")));
        log!("{title}");
        target.dispatch_event("x");
    }
    check("event-target-changed-in-dispatch", || {
        ["add", "add, remove", "remove, add", "add, again"].into_iter().for_each(dispatch);
        let alone = EventTarget::new();
        let own = alone.clone();
        alone.add_event_listener("x", move |_| {
            own.add_event_listener("x", |_| log!("added by the last"));
        });
        log!("alone");
        alone.dispatch_event("x");
    });
}

#[test]
fn node_rethrows_a_listeners_error_from_a_tick() {
    check("event-target-listener-throws", || {
        log_uncaught();
        set_immediate(|| {
            let target = EventTarget::new();
            target.add_event_listener("x", |_| throw("boom"));
            target.add_event_listener("x", |_| log!("second listener"));
            next_tick(|| log!("earlier tick"));
            target.dispatch_event("x");
            log!("dispatch returned");
        });
    });
}

#[test]
fn an_aborted_sleep_rejects_later_and_once() {
    #[jsloop::async_fn]
    async fn steep(label: &'static str, signal: AbortSignal) {
        let error = signal.sleep(3000).await.unwrap_err();
        log!("{label} {} ABORT_ERR {error} {}", error.name(), error.causes()[0]);
    }
    check("report-aborted-sleep", || {
        let stop = AbortController::new();
        process::on_unhandled_rejection(|_| log!("stray rejection"));
        let again = stop.signal();
        stop.signal().on_abort(|reason| log!("listener: {reason}"));
        steep("waiting:", stop.signal()).then(|()| steep("already aborted:", again));
        let abort = move || {
            stop.abort_with(Error::new("cup dropped"));
            log!("abort returned");
            next_tick(|| log!("tick"));
            set_immediate(|| log!("immediate"));
        };
        set_timeout(abort, 10);
    });
}
