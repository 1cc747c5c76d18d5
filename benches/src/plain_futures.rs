//! Workloads that any executor can run, since they use only wakers.

use std::future::poll_fn;
use std::hint::black_box;
use std::task::Poll;

use futures::StreamExt;
use futures::channel::{mpsc, oneshot};
use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;

/// Goes to the back of the run queue once. Cheaper than tokio's `yield_now`,
/// which also waits for a turn of the driver.
pub async fn yield_once() {
    let mut yielded = false;
    poll_fn(move |cx| {
        if std::mem::replace(&mut yielded, true) {
            return Poll::Ready(());
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}

pub async fn after_yielding(value: u64) -> u64 {
    yield_once().await;
    black_box(value)
}

/// A future that wakes itself `n` times, which any executor can run.
pub async fn self_wake(n: u64) -> u64 {
    let mut count = 0;
    for _ in 0..n {
        yield_once().await;
        count = black_box(count + 1);
    }
    count
}

/// `n` requests to a task that `spawn` starts, each answered on a oneshot channel.
pub async fn oneshots(n: u64, spawn: impl FnOnce(LocalBoxFuture<'static, ()>)) -> u64 {
    let (ask, requests) = mpsc::unbounded::<oneshot::Sender<u64>>();
    spawn(Box::pin(requests.for_each(async |answer| answer.send(1).unwrap())));
    let mut sum = 0;
    for _ in 0..n {
        let (answer, answered) = oneshot::channel();
        ask.unbounded_send(answer).unwrap();
        sum += answered.await.unwrap();
    }
    sum
}

pub async fn unordered(n: u64) -> u64 {
    let all: FuturesUnordered<_> = (0..n).map(after_yielding).collect();
    all.fold(0, async |sum, i| sum + i).await
}
