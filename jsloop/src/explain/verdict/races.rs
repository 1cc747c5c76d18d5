//! Which orders did timing decide?
//!
//! The answer is [`Trace::other_orders`], and a mark on each step that won a race. It comes from
//! replaying the trace under delays, or better still from an [`Exploration`] of the real program.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plot::Plot;
use super::replay::{Replay, Replayed};
use crate::clock::{Clock, Millis, Moment};
use crate::embed::Latency;
use crate::event_loop::builder::Builder;
use crate::explain::model::{Kind, OtherOrder, Place, Race, Trace, Work};
use crate::explain::search::{Exploration, Explorer, MAX_RUNS, Order, Search, Tense};
use crate::explain::words::{capital, split_numbers};
use crate::host::Host;
use crate::position::Position;
use crate::spans::listeners::unheard;

/// The replays of one trace run this many works in all, so that a long trace is not slow to make.
const BUDGET: usize = 200_000;

/// Said of a race that moves no printed line in a replay.
const HARMLESS: &str = " That would not reorder the printed lines.";

/// Replays a trace under the delays that `explore` would try, and notes what changes.
pub(in crate::explain) fn find_races(trace: &mut Trace, warm_ups: &FxHashMap<usize, f64>) {
    let tasks = trace.works.iter().filter(|work| work.queue.is_some() && !work.is_job()).count();
    let is_whole = trace.folds.is_empty() && !trace.end.truncated;
    let runs = (BUDGET / trace.works.len().max(1)).min(MAX_RUNS);
    // One loop cannot run inside another.
    if tasks < 2 || runs < 2 || !is_whole || crate::event_loop::try_current().is_some() {
        return;
    }
    let Some(replay) = Replay::of(trace, Plot::of(trace, warm_ups)) else { return };
    let replays = unheard(|| replays(trace, &replay, runs));

    let recorded = as_recorded(trace);
    // Real time and real requests cannot be replayed exactly. Anything else must be, or the replay
    // has missed something, and what it says about delays is not to be trusted either.
    let is_exact = trace.virtual_clock && real_requests(trace).next().is_none();
    let fits = parting(&recorded.tasks, &replays[0].1.tasks).is_none()
        // The recorded run may itself have slipped.
        || replays.iter().any(|(_, replayed)| *replayed == recorded);
    if is_exact && !fits {
        return;
    }
    let mut harmless = Vec::new();
    for (when, Replayed { tasks, mut lines }) in replays {
        // What runs after the loop has ended is not replayed, and still comes last.
        let mut is_replayed = vec![false; trace.console.len()];
        lines.iter().for_each(|&line| is_replayed[line] = true);
        lines.extend((0..trace.console.len()).filter(|&line| !is_replayed[line]));
        let Some((winner, rival)) = parting(&recorded.tasks, &tasks) else { continue };
        if trace.add_order(&when, lines) || trace.works[rival].ran.is_none() {
            trace.mark_race(winner, rival, &when, "");
        } else {
            harmless.push((winner, rival, when));
        }
    }
    let remark = if trace.console.len() > 1 { HARMLESS } else { "" };
    for (winner, rival, when) in harmless {
        trace.mark_race(winner, rival, &when, remark);
    }
}

