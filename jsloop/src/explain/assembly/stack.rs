//! The call stack: the works that run, their calls, and the variables that those can see.

use super::Assembly;
use super::fact::{Fact, Id};
use crate::explain::model::*;

/// A callback that computes for this many milliseconds is worth a remark. The real clock also
/// counts the time that watching takes.
const NOTICEABLE_VIRTUAL: f64 = 2.0;
const NOTICEABLE_REAL: f64 = 10.0;

/// A work that is on the call stack.
#[derive(Clone, Copy)]
pub(super) struct Running {
    work: usize,
    frame: usize,
    began: f64,
    /// How long it has spent in blocks and in warming up, which is not computing.
    pub excused: f64,
}

impl Assembly<'_> {
    pub(super) fn running_work(&self) -> Option<usize> {
        self.running.last().map(|running| running.work)
    }

    pub(super) fn run(&mut self, id: Id, kind: Kind) {
        let id = self.stand_ins.get(&id).copied().unwrap_or(id);
        let known = self.ids.get(&id).copied().filter(|&it| self.trace.works[it].ran.is_none());
        let index = known.unwrap_or_else(|| {
            let index = self.new_work(Some(id));
            self.trace.works[index].kind = kind;
            self.relabel(index);
            index
        });
        // An engine's job has evidently been queued, though nobody saw its promise settle.
        if self.places.place_of(index) == Some(Place::Promise) {
            self.enqueue(index, Place::Microtask, None);
            self.trace.works[index].cause = self.trace.works[index].made_by;
        }
        if kind == Kind::Script {
            self.phase = Some(Phase::Script);
        }
        let (frame, outer) = (self.trace.frames.len(), self.running_work());
        self.drafts[index].frame = Some(frame);
        self.running.push(Running { work: index, frame, began: self.ms, excused: 0.0 });
        self.line = None;
        // The frame gets its name at the end, when the labels are final.
        self.call(Action::Run, "", self.trace.works[index].at);
        let step = self.now();
        let work = &mut self.trace.works[index];
        work.ran = Some(step);
        match work.queue {
            None => work.cause = outer,
            Some(Place::NextTick | Place::Microtask) => {}
            // A browser looks at its timers before every task.
            Some(_) if self.trace.host == HostName::Browser => {
                work.pass = Some(Pass { step, ms: self.ms });
            }
            Some(_) => work.pass = self.pass,
        }
        self.note_outcome(index);
        self.carry(index, Some(Place::Running));
    }

    pub(super) fn finish_work(&mut self) {
        let Some(&Running { work, frame, began, excused }) = self.running.last() else { return };
        self.stack = self.trace.frames[frame].parent;
        self.polls.retain(|&(poll, _)| poll < frame);
        self.step(Action::Finish, None);
        self.running.pop();
        self.line = None;
        self.carry(work, None);
        self.find_listener(work, frame);
        let computed = self.ms - began - excused;
        let noticeable =
            if self.trace.virtual_clock { NOTICEABLE_VIRTUAL } else { NOTICEABLE_REAL };
        if self.is_folding() {
            self.last_step().work = self.running_work();
        } else if computed >= noticeable {
            self.last_step().lasts = Some(computed);
        }
    }

    /// An engine hooks into the loop on the host's behalf, and calls the program's listeners from
    /// there. So its hook is the first function that it called, or else the host's own doing.
    fn find_listener(&mut self, index: usize, frame: usize) {
        let work = &self.trace.works[index];
        let is_rust = work.at.is_none_or(|at| self.trace.sources[at.source].name.ends_with(".rs"));
        if work.kind != Kind::Hook || is_rust {
            return;
        }
        let listener = self.trace.frames.get(frame + 1).map(|called| called.at);
        self.move_to(index, listener.flatten());
        if listener.is_none() && self.trace.host == HostName::Browser {
            let work = &mut self.trace.works[index];
            (work.label, work.hidden) = ("report to the console".to_owned(), true);
        }
    }

    pub(super) fn block(&mut self, length: f64, at: Option<At>) {
        // The event comes when the block is over, and the step is dated from its start.
        let began = self.trace.steps.last().map_or(0.0, |last| last.ms).max(self.ms - length);
        self.running.iter_mut().for_each(|running| running.excused += length);
        // An engine reports a busy wait one millisecond at a time.
        let last = self.trace.steps.last_mut().filter(|last| last.action == Action::Block);
        if let Some(lasts) = last.filter(|last| last.at == at).and_then(|last| last.lasts.as_mut())
        {
            return *lasts += length;
        }
        self.step(Action::Block, at);
        (self.last_step().ms, self.last_step().lasts) = (began, Some(length));
    }

    pub(super) fn call(&mut self, action: Action, name: &str, at: Option<At>) {
        let frame = Frame { name: name.to_owned(), at, parent: self.stack, variables: Vec::new() };
        self.trace.frames.push(frame);
        self.stack = Some(self.trace.frames.len() - 1);
        self.step(action, at);
    }

    pub(super) fn leave_frame(&mut self) {
        let bottom = self.running.last().map(|running| running.frame);
        let Some(frame) = self.stack.filter(|&frame| Some(frame) != bottom) else { return };
        self.stack = self.trace.frames[frame].parent;
        self.name_after_function(frame);
        self.step(Action::Return, self.line);
        if let Some((_, task)) = self.polls.pop_if(|(poll, _)| *poll == frame)
            && let Some(ready) = self.answer.take()
        {
            if !self.is_folding() {
                self.notes.facts.pop();
                self.notes.facts.push(match ready {
                    true => &Fact::Polled { ready: true },
                    false => &Fact::Polled { ready: false },
                });
            }
            self.answered(task, frame, ready);
        }
        if self.stack == bottom {
            self.show_last_values(frame);
        }
        // Where the caller is, nobody has said.
        self.line = None;
    }

    /// An `await` is about to take a function off the stack, or has just done so.
    pub(super) fn suspend(&mut self, rest: usize) {
        let steps = &self.trace.steps;
        let just_left = match &steps[..] {
            [.., before, last] if last.action == Action::Return => before.stack,
            _ => None,
        };
        let is_its =
            |&frame: &usize| Some(&*self.trace.frames[frame].name) == self.drafts[rest].given;
        let frame = self.stack.filter(is_its).or(just_left.filter(is_its)).or(self.stack);
        self.drafts[rest].suspended = frame;
        if frame.is_some_and(|frame| self.resumes(frame).is_some()) {
            self.trace.works[rest].previous = self.running_work();
        }
        self.awaits(rest);
    }

    /// If this frame is an async function that goes on, the frame that it had before its `await`.
    fn resumes(&self, frame: usize) -> Option<usize> {
        let running = self.running.last().filter(|running| running.frame + 1 == frame)?;
        self.drafts[running.work].suspended
    }

    /// Notes what has changed in the top frame. With no `lines`, no frame's values are known.
    pub(super) fn variables(&mut self, lines: Option<&str>) {
        let Some(lines) = lines else {
            let frames = &self.trace.frames;
            let stack = std::iter::successors(self.stack, |&frame| frames[frame].parent);
            // A deep stack would make each fold slow, and the frames below say more when they go on.
            for frame in stack.take(2).collect::<Vec<_>>() {
                self.set_variables(frame, &[], self.trace.steps.len().saturating_sub(1));
            }
            return;
        };
        let mut lines = lines.split('\n');
        let seen: Vec<_> = std::iter::from_fn(|| lines.next().zip(lines.next())).collect();
        if let Some(frame) = self.stack {
            self.set_variables(frame, &seen, self.trace.steps.len());
        }
    }

    fn set_variables(&mut self, frame: usize, seen: &[(&str, &str)], step: usize) {
        let mut variables = std::mem::take(&mut self.trace.frames[frame].variables);
        for variable in &mut variables {
            let text = seen.iter().find(|(name, _)| *name == variable.name).map(|&(_, text)| text);
            let last = last_text(variable);
            if text != last {
                let changed = text.is_some() && last.is_some();
                variable.values.pop_if(|value| value.step >= step);
                variable.values.push(Value { step, text: text.map(Into::into), changed });
            }
        }
        let before = self.resumes(frame).map(|before| &self.trace.frames[before].variables[..]);
        variables.reserve_exact(seen.len().saturating_sub(variables.len()));
        for &(name, text) in seen {
            if variables.iter().all(|known| known.name != name) {
                let old = before.unwrap_or_default().iter().find(|old| old.name == name);
                let changed = old.and_then(last_text).is_some_and(|old| old != text);
                let values = vec![Value { step, text: Some(text.to_owned()), changed }];
                variables.push(Variable { name: name.to_owned(), values });
            }
        }
        self.trace.frames[frame].variables = variables;
    }

    /// What a callback's last statement changes is known only as it returns. The frame below has no
    /// variables of its own, and so shows them.
    fn show_last_values(&mut self, left: usize) {
        let (now, Some(below)) = (self.now(), self.stack) else { return };
        let last = |variable: &Variable| {
            let value = variable.values.last().filter(|value| value.text.is_some())?;
            let changed = value.changed && value.step == now;
            let values = vec![Value { step: now, text: value.text.clone(), changed }];
            Some(Variable { name: variable.name.clone(), values })
        };
        let is_the_callback = below + 1 == left
            && self.running_work().is_some_and(|work| self.trace.works[work].kind != Kind::Script);
        if is_the_callback && self.trace.frames[below].variables.is_empty() {
            let mut variables: Vec<_> =
                self.trace.frames[left].variables.iter().filter_map(last).collect();
            variables.shrink_to_fit();
            self.trace.frames[below].variables = variables;
        }
    }
}

fn last_text(variable: &Variable) -> Option<&str> {
    variable.values.last()?.text.as_deref()
}
