//! The listeners of the process's own events.

use std::cell::RefCell;
use std::rc::Rc;

use crate::error::Error;
use crate::key::{LoopId, first_serial};
use crate::position::Position;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ProcessEvent {
    UnhandledRejection,
    RejectionHandled,
    UncaughtExceptionMonitor,
    UncaughtException,
    BeforeExit,
    Exit,
}

impl ProcessEvent {
    pub fn name(self) -> &'static str {
        match self {
            Self::UnhandledRejection => "unhandledRejection",
            Self::RejectionHandled => "rejectionHandled",
            Self::UncaughtExceptionMonitor => "uncaughtExceptionMonitor",
            Self::UncaughtException => "uncaughtException",
            Self::BeforeExit => "beforeExit",
            Self::Exit => "exit",
        }
    }
}

/// It gets the error, for the events that have one.
type Callback = dyn FnMut(Option<&Error>) -> Result<(), Error>;

#[derive(Clone)]
pub(crate) struct HookEntry {
    serial: u64,
    event: ProcessEvent,
    pub at: Position,
    pub callback: Rc<RefCell<Callback>>,
}

pub(crate) struct Hooks {
    pub entries: Vec<HookEntry>,
    last_serial: u64,
}

impl Hooks {
    pub fn new(owner: LoopId) -> Self {
        Hooks { entries: Vec::new(), last_serial: first_serial(owner) }
    }

    pub fn add(
        &mut self,
        event: ProcessEvent,
        at: Position,
        callback: Rc<RefCell<Callback>>,
    ) -> u64 {
        self.last_serial += 1;
        self.entries.push(HookEntry { serial: self.last_serial, event, at, callback });
        self.last_serial
    }

    pub fn remove(&mut self, serial: u64) -> Option<HookEntry> {
        let index = self.entries.iter().position(|entry| entry.serial == serial)?;
        Some(self.entries.remove(index))
    }

    /// A copy, as Node's `emit` takes: a hook added or removed meanwhile changes nothing.
    pub fn listening_to(&self, event: ProcessEvent) -> Vec<HookEntry> {
        self.entries.iter().filter(|entry| entry.event == event).cloned().collect()
    }
}
