//! A trace, made small enough to put in a page. `unpack.js` is the other half.
//!
//! A long run is a few rows over and over, with indices that creep upwards. So each index is
//! written as its distance from the one before it, which makes those rows equal, and each distinct
//! row is written once. Only the page's own script reads this, so it needs no version.

use std::hash::Hash;

use serde::Serialize;

use crate::explain::intern::intern;
use crate::explain::trace::{Action, At, End, HostName, Line, Phase, Place, Source, Trace};

/// What the page reads of `trace`, as JSON.
pub(super) fn to_json(trace: &Trace) -> String {
    let (mut queued, mut ran, mut due) = Default::default();
    let works = trace.works.iter().map(|it| {
        let due = it.due.map(|ms| distance(&mut due, microseconds(ms)));
        (it.kind, &it.label, it.at, index(&mut queued, it.queued), index(&mut ran, it.ran), due)
    });
    // Most calls are made by the frame just before them.
    let frames =
        trace.frames.iter().enumerate().map(|(index, it)| {
            (&it.name, it.at, it.parent.map(|parent| index as i64 - parent as i64))
        });
    let (mut turn, mut work, mut stack, mut printed, mut moved, mut time) = Default::default();
    let steps = trace.steps.iter().map(|it| StepRow {
        action: it.action,
        phase: it.phase,
        at: it.at,
        turn: distance(&mut turn, it.turn as i64),
        work: index(&mut work, it.work),
        stack: index(&mut stack, it.stack),
        printed: index(&mut printed, it.printed),
        moves: it
            .moves
            .iter()
            .map(|it| (distance(&mut moved, it.work as i64), it.from, it.to))
            .collect(),
        lasts: it.lasts.map(microseconds),
        race: it.race.map(|race| (race.rival, race.says)),
    });
    let packed = Packed {
        host: trace.host,
        sources: &trace.sources,
        sentences: &trace.sentences,
        console: &trace.console,
        end: &trace.end,
        works: Table::of(works),
        frames: Table::of(frames),
        steps: Table::of(steps),
        times: trace.steps.iter().map(|it| distance(&mut time, microseconds(it.ms))).collect(),
        says: trace.steps.iter().map(|it| it.says).collect(),
    };
    serde_json::to_string(&packed).expect("a trace holds only numbers, text and lists")
}

#[derive(Serialize)]
struct Packed<'a, WorkRow, FrameRow> {
    host: HostName,
    sources: &'a [Source],
    sentences: &'a [String],
    console: &'a [Line],
    end: &'a End,
    works: Table<WorkRow>,
    frames: Table<FrameRow>,
    steps: Table<StepRow>,
    /// These two vary too much to be part of a step's row.
    times: Vec<i64>,
    says: Vec<usize>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct StepRow {
    action: Action,
    phase: Phase,
    at: Option<At>,
    turn: i64,
    work: Option<i64>,
    stack: Option<i64>,
    printed: Option<i64>,
    moves: Vec<(i64, Option<Place>, Option<Place>)>,
    lasts: Option<i64>,
    race: Option<(usize, usize)>,
}

/// The distinct rows, and for each entry of the table, which of them it is.
#[derive(Serialize)]
struct Table<Row>(Vec<Row>, Vec<usize>);

impl<Row: Eq + Hash> Table<Row> {
    fn of(rows: impl Iterator<Item = Row>) -> Self {
        let (distinct, entries) = intern(rows);
        Table(distinct, entries)
    }
}

fn distance(last: &mut i64, value: i64) -> i64 {
    value.wrapping_sub(std::mem::replace(last, value))
}

fn index(last: &mut i64, value: Option<usize>) -> Option<i64> {
    value.map(|value| distance(last, value as i64))
}

fn microseconds(ms: f64) -> i64 {
    (ms * 1000.0).round() as i64
}
