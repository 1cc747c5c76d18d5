//! In what order does Node deliver the messages of a `MessageChannel`?
//!
//! Port by port, oldest port first. A port is read until it is empty, so a message posted to the
//! port being read, or to a younger one, arrives in this same poll phase. One posted to an older
//! port waits a turn.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::job::Job;

/// Node reads a port at most this often in a turn, or as often as it had messages at the start.
const READS_PER_PORT: usize = 1000;

/// The messages that wait for an engine's `MessagePort`s, which it numbers from oldest to youngest.
#[derive(Default)]
pub(crate) struct Ports {
    messages: RefCell<BTreeMap<u64, VecDeque<Job>>>,
    /// Those whose messages do not keep the loop alive.
    unrefed: RefCell<BTreeSet<u64>>,
}

impl Ports {
    pub fn post(&self, port: u64, message: Job) {
        self.messages.borrow_mut().entry(port).or_default().push_back(message);
    }

    pub fn set_keeps_alive(&self, port: u64, keeps_alive: bool) {
        let mut unrefed = self.unrefed.borrow_mut();
        if keeps_alive {
            unrefed.remove(&port);
        } else {
            unrefed.insert(port);
        }
    }

    /// Gives `run` each message of this poll phase, until it fails.
    pub fn deliver<E>(&self, mut run: impl FnMut(Job) -> Result<(), E>) -> Result<(), E> {
        let mut from = 0;
        while let Some((port, waiting)) = self.first_from(from) {
            for _ in 0..waiting.max(READS_PER_PORT) {
                let Some(message) = self.read(port) else { break };
                run(message)?;
            }
            let Some(next) = port.checked_add(1) else { break };
            from = next;
        }
        Ok(())
    }

    pub fn has_messages(&self) -> bool {
        !self.messages.borrow().is_empty()
    }

    /// A message to an unref'd port arrives only if something else makes the loop turn again.
    pub fn any_keeps_alive(&self) -> bool {
        self.messages.borrow().keys().any(|port| !self.unrefed.borrow().contains(port))
    }

    pub fn take_all(&self) -> Vec<Job> {
        self.messages.take().into_values().flatten().collect()
    }

    fn first_from(&self, from: u64) -> Option<(u64, usize)> {
        let ports = self.messages.borrow();
        ports.range(from..).next().map(|(&port, messages)| (port, messages.len()))
    }

    fn read(&self, port: u64) -> Option<Job> {
        let mut ports = self.messages.borrow_mut();
        let messages = ports.get_mut(&port)?;
        let message = messages.pop_front();
        if messages.is_empty() {
            ports.remove(&port);
        }
        message
    }
}
