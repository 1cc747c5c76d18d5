//! From facts to steps: which work is where, what is on the stack, and what caused what.
//!
//! The sentences come in a second pass, since an engine may say what a job is only when it runs.

use rustc_hash::FxHashMap;

use super::fact::{Fact, Mention, Stamped, Timing};
use super::handlers;
use super::narrate::{self, Notes};
use super::places::Places;
use super::races;
use super::trace::*;
use super::words::label;

/// A callback that computes for this many milliseconds is worth a remark. The real clock also
/// counts the time that watching takes.
const NOTICEABLE_VIRTUAL: f64 = 2.0;
const NOTICEABLE_REAL: f64 = 10.0;

/// Tells the story of these facts, which may break off anywhere.
pub(super) fn trace(facts: &[Stamped]) -> Trace {
    let mut assembly = Assembly::default();
    assembly.trace.steps.reserve_exact(facts.iter().filter(|fact| fact.1.is_step()).count() + 1);
    let waiting = handlers::that_waited(facts);
    for (index, Stamped(ms, fact)) in facts.iter().enumerate() {
        assembly.add(*ms, fact, waiting.get(&index).copied());
    }
    let (mut trace, notes) = assembly.finish();
    narrate::add_sentences(&mut trace, &notes);
    races::mark(&mut trace);
    trace
}

/// A work that is on the call stack.
struct Running {
    work: usize,
    frame: usize,
    /// How long it has spent in blocks, which have steps of their own.
    blocked: f64,
}

#[derive(Default)]
struct Assembly<'a> {
    trace: Trace,
    notes: Notes<'a>,
    places: Places,
    /// The work that each of the loop's ids stands for.
    ids: FxHashMap<u64, usize>,
    running: Vec<Running>,
    /// Handlers whose promise has just settled the other way.
    skipped: Vec<(usize, &'a Fact)>,
    stack: Option<usize>,
    /// The line that ran last in this callback.
    line: Option<At>,
    ms: f64,
    /// A second loop starts its clock at 0 again.
    ms_before_this_loop: f64,
    turn: u64,
    phase: Option<Phase>,
    pass: Option<Pass>,
    /// What the future that is being polled has answered.
    polled: Option<bool>,
    is_full: bool,
}

impl<'a> Assembly<'a> {
    /// `waiting` is the id that a `HandlerAttached` fact goes by, if it waits.
    fn add(&mut self, ms: f64, fact: &'a Fact, waiting: Option<u64>) {
        if fact.at().is_some_and(|at| at.source >= self.trace.sources.len()) {
            return;
        }
        self.advance_to(ms, fact);
        match fact {
            Fact::Source(source) => self.trace.sources.push(source.clone()),
            &Fact::Start { host, virtual_clock } => {
                (self.trace.host, self.trace.virtual_clock) = (host, virtual_clock);
                (self.ms_before_this_loop, self.turn, self.pass) = (self.ms, 0, None);
                self.trace.end = End::default();
                self.notes.ending = None;
                self.ids.clear();
            }
            Fact::Turn(turn) => self.turn = *turn,
            Fact::Phase(phase) => self.begin_phase(*phase, fact),
            Fact::Describe(mention) => self.describe(mention),
            &Fact::KeepAlive { id, keeps_alive } => {
                if let Some(&work) = self.ids.get(&id) {
                    _ = if keeps_alive {
                        self.notes.unrefd.remove(&work)
                    } else {
                        self.notes.unrefd.insert(work)
                    };
                }
            }
            Fact::Attach(mention) => self.attach(mention, fact),
            Fact::HandlerAttached { handler, .. } => {
                if let Some(id) = waiting {
                    self.attach(&Mention { id, ..handler.clone() }, fact);
                }
            }
            Fact::Enqueue { work, queue, timing } => {
                self.show_skipped();
                self.enqueue(work, *queue, timing.as_deref(), fact);
            }
            Fact::Due(id) => self.due(*id, fact),
            Fact::HandlerDropped(id) => self.skipped.extend(self.ids.remove(id).zip(Some(fact))),
            Fact::Cancel(id) => {
                if let Some(work) = self.ids.remove(id) {
                    self.step(Action::Cancel, self.line, fact);
                    self.carry(work, None);
                }
            }
            Fact::Run { work, .. } => self.run(work, fact),
            Fact::Finish { .. } => self.finish_work(fact),
            // What happens outside any callback is not the loop's business.
            Fact::Call { .. } | Fact::Poll { .. } | Fact::Return if self.running.is_empty() => {}
            Fact::Call { name, at } => self.call(Action::Call, name, *at, fact),
            Fact::Poll { name, at } => {
                self.call(Action::Poll, name.as_deref().unwrap_or("async code"), *at, fact);
            }
            Fact::Polled { ready } => self.polled = Some(*ready),
            Fact::Return => self.leave_frame(fact),
            Fact::Wake => self.step(Action::Wake, self.line, fact),
            Fact::Statement(at) => self.step(Action::Statement, *at, fact),
            Fact::Settle { .. } => self.step(Action::Settle, self.line, fact),
            Fact::Log { text, stderr, at } => self.log(text, *stderr, *at, fact),
            Fact::Idle { .. } => self.step(Action::Idle, None, fact),
            &Fact::Block { length, at } => self.block(length, at, fact),
            Fact::Throw { at, .. } | Fact::Unhandled { at, .. } => {
                self.step(Action::Throw, *at, fact)
            }
            Fact::Full => self.is_full = true,
            Fact::Panic => self.notes.ending = Some(fact),
            Fact::End { code, error, .. } => {
                (self.trace.end.code, self.trace.end.error) =
                    (Some(*code), error.as_deref().map(Into::into));
                self.notes.ending = Some(fact);
            }
            Fact::Drain | Fact::Drained(_) | Fact::Close | Fact::HandlerCalled(_) => {}
        }
    }

