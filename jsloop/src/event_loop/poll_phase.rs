//! The poll phase: a task for each thing that has finished, and a drain after each task.

use crate::clock::Nanos;
use crate::event_loop::{Core, Flow, current};
use crate::io::ports::PortState;
use crate::job::Job;
use crate::mailbox::Message;
use crate::position::Caller;
use crate::queues::macrotasks::Macrotask;
use crate::spans::Kind;

/// A poll phase delivers at most this many channel messages, so that a flood cannot starve timers.
const MESSAGES_PER_POLL: usize = 1024;

impl Core {
    pub(crate) fn poll_phase(&self, horizon: Option<Nanos>) -> Flow {
        let _phase = self.spans.phase("poll");
        self.wait_for_work(horizon)?;
        // Collected once, so whatever these tasks start is delivered in a later turn.
        self.queue_finished_io();
        loop {
            let Some(task) = self.macrotasks.pop() else { break };
            self.run_macrotask(task)?;
        }
        self.serve_message_ports()
    }

    #[inline]
    pub(crate) fn run_macrotask(&self, task: Macrotask) -> Flow {
        if let Macrotask::Timer(key) = task {
            let depth = self.timers.borrow_mut().timers.get_mut(key).map(|timer| timer.depth);
            self.timer_depth.set(depth.unwrap_or(0));
        }
        let flow = self.end_lone_task(match task {
            Macrotask::Job(job) => job.run(),
            Macrotask::Timer(key) => self.fire(key),
            Macrotask::Request(key) => {
                let job = self.requests.borrow_mut().remove(key);
                job.map_or(Ok(()), Job::run)
            }
        });
        self.timer_depth.set(0);
        flow
    }

    #[inline]
    pub(crate) fn queue_finished_io(&self) {
        if self.mailbox.has_mail() {
            self.read_mail();
        }
        if let Some(poller) = self.poller.get() {
            poller.collect(&mut |at, waker| {
                self.spans.name_next(|| "a socket may be ready".into());
                self.queue_task(
                    Kind::Io,
                    at,
                    Job::new(move || {
                        waker.wake();
                        Ok(())
                    }),
                );
            });
        }
        if self.requests.borrow().len() > 0 || self.requests.borrow().any_finished() {
            self.queue_finished_requests();
        }
        if !self.ports.borrow().ringing.is_empty() {
            self.queue_messages();
        }
    }

    pub(crate) fn queue_task(&self, kind: Kind, at: Caller, job: Job) {
        self.macrotasks.push_job(kind, at, job);
    }

    fn read_mail(&self) {
        self.watchdog.idle_since.set(None);
        for message in self.mailbox.collect() {
            match message {
                Message::Done(key) => self.requests.borrow_mut().finish(key),
                Message::Ring(key) => self.ports.borrow_mut().ringing.push_back(key),
                Message::Released(key) => self.release_waker(key),
                Message::Wake(waker) => {
                    let at = self.started_at(waker.key());
                    self.spans.name_next(|| "a wake from outside the loop".into());
                    self.queue_task(
                        Kind::Io,
                        at,
                        Job::new(move || {
                            waker.acknowledge();
                            current().wake(waker.key());
                            Ok(())
                        }),
                    );
                }
            }
        }
    }

    fn queue_finished_requests(&self) {
        let mut requests = self.requests.borrow_mut();
        if requests.any_delayed() {
            requests.finish_due(self.time.now());
        }
        let now = || self.time.now();
        requests.collect(now, |key, work| {
            self.spans.due(work);
            self.macrotasks.push(Macrotask::Request(key));
        });
    }

    fn queue_messages(&self) {
        // A browser runs one task a turn, so there the bound is on those that wait.
        let mut room = MESSAGES_PER_POLL.saturating_sub(self.macrotasks.len()).max(1);
        let ringing = self.ports.borrow().ringing.len();
        for _ in 0..ringing {
            let mut ports = self.ports.borrow_mut();
            let Some(key) = ports.ringing.pop_front() else { break };
            let Some(Some(port)) = ports.open.get_mut(key) else { continue };
            let ready = &self.macrotasks;
            let before = ready.len();
            let state = port(room, ready);
            room -= ready.len() - before;
            match state {
                PortState::Empty => {}
                PortState::MayHaveMore => ports.ringing.push_back(key),
                PortState::Closed => {
                    let port = ports.open.remove(key);
                    drop(ports);
                    drop(port);
                }
            }
            if room == 0 {
                break;
            }
        }
    }
}
