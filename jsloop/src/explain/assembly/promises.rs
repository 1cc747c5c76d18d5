//! Promises, and the reactions that wait on them.

use super::Assembly;
use super::fact::{Change, Fact, Id, Key, Maker, News, Origin};
use crate::explain::model::*;

impl Assembly<'_> {
    pub(super) fn promise_made(&mut self, key: Key, origin: &Origin) {
        // Making a promise is no step of its own. It is there by the next.
        let (index, made) = (self.trace.promises.len(), self.trace.steps.len());
        self.trace.promises.push(Promise { made, last_used: made, ..Promise::default() });
        self.keys.insert(key, index);
        self.describe_promise(index, origin);
    }

    fn describe_promise(&mut self, index: usize, Origin { maker, call, at }: &Origin) {
        if &**call == "new Promise" {
            self.new_promise = self.stack.map(|frame| (index, frame));
        }
        let promise = &mut self.trace.promises[index];
        promise.at = *at;
        promise.of_async_function = *maker == Maker::AsyncFunction;
        promise.wrapper = *maker == Maker::Wrapper;
        if !promise.named {
            let is_a_packages =
                at.is_some_and(|at| self.trace.sources[at.source].package.is_some());
            promise.internal = *maker == Maker::Internal || is_a_packages;
            promise.label = match (maker, &**call) {
                (Maker::AsyncFunction, "") => "async function".to_owned(),
                (Maker::AsyncFunction, function) => format!("{function}()"),
                (_, "") => "promise".to_owned(),
                (_, call) => call.to_owned(),
            };
        }
    }

    /// A function that ends with `new Promise` lends it its name, as `sleep` does.
    pub(super) fn name_after_function(&mut self, left: usize) {
        let Some((index, _)) = self.new_promise.take_if(|&mut (_, frame)| frame == left) else {
            return;
        };
        let (promise, function) = (&mut self.trace.promises[index], &self.trace.frames[left].name);
        if !promise.named && !function.starts_with('(') {
            promise.label = format!("{function}()");
        }
    }

    fn promise(&self, key: Key) -> Option<usize> {
        self.keys.get(&key).copied().filter(|_| key != 0)
    }

    pub(super) fn promise_news(&mut self, key: Key, news: &News) {
        let Some(index) = self.promise(key) else { return };
        let (next_step, by) = (self.trace.steps.len(), self.running_work());
        match news {
            News::Is(origin) => self.describe_promise(index, origin),
            News::Named(name) if !self.trace.promises[index].named => {
                let promise = &mut self.trace.promises[index];
                (promise.label, promise.named, promise.internal) = ((**name).into(), true, false);
            }
            News::Named(_) => {}
            News::Follows(leader) => {
                let follows = Follows { step: next_step, leader: self.promise(*leader) };
                self.trace.promises[index].follows.get_or_insert(follows);
            }
            News::Settled { rejected, value } => self.settle(index, *rejected, value),
            News::Ignored => {
                self.trace.promises[index].too_late.extend(by);
                // Each loser of a combinator does this, and its own sentence says so.
                if by.is_none_or(|by| !self.trace.works[by].hidden) {
                    self.promise_step(index);
                }
            }
            News::Forgotten => _ = self.keys.remove(&key),
        }
    }

    fn promise_step(&mut self, index: usize) {
        // What settles as a function returns belongs to that function's last line.
        let last = self.trace.steps.last().filter(|last| last.action == Action::Return);
        let promise = &self.trace.promises[index];
        let born_here = promise.at.filter(|_| promise.made == self.trace.steps.len());
        self.step(Action::Settle, born_here.or(self.line).or(last.and_then(|last| last.at)));
        if !self.is_folding() {
            self.last_step().about = vec![About::Promise(index)];
        }
        self.trace.promises[index].last_used = self.now();
    }

    fn settle(&mut self, index: usize, rejected: bool, value: &str) {
        let (promise, by) = (&self.trace.promises[index], self.running_work());
        if promise.settled.is_some() {
            return;
        }
        let waiters = self.waiters.remove(&index).unwrap_or_default();
        let mut step = self.trace.steps.len();
        // Every `then` and every async function fulfils a promise, which often nobody wants.
        let is_a_result = promise.of_async_function
            || by.is_some_and(|by| self.trace.works[by].settles == Some(index));
        let is_news = promise.made < step && (promise.named || !is_a_result);
        if !waiters.is_empty() || !promise.internal && (rejected || is_news) {
            self.promise_step(index);
            step = self.now();
        }
        let promise = &mut self.trace.promises[index];
        promise.settled = Some(Settled { step, by, rejected, value: value.to_owned() });
        promise.last_used = step;
        for waiter in waiters {
            let still_waits = self.places.place_of(waiter) == Some(Place::Promise);
            if still_waits && self.drafts[waiter].is_engines {
                self.enqueue(waiter, Place::Microtask, None);
            }
        }
    }

    pub(super) fn attach(&mut self, id: Id, index: usize, on: Key, settles: Key) {
        let (promise, settles) = (self.promise(on), self.promise(settles));
        let work = &mut self.trace.works[index];
        (work.waits_on, work.settles) = (promise, settles);
        if work.ran.is_some() || work.queued.is_some() {
            return self.note_outcome(index);
        }
        let is_engines = self.drafts[index].is_engines;
        let has_to_wait = match self.next_fact {
            _ if is_engines => {
                on != 0 && promise.is_none_or(|it| self.trace.promises[it].settled.is_none())
            }
            Some(Fact::Work(next, Change::Enqueue { .. })) => *next != id,
            _ => true,
        };
        if has_to_wait {
            self.step(Action::Attach, self.trace.works[index].at);
            self.trace.works[index].attached = Some(self.now());
            self.carry(index, Some(Place::Promise));
            promise.inspect(|&promise| self.waiters.entry(promise).or_default().push(index));
        } else if is_engines {
            self.enqueue(index, Place::Microtask, None);
        }
    }

    /// A reaction is queued or runs, so its promise has settled. Has it a handler for that?
    pub(super) fn note_outcome(&mut self, index: usize) {
        let work = &mut self.trace.works[index];
        let Some(promise) = work.waits_on.map(|promise| &mut self.trace.promises[promise]) else {
            return;
        };
        promise.last_used = promise.last_used.max(work.ran.or(work.queued).unwrap_or(0));
        work.skipped = promise.settled.as_ref().is_some_and(|settled| match work.kind {
            Kind::Then => settled.rejected && work.job.is_none(),
            Kind::Catch => !settled.rejected,
            _ => false,
        });
    }
}
