//! The listeners of the process's own events.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Core;
use crate::error::Error;
use crate::key::{LoopId, first_serial};
use crate::position::Position;
use crate::spans::Kind;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ProcessEvent {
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
pub(super) struct HookEntry {
    serial: u64,
    event: ProcessEvent,
    at: Position,
    callback: Rc<RefCell<Callback>>,
}

#[derive(Default)]
pub(super) struct Hooks {
    entries: RefCell<Vec<HookEntry>>,
    last_serial: Cell<u64>,
}

impl Hooks {
    pub fn new(owner: LoopId) -> Self {
        Hooks { entries: RefCell::default(), last_serial: Cell::new(first_serial(owner)) }
    }

    pub fn add(&self, event: ProcessEvent, at: Position, callback: Rc<RefCell<Callback>>) -> u64 {
        let serial = self.last_serial.get() + 1;
        self.last_serial.set(serial);
        self.entries.borrow_mut().push(HookEntry { serial, event, at, callback });
        serial
    }

    pub fn remove(&self, serial: u64) -> Option<HookEntry> {
        let mut entries = self.entries.borrow_mut();
        let index = entries.iter().position(|entry| entry.serial == serial)?;
        Some(entries.remove(index))
    }

    pub fn any(&self, event: ProcessEvent) -> bool {
        self.entries.borrow().iter().any(|entry| entry.event == event)
    }

    /// A copy, as Node's `emit` takes: a hook added or removed meanwhile changes nothing.
    pub fn listening_to(&self, event: ProcessEvent) -> Vec<HookEntry> {
        self.entries.borrow().iter().filter(|entry| entry.event == event).cloned().collect()
    }

    pub fn take_all(&self) -> Vec<HookEntry> {
        self.entries.take()
    }
}

impl Core {
    /// Calls an event's hooks, and says whether it has any. A throw skips the rest.
    pub(super) fn emit(&self, event: ProcessEvent, error: Option<&Error>) -> Result<bool, Error> {
        let hooks = self.lifetime.hooks.listening_to(event);
        for hook in &hooks {
            self.call_hook(hook, error)?;
        }
        Ok(!hooks.is_empty())
    }

    pub(super) fn call_hook(&self, hook: &HookEntry, error: Option<&Error>) -> Result<(), Error> {
        // An `FnMut` that causes its own event cannot be called a second time over.
        let Ok(mut callback) = hook.callback.try_borrow_mut() else { return Ok(()) };
        self.spans.run_now(Kind::Hook, hook.event.name(), hook.at, || callback(error))
    }
}
