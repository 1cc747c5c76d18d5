//! What happens to a promise, and to what waits on it.

use super::Scene;
use crate::explain::assembly::fact::{Fact, News};
use crate::explain::model::{About, Job, Kind, Settled, Work};
use crate::explain::words::{capital, count, excerpt};

impl Scene<'_> {
    /// How the promise that a work waited on has settled.
    pub(super) fn outcome_for(&self, work: &Work) -> Option<&Settled> {
        self.trace.promises[work.waits_on?].settled.as_ref()
    }

    pub(super) fn attach(&self, index: usize) -> String {
        let work = self.work(index);
        let Some(on) = work.waits_on else {
            return format!("{} waits on a promise. It is in no queue yet.", self.name(index));
        };
        let (promise, name) = (self.promise_name(on), self.name(index));
        let waits = format!("{promise} is still pending, so {name} waits on it, in no queue yet.");
        match work.job {
            Some(Job::ForAwait) => {
                format!("`for await` asks for the next value. {}", capital(&waits))
            }
            _ if self.trace.promises[on].wrapper => format!(
                "Only a plain promise is used as it is. A thenable, or a promise of a subclass, is \
                 wrapped in a new promise, which takes extra microtasks to follow it. {}",
                capital(&waits)
            ),
            _ => waits,
        }
    }

    /// Why a reaction that is queued as soon as it is attached does not simply run.
    pub(super) fn settled_already(&self, index: usize, joins: &str) -> String {
        let work = self.work(index);
        let ready = match work.waits_on.zip(self.outcome_for(work)) {
            Some((promise, _)) if self.trace.promises[promise].internal => None,
            Some((promise, settled)) => {
                Some(format!("{} is {} already", self.promise_name(promise), state(settled)))
            }
            None => None,
        };
        let (otherwise, lesson) = match (work.kind, work.job) {
            (_, Some(Job::Yield)) => (
                "The value that it yields is ready",
                "An async generator awaits each value before it hands it out.",
            ),
            (_, Some(Job::GeneratorReturn)) => (
                "The value that it returns is ready",
                "An async generator awaits what it returns, too.",
            ),
            (_, Some(Job::ForAwait)) => {
                ("The next value is ready", "`for await` waits for each value all the same.")
            }
            (Kind::Await, _) => (
                "What it awaits is ready",
                "An `await` always costs a microtask, even with nothing to wait for.",
            ),
            (_, Some(Job::AfterFinally)) => (
                "What the `finally` callback returned is ready",
                "`finally` always waits for that, as `await` would.",
            ),
            _ if work.hidden => ("Its input is ready", "Even a hidden job has to take its turn."),
            _ => ("Its promise has settled", "A promise's callback never runs on the spot."),
        };
        format!("{}, so {joins}. {lesson}", ready.as_deref().unwrap_or(otherwise))
    }

    /// A promise is resolved with something that has a `then`.
    pub(super) fn begins_to_follow(&self, index: usize, joins: &str) -> String {
        let follower = self.work(index).settles;
        let leader = follower.and_then(|it| self.trace.promises[it].follows?.leader);
        let follower = follower.map_or("a promise".to_owned(), |it| self.promise_name(it));
        let leader = leader.map_or("a thenable, an object with a `then` method".to_owned(), |it| {
            self.promise_name(it)
        });
        format!(
            "{follower} is resolved with {leader}, so it stays pending and has to follow that one. \
             That starts with a hidden job: {joins}."
        )
    }

    pub(super) fn settle(&self, fact: &Fact) -> String {
        let [About::Promise(index)] = self.step().about[..] else {
            return "A promise settles.".into();
        };
        let (promise, name) = (&self.trace.promises[index], self.promise_name(index));
        let (Fact::Promise(_, News::Settled { .. }), Some(settled)) = (fact, &promise.settled)
        else {
            return format!(
                "{name} is resolved already, so resolving or rejecting it again does nothing."
            );
        };
        let is_empty = ["", "()", "undefined"].contains(&settled.value.as_str());
        let value = if is_empty { String::new() } else { format!(" with {}", settled.value) };
        let settler = settled.by.map(|by| self.work(by)).filter(|by| by.settles == Some(index));
        let fails = if self.is_rust { "returns an error" } else { "throws" };
        let what = match settler {
            Some(by) if by.skipped && settled.rejected => {
                format!("The rejection travels on: {name} is rejected{value} too.")
            }
            Some(by) if by.skipped => {
                format!("The value travels on: {name} is fulfilled{value} too.")
            }
            Some(by) if by.kind == Kind::Catch && !settled.rejected => {
                format!("The rejection has been caught, so {name} is fulfilled{value}.")
            }
            Some(by)
                if settled.rejected
                    && matches!(by.kind, Kind::Then | Kind::Catch | Kind::Finally) =>
            {
                format!("The callback {fails}, so {name} is rejected{value}.")
            }
            _ if settled.rejected && promise.of_async_function && promise.follows.is_none() => {
                format!(
                    "An async function that {fails} does not stop its caller. Instead {name} is \
                 rejected{value}."
                )
            }
            _ => format!("{name} is {}{value}.", state(settled)),
        };
        let then = match &self.step().moves[..] {
            _ if self.may_hide_work() => String::new(),
            [] if settled.rejected => " No handler is attached to it yet.".to_owned(),
            [] => " Nothing is waiting on it yet.".to_owned(),
            [only] => {
                format!(
                    " So {}, which was waiting on it, joins the microtask queue.",
                    self.name(only.work)
                )
            }
            several => {
                several.iter().take(8).for_each(|change| self.mention(About::Work(change.work)));
                format!(
                    " So the {} waiting on it join the microtask queue, in the order they were \
                     attached.",
                    count(several.len(), "callback")
                )
            }
        };
        what + &then
    }

    /// What a promise's job is about to do, where its name does not say so.
    pub(super) fn purpose(&self, index: usize) -> Option<String> {
        let work = self.work(index);
        let rejection = self.outcome_for(work).filter(|it| it.rejected).map(|it| &it.value);
        let result = || work.settles.map_or("its promise".to_owned(), |it| self.promise_name(it));
        Some(match (work.kind, work.job, rejection) {
            (Kind::Then, _, Some(_)) if work.skipped => {
                "Its promise was rejected and it has no handler for that, so its callback is \
                 skipped. The job only passes the rejection on."
                    .to_owned()
            }
            (Kind::Catch, ..) if work.skipped => {
                "Its promise was fulfilled, so there is nothing to catch and its callback is \
                 skipped. The job only passes the value on."
                    .to_owned()
            }
            (Kind::Catch, _, Some(reason)) => format!("It catches the rejection, {reason}."),
            (Kind::Then, _, Some(reason)) => {
                format!("Its second callback catches the rejection, {reason}.")
            }
            (Kind::Finally, _, Some(_)) => {
                "Its callback runs whatever the outcome, and does not catch the rejection.".to_owned()
            }
            (Kind::Await, _, Some(reason)) if self.is_rust => {
                format!("Its promise was rejected, so the `await` gives the error \"{reason}\".")
            }
            (Kind::Await, _, Some(reason)) => {
                format!("Its promise was rejected, so the `await` throws {reason}.")
            }
            (_, Some(Job::CallThen), _) => format!(
                "This hidden job calls `then` on what {} was resolved with. The language never \
                 does that on the spot, since a `then` could be anybody's code.",
                result()
            ),
            (_, Some(Job::Follow), _) => {
                let leader = work.waits_on.map(|it| self.promise_name(it));
                let leader = leader.unwrap_or("the promise that was followed".to_owned());
                format!("This hidden job copies the result of {leader} to {}.", result())
            }
            (_, Some(Job::AfterFinally), _) => {
                "This hidden job puts back the result from before the `finally`, whose own value is \
                 ignored."
                    .to_owned()
            }
            (_, Some(job @ (Job::All | Job::AllSettled | Job::Race | Job::Any)), _) => {
                self.collects(work, job)
            }
            (_, Some(Job::SyncIterator), _) => {
                "`for await` awaits each value of a plain iterator in this hidden job, and then \
                 awaits the outcome of that."
                    .to_owned()
            }
            (_, Some(Job::Module), _) => "This hidden job lets the modules go on that were waiting for an import.".to_owned(),
            (_, Some(Job::Yield), _) => "Now the generator can hand out what it yields.".to_owned(),
            (_, Some(Job::CloseIterator), _) => {
                "A `for await` that is left early waits for its iterator to close.".to_owned()
            }
            (Kind::Promise, ..) => {
                "This job comes from code that is not shown: the language's, the host's or a \
                 package's."
                    .to_owned()
            }
            (Kind::Observer, ..) => {
                "An observer is told of all the changes so far in one microtask, not at each change."
                    .to_owned()
            }
            _ => return None,
        })
    }

    fn collects(&self, work: &Work, job: Job) -> String {
        let result = work.settles.and_then(|it| self.trace.promises[it].settled.as_ref());
        let decides = result.is_some_and(|it| it.by == self.step().work);
        let is_over = result.is_some_and(|it| it.step <= self.index) && !decides;
        let rejected = self.outcome_for(work).is_some_and(|it| it.rejected);
        let effect = match job {
            _ if work.settles.is_none() => "",
            _ if is_over => " An earlier input has decided the result, so this one is ignored.",
            Job::Race if decides => " It is the first to settle, so it decides the result.",
            Job::Any if decides && !rejected => " It is the first to be fulfilled, so it wins.",
            Job::All if decides && rejected => " One rejection is enough to reject the whole.",
            _ if decides => " It is the last one that was missing.",
            _ => " Others are still missing.",
        };
        format!("This hidden job hands in the result of one input.{effect}")
    }

    pub(super) fn unhandled(&self, error: &str) -> String {
        format!(
            "The promise that was rejected with \"{}\" still has no handler{}, so it is reported as \
             an unhandled rejection.",
            excerpt(error),
            if self.in_browser() { "" } else { " now that no microtask is left to attach one" },
        )
    }
}

fn state(settled: &Settled) -> &'static str {
    if settled.rejected { "rejected" } else { "fulfilled" }
}
