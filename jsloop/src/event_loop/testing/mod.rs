//! What a loop does only when it runs a test. None of it is part of JavaScript's loop.
//!
//! A program may run for ever, and a test may not: `hangs.rs`. A test's virtual clock should not
//! outrun a thread: `threads.rs`. And a test that has failed is asked what it was waiting for.

mod complaints;
mod hangs;
mod threads;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::Duration;

use super::watchdog::{PENDING, UNSETTLED, list};
use super::{Break, Core, Flow};
use crate::clock::{Nanos, nanos};
use crate::error::Error;
use crate::position::{Caller, Position};
use crate::spans::listeners::unheard;
use crate::task::{AwaitLines, WaitsFor};

/// How long a test may go on in a way that looks like a hang. The other limits are multiples.
const PATIENCE: Duration = Duration::from_secs(3);

/// How far the function under an attribute has got.
pub(crate) struct Body {
    pub at: Caller,
    /// How often it has been polled, with one more for its return.
    pub steps: Cell<u64>,
    pub returned: OnceCell<Result<(), Error>>,
}

impl Body {
    pub fn new(at: Caller) -> Rc<Body> {
        Rc::new(Body { at, steps: Cell::new(0), returned: OnceCell::new() })
    }
}

/// What a test's runner and its loop tell each other.
pub(crate) struct Test {
    pub body: Rc<Body>,
    /// Whether a failure is worth looking into. A search has thousands, and reports one.
    pub is_explained: bool,
    /// The first error that a browser only reported.
    pub uncaught: OnceCell<Error>,
    /// Why the loop ended a test that would not have ended by itself.
    pub hang: OnceCell<String>,
    /// What the loop said if it ran out of work with async functions still suspended.
    pub left_suspended: OnceCell<String>,
    /// The async functions that were suspended when it failed in some other way, a line each.
    pub waiters: OnceCell<String>,
    /// The async function that may have been waiting for a thread when the clock jumped.
    pub outrun: Cell<Option<Position>>,
}

impl Test {
    pub fn new(body: Rc<Body>, is_explained: bool) -> Rc<Test> {
        let (uncaught, hang, left_suspended, waiters, outrun) = Default::default();
        Rc::new(Test { body, is_explained, uncaught, hang, left_suspended, waiters, outrun })
    }

    /// For a script that is over as soon as it has been called, and whose failure is not explained.
    #[cfg(feature = "explain")]
    pub fn of_a_script(at: Caller) -> Rc<Test> {
        let body = Body { at, steps: Cell::new(1), returned: Ok(()).into() };
        Test::new(Rc::new(body), false)
    }
}

/// The loop's side of a test.
pub(super) struct Testing {
    test: Rc<Test>,
    patience: Nanos,
    progress: hangs::Progress,
    /// The jump of the clock at which [`Test::outrun`] was noted.
    noted_jump: Cell<Nanos>,
}

impl Testing {
    pub fn new(test: Rc<Test>, patience: Option<Duration>) -> Testing {
        threads::begin();
        let patience = nanos(patience.unwrap_or(PATIENCE));
        Testing { test, patience, progress: Default::default(), noted_jump: Cell::new(0) }
    }

    pub fn note_uncaught(&self, error: Error) {
        let _ = self.test.uncaught.set(error);
    }
}

impl Core {
    /// Ends a loop that would not end by itself. A test also says who is waiting, and where.
    pub(super) fn give_up(&self, at: Position, mut report: String) -> Break {
        if let Some(Testing { test, .. }) = self.watchdog.testing() {
            let waiting =
                list(&self.tasks.suspended_or_freed(), UNSETTLED, &self.find_awaits(test));
            if !waiting.is_empty() {
                report += &format!("\nSuspended async functions:{waiting}");
            }
            let _ = test.hang.set(report.clone());
        }
        self.halt(Error::at(at, report))
    }

    /// The loop has run out of work. That fails a test whose body has not returned.
    pub(super) fn report_suspended(&self) -> Flow {
        let test = self.watchdog.testing().map(|testing| &testing.test);
        if let Some(test) = test.filter(|test| test.body.returned.get().is_none()) {
            let report = "the async test never finished: nothing was left to resume it.";
            return Err(self.give_up(test.body.at.into(), report.into()));
        }
        if let Some(report) = self.stuck_report() {
            self.output.report(&format!("jsloop: {report}"));
            test.map(|test| test.left_suspended.set(report));
        }
        Ok(())
    }

    /// A panic or a throw has ended the loop, whose work has not been dropped yet.
    pub(super) fn examine_a_failed_test(&self) {
        let Some(Testing { test, .. }) = self.watchdog.testing() else { return };
        if !test.is_explained || test.hang.get().is_some() {
            return;
        }
        let waiters = || list(&self.tasks.suspended(), PENDING, &self.find_awaits(test));
        let _ = test.waiters.set(self.as_current(waiters));
    }

    fn find_awaits(&self, test: &Test) -> AwaitLines {
        // With a wake on its way, a poll could take the test further.
        let is_at_rest = !self.has_news() && self.macrotasks.is_empty();
        if test.is_explained && is_at_rest {
            unheard(|| self.tasks.probe_for_awaits())
        } else {
            Default::default()
        }
    }

    /// Whether the body has returned, or waits where nothing can ever resume it.
    fn is_body_over(&self, body: &Body) -> bool {
        let may_resume = |&(started_at, waits_for): &(Position, WaitsFor)| {
            started_at == body.at.into() && waits_for != WaitsFor::Nothing
        };
        body.returned.get().is_some() || !self.tasks.suspended().keys().any(may_resume)
    }
}
