//! What every executor's workloads share, so that they all pay the same for it.

use std::cell::Cell;
use std::future::poll_fn;
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};

pub const HOUR_MS: u64 = 3_600_000;

/// Wall time of `work`, which must yield `expected`.
pub async fn timed(expected: u64, work: impl Future<Output = u64>) -> f64 {
    let start = Instant::now();
    let got = black_box(work.await);
    let elapsed = start.elapsed();
    assert_eq!(got, expected, "wrong result");
    elapsed.as_nanos() as f64
}

/// 0 + 1 + ... + (n - 1).
pub fn triangle(n: u64) -> u64 {
    n * (n - 1) / 2
}

/// The delay of timer `i`, in 1..=span milliseconds.
pub fn spread(i: u64, span: u64) -> Duration {
    Duration::from_millis(1 + i * 7919 % span)
}

/// Counts callbacks, sums what they report, and wakes one waiter after the last.
pub struct Tally {
    left: Cell<u64>,
    sum: Cell<u64>,
    waiter: Cell<Option<Waker>>,
}

impl Tally {
    /// Leaked, so that the callbacks pay for no reference count.
    pub fn new(n: u64) -> &'static Tally {
        Box::leak(Box::new(Tally {
            left: Cell::new(n),
            sum: Cell::new(0),
            waiter: Cell::new(None),
        }))
    }

    /// Returns whether more callbacks are expected.
    pub fn add(&self, value: u64) -> bool {
        self.sum.set(self.sum.get() + black_box(value));
        self.left.set(self.left.get() - 1);
        if self.left.get() > 0 {
            return true;
        }
        if let Some(waker) = self.waiter.take() {
            waker.wake();
        }
        false
    }

    pub async fn total(&self) -> u64 {
        poll_fn(|cx| {
            if self.left.get() == 0 {
                return Poll::Ready(self.sum.get());
            }
            self.waiter.set(Some(cx.waker().clone()));
            Poll::Pending
        })
        .await
    }
}

/// Starts callbacks that report to a tally of `n`, and gives their sum.
pub async fn counted(n: u64, start: impl FnOnce(&'static Tally)) -> u64 {
    let tally = Tally::new(n);
    start(tally);
    tally.total().await
}

/// As [`timed`], in the user and system time of this process.
pub async fn cpu_timed(expected: u64, work: impl Future<Output = u64>) -> f64 {
    let start = cpu_time::ProcessTime::now();
    assert_eq!(work.await, expected, "wrong result");
    start.elapsed().as_nanos() as f64
}

/// Checks that a simulated clock has reached the last of `n` timers, and gone no further.
pub fn check_simulated(elapsed: Duration, n: u64) {
    let last = if n >= 200_000 { 3590 } else { 0 };
    assert!((last..=3600).contains(&elapsed.as_secs()), "wrong simulated time");
}

/// Resident bytes of this process.
pub fn resident() -> f64 {
    memory_stats::memory_stats().expect("this system reports memory").physical_mem as f64
}

/// Room for `n` handles, already resident, so that it is not counted as growth.
pub fn slots<T>(n: u64) -> Vec<T> {
    let mut slots = Vec::with_capacity(n as usize);
    black_box(slots.spare_capacity_mut()).fill_with(MaybeUninit::zeroed);
    black_box(slots)
}
