//! From facts to steps: which work is where, what is on the stack, and what waited for what.
//!
//! [`Assembly`] goes through the facts once. This file has the clock and the steps; each of the
//! others follows one sort of thing through the run. The sentences come later, from `narration`.

pub(super) mod fact;
mod labels;
mod promises;
mod stack;
mod wakers;
mod works;

use rustc_hash::{FxHashMap, FxHashSet};

use self::fact::{Change, Fact, Id, Key, Stamped};
pub(super) use self::labels::label;
use self::{stack::Running, wakers::Task, works::Pool};
use super::model::*;

/// What the facts say that the trace does not keep.
#[derive(Default)]
pub(super) struct Notes<'a> {
    /// The fact behind each step.
    pub facts: Vec<&'a Fact>,
    /// The works that do not keep the loop alive.
    pub unrefd: FxHashSet<usize>,
    /// The end or the panic, if one was seen.
    pub ending: Option<&'a Fact>,
    /// Whether the program printed more than a trace can hold.
    pub is_output_cut: bool,
    /// The milliseconds before a step that a faster machine would not have spent.
    pub warm_ups: FxHashMap<usize, f64>,
}

/// The steps of these facts, which may break off anywhere.
pub(super) fn steps(facts: &[Stamped]) -> (Trace, Notes<'_>) {
    let mut story: Vec<_> = facts.iter().collect();
    story.sort_by_key(|stamped| stamped.seq);

    let mut assembly = Assembly::default();
    for stamped in &story {
        match stamped.fact {
            Fact::Is { id, work } => _ = assembly.stand_ins.insert(id, work),
            Fact::Work(id, Change::Waits { .. }) => _ = assembly.reactions.insert(id),
            _ => {}
        }
    }
    // A table that grew by doubling would take twice the memory.
    let count = |is_one: fn(&Fact) -> bool| facts.iter().filter(|it| is_one(&it.fact)).count();
    let trace = &mut assembly.trace;
    trace.steps.reserve(count(Fact::is_step) * 5 / 4 + 1);
    trace.works.reserve(count(|fact| matches!(fact, Fact::Made(_))));
    trace.promises.reserve(count(|fact| matches!(fact, Fact::PromiseMade(..))));
    trace.frames.reserve(count(|fact| matches!(fact, Fact::Call { .. } | Fact::Run { .. })));
    for (index, stamped) in story.iter().enumerate() {
        assembly.next_fact = story.get(index + 1).map(|next| &next.fact);
        assembly.add(stamped);
    }
    assembly.finish()
}

/// What is known of a work only while the trace is made.
#[derive(Default)]
struct Draft<'a> {
    /// The name of its function, or a phrase from the host.
    given: Option<&'a str>,
    is_engines: bool,
    /// The frame that it has at the bottom of the stack.
    frame: Option<usize>,
    /// For the rest of an async function, the frame that was suspended.
    suspended: Option<usize>,
}

#[derive(Default)]
struct Assembly<'a> {
    trace: Trace,
    notes: Notes<'a>,
    places: Places,
    /// The fact that is being added, and the one after it.
    fact: Option<&'a Stamped>,
    next_fact: Option<&'a Fact>,

    /// The work that each of the loop's ids stands for.
    ids: FxHashMap<Id, usize>,
    drafts: Vec<Draft<'a>>,
    /// The engine's job that each stand-in turns out to be for.
    stand_ins: FxHashMap<Id, Id>,
    /// The works that will be attached to a promise.
    reactions: FxHashSet<Id>,
    /// The last timer that was set at each position.
    timers: FxHashMap<Option<At>, usize>,
    pool: Pool,

    /// The promise that has each key now.
    keys: FxHashMap<Key, usize>,
    /// What waits on each pending promise, in order.
    waiters: FxHashMap<usize, Vec<usize>>,
    /// The last `new Promise` and its frame, while that frame may be about to return it.
    new_promise: Option<(usize, usize)>,
    tasks: FxHashMap<u32, Task>,
    /// The task that the last fact woke.
    woken: Option<u32>,

    running: Vec<Running>,
    stack: Option<usize>,
    /// The frames that are polls, with their tasks, and what the innermost has answered.
    polls: Vec<(usize, u32)>,
    answer: Option<bool>,
    /// The line that ran last in this callback.
    line: Option<At>,

    ms: f64,
    /// A second loop starts its clock at 0 again.
    ms_before_this_loop: f64,
    turn: u64,
    phase: Option<Phase>,
    pass: Option<Pass>,
    is_full: bool,
}

