//! Runs a [`Plot`] on a real loop, in place of the program.
//!
//! The rules of the loop are written once, in the loop. So to learn whether timing could change an
//! order, nothing is worked out by hand: stand-ins for the recorded works are queued as they were,
//! and the loop is held up as `explore` would hold it up.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::plot::{Effect, Plot, Progress};
use crate::clock::Millis;
use crate::embed::{self, Latency, Position, watch};
use crate::event_loop::builder::Builder;
use crate::explain::model::{HostName, Kind, Phase, Place, Priority, Trace, Work};
use crate::explain::search::JITTER_MS;
use crate::{Timer, scheduler};

/// How a work gets its turn.
#[derive(Clone, Copy)]
pub(super) enum Route {
    Tick,
    Microtask,
    Timeout(f64),
    Interval(f64),
    Immediate,
    Frame,
    Request(Latency),
    Message,
    Close,
    Task,
    Input(Duration),
    Posted(scheduler::Priority, f64),
    Continuation(scheduler::Priority),
    Idle(Option<Duration>),
    /// It is not queued: it is an interval's next round, or it never was.
    None,
}

/// The order in which things happened in one replay.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Replayed {
    pub tasks: Vec<usize>,
    pub lines: Vec<usize>,
}

pub(super) struct Replay {
    plot: Plot,
    pub routes: Vec<Route>,
    /// The work that is asked for when this one has run: an interval's next round, or the next
    /// thing that arrived from outside the program.
    next: Vec<Option<usize>>,
    /// The script, and the first thing that arrived from outside.
    script: usize,
    first_arrival: Option<usize>,
}

/// One replay in progress.
struct Run {
    replay: Rc<Replay>,
    progress: RefCell<Progress>,
    /// One request's latency, in place of the recorded one.
    changed: Option<(usize, Latency)>,
    timers: RefCell<Vec<Option<Timer>>>,
    cancelled: RefCell<Vec<bool>>,
    replayed: RefCell<Replayed>,
}

impl Replay {
    /// A trace can be replayed if it is of one script.
    pub fn of(trace: &Trace, plot: Plot) -> Option<Rc<Replay>> {
        let is_script = |&&root: &&usize| trace.works[root].kind == Kind::Script;
        let [&script] = plot.roots.iter().filter(is_script).collect::<Vec<_>>()[..] else {
            return None;
        };
        let mut routes: Vec<_> = trace.works.iter().map(|work| route(trace, work)).collect();
        let mut next = vec![None; trace.works.len()];
        for (index, work) in trace.works.iter().enumerate() {
            if let (Kind::Interval, Some(previous)) = (work.kind, work.previous)
                && work.made_by == Some(previous)
            {
                (next[previous], routes[index]) = (Some(index), Route::None);
            }
        }
        // Messages from another thread keep their order, so each is asked for by the one before.
        let (mut first_arrival, mut last) = (None, None::<(usize, f64)>);
        for &root in &plot.roots {
            let Some(queued) = trace.works[root].queued else { continue };
            let ms = trace.steps[queued].ms;
            let gap = ms - last.map_or(0.0, |(_, ms)| ms);
            routes[root] = Route::Request(Latency::Time(gap.duration()));
            *last.map_or(&mut first_arrival, |(last, _)| &mut next[last]) = Some(root);
            last = Some((root, ms));
        }
        Some(Rc::new(Replay { plot, routes, next, script, first_arrival }))
    }

    pub fn run(self: &Rc<Self>, builder: Builder, changed: Option<(usize, Latency)>) -> Replayed {
        let run = Rc::new(Run {
            replay: self.clone(),
            progress: RefCell::new(self.plot.start.clone()),
            changed,
            timers: RefCell::new(vec![None; self.routes.len()]),
            cancelled: RefCell::new(vec![false; self.routes.len()]),
            replayed: RefCell::default(),
        });
        // A stand-in cannot fail.
        _ = builder.output(|_, _| {}).build().run(|| {
            run.play(self.script);
            self.first_arrival.inspect(|&work| run.queue(work));
        });
        run.replayed.take()
    }
}

impl Run {
    fn play(self: &Rc<Self>, work: usize) {
        if self.cancelled.borrow()[work] {
            return;
        }
        if !matches!(self.replay.routes[work], Route::Tick | Route::Microtask) {
            self.replayed.borrow_mut().tasks.push(work);
        }
        for &(_, effect) in &self.replay.plot.effects[work] {
            match effect {
                Effect::Spend(time) => embed::spend(time),
                Effect::WarmUp(time) => watch::warm_up(time),
                Effect::Print(line) => self.replayed.borrow_mut().lines.push(line),
                Effect::Cancel(work) => {
                    self.cancelled.borrow_mut()[work] = true;
                    self.timers.borrow()[work].into_iter().for_each(crate::clear_timeout);
                }
                _ => {
                    let ready = self.progress.borrow_mut().apply(effect);
                    ready.into_iter().for_each(|work| self.queue(work));
                }
            }
        }
        self.replay.next[work].inspect(|&next| self.queue(next));
    }

