//! What a test prints when it fails, and what being ready to costs the others.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use futures::channel::oneshot;
use jsloop::embed::is_watched;
use jsloop::prelude::*;
use tracing::subscriber::set_default;
use tracing::{Event, Metadata, Subscriber, span};

use super::*;

fn line(mark: &str) -> String {
    marked(file!(), mark)
}

#[test]
fn a_failure_shows_the_last_rows_and_what_was_waiting() {
    let report = stderr_of(&mut child("reports::child_panics"));
    let (timeline, waiting) = report.split_once("Still waiting:").expect(&report);
    assert_says(timeline, &["the bug", "earlier rows", "round 19", "A panic ends"]);
    assert!(!timeline.contains("round 1\n") && report.matches("the body runs").count() == 1);
    assert_says(waiting, &[&line("pending"), "set_timeout(|| (), 500);"]);
    assert!(!cfg!(debug_assertions) || waiting.contains(&line("listens")), "{report}");
}

#[jsloop::test]
#[ignore = "the test above runs it"]
async fn child_panics() {
    eprintln!("the body runs");
    set_timeout(|| (), 500); // pending
    let (_send, receive) = oneshot::channel::<()>();
    set_timeout(|| panic!("the bug"), 100);
    spawn(async {
        _ = receive.await; // listens
    });
    for round in 0..20 {
        sleep(1).await.unwrap();
        log!("round {round}");
    }
    std::future::pending().await
}

#[test]
fn a_long_simulation_says_that_it_gave_up_its_recording() {
    let report = stderr_of(&mut child("reports::child_simulates"));
    assert_says(&report, &["gave up its recording", "too late", &line("sleeps on")]);
}

#[jsloop::test]
#[ignore = "the test above runs it"]
async fn child_simulates() -> Result<(), Error> {
    spawn(async {
        _ = sleep(1_000_000).await; // sleeps on
    });
    until_unrecorded().await;
    Err(Error::new("too late"))
}

async fn until_unrecorded() {
    assert!(is_watched());
    for _ in 0..10_000 {
        null().await;
    }
    assert!(!is_watched());
}

/// Counts the events of one target.
struct Counter(&'static str, &'static AtomicU32);

impl Subscriber for Counter {
    fn enabled(&self, about: &Metadata<'_>) -> bool {
        about.target() == self.0
    }

    fn event(&self, _: &Event<'_>) {
        self.1.fetch_add(1, Relaxed);
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[jsloop::test]
async fn the_tests_own_subscriber_hears_everything_before_and_after_that() {
    static OWN: AtomicU32 = AtomicU32::new(0);
    static LOOPS: AtomicU32 = AtomicU32::new(0);
    let own = set_default(Counter("app", &OWN));
    tracing::info!(target: "app", "while it is recorded");
    drop(own);
    until_unrecorded().await;
    let _own = set_default(Counter("jsloop", &LOOPS));
    queue_microtask(|| ());
    assert!(OWN.load(Relaxed) == 1 && LOOPS.load(Relaxed) > 0);
}
