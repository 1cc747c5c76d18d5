//! On which line does a task wait for a lock? For a test that has failed; safe to skip.
//!
//! A future that is none of ours never says where it is awaited. But one that is polled with a new
//! waker has to keep a clone, and a backtrace taken inside `clone` passes through the `.await`. So
//! does one taken as a library's combinator polls a promise.
//!
//! Backtraces are slow, so none is taken while the test runs. Afterwards each waiting task gets one
//! poll that nothing asked for, which every future must put up with.

use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use super::state::{Cause, Task};
use super::{Tasks, WaitsFor, shortcuts};
use crate::memory::Key;
use crate::position::{Caller, Position, is_fetched, lines_of};
use crate::spans::is_ours;

const MOST_TASKS: usize = 50;
/// A `join_all` may clone its waker thousands of times.
const MOST_WAITS: usize = 8;

/// For the tasks that were started on each line, where they wait, as `FILE:LINE`.
pub(crate) type AwaitLines = BTreeMap<Position, BTreeSet<String>>;

impl WaitsFor {
    /// The user's line at which a task waits, if that is known without a probe.
    pub fn users_line(self, started_at: Position) -> Option<Position> {
        match self {
            WaitsFor::Promise(at) if is_users(at, started_at) => Some(at),
            _ => None,
        }
    }
}

/// An `.await` inside a library's combinator tells the user nothing. Cargo gives a dependency's
/// files by absolute paths.
fn is_users(awaited: Position, started: Position) -> bool {
    awaited.file == started.file
        || !(is_ours(awaited.file) || Path::new(awaited.file).is_absolute())
}

/// `Some` during such a poll: the backtraces so far.
#[derive(Default)]
pub(super) struct Probe(RefCell<Option<Vec<Backtrace>>>);

impl Probe {
    pub fn is_on(&self) -> bool {
        self.0.borrow().is_some()
    }

    pub fn note_backtrace(&self) {
        if let Some(taken) = self.0.borrow_mut().as_mut().filter(|taken| taken.len() < MOST_WAITS) {
            taken.push(Backtrace::force_capture());
        }
    }
}

impl Tasks {
    /// This may take tasks further, so the loop must not go on afterwards.
    pub fn probe_for_awaits(&self) -> AwaitLines {
        shortcuts::drop_cached_wakers(self);
        let has_unknown_line = |task: &&Task| {
            let is_hidden = |at: Caller| !is_users(at.into(), task.started_at.get().into());
            task.is_waiting()
                && (self.wakers.knows(task.key.get())
                    || task.awaits_at.get().is_some_and(is_hidden))
        };
        let keys: Vec<_> =
            self.table.iter().filter(has_unknown_line).map(|it| it.key.get()).collect();
        let mut lines = AwaitLines::new();
        for key in keys.into_iter().take(MOST_TASKS) {
            let started_at = self.started_at(key).into();
            let found = self.probe(key).into_iter().filter_map(|it| users_line(&it, started_at));
            lines.entry(started_at).or_default().extend(found);
        }
        lines
    }

    fn probe(&self, key: Key) -> Vec<Backtrace> {
        let new_waker = self.wakers.knows(key).then(|| self.wakers.make(key));
        new_waker.iter().for_each(|waker| self.wakers.remember(waker));
        self.probe.0.replace(Some(Vec::new()));
        // The test has its failure already, and a second must not replace it.
        let _ = catch_unwind(AssertUnwindSafe(|| self.resume(key, Cause::Other)));
        self.probe.0.take().unwrap_or_default()
    }
}

/// The innermost line that is the user's, with its file named as the compiler would.
fn users_line(backtrace: &Backtrace, started_at: Position) -> Option<String> {
    let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_users = |file: &Path| !file.starts_with(&ours) && !is_fetched(&file.to_string_lossy());
    let (file, line, _) = lines_of(backtrace).into_iter().find(|(file, ..)| is_users(file))?;
    let here = std::env::current_dir().unwrap_or_default();
    Some(match file.ends_with(started_at.file) {
        true => format!("{}:{line}", started_at.file),
        false => format!("{}:{line}", file.strip_prefix(here).unwrap_or(&file).display()),
    })
}
