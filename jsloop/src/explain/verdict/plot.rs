//! A run with its code boiled away: for each work, what it did to the others.
//!
//! Two questions are put to a plot. What could still happen if one work stopped short? That is
//! `needs.rs`. And in which order would it all happen if something were late? That is `replay.rs`.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::clock::Millis;
use crate::explain::model::{Action, Job, Kind, Phase, Place, Trace, Work};

/// One thing that a work does. Within a step, they come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    Spend(Duration),
    WarmUp(Duration),
    /// It settles a promise, unless another work has got there first.
    Settle(usize),
    /// It hands in one input of a promise that waits for all of them.
    HandIn(usize),
    Cancel(usize),
    /// It queues a work, sets it, or attaches it to a promise.
    Ask(usize),
    /// It lets a work go on that waited for something other than a known promise.
    Release(usize),
    Print(usize),
}

pub(super) struct Plot {
    /// What each work does, with the steps at which it does so.
    pub effects: Vec<Vec<(usize, Effect)>>,
    /// For each work, the one whose effects include its own. That is itself, unless it ran inside
    /// another, or was called on the spot straight after it.
    pub owner: Vec<usize>,
    /// The works that no other work asked for.
    pub roots: Vec<usize>,
    /// The works that can settle each promise.
    pub settlers: Vec<Vec<usize>>,
    /// The state before anything has run.
    pub start: Progress,
}

/// How far a plot has got.
#[derive(Clone)]
pub(super) struct Progress {
    pub is_asked: Vec<bool>,
    /// Whether each work still needs an [`Effect::Release`].
    pub is_held: Vec<bool>,
    /// The promise that each work needs.
    pub waits_on: Vec<Option<usize>>,
    /// How many more effects each promise needs. It has settled at 0.
    missing: Vec<usize>,
    waiters: Vec<Vec<usize>>,
}

impl Progress {
    /// Carries out an effect, and gives the works that have nothing left to wait for but the loop.
    pub fn apply(&mut self, effect: Effect) -> Vec<usize> {
        match effect {
            Effect::Ask(work) => {
                self.is_asked[work] = true;
                match self.waits_on[work] {
                    Some(promise) if self.missing[promise] > 0 => self.waiters[promise].push(work),
                    _ if !self.is_held[work] => return vec![work],
                    _ => {}
                }
            }
            Effect::Release(work) => {
                let was_held = std::mem::take(&mut self.is_held[work]);
                if was_held && self.is_asked[work] {
                    return vec![work];
                }
            }
            Effect::Settle(promise) | Effect::HandIn(promise) => {
                self.missing[promise] = self.missing[promise].saturating_sub(1);
                if self.missing[promise] == 0 {
                    return std::mem::take(&mut self.waiters[promise]);
                }
            }
            _ => {}
        }
        Vec::new()
    }
}

/// Stands for the step at which a work ends.
const AT_THE_END: usize = usize::MAX;

impl Plot {
    /// `warm_ups` has the milliseconds before each step that a faster machine would not spend.
    pub fn of(trace: &Trace, warm_ups: &FxHashMap<usize, f64>) -> Plot {
        let (works, promises) = (trace.works.len(), trace.promises.len());
        let mut plot = Plot {
            effects: vec![Vec::new(); works],
            owner: owners(trace),
            roots: Vec::new(),
            settlers: vec![Vec::new(); promises],
            start: Progress {
                is_asked: vec![false; works],
                is_held: vec![false; works],
                waits_on: vec![None; works],
                missing: vec![1; promises],
                waiters: vec![Vec::new(); promises],
            },
        };
        plot.add_works(trace);
        plot.add_promises(trace);
        plot.add_steps(trace, warm_ups);
        plot.effects.iter_mut().for_each(|effects| effects.sort_unstable());
        plot
    }

    fn add(&mut self, work: usize, step: usize, effect: Effect) {
        self.effects[self.owner[work]].push((step, effect));
        if let Effect::Settle(promise) | Effect::HandIn(promise) = effect {
            self.settlers[promise].push(work);
        }
    }