/// Each replay, with what it takes to happen. In the first, all takes as long as it did.
fn replays(trace: &Trace, replay: &std::rc::Rc<Replay>, runs: usize) -> Vec<(String, Replayed)> {
    let host = Host::from(trace.host);
    let place = |position: Position| {
        let work = trace.works.get(position.line as usize);
        match work.and_then(|work| work.at).map(|at| trace.place(at)) {
            // One line often makes several of these.
            _ if work.is_some_and(|work| work.range.is_some()) => {
                trace.name(position.line as usize)
            }
            Some(place) if place.starts_with("in ") => place,
            Some(place) => format!("at {place}"),
            None => "inside the host".to_owned(),
        }
    };
    let builder = || Builder::default().host(host).clock(Clock::Virtual);
    let ranges: Vec<_> = trace.works.iter().map(|work| work.range).collect();
    let as_it_was = builder().jitter(move |moment| match moment {
        Moment::Latency { at, .. } => ranges[at.line as usize].map_or(0, |range| range.more),
        _ => 0,
    });
    let first = replay.run(as_it_was, None);
    let mut seen = FxHashSet::from_iter([first.clone()]);
    let mut found = vec![(when(&[]), first)];
    let explorer = Explorer::new().host(host).max_runs(runs);
    for tried in Search::new(explorer, |builder| replay.run(builder, None)) {
        if seen.insert(tried.result.clone()) {
            found.push((when(&tried.course.clauses(Tense::Present, place)), tried.result));
        }
    }
    // A real request can take any time at all.
    let whole_run = (trace.steps[trace.steps.len() - 1].ms + 1.0).duration();
    for request in real_requests(trace).take(runs / 2) {
        for (latency, how) in [(Latency::Turns(1), "sooner"), (Latency::Time(whole_run), "later")] {
            let when = format!("the request {} is answered {how}", trace.name(request));
            found.push((when, replay.run(builder(), Some((request, latency)))));
        }
    }
    found
}

fn when(delays: &[String]) -> String {
    if delays.is_empty() { "nothing is late".to_owned() } else { delays.join(", and ") }
}

/// The requests that were not simulated.
fn real_requests(trace: &Trace) -> impl Iterator<Item = usize> {
    (0..trace.works.len()).filter(|&index| {
        let work = &trace.works[index];
        work.queue == Some(Place::Io)
            && work.made_by.is_some()
            && work.due.or(work.turns.map(f64::from)).is_none()
    })
}

fn as_recorded(trace: &Trace) -> Replayed {
    let is_task = |work: &Work| work.kind == Kind::Script || work.queue.is_some() && !work.is_job();
    let mut tasks: Vec<_> = (0..trace.works.len())
        .filter(|&work| trace.works[work].ran.is_some() && is_task(&trace.works[work]))
        .collect();
    tasks.sort_by_key(|&work| trace.works[work].ran);
    Replayed { tasks, lines: (0..trace.console.len()).collect() }
}

/// What comes next in each of two lists, where they first differ.
fn parting(these: &[usize], those: &[usize]) -> Option<(usize, usize)> {
    these.iter().copied().zip(those.iter().copied()).find(|(this, that)| this != that)
}

impl Trace {
    /// Takes what real reruns of the same program printed as the truth about its races.
    ///
    /// On its own, a trace can only replay the callbacks that it saw. It cannot know that under other
    /// timing they would have done something else, as when the last of two to finish prints `done`.
    pub fn learn_from(&mut self, exploration: &Exploration) {
        let replayed = std::mem::take(&mut self.other_orders);
        if exploration.complete && exploration.orders.len() == 1 {
            self.steps.iter_mut().for_each(|step| step.race = None);
        }
        if exploration.orders.len() > 1 {
            // Some race does matter, if only by changing what a line says, and it may be any of them.
            for race in self.steps.iter().filter_map(|step| step.race.as_ref()) {
                self.sentences[race.says] = self.sentences[race.says].replace(HARMLESS, "");
            }
        }
        let recorded: Vec<_> = (0..self.console.len()).collect();
        for order in &exploration.orders {
            let (when, lines) = (when(&order.delays), self.lines_of(order));
            let parting = parting(&recorded, &lines);
            let tasks = parting.and_then(|(a, b)| self.task_of(a).zip(self.task_of(b)));
            if self.add_order(&when, lines)
                && let Some((winner, rival)) = tasks.filter(|(winner, rival)| winner != rival)
                && self.steps.iter().all(|step| step.race.is_none())
            {
                self.mark_race(winner, rival, &when, "");
            }
        }
        if !exploration.complete {
            replayed.into_iter().for_each(|order| _ = self.add_order(&order.when, order.lines));
        }
    }

