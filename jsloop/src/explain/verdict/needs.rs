//! Does one line need another?
//!
//! Stop the first line's work at some step, and let everything else happen that still can. If the
//! second line's work never gets to run, no timing could have put it first.

use super::plot::{Effect, Plot};
use crate::explain::model::{Kind, Trace};

/// If `later` cannot run unless `earlier` gets past the step `stop`: the works that lead from the one
/// to the other, ending with `later`.
pub(super) fn path(
    trace: &Trace,
    plot: &Plot,
    (earlier, stop): (usize, usize),
    later: usize,
) -> Option<Vec<usize>> {
    let earlier = plot.owner[earlier];
    let mut progress = plot.start.clone();
    for (index, work) in trace.works.iter().enumerate() {
        // Under other timing, something else might have woken a task, or settled a promise that
        // never did settle. So neither counts as a need.
        progress.is_held[index] &= work.kind != Kind::Wake && work.cause.is_some();
    }
    let mut can_run = vec![false; trace.works.len()];
    let mut runnable = plot.roots.clone();
    while let Some(work) = runnable.pop() {
        if std::mem::replace(&mut can_run[work], true) {
            continue;
        }
        let happens = |&&(step, _): &&(usize, Effect)| work != earlier || step <= stop;
        for &(_, effect) in plot.effects[work].iter().take_while(happens) {
            runnable.extend(progress.apply(effect));
        }
    }

    let is_stopped = |work: usize| plot.owner[work] == earlier || !can_run[plot.owner[work]];
    let mut path = vec![later];
    while path.len() <= trace.works.len() {
        let last = path[path.len() - 1];
        let (index, work) = (plot.owner[last], &trace.works[plot.owner[last]]);
        let before = match progress.waits_on[index] {
            _ if can_run[index] => return None,
            _ if !progress.is_asked[index] => work.made_by?,
            Some(promise) => *plot.settlers[promise].iter().find(|&&it| is_stopped(it))?,
            None => work.cause?,
        };
        if plot.owner[before] == earlier {
            path.reverse();
            return Some(path);
        }
        path.push(before);
    }
    None
}
