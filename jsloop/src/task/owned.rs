//! A task with an owner, who may end it early. `handle.rs` builds the public `Task` on this.

use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};

use pin_project_lite::pin_project;

use super::Tasks;
use super::awaiting::poll_await;
use crate::current::{self, Part};
use crate::key::LoopId;
use crate::memory::{Key, Pinned};
use crate::position::Caller;
use crate::promise::{Promise, Resolver};
use crate::spans::Kind;

/// The right to abort one task.
///
/// It counts as one of that task's `await`s. A task whose promise can never settle is thus not given
/// up as stuck, nor reported, while its owner may still abort it.
pub(crate) struct OwnedTask {
    owner: LoopId,
    task: Key,
}

impl OwnedTask {
    /// Polls `future` for the first time. Its output goes to `resolver`, whatever its type.
    #[track_caller]
    pub fn start<F: Future + 'static>(
        name: &'static str,
        at: Caller,
        future: F,
        resolver: Resolver<F::Output>,
    ) -> OwnedTask {
        let body = Pinned::new(Body { future, resolver: Some(resolver) });
        let task = Tasks::with(|tasks| {
            let task = tasks.add(at);
            task.add_await();
            tasks.launch(task, name, body)
        });
        OwnedTask { owner: current::running(), task }
    }

    /// From now on nothing can resume the task. Its future is dropped in a microtask, because its
    /// destructors may want a `RefCell` that the caller has borrowed. (One that is being polled is
    /// dropped when that poll returns.)
    pub fn abort(self, at: Caller) {
        Tasks::with_owner(self.owner, |tasks| {
            let Some(task) = tasks.table.get(self.task) else { return };
            let (number, future) = (task.id.get().number(), tasks.cancel(self.task));
            tasks.spans.name_next(|| "end of the aborted task".into());
            tasks.queues.push_microtask(Kind::Microtask, at, move || {
                Tasks::with(|tasks| tasks.spans.aborted(number));
                drop(future);
                Ok(())
            });
        });
    }
}

impl Drop for OwnedTask {
    fn drop(&mut self) {
        Tasks::with_owner(self.owner, |tasks| tasks.lose_await(self.task));
    }
}

pin_project! {
    struct Body<F: Future> {
        #[pin]
        future: F,
        resolver: Option<Resolver<F::Output>>,
    }
}

impl<F: Future<Output: 'static>> Future for Body<F> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let body = self.project();
        let output = ready!(body.future.poll(context));
        if let Some(resolver) = body.resolver.take() {
            resolver.settle(Ok(output));
        }
        Poll::Ready(())
    }
}

impl<T> Promise<T> {
    /// An `await` on the line `at` that leaves the result where it is.
    #[track_caller]
    pub(crate) fn poll_settled(&mut self, at: Caller, waker: &Waker) -> Poll<()> {
        let (promise, state) = self.split_for_await();
        poll_await(state, promise, at, waker)
    }
}
