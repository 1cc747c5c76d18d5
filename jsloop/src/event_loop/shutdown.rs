//! Dropping what a loop still holds, each closure and future exactly once.

use std::iter::from_fn;
use std::panic::resume_unwind;

use super::Core;

impl Core {
    /// A destructor may queue more work, so this goes round until a round finds nothing.
    pub(super) fn drop_pending_work(&self) {
        self.spans.closing.set(true);
        // Destructors may schedule and clear, so they too need a loop to find.
        self.as_current(|| {
            // The pool comes last: its work may be waiting for something that is dropped here.
            while self.drop_one_round() > 0 || self.io.requests.close_pool() {}
        });
    }

    fn drop_one_round(&self) -> usize {
        let tasks = self.tasks.keys();
        tasks.iter().for_each(|&task| self.ignoring_exit(|| self.tasks.remove(task)));
        let mut in_browser = 1;
        self.ignoring_exit(|| in_browser = self.browser.drop_pending());
        tasks.len()
            + in_browser
            + self.drop_each(self.timers.take_all())
            + self.drop_each(self.io.requests.take_all())
            + self.drop_each(self.io.channels.take_all())
            + self.drop_each(self.io.ports.take_all())
            + self.drop_each(from_fn(|| self.queues.ticks().pop()))
            + self.drop_each(from_fn(|| self.queues.microtasks().pop()))
            + self.drop_each(from_fn(|| self.macrotasks.pop()))
            + self.drop_each(self.node.immediates.take_all())
            + self.drop_each(self.node.close_callbacks.take_all())
            + self.drop_each(self.promises.reactions.take_all())
            + self.drop_each(self.lifetime.hooks.take_all())
    }

    fn drop_each<T>(&self, items: impl IntoIterator<Item = T>) -> usize {
        items.into_iter().map(|item| self.ignoring_exit(|| drop(item))).count()
    }

    /// A destructor that calls `process::exit` now ends only itself, since the loop is over already.
    fn ignoring_exit(&self, drop_something: impl FnOnce()) {
        self.lifetime.catch_exit(drop_something).unwrap_or_else(|panic| resume_unwind(panic));
    }
}
