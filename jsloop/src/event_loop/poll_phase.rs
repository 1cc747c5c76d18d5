//! The poll phase: a macrotask for each thing that has finished, and a drain after each.

use super::{Core, Flow};
use crate::clock::{Nanos, Note};
use crate::job::{Job, waking};
use crate::mailbox::Message;
use crate::queues::macrotasks::Macrotask;
use crate::spans::Kind;

/// Starting up leaves Node 24 this many callbacks of its own, which its first poll phase runs.
const START_UP_CALLBACKS: u32 = 3;

impl Core {
    pub(super) fn poll_phase(&self, horizon: Option<Nanos>) -> Flow {
        let _phase = self.spans.phase("poll");
        let is_first = !self.waiting.has_polled();
        self.wait_for_work(horizon)?;
        // Collected once, so whatever these macrotasks start is delivered in a later turn.
        self.queue_finished_io();
        while let Some(macrotask) = self.macrotasks.pop() {
            self.run_macrotask(macrotask)?;
        }
        if is_first {
            // Each is followed by a drain, which has work only after a tick has thrown.
            (0..START_UP_CALLBACKS).try_for_each(|_| self.last_drain())?;
        }
        self.io.ports.deliver(|message| self.end_macrotask(message.run()))
    }

    pub(super) fn run_macrotask(&self, macrotask: Macrotask) -> Flow {
        match macrotask {
            Macrotask::Job(job) => self.end_macrotask(job.run()),
            Macrotask::Request(key) => {
                self.end_macrotask(self.io.requests.remove(key).map_or(Ok(()), Job::run))
            }
            Macrotask::Timer(key) => {
                self.timers.set_running(Some(key));
                let flow = self.end_macrotask(self.timers.fire(key));
                self.timers.set_running(None);
                flow
            }
        }
    }

    pub(super) fn queue_finished_io(&self) {
        if self.waiting.mailbox.has_mail() {
            self.read_mail();
        }
        self.io.queue_finished();
    }

    fn read_mail(&self) {
        self.watchdog.note_mail();
        self.time.note(Note::Outside);
        for message in self.waiting.mailbox.collect() {
            match message {
                Message::RequestDone(request) => self.io.requests.finish(request),
                Message::ChannelReady(channel) => self.io.channels.mark_ready(channel),
                Message::WakerDropped(task) => self.tasks.waker_was_dropped(task),
                Message::Wake(task, waker) => {
                    self.spans.name_next(|| "a wake from outside the loop".into());
                    self.macrotasks.push_job(Kind::Io, self.tasks.started_at(task), waking(waker));
                }
            }
        }
    }
}
