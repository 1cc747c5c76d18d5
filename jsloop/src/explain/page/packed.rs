//! A trace, made small enough to put in a page. `unpack.js` is the other half.
//!
//! A long run is a few rows over and over, with indices that creep upwards. So each index is
//! written as its distance from the one before it, which makes those rows equal, and each distinct
//! row is written once. Only the page's own script reads this, so it needs no version.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::explain::model::{About, At, Frame, Promise, Step, Trace, Work};

/// What the page reads of `trace`, as JSON.
pub(super) fn to_json(trace: &Trace) -> String {
    let mut time = Counter::default();
    // These two vary too much to be part of a step's row.
    let times: Vec<_> = trace.steps.iter().map(|it| time.distance(microseconds(it.ms))).collect();
    let says: Vec<_> = trace.steps.iter().map(|it| it.says).collect();
    let packed = (
        (trace.host, &trace.sources, &trace.sentences, &trace.console, &trace.end),
        (&trace.paints, &trace.folds),
        (works(&trace.works), frames(&trace.frames), promises(&trace.promises)),
        (steps(&trace.steps), times, says),
    );
    serde_json::to_string(&packed).expect("a trace holds only numbers, text and lists")
}

fn works(works: &[Work]) -> impl Serialize {
    let [mut queued, mut due, mut waits_on] = [Counter::default(); 3];
    table(works.iter().map(move |it| {
        let due = it.due.map(|ms| due.distance(microseconds(ms)));
        let indices = (queued.maybe(it.queued), due, waits_on.maybe(it.waits_on));
        (it.kind, &it.label, line(it.at), indices, it.hidden, it.priority, it.lane)
    }))
}

fn frames(frames: &[Frame]) -> impl Serialize {
    let mut step = Counter::default();
    table(frames.iter().enumerate().map(move |(index, it)| {
        // Most calls are made by the frame just before them.
        let to_parent = it.parent.map(|parent| index as i64 - parent as i64);
        let variables = it.variables.iter().map(|variable| {
            let values = variable.values.iter().map(|it| (step.to(it.step), &it.text, it.changed));
            (&variable.name, values.collect::<Vec<_>>())
        });
        (&it.name, line(it.at), to_parent, variables.collect::<Vec<_>>())
    }))
}

fn promises(promises: &[Promise]) -> impl Serialize {
    let [mut made, mut last_used, mut settled, mut follows, mut leader] = [Counter::default(); 5];
    table(promises.iter().map(move |it| {
        let steps = (made.to(it.made), last_used.to(it.last_used));
        let settled = it.settled.as_ref().map(|it| (settled.to(it.step), it.rejected, &it.value));
        let follows = it.follows.as_ref().map(|it| (follows.to(it.step), leader.maybe(it.leader)));
        (&it.label, line(it.at), it.internal, steps, settled, follows)
    }))
}

fn steps(steps: &[Step]) -> impl Serialize {
    let [mut turn, mut work, mut stack, mut moved, mut named, mut promise] =
        [Counter::default(); 6];
    table(steps.iter().map(move |it| {
        let indices = (turn.distance(it.turn as i64), work.maybe(it.work), stack.maybe(it.stack));
        let moves: Vec<_> = it.moves.iter().map(|it| (moved.to(it.work), it.from, it.to)).collect();
        let about = it.about.iter().map(|about| match *about {
            About::Work(index) => ("work", named.to(index)),
            About::Promise(index) => ("promise", promise.to(index)),
        });
        let race = it.race.map(|race| (race.rival, race.says));
        let lasts = it.lasts.map(microseconds);
        (it.action, it.phase, line(it.at), indices, moves, about.collect::<Vec<_>>(), lasts, race)
    }))
}

/// The distinct rows, and for each row of the table, which of them it is.
fn table<Row: Eq + Hash + Serialize>(rows: impl Iterator<Item = Row>) -> (Vec<Row>, Vec<usize>) {
    let mut numbers = FxHashMap::default();
    let mut number = |row| {
        let next = numbers.len();
        *numbers.entry(row).or_insert(next)
    };
    let entries = rows.map(&mut number).collect();
    let mut distinct: Vec<_> = numbers.into_iter().collect();
    distinct.sort_unstable_by_key(|&(_, number)| number);
    (distinct.into_iter().map(|(row, _)| row).collect(), entries)
}

/// The last value that was written in one column.
#[derive(Clone, Copy, Default)]
struct Counter(i64);

impl Counter {
    fn distance(&mut self, value: i64) -> i64 {
        value.wrapping_sub(std::mem::replace(&mut self.0, value))
    }

    fn to(&mut self, index: usize) -> i64 {
        self.distance(index as i64)
    }

    fn maybe(&mut self, index: Option<usize>) -> Option<i64> {
        index.map(|index| self.to(index))
    }
}

fn line(at: Option<At>) -> Option<(usize, u32)> {
    at.map(|at| (at.source, at.line))
}

fn microseconds(ms: f64) -> i64 {
    (ms * 1000.0).round() as i64
}
