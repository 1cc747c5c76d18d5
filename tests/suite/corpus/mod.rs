//! The recorded corpus, ported to Rust.
//!
//! Each test is `tests/corpus/*/NAME.js` line for line. It runs on every host that the case lists
//! and is held to what that host really printed. The clock is virtual, so load changes nothing.

mod awaits;
mod coverage;
mod events;
mod exceptions;
mod exit;
mod immediates;
mod io;
mod promises;
mod rejections;
mod reports;
mod ticks;
mod timers;

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::rc::Rc;
use std::sync::LazyLock;

use jsloop::prelude::*;
use jsloop::{Completion, process};
use serde::Deserialize;

use crate::support::transcript;

#[derive(Deserialize)]
struct Recording {
    outputs: Vec<String>,
    exit: i32,
}

/// What each host printed for each case.
static RECORDED: LazyLock<BTreeMap<String, BTreeMap<String, Recording>>> = LazyLock::new(|| {
    [
        include_str!("../../corpus/cases/expected.json"),
        include_str!("../../corpus/reports/expected.json"),
    ]
    .into_iter()
    .flat_map(|json| serde_json::from_str::<BTreeMap<_, _>>(json).unwrap())
    .collect()
});

#[track_caller]
fn check<R: Completion>(case: &str, script: impl Fn() -> R) {
    check_without(case, &[], script);
}

/// For a case with a part that only JavaScript can write, such as a thenable. The port leaves that
/// part out, and `without` is what it printed.
#[track_caller]
fn check_without<R: Completion>(case: &str, without: &[&str], script: impl Fn() -> R) {
    for (name, recording) in &RECORDED[case] {
        let (printed, exit) = transcript(name.parse().unwrap(), &script);
        let printed: Vec<_> = printed.lines().collect();
        let allowed: Vec<Vec<_>> = (recording.outputs.iter())
            .map(|output| output.lines().filter(|line| !without.contains(line)).collect())
            .collect();
        assert!(allowed.contains(&printed), "{case} on {name}:\n {printed:?}\n{allowed:?}");
        assert_eq!(exit, recording.exit, "the exit code of {case} on {name}");
    }
}

/// A plain chain that prints `step 1`, `step 2`, ... for other work to be measured against.
fn ruler(steps: u32) {
    (1..=steps).fold(Promise::resolve(()), |chain, i| chain.then(move |()| log!("step {i}")));
}

fn throw(message: impl Display) -> Result<(), Error> {
    Err(Error::new(message))
}

fn rejected(message: &'static str) -> Promise<()> {
    Promise::reject(Error::new(message))
}

/// `let n = 0`, for callbacks to share. Each call is `++n`.
fn counter() -> impl Fn() -> u32 + Clone {
    let count = Rc::new(Cell::new(0));
    move || count.replace(count.get() + 1) + 1
}

/// A `const` that a callback names before it is declared. Leaked, so that it is `Copy`.
fn hoisted<T>() -> &'static OnceCell<T> {
    Box::leak(Box::default())
}

fn log_exit_code() {
    process::on_exit(|| log!("exit {}", process::exit_code()));
}

fn log_uncaught() {
    process::on_uncaught_exception(|error| log!("handler {error}"));
}

fn log_unhandled() {
    process::on_unhandled_rejection(|error| log!("unhandled {error}"));
}

/// The second argument of Node's `uncaughtException` listeners.
fn origin(error: &Error) -> &'static str {
    if error.is_rejection() { "unhandledRejection" } else { "uncaughtException" }
}
