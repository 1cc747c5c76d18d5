//! A sentence for each step.
//!
//! The sentences decide nothing. Each is chosen by what the trace shows at that step: what ran,
//! what ran before it, and what was left waiting. Those that matter most say why a callback runs
//! when it does: they are in [`jobs`] and [`tasks`].

mod ending;
mod jobs;
mod promises;
mod queues;
mod stack;
mod tasks;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

pub(super) use self::ending::COMPILED_OUT;
use super::assembly::Notes;
use super::assembly::fact::Fact;
use super::model::{About, Action, Fold, HostName, Kind, Place, Places, Step, Trace, Work};
use super::words::{capital, count, excerpt, ms, number};

pub(super) fn add_sentences(trace: &mut Trace, notes: &Notes<'_>) {
    let is_rust = trace.steps.iter().any(|step| step.action == Action::Poll);
    let (mut places, mut previous, mut folds) = (Places::default(), None, 0);
    let mut known = FxHashMap::default();
    for index in 0..trace.steps.len() {
        let step = &trace.steps[index];
        step.moves.iter().for_each(|&change| places.apply(change, &trace.works));
        folds += usize::from(step.action == Action::Fold);
        let named = RefCell::default();
        let scene = Scene { trace, notes, places: &places, index, is_rust, previous, folds, named };
        let sentence = capital(&scene.sentence());
        let about = scene.named.into_inner();
        previous = match step.action {
            Action::Finish => step.work,
            Action::Fold if step.work.is_none() => None,
            _ => previous,
        };
        let next = known.len();
        trace.steps[index].says = *known.entry(sentence).or_insert(next);
        trace.steps[index].about = about;
    }
    trace.sentences = vec![String::new(); known.len()];
    known.into_iter().for_each(|(sentence, index)| trace.sentences[index] = sentence);
}

/// The loop just after one step.
struct Scene<'a> {
    trace: &'a Trace,
    notes: &'a Notes<'a>,
    places: &'a Places,
    index: usize,
    /// Whether the program is Rust, whose async functions are seen being polled.
    is_rust: bool,
    /// The work that finished last, if that is known.
    previous: Option<usize>,
    /// How many folds there have been.
    folds: usize,
    /// What the sentence has named.
    named: RefCell<Vec<About>>,
}

/// Where the work waits that a drain runs.
const JOBS: [Place; 2] = [Place::NextTick, Place::Microtask];

