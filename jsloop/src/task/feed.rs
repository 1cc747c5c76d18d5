//! Values that a callback hands over, for an async function to take with `for await`.
//!
//! A Rust channel would do, but its reader holds a waker, which keeps the loop alive, and takes a
//! waiting value at no cost. Here each value is awaited as a promise is, as in JavaScript.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::{Poll, Waker, ready};

use crate::position::Caller;
use crate::promise::{Origin, Promise, Resolver};

/// A trace shows each wait as a promise that `call` made on the line `at`.
pub(crate) fn feed<T>(call: &'static str, at: Caller) -> (Feeder<T>, Feed<T>) {
    let (values, reader, is_closed) = Default::default();
    let queue = Rc::new(Queue { values, reader, is_closed });
    (Feeder(Rc::clone(&queue)), Feed { queue, next: None, call, at })
}

struct Queue<T> {
    values: RefCell<VecDeque<T>>,
    /// Resumes the reader, if it is waiting.
    reader: Cell<Option<Resolver<()>>>,
    is_closed: Cell<bool>,
}

impl<T> Queue<T> {
    fn resume_reader(&self) {
        self.reader.take().inspect(|reader| reader.resolve(()));
    }
}

/// The writing end. Dropping it ends the feed, after the values that are waiting.
pub(crate) struct Feeder<T>(Rc<Queue<T>>);

impl<T> Feeder<T> {
    pub fn push(&self, value: T) {
        self.0.values.borrow_mut().push_back(value);
        self.0.resume_reader();
    }
}

impl<T> Drop for Feeder<T> {
    fn drop(&mut self) {
        self.0.is_closed.set(true);
        self.0.resume_reader();
    }
}

/// The reading end. A value stays in the queue until it is handed out, so a wait that is given up,
/// as in `select!`, loses none.
pub(crate) struct Feed<T> {
    queue: Rc<Queue<T>>,
    next: Option<Promise<()>>,
    call: &'static str,
    at: Caller,
}

impl<T> Feed<T> {
    pub fn poll_next(&mut self, waker: &Waker) -> Poll<Option<T>> {
        let Feed { queue, next, call, at } = self;
        let promise = next.get_or_insert_with(|| {
            let (promise, reader) = Promise::pending(Origin::Call(call, at));
            queue.reader.set(Some(reader));
            if queue.is_closed.get() || !queue.values.borrow().is_empty() {
                queue.resume_reader();
            }
            promise
        });
        ready!(promise.poll_settled(at, waker));
        *next = None;
        Poll::Ready(queue.values.borrow_mut().pop_front())
    }
}
