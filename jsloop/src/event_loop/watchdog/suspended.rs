//! Lists the async functions that are suspended, and what each waits for.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::count;
use crate::event_loop::Core;
use crate::position::Position;
use crate::task::{AwaitLines, Suspended, WaitsFor};

const MOST_LINES_LISTED: usize = 10;
/// What to call a promise that is awaited: in a loop that is stuck, and in one that may not be.
pub(in crate::event_loop) const UNSETTLED: &str = "a promise that nobody settled";
pub(in crate::event_loop) const PENDING: &str = "a promise";

impl Core {
    /// What to say when the loop has run out of work with async functions still suspended.
    pub(in crate::event_loop) fn stuck_report(&self) -> Option<String> {
        let stuck = self.tasks.suspended_or_freed();
        (!stuck.is_empty()).then(|| {
            let functions = count(stuck.values().sum(), "async function");
            let list = list(&stuck, UNSETTLED, &AwaitLines::new());
            format!("the loop ran out of work with {functions} still suspended:{list}")
        })
    }
}

/// One line for each group of tasks. `found` has the lines that only a probe can find.
pub(in crate::event_loop) fn list(tasks: &Suspended, promise: &str, found: &AwaitLines) -> String {
    let mut groups = BTreeMap::<(Position, String), usize>::new();
    for (&(started_at, waits_for), n) in tasks {
        let lines: Vec<_> = match waits_for.users_line(started_at) {
            Some(at) => vec![at.to_string()],
            None => found.get(&started_at).into_iter().flatten().cloned().collect(),
        };
        let mut waits_for = String::from(match waits_for {
            WaitsFor::Wake => "a wake from whoever holds its waker",
            WaitsFor::Promise(_) => promise,
            WaitsFor::Nothing => "a future that kept no waker",
        });
        if !lines.is_empty() {
            waits_for += &format!(", awaited at {}", lines.join(" and "));
        }
        *groups.entry((started_at, waits_for)).or_default() += n;
    }
    let mut list = String::new();
    for ((at, waits_for), n) in groups.iter().take(MOST_LINES_LISTED) {
        let _ = write!(list, "\n  {n} started at {at}, waiting for {waits_for}");
    }
    if groups.len() > MOST_LINES_LISTED {
        let more: usize = groups.values().skip(MOST_LINES_LISTED).sum();
        let _ = write!(list, "\n  and {more} more");
    }
    list
}