impl Scene<'_> {
    fn step(&self) -> &Step {
        &self.trace.steps[self.index]
    }

    fn work(&self, index: usize) -> &Work {
        &self.trace.works[index]
    }

    fn name(&self, work: usize) -> String {
        self.mention(About::Work(work));
        self.trace.name(work)
    }

    fn promise_name(&self, promise: usize) -> String {
        self.mention(About::Promise(promise));
        self.trace.promise_name(promise)
    }

    fn mention(&self, thing: About) {
        let mut named = self.named.borrow_mut();
        if !named.contains(&thing) {
            named.reserve_exact(1);
            named.push(thing);
        }
    }

    fn in_browser(&self) -> bool {
        self.trace.host == HostName::Browser
    }

    /// Whether the queues may hold work that a fold has left out of the trace.
    fn may_hide_work(&self) -> bool {
        self.folds > 0 && self.trace.folds[self.folds - 1].waiting > 0
    }

    fn frame_name(&self, step: &Step) -> &str {
        step.stack.map_or("", |frame| &self.trace.frames[frame].name)
    }

    fn sentence(&self) -> String {
        let step = self.step();
        let moved = step.moves.first().map(|change| change.work);
        let before = &self.trace.steps[self.index.saturating_sub(1)];
        let top = self.frame_name(step);
        match (step.action, self.notes.facts[self.index], moved) {
            (Action::Run, _, Some(work)) => self.why_it_runs(work),
            (Action::Finish, &Fact::Finish { unwound }, Some(work)) => self.finish(work, unwound),
            (Action::Call, ..) if self.is_resumption(before) => {
                format!("`{top}` is back on the call stack, where it left off.")
            }
            (Action::Call, ..) => format!("`{top}` is called, and goes on top of the call stack."),
            (Action::Poll, ..) if self.is_resumption(before) => {
                format!("The loop polls `{top}` again, and it carries on from where it stopped.")
            }
            (Action::Poll, ..) => format!(
                "`{top}` starts at once, inside its caller: its future is polled, and runs until \
                 it has to wait."
            ),
            (Action::Return, fact, _) => self.leave(before, fact),
            (Action::Wake, _, Some(work)) => format!(
                "A waker is called, which asks the loop to poll its task again. So {} joins the \
                 microtask queue.",
                self.name(work)
            ),
            (Action::Wake, ..) => {
                "A waker is called, which asks the loop to poll its task again.".into()
            }
            (Action::Statement, ..) => match step.at {
                Some(at) => format!("Line {} runs.", at.line),
                None => "The next statement runs.".into(),
            },
            (Action::Log, Fact::Log { text, alert: true, .. }, _) => format!(
                "An alert shows \"{}\" at once. Nothing else can run until it is closed.",
                excerpt(text)
            ),
            (Action::Log, ..) => {
                let line = self.trace.quote(step.printed.unwrap_or_default());
                format!("{line} is printed at once: printing waits in no queue.")
            }
            (Action::Attach, _, Some(work)) => self.attach(work),
            (Action::Queue, _, Some(work)) => self.queue(work),
            (Action::Settle, fact, _) => self.settle(fact),
            (Action::Due, ..) => self.due(),
            (Action::Cancel, _, Some(work)) => self.cancel(work),
            (Action::Idle, ..) => self.idle(),
            (Action::Block, ..) => format!(
                "The code keeps the thread busy for {}. Nothing else can run meanwhile, not even a \
                 timer that is due.",
                ms(step.lasts.unwrap_or_default())
            ),
            (Action::Catch, Fact::Caught { value, .. }, _) => {
                let value = if value.is_empty() { "what was thrown" } else { value };
                format!("The `catch` block catches {value}, so the error goes no further.")
            }
            (Action::Throw, Fact::Throw { error, handled, .. }, _) => self.throw(error, *handled),
            (Action::Throw, Fact::Unhandled { error, .. }, _) => self.unhandled(error),
            (Action::Paint, ..)
                if self.previous.is_some_and(|it| self.work(it).kind == Kind::Input) =>
            {
                "A browser paints straight after input, ahead of any task that waits. Only now do \
                 the changes to the document reach the screen."
                    .into()
            }
            (Action::Paint, ..) => {
                "The browser paints. Only now do the changes to the document reach the screen."
                    .into()
            }
            (Action::Fold, ..) => self.fold(),
            _ => self.end(),
        }
    }

    fn why_it_runs(&self, index: usize) -> String {
        let work = self.work(index);
        match (work.kind, work.queue) {
            (Kind::Script, _) => self.script(),
            (Kind::Hook, _) => self.listener(index),
            (_, None) => {
                format!("{} runs. It was queued before the recording began.", self.name(index))
            }
            _ if work.queued.is_none() => {
                format!("{} has its turn. It was queued in the folded steps.", self.name(index))
            }
            (_, Some(Place::NextTick)) => self.tick(index),
            (_, Some(Place::Microtask)) => self.microtask(index),
            _ => self.task(index),
        }
    }

    fn is_resumption(&self, step: &Step) -> bool {
        let resumes = |work| matches!(self.work(work).kind, Kind::Await | Kind::Wake);
        step.action == Action::Run && step.work.is_some_and(resumes)
    }

    fn fold(&self) -> String {
        let fold = &self.trace.folds[self.folds - 1];
        let steps = match fold.steps {
            1 => "1 step is".to_owned(),
            Fold::LONG.. => format!("at least {} steps are", number(fold.steps)),
            steps => format!("{} steps are", number(steps)),
        };
        let mut said = format!("The same code runs over and over, so {steps} folded here.");
        let printed = self.trace.printed_in(self.index..self.index + 1);
        let lasts = self.step().lasts.filter(|&lasts| lasts >= 0.05);
        let ran =
            (fold.callbacks > 0).then(|| format!("{} ran", count(fold.callbacks, "callback")));
        let passed = lasts.map(|lasts| format!("{} passed", ms(lasts)));
        let meanwhile: Vec<_> = ran.into_iter().chain(passed).collect();
        if !meanwhile.is_empty() {
            said += &format!(" Meanwhile {}.", meanwhile.join(" and "));
        }
        if let Some(last) = printed.last() {
            let (lines, last) = (count(printed.len(), "line"), excerpt(&last.text));
            said += &format!(" They printed {lines}, ending with \"{last}\".");
        }
        if fold.waiting > 0 {
            said += &format!(" The queues leave out {}.", count(fold.waiting, "waiting callback"));
        }
        said
    }
}
