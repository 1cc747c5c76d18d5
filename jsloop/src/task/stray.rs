//! A lent waker that is used from another thread, in the middle of the poll. Safe to skip.
//!
//! Only a scoped thread can do that. It cannot ask the loop for the function's real waker, so it
//! gets a stand-in, which the loop connects to the real one when the poll is over.

use std::mem::ManuallyDrop;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Wake, Waker};

use super::waker::Held;

/// Where one poll keeps its stand-in, if it needs one. Its owner must [`take`](Self::take) that: a
/// destructor here would stop the compiler from keeping a loan in registers.
#[derive(Default)]
pub(crate) struct Strays(Mutex<ManuallyDrop<Option<Arc<Stray>>>>);

#[derive(Default)]
pub(crate) struct Stray(Mutex<Connection>);

#[derive(Default)]
struct Connection {
    real: Option<Held>,
    was_woken: bool,
}

impl Strays {
    pub fn waker(&self) -> Waker {
        Arc::clone(lock(&self.0).get_or_insert_default()).into()
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<Arc<Stray>> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Stray {
    /// A wake that came too early is passed on now, as the wake from outside that it was.
    pub fn connect(&self, real: Held) {
        let mut connection = lock(&self.0);
        if connection.was_woken {
            real.post();
        }
        connection.real = Some(real);
    }
}

impl Wake for Stray {
    fn wake(self: Arc<Self>) {
        let mut connection = lock(&self.0);
        connection.was_woken = true;
        let real = connection.real.clone();
        drop(connection);
        real.inspect(Held::wake);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
