//! `p-limit`: at most so many jobs at once, in the order they were asked for.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use futures::channel::oneshot;
use futures::future::join_all;
use jsloop::Task;
use jsloop::prelude::*;

use super::elapsed_ms;

struct Limiter {
    free: Cell<usize>,
    waiting: RefCell<VecDeque<oneshot::Sender<Permit>>>,
}

/// Passes its place on when it is dropped, even by an abort.
struct Permit(Rc<Limiter>);

impl Drop for Permit {
    fn drop(&mut self) {
        let next = self.0.waiting.borrow_mut().pop_front();
        match next {
            Some(next) => _ = next.send(Permit(Rc::clone(&self.0))),
            None => self.0.free.update(|free| free + 1),
        }
    }
}

impl Limiter {
    fn new(limit: usize) -> Rc<Limiter> {
        Rc::new(Limiter { free: limit.into(), waiting: RefCell::default() })
    }

    async fn acquire(self: Rc<Self>) -> Permit {
        if self.free.get() > 0 {
            self.free.update(|free| free - 1);
            return Permit(self);
        }
        let (give, given) = oneshot::channel();
        self.waiting.borrow_mut().push_back(give);
        given.await.unwrap()
    }

    fn run<T: 'static>(self: &Rc<Self>, job: impl Future<Output = T> + 'static) -> Task<T> {
        let permit = Rc::clone(self).acquire();
        Task::spawn(async {
            let _permit = permit.await;
            job.await
        })
    }
}

/// Gives the time at which it finished.
async fn job(ms: u32) -> u128 {
    sleep(ms).await.unwrap();
    elapsed_ms()
}

#[jsloop::test]
async fn two_run_at_a_time() {
    let limiter = Limiter::new(2);
    let jobs = [30, 10, 10, 25, 5].map(|ms| limiter.run(job(ms)));
    assert_eq!(join_all(jobs).await, [30, 10, 20, 45, 35]);
}

#[jsloop::test]
async fn an_aborted_job_gives_up_its_place() {
    let limiter = Limiter::new(1);
    let [running, queued, last] = [1000, 1000, 10].map(|ms| limiter.run(job(ms)));
    job(5).await;
    queued.abort();
    running.abort();
    assert_eq!(last.await, 15);
    assert_eq!(limiter.free.get(), 1);
}
