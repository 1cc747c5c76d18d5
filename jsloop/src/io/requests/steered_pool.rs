//! In which order does the pool's work end? In a search, the schedule decides.
//!
//! The work still goes to four real threads, first come, first served. But each piece waits at a
//! gate, and is given a deadline on the virtual clock from the moment that it has a worker. At that
//! deadline the loop opens the gate and waits for the result. So pieces run one at a time, what they
//! do to shared state happens in the same order on every replay, and a fifth cannot end before one
//! of the first four has.
//!
//! Work that waits for the loop or for other work cannot be ordered like this. When that shows, all
//! the gates are opened, and the pool runs freely for the rest of the run.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::time::Duration;

use super::{Deadline, Requests, WaitsFor};
use crate::clock::{MILLISECOND, Moment, Nanos, Note};
use crate::io::pool::THREADS;
use crate::job::Job;
use crate::mailbox::Message;
use crate::memory::Key;
use crate::position::{Caller, Position};
use crate::spans::Kind;

/// How long the loop waits for a piece of work, or the work for the loop.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct SteeredPool {
    /// What has a worker, with its deadline.
    working: Vec<(Gated, Deadline)>,
    queue: VecDeque<Gated>,
    has_stalled: bool,
}

/// The loop's hold on one piece of work. If it is dropped, the work goes ahead and reports by mail.
struct Gated {
    request: Key,
    at: Position,
    gate: Sender<()>,
    /// Says that the work is done, and whether it had waited for its gate.
    done: Receiver<bool>,
}

impl Requests {
    pub(in crate::io) fn is_pool_steered(&self) -> bool {
        self.time.is_steered() && !self.steered_pool.borrow().has_stalled
    }

    /// Hands over `work`. The request is delivered once its deadline and `turns` have gone by.
    pub(in crate::io) fn start_on_steered_pool(
        &self,
        at: Caller,
        (deliver, work): (Job, impl FnOnce() + Send + 'static),
        turns: u32,
    ) -> (Key, io::Result<()>) {
        let (request, id) = self.add(Kind::Io, at, deliver, turns);
        self.spans.enqueue(id, None);
        let ((gate, opened), (report, done)) = (channel(), sync_channel(0));
        let mailbox = Arc::clone(&self.mailbox);
        let submitted = self.submit(Box::new(move || {
            let has_waited = opened.recv_timeout(PATIENCE).is_ok();
            work();
            if report.send(has_waited).is_err() {
                mailbox.post(Message::RequestDone(request));
            }
        }));
        if submitted.is_ok() {
            let gated = Gated { request, at: self.spans.position(at), gate, done };
            self.steered_pool.borrow_mut().queue.push_back(gated);
            self.employ_a_free_worker(self.time.now());
        }
        (request, submitted)
    }

    fn employ_a_free_worker(&self, from: Nanos) {
        let mut pool = self.steered_pool.borrow_mut();
        if pool.working.len() < THREADS
            && let Some(gated) = pool.queue.pop_front()
        {
            let ms = self.time.jitter(Moment::PoolWork(gated.at));
            let due = (from / MILLISECOND + Nanos::from(ms)).saturating_mul(MILLISECOND);
            self.time.note(Note::Deadline { from, due });
            let deadline = self.set_deadline(gated.request, due);
            pool.working.push((gated, deadline));
        }
    }

    /// If this request, whose deadline has come, is work on the pool: lets it run, and says so.
    pub(super) fn finish_on_steered_pool(&self, request: Key) -> bool {
        let mut pool = self.steered_pool.borrow_mut();
        let Some(index) = pool.working.iter().position(|(it, _)| it.request == request) else {
            return false;
        };
        // It fails only if the work has lost patience and gone ahead, which `done` will say.
        _ = pool.working[index].0.gate.send(());
        let Ok(has_waited) = pool.working[index].0.done.recv_timeout(PATIENCE) else {
            drop(pool);
            self.set_the_pool_free();
            return true;
        };
        let (_, deadline @ (due, _)) = pool.working.remove(index);
        drop(pool);
        self.delays.borrow_mut().remove(&deadline);
        self.finish(request);
        match has_waited {
            true => self.employ_a_free_worker(due),
            false => self.set_the_pool_free(),
        }
        true
    }

    fn set_the_pool_free(&self) {
        self.time.note(Note::PoolStalled);
        let SteeredPool { working, queue, .. } =
            self.steered_pool.replace(SteeredPool { has_stalled: true, ..SteeredPool::default() });
        let working = working.into_iter().map(|(gated, deadline)| {
            self.delays.borrow_mut().remove(&deadline);
            gated
        });
        for gated in working.chain(queue) {
            if let Some(request) = self.all.borrow_mut().get_mut(gated.request) {
                request.waits_for = WaitsFor::Thread;
                self.on_threads.update(|count| count + 1);
            }
        }
    }
}