impl<'a> Assembly<'a> {
    fn add(&mut self, stamped: &'a Stamped) {
        let fact = &stamped.fact;
        if fact.at().is_some_and(|at| at.source >= self.trace.sources.len()) {
            return;
        }
        self.advance_to(stamped);
        self.fact = Some(stamped);
        match fact {
            Fact::Source(source) => self.trace.sources.push((**source).clone()),
            &Fact::Start { host, virtual_clock } => {
                (self.trace.host, self.trace.virtual_clock) = (host, virtual_clock);
                (self.ms_before_this_loop, self.turn, self.pass) = (self.ms, 0, None);
                (self.trace.end, self.notes.ending) = (End::default(), None);
                self.tasks.clear();
            }
            Fact::Turn(turn) => self.turn = *turn,
            Fact::Phase(phase) => self.begin_phase(*phase),
            Fact::Idle { .. } => self.step(Action::Idle, None),

            Fact::Made(mention) => self.made(mention),
            Fact::Unfolded { work, origin } => self.unfolded(work, *origin),
            Fact::Describe(mention) => {
                if let Some(work) = self.running_work() {
                    self.describe(work, mention);
                }
            }
            Fact::Work(id, change) => self.change(*id, change),
            &Fact::Run { id, kind, .. } => self.run(id, kind),
            Fact::Finish { .. } => self.finish_work(),

            Fact::PromiseMade(key, origin) => self.promise_made(*key, origin),
            Fact::Promise(key, news) => self.promise_news(*key, news),

            // What happens outside any callback is not the loop's business.
            Fact::Call { .. } | Fact::Poll { .. } | Fact::Return if self.running.is_empty() => {}
            Fact::Call { name, at } => self.call(Action::Call, name, *at),
            Fact::Return => self.leave_frame(),
            Fact::Statement(at) => self.step(Action::Statement, *at),
            Fact::Variables(lines) => self.variables(lines.as_deref()),
            Fact::Caught { at, .. } => self.step(Action::Catch, *at),
            Fact::Log { text, stderr, alert, at } => self.log(text, *stderr, *alert, *at),
            &Fact::Block { length, at } => self.block(length, at),
            Fact::WarmUp(length) => {
                self.running.iter_mut().for_each(|running| running.excused += length);
                *self.notes.warm_ups.entry(self.trace.steps.len()).or_default() += length;
            }
            Fact::Throw { at, .. } | Fact::Unhandled { at, .. } => self.step(Action::Throw, *at),
            Fact::DocumentChanged => {
                if let Some(paint) = self.trace.paints.last_mut() {
                    paint.changed.get_or_insert(self.trace.steps.len());
                }
            }
            Fact::Paint(html) => self.paint(html),

            Fact::Poll { task, name, at } => self.poll(*task, name.as_deref(), *at),
            Fact::Polled { ready } => self.answer = Some(*ready),
            &Fact::Aborted { task } => self.end_task(task),
            &Fact::WakerCloned { task, at } => self.waker_cloned(task, at),
            &Fact::Wake { task, at } => {
                self.woken = Some(task);
                self.step(Action::Wake, at);
            }

            &Fact::Fold { steps, callbacks, waiting } => self.fold(steps, callbacks, waiting),
            Fact::Full => self.is_full = true,
            Fact::OutputCut => self.notes.is_output_cut = true,
            Fact::Stopped(limit) => {
                _ = self.trace.end.limit.get_or_insert_with(|| (**limit).into())
            }
            Fact::Panic => self.notes.ending = Some(fact),
            Fact::End { code, error, .. } => {
                self.trace.end.code = Some(*code);
                self.trace.end.error = error.as_deref().map(Into::into);
                self.notes.ending = Some(fact);
            }
            Fact::Is { .. } | Fact::Drain | Fact::Drained(_) | Fact::Close => {}
        }
    }

