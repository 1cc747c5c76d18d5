//! Events for `while let Some(value) = events.next().await`.

use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_core::{FusedStream, Stream};

use super::listeners::Listener;
use super::target::{EventTarget, WeakTarget};
use crate::task::{Feed, feed};

impl<T: Clone + 'static> EventTarget<T> {
    /// Node's `events.on(target, name)`: a stream with the value of each `name` event from now on.
    ///
    /// Values wait in it until they are read, without limit, and each costs one microtask, as in
    /// `for await`. It ends when the last handle to the target is dropped. Like any listener, it
    /// keeps no loop alive.
    ///
    /// ```
    /// use futures::StreamExt;
    /// use jsloop::events::EventTarget;
    ///
    /// let heard = jsloop::block_on(async {
    ///     let room = EventTarget::with_values();
    ///     let messages = room.stream("message");
    ///     room.dispatch_event_with("message", "hello");
    ///     jsloop::set_timeout(move || room.dispatch_event_with("message", "goodbye"), 1);
    ///     messages.collect::<Vec<_>>().await
    /// });
    /// assert_eq!(heard.unwrap(), ["hello", "goodbye"]);
    /// ```
    #[track_caller]
    pub fn stream(&self, name: &str) -> EventStream<T> {
        let (feeder, feed) = feed("stream", Location::caller());
        let listener =
            self.add_event_listener(name, move |event| feeder.push(event.detail().clone()));
        EventStream { feed, has_ended: false, target: self.downgrade(), listener }
    }
}

/// The stream that [`EventTarget::stream`] returns. Dropping it removes its listener.
#[must_use = "a stream only collects events until it is read"]
pub struct EventStream<T> {
    feed: Feed<T>,
    has_ended: bool,
    target: WeakTarget<T>,
    listener: Listener,
}

impl<T> Stream for EventStream<T> {
    type Item = T;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<T>> {
        let value = ready!(self.feed.poll_next(context.waker()));
        self.has_ended = value.is_none();
        Poll::Ready(value)
    }
}

impl<T> FusedStream for EventStream<T> {
    fn is_terminated(&self) -> bool {
        self.has_ended
    }
}

impl<T> fmt::Debug for EventStream<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("EventStream").field(&self.listener).finish()
    }
}

impl<T> Drop for EventStream<T> {
    fn drop(&mut self) {
        self.target.upgrade().inspect(|target| target.remove_event_listener(self.listener));
    }
}
