//! Questions about a run that is over.

use jsloop::prelude::*;

use crate::program::{jsloop, save};

#[test]
fn why_can_be_asked_of_a_rust_run() {
    let script = || {
        set_timeout(|| log!("timer"), 0);
        queue_microtask(|| log!("microtask"));
    };
    let (_, trace) = jsloop::explain::record(|| jsloop::run(script));
    let saved = save("rust.trace", trace.to_json());
    let why = trace.why_text("microtask", "timer").unwrap().display(&trace).to_string();
    jsloop(&["explain", &saved, "--why", "timer", "micro"], "").exits(0).prints(&why);
    jsloop(&["explain", &saved], "").exits(0).prints(&trace.timeline().to_string());
    jsloop(&["explain", &saved, "--out", &saved], "").exits(1).says("inputs");
}

#[test]
fn what_is_not_a_saved_run_is_refused() {
    jsloop(&["explain", &save("empty.trace", "{}")], "").exits(1).says("not a jsloop trace");
    for name in ["main.rs", "perfetto.json"] {
        jsloop(&["explain", &save(name, "{}")], "").exits(1).says("JSLOOP_EXPLAIN=run.trace");
    }
}