    fn advance_to(&mut self, stamped: &Stamped) {
        if self.is_full || matches!(stamped.fact, Fact::Start { .. }) {
            return;
        }
        self.ms = self.ms.max(self.ms_before_this_loop + stamped.ms);
        // A sleep lasts until the loop next does anything. A span's end has no time of its own.
        if let Some(last) = self.trace.steps.last_mut()
            && last.action == Action::Idle
            && !stamped.folded
        {
            last.lasts = Some(self.ms - last.ms);
        }
    }

    fn is_folding(&self) -> bool {
        self.fact.is_some_and(|stamped| stamped.folded)
    }

    /// Adds a step for the current fact. In a flood, one step stands for them all.
    fn step(&mut self, action: Action, at: Option<At>) {
        let at = at.filter(|at| self.trace.sources[at.source].package.is_none());
        self.line = at.or(self.line);
        let (action, at) = if self.is_folding() { (Action::Fold, self.line) } else { (action, at) };
        let (ms, turn, phase) = (self.ms, self.turn, self.phase.unwrap_or(Phase::Script));
        let (work, stack) = (self.running_work(), self.stack);
        self.new_promise
            .take_if(|&mut (_, frame)| stack == Some(frame) && action != Action::Return);
        if action == Action::Fold {
            if let Some(fold) = self.trace.steps.last_mut().filter(|it| it.action == Action::Fold) {
                (fold.turn, fold.phase, fold.work, fold.stack) = (turn, phase, work, stack);
                fold.lasts = Some(ms - fold.ms);
                return;
            }
            let step = self.trace.steps.len();
            self.trace.folds.push(Fold { step, steps: 0, callbacks: 0, waiting: 0 });
        }
        self.notes.facts.push(self.fact.map_or(&Fact::Close, |stamped| &stamped.fact));
        self.trace.steps.push(Step {
            action,
            ms,
            turn,
            phase,
            work,
            at,
            stack,
            moves: Vec::new(),
            printed: None,
            lasts: None,
            says: 0,
            about: Vec::new(),
            race: None,
        });
        if action == Action::Fold {
            self.variables(None);
        }
    }

    /// The index of the step that has just been added.
    fn now(&self) -> usize {
        self.trace.steps.len() - 1
    }

    fn last_action(&self) -> Option<Action> {
        self.trace.steps.last().map(|step| step.action)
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

    fn log(&mut self, text: &str, stderr: bool, alert: bool, at: Option<At>) {
        // What a full trace hears goes to its last step, which is yet to come.
        let mut step = self.trace.steps.len();
        if !self.is_full {
            self.step(Action::Log, at);
            self.last_step().printed = Some(self.trace.console.len());
            step = self.now();
        }
        let whole = text.strip_suffix('\n');
        let (text, open) = (whole.unwrap_or(text).to_owned(), whole.is_none());
        self.trace.console.push(Line { text, stderr, open, alert, step });
    }

    fn paint(&mut self, html: &str) {
        // The first picture is the page as it was loaded, which is not worth a step.
        let mut step = 0;
        if !self.trace.paints.is_empty() {
            self.step(Action::Paint, None);
            step = self.now();
        }
        self.trace.paints.pop_if(|last| last.step == step);
        self.trace.paints.push(Paint { step, html: html.to_owned(), changed: None });
    }

    fn fold(&mut self, steps: usize, callbacks: usize, waiting: usize) {
        self.step(Action::Fold, None);
        if let Some(fold) = self.trace.folds.last_mut() {
            (fold.steps, fold.callbacks) = (fold.steps + steps, fold.callbacks + callbacks);
            fold.waiting = waiting;
        }
    }

    fn finish(mut self) -> (Trace, Notes<'a>) {
        let has_exited = self.trace.end.code.is_some() && self.trace.host != HostName::Browser;
        if has_exited && !self.is_full {
            self.phase = Some(Phase::Exit);
        }
        self.fact = None;
        self.step(Action::End, None);
        self.trace.version = VERSION;
        self.trace.end.truncated = self.is_full;
        self.tell_neighbours_apart();
        (self.trace, self.notes)
    }
}
