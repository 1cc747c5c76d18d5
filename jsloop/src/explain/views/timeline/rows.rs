//! Which steps share a row, and which rows only repeat the ones before?

use std::ops::Range;

use crate::explain::model::{Action, At, Kind, Step, Trace};

/// A stretch of rows is folded once this many of them only repeat the ones before.
pub(super) const WORTH_FOLDING: usize = 12;
/// The longest cycle of rows that counts as a repeat.
const LONGEST_CYCLE: usize = 12;
/// What shows that a callback has carried on, after others have run inside it.
pub(super) const RESUMING: [Action; 4] = [Action::Call, Action::Log, Action::Queue, Action::Attach];

/// The steps of each row. A callback starts one, and so do a sleep, a paint, a flood of callbacks
/// and the end.
pub(super) fn rows(trace: &Trace) -> Vec<Range<usize>> {
    let mut rows: Vec<Range<usize>> = Vec::new();
    let mut row_work = None;
    for (index, step) in trace.steps.iter().enumerate() {
        // Callbacks can run inside another, which then carries on in a row of its own.
        let resumes = step.work != row_work
            && (step.action == Action::Log
                || step.work.is_some() && RESUMING.contains(&step.action));
        let is_between_callbacks = step.action == Action::Fold && step.work != row_work
            || step.action == Action::Paint && step.work.is_none();
        let begins = matches!(step.action, Action::Run | Action::Idle | Action::End);
        match rows.last_mut() {
            Some(row) if !(begins || resumes || is_between_callbacks) => {
                row.end = index + 1;
            }
            _ => {
                rows.push(index..index + 1);
                row_work = step.work;
            }
        }
    }
    rows
}

/// What two rows share if one repeats the other.
pub(super) type Shape = (Action, Option<(Kind, Option<At>)>);

pub(super) fn shape(trace: &Trace, first: &Step) -> Shape {
    (first.action, first.work.map(|work| (trace.works[work].kind, trace.works[work].at)))
}

/// If the rows open with a cycle that goes on and on: its length, and how many rounds of it follow
/// the first two.
pub(super) fn repetition(shapes: &[Shape]) -> Option<(usize, usize)> {
    (1..=LONGEST_CYCLE).find_map(|cycle| {
        let matching = shapes.iter().zip(shapes.get(cycle..)?).take_while(|(a, b)| a == b).count();
        let repeats = (matching / cycle).saturating_sub(1);
        (repeats >= 3 && repeats * cycle >= WORTH_FOLDING).then_some((cycle, repeats))
    })
}