    fn queue(self: &Rc<Self>, work: usize) {
        // The loop names a moment by its position, and here that is the work's index.
        watch::set_position(Position { file: "", line: work as u32, column: 0 });
        let run = self.clone();
        let play = move || run.play(work);
        let changed = self.changed.filter(|&(request, _)| request == work);
        match changed.map_or(self.replay.routes[work], |(_, latency)| Route::Request(latency)) {
            Route::Tick => crate::next_tick(play),
            Route::Microtask => crate::queue_microtask(play),
            Route::Timeout(ms) => {
                self.timers.borrow_mut()[work] = Some(crate::set_timeout(play, ms))
            }
            Route::Interval(ms) => self.set_interval(work, ms),
            Route::Immediate => _ = crate::set_immediate(play),
            Route::Frame => _ = crate::request_animation_frame(play),
            Route::Request(latency) => _ = embed::request("", latency, play),
            Route::Message => embed::post_message(0, "", play),
            Route::Close => embed::queue_close_callback("", play),
            Route::Task => embed::post_task("", play),
            Route::Input(delay) => _ = scheduler::post_input(delay, play),
            Route::Posted(priority, ms) => _ = scheduler::post_delayed_task(priority, ms, play),
            Route::Continuation(priority) => _ = scheduler::post_continuation(priority, play),
            Route::Idle(timeout) => _ = scheduler::request_idle_callback(move |_| play(), timeout),
            Route::None => {}
        }
    }

    /// It has as many rounds as it had in the trace.
    fn set_interval(self: &Rc<Self>, first: usize, ms: f64) {
        let (run, mut round) = (self.clone(), first);
        let play_round = move || {
            run.play(round);
            let mut timers = run.timers.borrow_mut();
            match run.replay.next[round] {
                Some(next) => (timers[next], round) = (timers[round], next),
                None => timers[round].into_iter().for_each(crate::clear_interval),
            }
        };
        self.timers.borrow_mut()[first] = Some(crate::set_interval(play_round, ms));
    }
}

fn route(trace: &Trace, work: &Work) -> Route {
    let in_browser = trace.host == HostName::Browser;
    let Some(queued) = work.queued.map(|step| &trace.steps[step]) else { return Route::None };
    let delay = work.delay.unwrap_or(0.0);
    // The loop counts a delay from the last whole millisecond.
    let until_due = work.due.map(|due| (due - queued.ms.floor()).duration());
    let priority = match work.priority {
        Some(Priority::UserBlocking) => scheduler::Priority::UserBlocking,
        Some(Priority::Background) => scheduler::Priority::Background,
        _ => scheduler::Priority::UserVisible,
    };
    match (work.kind, work.queue, in_browser) {
        (_, Some(Place::Microtask), _) => Route::Microtask,
        (_, Some(Place::NextTick), false) => Route::Tick,
        (_, Some(Place::Immediate), false) => Route::Immediate,
        (_, Some(Place::Frame), true) => Route::Frame,
        (Kind::Timeout, ..) => Route::Timeout(delay),
        (Kind::Interval, ..) => Route::Interval(delay),
        (Kind::Input, _, true) => Route::Input(until_due.unwrap_or_default()),
        (Kind::Posted, _, true) => Route::Posted(priority, delay),
        (Kind::Continuation, _, true) => Route::Continuation(priority),
        (Kind::Idle, _, true) => Route::Idle(until_due),
        (Kind::Message, ..) => Route::Message,
        _ if let Some(range) = work.range => {
            Route::Request(Latency::Between(range.least.duration(), range.most().duration()))
        }
        (_, Some(Place::Io), _) => Route::Request(match (until_due, work.turns, work.ready) {
            (Some(time), ..) => Latency::Time(time),
            (_, Some(turns), _) => Latency::Turns(turns),
            (.., Some(ready)) if trace.steps[ready].ms - queued.ms <= JITTER_MS.into() => {
                Latency::Turns(
                    trace.steps[ready].turn.saturating_sub(queued.turn).clamp(1, 8) as u32
                )
            }
            _ => {
                let done = work.ready.unwrap_or(trace.steps.len() - 1);
                Latency::Time((trace.steps[done].ms - queued.ms).duration())
            }
        }),
        _ if work.ran.is_some_and(|ran| trace.steps[ran].phase == Phase::Close) => Route::Close,
        _ => Route::Task,
    }
}
