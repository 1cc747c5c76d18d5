use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use jsloop::{Builder, Clock, EventLoop, Host};

/// Everything that a loop has printed, on either stream.
#[derive(Clone, Default)]
pub struct Printed(Rc<RefCell<String>>);

impl Printed {
    /// The lines since the last call, joined by commas.
    pub fn take(&self) -> String {
        self.0.take().lines().collect::<Vec<_>>().join(", ")
    }
}

pub fn capture(builder: Builder) -> (EventLoop, Printed) {
    let printed = Printed::default();
    let sink = printed.clone();
    (builder.output(move |_, text| sink.0.borrow_mut().push_str(text)).build(), printed)
}

pub fn simulated() -> Builder {
    EventLoop::builder().clock(Clock::Virtual)
}

pub fn node() -> (EventLoop, Printed) {
    capture(simulated())
}

pub fn browser() -> (EventLoop, Printed) {
    capture(simulated().host(Host::Browser))
}

/// What a script prints on Node.
pub fn printed_by(script: impl FnOnce()) -> String {
    let (event_loop, printed) = node();
    event_loop.run(script).unwrap();
    printed.take()
}

pub fn panic_of<R>(action: impl FnOnce() -> R) -> String {
    let Err(panic) = catch_unwind(AssertUnwindSafe(action)) else { panic!("it did not panic") };
    let literal = panic.downcast_ref::<&str>().map(|text| text.to_string());
    literal.or(panic.downcast_ref().cloned()).unwrap()
}

pub struct OnDrop(Option<Box<dyn FnOnce()>>);

pub fn on_drop(action: impl FnOnce() + 'static) -> OnDrop {
    OnDrop(Some(Box::new(action)))
}

impl Drop for OnDrop {
    fn drop(&mut self) {
        self.0.take().unwrap()();
    }
}

#[derive(Clone, Default)]
pub struct Counter(Rc<Cell<u64>>);

impl Counter {
    pub fn get(&self) -> u64 {
        self.0.get()
    }

    pub fn add(&self) {
        self.0.update(|count| count + 1);
    }

    /// Counts when it is dropped.
    pub fn guard(&self) -> OnDrop {
        let counter = self.clone();
        on_drop(move || counter.add())
    }
}
