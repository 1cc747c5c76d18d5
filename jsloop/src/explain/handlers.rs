//! Which of an engine's promise handlers had to wait?
//!
//! An engine says that it attaches a handler, but not whether the promise is pending, and its jobs
//! are opaque until they run. So the answer is worked out afterwards, from what became of each.

use rustc_hash::FxHashMap;

use super::fact::{Fact, Mention, Stamped};
use super::trace::Kind;

/// For each `HandlerAttached` fact whose promise was pending, by its index, the id under which the
/// handler is mentioned next: that of the job which calls it, or else its own.
pub(super) fn that_waited(facts: &[Stamped]) -> FxHashMap<usize, u64> {
    let mut waited = FxHashMap::default();
    let mut undecided = FxHashMap::default();
    let (mut job, mut job_began, mut jobs_queued) = (0, 0, 0_i64);
    for (index, Stamped(_, fact)) in facts.iter().enumerate() {
        match fact {
            Fact::HandlerAttached { handler, .. } => _ = undecided.insert(handler.id, index),
            Fact::Enqueue { work, .. } => jobs_queued += i64::from(work.kind == Kind::Promise),
            Fact::Run { work, .. } => {
                (job, job_began) = (work.id, index);
                jobs_queued -= i64::from(work.kind == Kind::Promise);
            }
            Fact::HandlerCalled(id) => {
                let Some(attached) = undecided.remove(id) else { continue };
                // An engine may also call a handler inside the very job that attached it.
                let had_settled = queued_at_once(facts, attached).is_some_and(|it| it.id == job);
                if attached < job_began && !had_settled {
                    waited.insert(attached, job);
                }
            }
            // One of a pair is always dropped, and its partner stands for both.
            Fact::HandlerDropped(id) => {
                let Some(attached) = undecided.remove(id) else { continue };
                if partner(facts, attached).is_none() && is_worth_showing(facts, attached) {
                    waited.insert(attached, *id);
                }
            }
            Fact::End { .. } | Fact::Panic => break,
            _ => {}
        }
    }
    // The rest are waiting still. But if a job never ran, nobody can tell which of them it is for.
    if jobs_queued == 0 {
        let is_undecided = |index: usize| match &facts[index].1 {
            Fact::HandlerAttached { handler, .. } => undecided.contains_key(&handler.id),
            _ => false,
        };
        for (&id, &attached) in &undecided {
            let stands_for_its_pair = partner(facts, attached)
                .is_none_or(|partner| partner > attached && is_undecided(partner));
            if stands_for_its_pair && is_worth_showing(facts, attached) {
                waited.insert(attached, id);
            }
        }
    }
    waited
}

/// An `await`, a `finally` and the like attach two handlers, one for each outcome.
fn partner(facts: &[Stamped], attached: usize) -> Option<usize> {
    let is_second = |index: usize| {
        matches!(facts.get(index), Some(Stamped(_, Fact::HandlerAttached { is_second: true, .. })))
    };
    if is_second(attached) {
        attached.checked_sub(1)
    } else {
        is_second(attached + 1).then_some(attached + 1)
    }
}

/// The work that is queued in the same breath, as a handler's job is if its promise has settled.
fn queued_at_once(facts: &[Stamped], attached: usize) -> Option<&Mention> {
    let last = partner(facts, attached).map_or(attached, |partner| partner.max(attached));
    let mut after = facts[last + 1..].iter().map(|fact| &fact.1);
    match after.find(|fact| !matches!(fact, Fact::Block { .. }))? {
        Fact::Enqueue { work, .. } => Some(work),
        _ => None,
    }
}

/// For a handler that is never called: did it wait, and did the program itself attach it?
fn is_worth_showing(facts: &[Stamped], attached: usize) -> bool {
    let Fact::HandlerAttached { handler, .. } = &facts[attached].1 else { return false };
    let had_settled = queued_at_once(facts, attached).is_some_and(|job| job.kind == Kind::Promise);
    handler.kind != Kind::Promise && handler.at.is_some() && !had_settled
}