    fn advance_to(&mut self, ms: f64, fact: &Fact) {
        if self.is_full || matches!(fact, Fact::Start { .. } | Fact::Source(_)) {
            return;
        }
        self.ms = self.ms.max(self.ms_before_this_loop + ms);
        // A sleep lasts until the loop next does anything. A span's end has no time of its own.
        if let Some(last) = self.trace.steps.last_mut()
            && last.action == Action::Idle
        {
            last.lasts = Some(self.ms - last.ms);
        }
    }

    fn step(&mut self, action: Action, at: Option<At>, fact: &'a Fact) {
        self.line = at.or(self.line);
        self.notes.facts.push(fact);
        self.trace.steps.push(Step {
            action,
            ms: self.ms,
            turn: self.turn,
            phase: self.phase.unwrap_or(Phase::Script),
            work: self.running.last().map(|running| running.work),
            at,
            stack: self.stack,
            moves: Vec::new(),
            printed: None,
            lasts: None,
            says: 0,
            race: None,
        });
    }

    fn last_step(&mut self) -> &mut Step {
        self.trace.steps.last_mut().expect("a step has just been added")
    }

    /// Moves a work, as part of the last step.
    fn carry(&mut self, work: usize, to: Option<Place>) {
        let change = Move { work, from: self.places.place_of(work), to };
        self.places.apply(change, &self.trace.works);
        let moves = &mut self.last_step().moves;
        match moves.last_mut() {
            Some(last) if last.work == work => last.to = to,
            Some(_) => moves.push(change),
            None => *moves = vec![change],
        }
    }

    fn new_work(&mut self, mention: &Mention) -> usize {
        let is_module = mention.kind == Kind::Script && self.trace.host == HostName::Esm;
        // An `await` deep inside a combinator is best placed by the function around it.
        let around = self.stack.filter(|_| mention.kind == Kind::Await);
        self.trace.works.push(Work {
            kind: mention.kind,
            label: if is_module {
                "module".into()
            } else {
                label(mention.kind, mention.label.as_deref(), None)
            },
            at: mention.at.or(around.and_then(|frame| self.trace.frames[frame].at)),
            cause: None,
            attached: None,
            queued: None,
            queue: None,
            ran: None,
            delay: None,
            asked: None,
            due: None,
            pass: None,
        });
        self.ids.insert(mention.id, self.trace.works.len() - 1);
        self.trace.works.len() - 1
    }

    fn attach(&mut self, mention: &Mention, fact: &'a Fact) {
        let work = self.new_work(mention);
        self.trace.works[work].attached = Some(self.trace.steps.len());
        self.step(Action::Attach, self.trace.works[work].at, fact);
        self.carry(work, Some(Place::Promise));
    }