    /// Whether one of an exploration's runs printed what this one did. If none did, the two were not
    /// made under the same conditions, and there is nothing to [learn](Self::learn_from).
    pub fn is_among(&self, exploration: &Exploration) -> bool {
        let is_this = |order| self.lines_of(order).into_iter().eq(0..self.console.len());
        exploration.orders.iter().any(is_this)
    }

    /// The lines of the console that another run printed, in its order.
    fn lines_of(&self, order: &Order) -> Vec<usize> {
        let mut unused = FxHashMap::<&str, VecDeque<usize>>::default();
        for (index, line) in self.console.iter().enumerate() {
            unused.entry(&line.text).or_default().push_back(index);
        }
        let texts = order.prints.iter().map(|it| it.text.strip_suffix('\n').unwrap_or(&it.text));
        let lines: Vec<_> = texts.clone().map(|text| unused.get_mut(text)?.pop_front()).collect();
        // A line that shows the time is the one that has most numbers in common with it.
        let mut left: Vec<_> = unused.into_values().flatten().collect();
        left.sort_unstable();
        let mut closest = |text: &str| {
            let (shape, numbers) = split_numbers(text);
            let likeness = |line: usize| {
                let (other_shape, others) = split_numbers(&self.console[line].text);
                (shape == other_shape)
                    .then(|| numbers.iter().zip(others).take_while(|(a, b)| *a == b).count())
            };
            let candidates =
                (0..left.len().min(64)).rev().filter_map(|at| Some((likeness(left[at])?, at)));
            Some(left.remove(candidates.max_by_key(|&(likeness, _)| likeness)?.1))
        };
        let prints = lines.into_iter().zip(texts).zip(&order.prints);
        prints
            .filter_map(|((line, text), print)| {
                line.or_else(|| print.may_be_timed.then(|| closest(text))?)
            })
            .collect()
    }

    /// The task that printed a line, or that led to the microtask which did.
    pub(super) fn task_of(&self, line: usize) -> Option<usize> {
        self.causes_backwards(line).find(|&work| !self.works[work].is_job())
    }

    /// Notes another order, and says whether it reads any differently from the recorded one.
    fn add_order(&mut self, when: &str, lines: Vec<usize>) -> bool {
        let texts = lines.iter().map(|&line| &self.console[line].text);
        let differs = !texts.eq(self.console.iter().map(|line| &line.text));
        if differs && self.other_orders.iter().all(|known| known.lines != lines) {
            self.other_orders.push(OtherOrder { when: when.to_owned(), lines });
        }
        differs
    }

    fn mark_race(&mut self, winner: usize, rival: usize, when: &str, remark: &str) {
        let Some(step) = self.works[winner].ran.filter(|&step| self.steps[step].race.is_none())
        else {
            return;
        };
        self.steps[step].race = Some(Race { rival, says: self.sentences.len() });
        self.sentences.push(self.race_sentence(winner, rival, when) + remark);
    }

    pub(super) fn race_sentence(&self, winner: usize, rival: usize, when: &str) -> String {
        let queues = [winner, rival].map(|work| self.works[work].queue);
        let involves = |place| queues.contains(&Some(place));
        let reason = match queues {
            _ if involves(Place::Io) => ": nothing fixes how long the outside world takes",
            _ if involves(Place::Frame) => {
                ": a screen's next frame can be anything up to 17 ms away"
            }
            [Some(Place::Timer), Some(Place::Timer)] => {
                ": they fall due almost together, and each delay counts from its own call"
            }
            _ if involves(Place::Timer) => {
                ": it depends on whether the timer has run out when the loop looks at the clock"
            }
            _ => "",
        };
        let (winner, rival) = (capital(&self.name(winner)), self.name(rival));
        format!("{winner} won a race with {rival}{reason}. It goes the other way if {when}.")
    }
}
