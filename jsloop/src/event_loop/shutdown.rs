//! Dropping what a loop still holds, each closure and future exactly once.

use std::iter::from_fn;

use crate::event_loop::Core;

impl Core {
    /// A destructor may queue more work, so this goes round until a round finds nothing.
    pub(crate) fn drop_pending_work(&self) {
        self.spans.closing.set(true);
        // Destructors may schedule and clear, so they too need a loop to find.
        self.as_current(|| while self.drop_one_round() > 0 {});
    }

    /// Each `count` drops an item only after the borrow that produced it has ended.
    fn drop_one_round(&self) -> usize {
        let functions = self.tasks.table.borrow().keys();
        functions.iter().for_each(|&key| self.drop_function(key));
        let timers = self.timers.borrow().timers.keys();
        let requests = self.requests.borrow().keys();
        let ports = self.ports.borrow().open.keys();
        let reactions = self.reactions.borrow_mut().take_jobs();
        let hooks = std::mem::take(&mut self.hooks.borrow_mut().entries);
        let mut dropped = functions.len()
            + reactions.len()
            + self.port_messages.take().len()
            + hooks.len()
            + timers.iter().filter_map(|&key| self.timers.borrow_mut().clear(key)).count()
            + requests.iter().filter_map(|&key| self.requests.borrow_mut().remove(key)).count()
            + ports.iter().filter_map(|&key| self.ports.borrow_mut().open.remove(key)).count()
            + from_fn(|| self.ticks.pop()).count()
            + from_fn(|| self.microtasks.pop()).count()
            + from_fn(|| self.macrotasks.pop()).count();
        self.immediates.borrow_mut().start_batch();
        dropped += from_fn(|| self.immediates.borrow_mut().next_in_batch()).count();
        dropped += self.frames.drop_pending();
        // The pool comes last: its work may be waiting for something that was dropped above.
        if dropped == 0 {
            dropped += self.pool.take().into_iter().count();
        }
        dropped
    }
}
