//! Which orders in a trace did timing decide?
//!
//! Ticks and microtasks never race. Tasks do, in four ways: a timer against an immediate, a frame
//! or a timer of another delay, and a request against any task.
//!
//! This module looks at one
//! trace and names those close calls. [`explore`](super::explore()) reruns the program to learn
//! whether they change what it prints.

use super::places::Places;
use super::trace::{Action, HostName, Place, Race, Step, Trace, Work};
use super::words::capital;

/// How many milliseconds a real host is assumed to slip. Anything closer than this is a race.
pub const JITTER_MS: u32 = 2;
const CLOSE: f64 = JITTER_MS as f64;

/// On the real clock, a timer that was overdue by less than this may owe it to a busy machine.
const HICCUP: f64 = 10.0;

/// How far to look along a queue for a rival, or up a chain of causes. It keeps the search linear.
const NEAR: usize = 8;

/// Marks each step whose work only just came first.
pub(super) fn mark(trace: &mut Trace) {
    let referee = Referee::new(trace);
    let mut places = Places::default();
    let mut found = Vec::new();
    for (index, step) in trace.steps.iter().enumerate() {
        step.moves.iter().for_each(|&change| places.apply(change, &trace.works));
        let (Action::Run, Some(winner)) = (step.action, step.work) else { continue };
        if !matches!(
            trace.works[winner].queue,
            Some(Place::Timer | Place::Immediate | Place::Io | Place::Frame)
        ) {
            continue;
        }
        let race = [Place::Task, Place::Immediate, Place::Timer, Place::Io, Place::Frame]
            .into_iter()
            .flat_map(|place| places.iter(place).take(NEAR))
            .find_map(|rival| Some((index, rival, referee.race(winner, rival)?)));
        found.extend(race);
    }
    let mut known = std::collections::HashMap::new();
    for (step, rival, sentence) in found {
        let says = *known.entry(sentence).or_insert_with_key(|sentence: &String| {
            trace.sentences.push(sentence.clone());
            trace.sentences.len() - 1
        });
        trace.steps[step].race = Some(Race { rival, says });
    }
}