    /// This waits for the job that passes the result on: only by then has an engine reported the
    /// return that settled the promise.
    fn show_skipped(&mut self) {
        for (work, fact) in std::mem::take(&mut self.skipped) {
            self.step(Action::Cancel, self.trace.works[work].at, fact);
            self.carry(work, None);
        }
    }

    fn enqueue(
        &mut self,
        mention: &Mention,
        queue: Place,
        timing: Option<&Timing>,
        fact: &'a Fact,
    ) {
        let known = self.ids.get(&mention.id).copied();
        let waited = known.filter(|&work| self.places.place_of(work) == Some(Place::Promise));
        // A refreshed timer starts afresh, as a new work.
        let refreshed = known.filter(|_| waited.is_none());
        let index = waited.unwrap_or_else(|| self.new_work(mention));
        let cause = self.running.last().map(|running| running.work);
        // A message from the program itself is ready as soon as it is sent.
        let queue =
            if mention.kind == Kind::Message && cause.is_some() { Place::Task } else { queue };

        // The reactions that a promise releases are part of its step.
        if waited.is_none()
            || self.trace.steps.last().is_none_or(|last| last.action != Action::Settle)
        {
            self.step(Action::Queue, mention.at.or(self.trace.works[index].at), fact);
        }
        let last_round = cause.filter(|&cause| {
            let cause = &self.trace.works[cause];
            cause.kind == Kind::Interval && mention.kind == Kind::Interval && cause.at == mention.at
        });
        let asked = timing.and_then(|it| it.asked.clone()).or_else(|| {
            let before = &self.trace.works[last_round?];
            let changed =
                before.delay.filter(|&delay| Some(delay) != timing.and_then(|it| it.delay));
            before.asked.clone().or(changed.map(|delay| delay.to_string()))
        });
        if refreshed.or(last_round).is_some_and(|before| self.notes.unrefd.contains(&before)) {
            self.notes.unrefd.insert(index);
        }
        let work = &mut self.trace.works[index];
        (work.cause, work.queue, work.queued) =
            (cause, Some(queue), Some(self.trace.steps.len() - 1));
        work.due = timing.map(|timing| self.ms_before_this_loop + timing.due);
        if queue == Place::Timer {
            (work.delay, work.asked) = (timing.and_then(|timing| timing.delay), asked);
            let delay = work.asked.clone().or(work.delay.map(|delay| delay.to_string()));
            work.label = label(work.kind, mention.label.as_deref(), delay.as_deref());
        }
        refreshed.into_iter().for_each(|old| self.carry(old, None));
        self.carry(index, Some(queue));
    }

    fn due(&mut self, id: u64, fact: &'a Fact) {
        let Some(&work) = self.ids.get(&id) else { return };
        if self.places.place_of(work) == Some(Place::Task) {
            return;
        }
        let just_queued = self.trace.works[work].queued == self.trace.steps.len().checked_sub(1)
            && (!self.running.is_empty() || self.trace.works[work].cause.is_none());
        if !just_queued && self.trace.steps.last().is_none_or(|last| last.action != Action::Due) {
            self.step(Action::Due, self.trace.works[work].at, fact);
        }
        self.carry(work, Some(Place::Task));
    }

    fn begin_phase(&mut self, phase: Phase, fact: &'a Fact) {
        self.phase = Some(phase);
        if phase != Phase::Timers {
            return;
        }
        self.pass = Some(Pass { step: self.trace.steps.len(), ms: self.ms });
        // Node has no queue of due timers, and so no event for joining one. A picture needs both.
        let is_due = |&work: &usize| self.trace.works[work].due <= Some(self.ms);
        let due: Vec<_> = self.places.iter(Place::Timer).take_while(is_due).collect();
        if let Some(&first) = due.first() {
            self.step(Action::Due, self.trace.works[first].at, fact);
            due.into_iter().for_each(|work| self.carry(work, Some(Place::Task)));
        }
    }

