//! A work's life before it runs: made, queued, due or cancelled.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::fact::{Change, Id, Mention, Timing};
use super::{Assembly, Draft, label};
use crate::explain::model::*;

/// For each worker of the thread pool, the request that it has and then those that wait for it.
pub(super) type Pool = FxHashMap<u8, VecDeque<usize>>;

impl<'a> Assembly<'a> {
    pub(super) fn made(&mut self, mention: &'a Mention) {
        // An engine may describe a job only when it is running already.
        if let Some(&running) = self.ids.get(&mention.id) {
            return self.describe(running, mention);
        }
        if mention.kind == Kind::Wake
            && let Some(parked) = self.take_parked()
        {
            self.ids.insert(mention.id, parked);
            return;
        }
        let work = self.new_work(Some(mention.id));
        self.describe(work, mention);
        if mention.kind == Kind::Await {
            self.suspend(work);
        }
        if mention.is_engines && !self.reactions.contains(&mention.id) {
            self.enqueue(work, Place::Microtask, None);
        }
    }

    pub(super) fn unfolded(&mut self, mention: &'a Mention, origin: Option<Id>) {
        let known = self.ids.get(&mention.id).copied();
        let index = known.unwrap_or_else(|| self.new_work(Some(mention.id)));
        self.describe(index, mention);
        // Its rounds in between were folded, but it is the interval that it was.
        if let (Kind::Interval, Some(&earlier)) = (mention.kind, self.timers.get(&mention.at)) {
            self.repeat(index, earlier);
            self.relabel(index);
        }
        let work = &mut self.trace.works[index];
        work.made_by = origin.and_then(|origin| self.ids.get(&origin).copied());
        work.cause = work.made_by;
        work.queue = Some(match work.kind {
            Kind::Tick => Place::NextTick,
            Kind::Timeout | Kind::Interval => Place::Timer,
            Kind::Immediate => Place::Immediate,
            Kind::Frame => Place::Frame,
            Kind::Io => Place::Io,
            Kind::Script | Kind::Hook => return,
            Kind::Message | Kind::Event | Kind::Input | Kind::Report => Place::Task,
            Kind::Posted | Kind::Continuation | Kind::Idle => Place::Task,
            _ => Place::Microtask,
        });
    }

    pub(super) fn new_work(&mut self, id: Option<Id>) -> usize {
        let index = self.trace.works.len();
        self.trace.works.push(Work { made_by: self.running_work(), ..Work::default() });
        self.drafts.push(Draft::default());
        self.ids.extend(id.zip(Some(index)));
        index
    }

    pub(super) fn describe(&mut self, index: usize, mention: &'a Mention) {
        // An `await` deep inside a combinator is best placed by the function around it.
        let around = self.stack.filter(|_| mention.kind == Kind::Await);
        let around = around.and_then(|frame| self.trace.frames[frame].at);
        let (work, draft) = (&mut self.trace.works[index], &mut self.drafts[index]);
        (work.kind, work.job) = (mention.kind, mention.job);
        work.hidden = matches!(work.kind, Kind::Adopt | Kind::Combinator | Kind::Promise);
        (draft.given, draft.is_engines) = (mention.label.as_deref(), mention.is_engines);
        self.move_to(index, mention.at.or(self.trace.works[index].at).or(around));
        self.relabel(index);
    }

    /// Gives a work its line. The steps that it has had already light that one instead.
    pub(super) fn move_to(&mut self, index: usize, at: Option<At>) {
        let work = &mut self.trace.works[index];
        let old = std::mem::replace(&mut work.at, at);
        for step in [work.queued, work.ready, work.ran].into_iter().flatten() {
            let step = &mut self.trace.steps[step];
            step.at = if step.at == old { at } else { step.at };
        }
        if let Some(frame) = self.drafts[index].frame {
            self.trace.frames[frame].at = at;
        }
    }

    /// Brings a work's label and rank up to date with what is known of it.
    pub(super) fn relabel(&mut self, index: usize) {
        let work = &mut self.trace.works[index];
        let delay = work.asked.clone().or(work.delay.map(|delay| delay.to_string()));
        work.label = match (work.kind, self.trace.host) {
            (Kind::Script, HostName::Esm) => "module".to_owned(),
            _ => label(work.kind, work.job, self.drafts[index].given, delay.as_deref()),
        };
        if self.trace.host == HostName::Browser {
            work.rank = rank(work);
        }
    }

    pub(super) fn change(&mut self, id: Id, change: &'a Change) {
        let Some(&index) = self.ids.get(&id) else { return };
        let work = &mut self.trace.works[index];
        match *change {
            Change::Waits { on, settles } => self.attach(id, index, on, settles),
            // A timer that is refreshed starts afresh, as a new work.
            Change::Enqueue { queue, ref timing } if work.queue.is_some() => {
                let again = self.new_work(Some(id));
                self.repeat(again, index);
                self.enqueue(again, queue, timing.as_deref());
                if self.trace.works[index].ran.is_none() {
                    self.carry(index, None);
                }
            }
            Change::Enqueue { queue, ref timing } => self.enqueue(index, queue, timing.as_deref()),
            Change::Due => self.due(index),
            Change::Cancel if self.places.place_of(index).is_some() => {
                self.step(Action::Cancel, self.line);
                self.carry(index, None);
            }
            Change::Cancel => {}
            Change::KeepsAlive(true) => _ = self.notes.unrefd.remove(&index),
            Change::KeepsAlive(false) => _ = self.notes.unrefd.insert(index),
            Change::Repeats(previous) => {
                if let Some(&previous) = self.ids.get(&previous) {
                    self.repeat(index, previous);
                }
            }
            Change::Turns(turns) => work.turns = Some(turns),
            Change::Range(range) => work.range = Some(range),
            Change::Part(part) => work.part = Some(part),
            Change::Worker { lane, has_to_wait } => self.join_pool(index, lane, has_to_wait),
            Change::Priority(priority) => {
                work.priority = Some(priority);
                self.relabel(index);
            }
        }
    }