/// Judges whether one work could have lost to another.
pub(super) struct Referee<'a> {
    trace: &'a Trace,
    /// For each step, how long the program had kept the thread busy on purpose before it. That
    /// time passes on every run, so it settles a race.
    blocked: Vec<f64>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(trace: &'a Trace) -> Self {
        // On the real clock, time inside a callback may be the machine's doing and not the
        // program's.
        let is_busy = |step: &Step| {
            step.action == Action::Block || (trace.virtual_clock && step.stack.is_some())
        };
        let blocked = trace.steps.windows(2).scan(0.0, |total, pair| {
            *total += if is_busy(&pair[0]) { pair[1].ms - pair[0].ms } else { 0.0 };
            Some(*total)
        });
        Self { trace, blocked: [0.0].into_iter().chain(blocked).collect() }
    }

    /// If `rival`, which was waiting when `winner` ran, could have run first, says how.
    pub(super) fn race(&self, winner: usize, rival: usize) -> Option<String> {
        let (won, lost) = (&self.trace.works[winner], &self.trace.works[rival]);
        let how = match (won.queue?, lost.queue?) {
            (Place::Immediate, Place::Timer) => self.immediate_before_timer(won, lost)?,
            (Place::Timer, Place::Immediate) => self.timer_before_immediate(won)?,
            (Place::Timer, Place::Timer) => self.timer_before_timer(won, lost)?,
            (Place::Io, Place::Timer | Place::Immediate | Place::Io) => self.io_first(won, lost)?,
            (Place::Timer, Place::Io) => self.timer_before_io(won, lost)?,
            (Place::Frame, Place::Timer | Place::Io) => self.against_a_frame(won, lost)?,
            (Place::Timer | Place::Io, Place::Frame) => self.against_a_frame(lost, won)?,
            _ => return None,
        };
        let (winner, rival) = (self.trace.name(winner), self.trace.name(rival));
        Some(format!("{} won a race with {rival}: {how}", capital(&winner)))
    }

    /// The busy time between a work being queued and a later step.
    fn blocked_since(&self, work: &Work, step: usize) -> Option<f64> {
        Some(self.blocked[step] - self.blocked[work.queued?])
    }

    fn immediate_before_timer(&self, immediate: &Work, timer: &Work) -> Option<&'static str> {
        let pass = immediate.pass?;

        if timer.queued? < pass.step {
            return (timer.due? - pass.ms <= CLOSE).then_some(
                "the timer had not quite run out when the loop looked at the clock. A moment \
             later, and it would have gone first.",
            );
        }
        // A timer that was set after the last look at the clock has had no chance to run, unless
        // the
        // immediate came from a second timer that only just made it into the same pass.
        let source = self.waiting_ancestor(immediate).filter(|source| source.ran > timer.queued)?;
        let is_close = timer.due? - self.trace.steps[source.ran?].ms <= CLOSE;
        (is_close && self.timer_before_immediate(source).is_some()).then_some(
            "the timer that queued the immediate could have missed this timers phase, and then \
         the next one would have run both timers.",
        )
    }

    fn timer_before_immediate(&self, timer: &Work) -> Option<&'static str> {
        let pass = timer.pass?;
        let margin = if self.trace.virtual_clock { CLOSE } else { HICCUP };
        // A timer that was refreshed during the pass was picked under its old due time.
        let only_just = pass.ms - timer.due? < margin && timer.queued? < pass.step;
        (only_just && self.blocked_since(timer, pass.step)? < timer.delay?).then_some(
            "the timer had only just run out when the loop looked at the clock. A moment \
             earlier, and the immediate would have gone first.",
        )
    }

    fn timer_before_timer(&self, won: &Work, lost: &Work) -> Option<&'static str> {
        let mut gap = lost.due? - won.due?;
        if won.delay == Some(0.0) {
            // A browser queues such a timer at once, behind only those that were due at its last
            // look.
            gap = lost.due? - self.waiting_ancestor(won)?.pass?.ms;
        }
        // Timers of one delay keep their order, and so does a list that is long overdue.
        if won.delay == lost.delay || !(0.0..=CLOSE).contains(&gap) {
            return None;
        }
        if won.queued < lost.queued {
            let head_start = self.blocked_since(won, lost.queued?)?;
            if won.cause == lost.cause && won.delay? > lost.delay? + head_start {
                return Some(
                    "the other has the shorter delay, and would have been first had the clock \
                     not moved on between the two calls.",
                );
            }
            return self.set_on_its_own_schedule(lost, won.queued?).then_some(
                "they were set by different callbacks and fall due almost together, so either \
                 can be first.",
            );
        }
        // The winner was set later. In Node a tick of the clock between the two calls is enough to
        // use up its lead. A browser's clock is finer, so there it takes a late callback.
        if self.trace.host != HostName::Browser {
            return Some(
                "each delay counts from its own call, in whole milliseconds. If the clock moves \
                 on between the two calls, the timer that was set first can win.",
            );
        }
        self.waiting_ancestor(won).is_some_and(|task| task.ran > lost.queued).then_some(
            "the callback that set it need only have run a little late for it to fall due second.",
        )
    }

    /// Whether a timer goes back to a timer or request that was already waiting at `step`. If so,
    /// a hold-up at that step does not hold this timer up.
    fn set_on_its_own_schedule(&self, timer: &Work, step: usize) -> bool {
        std::iter::successors(self.waiting_ancestor(timer), |task| self.waiting_ancestor(task))
            .take(NEAR)
            .any(|task| task.queued < Some(step) && task.ran > Some(step))
    }

    /// The nearest of a work's causes that waited for time to pass.
    fn waiting_ancestor(&self, work: &Work) -> Option<&'a Work> {
        let cause = |work: &Work| Some(&self.trace.works[work.cause?]);
        std::iter::successors(cause(work), |work| cause(work))
            .take(NEAR * NEAR)
            .find(|work| matches!(work.queue, Some(Place::Timer | Place::Io | Place::Frame)))
    }

    fn against_a_frame(&self, frame: &Work, task: &Work) -> Option<&'static str> {
        let time = |work: &Work| Some(self.trace.steps[work.ran?].ms);
        let drawn = time(frame)?;
        let is_close =
            [task.due, time(task)].into_iter().flatten().any(|ms| (ms - drawn).abs() <= CLOSE);
        is_close.then_some("a frame fell due at almost the same moment as the task.")
    }

    fn io_first(&self, request: &Work, lost: &Work) -> Option<&'static str> {
        let ran = request.ran?;
        let now = self.trace.steps[ran].ms;
        let simulated = self.trace.virtual_clock || request.due.is_some();
        if simulated && lost.due.is_some_and(|due| due - now > CLOSE) {
            return None;
        }
        if lost.queue == Some(Place::Io) {
            return Some("requests finish in whatever order the outside world answers them.");
        }
        let long_finished = self.blocked_since(request, ran)? > CLOSE && request.due.is_none();
        (!long_finished).then_some("a request that took longer would have been second.")
    }

    fn timer_before_io(&self, timer: &Work, request: &Work) -> Option<&'static str> {
        let pass = timer.pass?;
        let close = match request.due {
            Some(due) => (due - timer.due?).abs() <= CLOSE,
            // A request that no poll phase has looked at yet could not have come first.
            None => {
                let step = |index: usize| &self.trace.steps[index];
                let had_a_chance = step(timer.ran?).turn > step(request.queued?).turn
                    || pass.ms - timer.due? < CLOSE;
                had_a_chance && request.ran.is_none_or(|ran| step(ran).ms - pass.ms < HICCUP)
            }
        };
        (close && self.blocked_since(timer, pass.step)? < timer.delay?)
            .then_some("a request that was answered sooner would have been first.")
    }
}