    fn run(&mut self, mention: &Mention, fact: &'a Fact) {
        let index = self.ids.get(&mention.id).copied().unwrap_or_else(|| self.new_work(mention));
        self.ids.remove(&mention.id);
        if mention.kind == Kind::Script {
            self.phase = Some(Phase::Script);
        }
        let step = self.trace.steps.len();
        let work = &mut self.trace.works[index];
        work.ran = Some(step);
        match work.queue {
            None => work.cause = self.running.last().map(|running| running.work),
            Some(Place::NextTick | Place::Microtask) => {}
            // A browser looks at its timers before every task.
            Some(_) if self.trace.host == HostName::Browser => {
                work.pass = Some(Pass { step, ms: self.ms })
            }
            Some(_) => work.pass = self.pass,
        }
        let (name, at) = (work.label.clone(), work.at);
        self.running.push(Running { work: index, frame: self.trace.frames.len(), blocked: 0.0 });
        self.line = None;
        self.call(Action::Run, &name, at, fact);
        self.carry(index, Some(Place::Running));
    }

    fn describe(&mut self, mention: &Mention) {
        let Some(running) = self.running.last() else { return };
        let work = &mut self.trace.works[running.work];
        work.at = mention.at.or(work.at);
        if matches!(work.queue, Some(Place::Microtask | Place::Io)) {
            work.kind = mention.kind;
            work.label = label(mention.kind, mention.label.as_deref(), None);
        }
        let frame = &mut self.trace.frames[running.frame];
        (frame.name, frame.at) = (work.label.clone(), work.at);
        if let Some(ran) = work.ran {
            self.trace.steps[ran].at = work.at;
        }
    }

    fn finish_work(&mut self, fact: &'a Fact) {
        let Some(&Running { work, frame, blocked }) = self.running.last() else { return };
        self.stack = self.trace.frames[frame].parent;
        self.step(Action::Finish, None, fact);
        self.running.pop();
        self.line = None;
        self.carry(work, None);
        let began = self.trace.works[work].ran.map_or(self.ms, |ran| self.trace.steps[ran].ms);
        let computed = self.ms - began - blocked;
        let noticeable =
            if self.trace.virtual_clock { NOTICEABLE_VIRTUAL } else { NOTICEABLE_REAL };
        self.last_step().lasts = (computed >= noticeable).then_some(computed);
    }

    fn call(&mut self, action: Action, name: &str, at: Option<At>, fact: &'a Fact) {
        self.trace.frames.push(Frame { name: name.to_owned(), at, parent: self.stack });
        self.stack = Some(self.trace.frames.len() - 1);
        self.step(action, at, fact);
    }

    fn leave_frame(&mut self, fact: &'a Fact) {
        let bottom = self.running.last().map(|running| running.frame);
        let Some(frame) = self.stack.filter(|&frame| Some(frame) != bottom) else { return };
        self.stack = self.trace.frames[frame].parent;
        let answer = match self.polled.take() {
            Some(true) => &Fact::Polled { ready: true },
            Some(false) => &Fact::Polled { ready: false },
            None => fact,
        };
        self.step(Action::Return, self.line, answer);
        // Where the caller is, nobody has said.
        self.line = None;
    }

    fn log(&mut self, text: &str, stderr: bool, at: Option<At>, fact: &'a Fact) {
        let whole = text.strip_suffix('\n');
        let (text, open) = (whole.unwrap_or(text).to_owned(), whole.is_none());
        self.trace.console.push(Line { text, stderr, open, step: self.trace.steps.len() });
        self.step(Action::Log, at, fact);
        self.last_step().printed = Some(self.trace.console.len() - 1);
    }

    fn block(&mut self, length: f64, at: Option<At>, fact: &'a Fact) {
        // The event comes when the block is over, and the step is dated from its start.
        let began = self.trace.steps.last().map_or(0.0, |last| last.ms).max(self.ms - length);
        self.running.iter_mut().for_each(|running| running.blocked += length);
        self.step(Action::Block, at, fact);
        (self.last_step().ms, self.last_step().lasts) = (began, Some(length));
    }

    fn finish(mut self) -> (Trace, Notes<'a>) {
        let has_exited = self.trace.end.code.is_some() && self.trace.host != HostName::Browser;
        if has_exited && !self.is_full {
            self.phase = Some(Phase::Exit);
        }
        self.step(Action::End, None, &Fact::Close);
        self.trace.version = VERSION;
        self.trace.end.truncated = self.is_full;
        (self.trace, self.notes)
    }
}