    /// A timer is set again. It keeps its name and its line, whatever code is running.
    fn repeat(&mut self, index: usize, previous: usize) {
        let Work { kind, at, asked, delay, .. } = self.trace.works[previous].clone();
        let work = &mut self.trace.works[index];
        (work.kind, work.at, work.previous) = (kind, at, Some(previous));
        work.asked = asked.or(delay.map(|delay| delay.to_string()));
        self.drafts[index].given = self.drafts[previous].given;
        if self.notes.unrefd.contains(&previous) {
            self.notes.unrefd.insert(index);
        }
    }

    pub(super) fn enqueue(&mut self, index: usize, queue: Place, timing: Option<&Timing>) {
        let cause = self.running_work();
        let queue = match (self.trace.works[index].kind, queue) {
            // A message from the program itself is ready as soon as it is sent.
            (Kind::Message, _) if cause.is_some() => Place::Task,
            (Kind::Posted, _) if timing.is_some() => Place::Timer,
            (Kind::Idle, _) => Place::Task,
            (_, Place::Task) if timing.is_some() => Place::Io,
            _ => queue,
        };
        // What a promise or a waker releases is part of its step.
        let is_released = match self.places.place_of(index) {
            Some(Place::Promise) => self.last_action() == Some(Action::Settle),
            Some(Place::Waker) => self.last_action() == Some(Action::Wake),
            _ => false,
        };
        if !is_released || self.is_folding() {
            self.step(Action::Queue, self.trace.works[index].at);
        }
        let now = self.now();
        let work = &mut self.trace.works[index];
        (work.cause, work.queue, work.queued) = (cause, Some(queue), Some(now));
        work.ready = (queue == Place::Task).then_some(now);
        work.due = timing.map(|timing| self.ms_before_this_loop + timing.due);
        if let Some(timing) = timing.filter(|_| queue == Place::Timer) {
            let kept = timing.delay.map(|delay| delay.to_string());
            let asked = work.asked.take().or(timing.asked.clone());
            (work.delay, work.asked) = (timing.delay, asked.filter(|it| Some(it) != kept.as_ref()));
            self.timers.insert(work.at, index);
            self.relabel(index);
        }
        self.note_outcome(index);
        self.carry(index, Some(queue));
    }

    fn due(&mut self, index: usize) {
        if matches!(self.places.place_of(index), None | Some(Place::Task | Place::Running)) {
            return;
        }
        let work = &self.trace.works[index];
        let just_queued =
            work.queued == Some(self.now()) && (!self.running.is_empty() || work.cause.is_none());
        if !just_queued && self.last_action() != Some(Action::Due) || self.is_folding() {
            self.step(Action::Due, work.at);
        }
        self.make_ready(index);
        self.leave_pool(index);
    }

    fn make_ready(&mut self, index: usize) {
        self.trace.works[index].ready = Some(self.now());
        self.carry(index, Some(Place::Task));
    }

    pub(super) fn begin_phase(&mut self, phase: Phase) {
        self.phase = Some(phase);
        if phase != Phase::Timers {
            return;
        }
        self.pass = Some(Pass { step: self.trace.steps.len(), ms: self.ms });
        // Node has no queue of due timers, and so no event for joining one. A picture needs both.
        let is_due = |&work: &usize| self.trace.works[work].due <= Some(self.ms);
        let due: Vec<_> = self.places.iter(Place::Timer).take_while(is_due).collect();
        if let Some(&first) = due.first() {
            self.step(Action::Due, self.trace.works[first].at);
            due.into_iter().for_each(|work| self.make_ready(work));
        }
    }

    fn join_pool(&mut self, index: usize, lane: u8, has_to_wait: bool) {
        if self.places.place_of(index) != Some(Place::Io) {
            return;
        }
        self.trace.works[index].lane = Some(lane);
        self.carry(index, Some(if has_to_wait { Place::Pool } else { Place::Lane }));
        if !has_to_wait {
            // The worker is done with these, though the loop has not heard so yet.
            for done in self.pool.remove(&lane).unwrap_or_default() {
                self.carry_from_pool(done, Place::Io);
            }
        }
        self.pool.entry(lane).or_default().push_back(index);
    }

    /// A request has completed, so its worker takes the next one.
    fn leave_pool(&mut self, index: usize) {
        let Some(lane) = self.trace.works[index].lane else { return };
        let mut requests = self.pool.remove(&lane).unwrap_or_default();
        while let Some(done) = requests.pop_front_if(|request| *request <= index) {
            self.carry_from_pool(done, Place::Io);
        }
        if let Some(&next) = requests.front() {
            self.carry_from_pool(next, Place::Lane);
        }
        self.pool.insert(lane, requests);
    }

    fn carry_from_pool(&mut self, index: usize, to: Place) {
        let from = self.places.place_of(index);
        if matches!(from, Some(Place::Pool | Place::Lane)) && from != Some(to) {
            self.carry(index, Some(to));
        }
    }
}

/// Chromium runs the ready task of lowest rank.
fn rank(work: &Work) -> u8 {
    let of_a_task = match work.priority {
        Some(Priority::UserBlocking) => Work::ORDINARY - 2,
        Some(Priority::UserVisible) | None => Work::ORDINARY,
        Some(Priority::Background) => Work::ORDINARY + 2,
    };
    match work.kind {
        Kind::Input => 0,
        Kind::Continuation => of_a_task - 1,
        Kind::Idle => Work::ORDINARY + 3,
        _ => of_a_task,
    }
}