    fn add_works(&mut self, trace: &Trace) {
        for (index, work) in trace.works.iter().enumerate() {
            let asked = work.attached.or(work.queued);
            if self.owner[index] != index || asked.or(work.ran).is_none() {
                continue;
            }
            match work.made_by {
                // One that comes out of a fold was asked for at some step that is not known.
                Some(maker) => self.add(maker, asked.unwrap_or(0), Effect::Ask(index)),
                None => self.roots.push(index),
            }
            let is_known = |&promise: &usize| trace.promises[promise].settled.is_some();
            self.start.waits_on[index] = work.waits_on.filter(is_known);
            if work.attached.is_some() && self.start.waits_on[index].is_none() {
                self.start.is_held[index] = true;
                if let Some((cause, queued)) = work.cause.zip(work.queued) {
                    self.add(cause, queued, Effect::Release(index));
                }
            }
        }
    }

    fn add_promises(&mut self, trace: &Trace) {
        let settled = |promise: Option<usize>| trace.promises[promise?].settled.as_ref();
        let mut inputs = vec![0; trace.promises.len()];
        for (index, work) in trace.works.iter().enumerate() {
            let Some((promise, result)) = work.settles.zip(settled(work.settles)) else { continue };
            let agrees =
                settled(work.waits_on).is_none_or(|input| input.rejected == result.rejected);
            match (work.job, result.rejected) {
                (Some(Job::All), false) | (Some(Job::Any), true) | (Some(Job::AllSettled), _) => {
                    inputs[promise] += 1;
                    self.add(index, AT_THE_END, Effect::HandIn(promise));
                }
                // Any of these could have been the first.
                (Some(Job::All | Job::Any), _) if agrees => {
                    self.add(index, AT_THE_END, Effect::Settle(promise));
                }
                (Some(Job::Race), _) => self.add(index, AT_THE_END, Effect::Settle(promise)),
                _ => {}
            }
        }
        for (index, promise) in trace.promises.iter().enumerate() {
            let Some(settled) = &promise.settled else { continue };
            match settled.by {
                _ if inputs[index] > 0 => self.start.missing[index] = inputs[index],
                Some(by) => self.add(by, settled.step, Effect::Settle(index)),
                None => self.start.missing[index] = 0,
            }
            let could_have_won = inputs[index] == 0 && promise.follows.is_none();
            for &rival in promise.too_late.iter().filter(|_| could_have_won) {
                self.add(rival, AT_THE_END, Effect::Settle(index));
            }
        }
    }

    fn add_steps(&mut self, trace: &Trace, warm_ups: &FxHashMap<usize, f64>) {
        for (index, (step, next)) in trace.steps.iter().zip(&trace.steps[1..]).enumerate() {
            let Some(work) = step.work else { continue };
            if let Some(line) = step.printed {
                self.add(work, index, Effect::Print(line));
            }
            for change in step.moves.iter().filter(|change| change.to.is_none()) {
                if change.from != Some(Place::Running) {
                    self.add(work, index, Effect::Cancel(change.work));
                }
            }
            // On the real clock, most time inside a callback is the doing of the machine.
            let spent = match trace.virtual_clock {
                true if step.stack.is_some() => {
                    next.ms.duration().saturating_sub(step.ms.duration())
                }
                true => Duration::ZERO,
                false => {
                    step.lasts.filter(|_| step.action != Action::Idle).unwrap_or(0.0).duration()
                }
            };
            let warm_up = warm_ups.get(&(index + 1)).copied().unwrap_or(0.0).duration().min(spent);
            if !warm_up.is_zero() {
                self.add(work, index + 1, Effect::WarmUp(warm_up));
            }
            if spent > warm_up {
                self.add(work, index + 1, Effect::Spend(spent - warm_up));
            }
        }
    }
}

fn owners(trace: &Trace) -> Vec<usize> {
    let mut owners: Vec<_> = (0..trace.works.len()).collect();
    let (mut depth, mut outermost) = (0_usize, None);
    for step in &trace.steps {
        for change in &step.moves {
            if change.to == Some(Place::Running) {
                let Work { kind, .. } = trace.works[change.work];
                let is_at_exit = matches!(step.phase, Phase::BeforeExit | Phase::Exit);
                match outermost {
                    Some(outer) if depth > 0 || kind == Kind::Hook && !is_at_exit => {
                        owners[change.work] = outer;
                    }
                    _ => outermost = Some(change.work),
                }
                depth += 1;
            } else if change.from == Some(Place::Running) {
                depth = depth.saturating_sub(1);
            }
        }
    }
    owners
}
