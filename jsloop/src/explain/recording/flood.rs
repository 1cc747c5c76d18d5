//! Folds a flood as it is recorded, so that the steps after it still fit in the trace.
//!
//! A flood is the same few spots of the program over and over. So once a trace is long, whatever
//! comes from a spot that has been passed many times is only counted. Everything else is kept as
//! usual, with the calls around it, even if it happens in the middle of the flood.
//!
//! What happens in a fold to a work or a promise that was kept is still passed on, marked as folded,
//! so that the queues are right afterwards. So is each print.

use std::mem::{Discriminant, discriminant, take};

use rustc_hash::FxHashMap;

use crate::explain::assembly::fact::{Change, Fact, Id, Key, Mention, News, Stamped};
use crate::explain::model::{At, Fold, Kind};

/// A spot that has been passed this often is part of a flood.
const OFTEN: u32 = 100;
/// After something new, this many steps are kept wherever they come from, so that a helper
/// function which the flood has worn out is seen again.
const GRACE: u32 = 60;

/// One sort of fact at one position.
type Spot = (Discriminant<Fact>, Option<Kind>, Option<At>);

/// A work that has been made, and has not finished.
#[derive(Clone, Copy)]
struct Live {
    /// Index into `Flood::passes`.
    spot: u32,
    /// If the work is left out of the trace, the nearest work that led to it and is not.
    hidden_under: Option<Id>,
}

/// A work or a call that is on the stack.
struct Open {
    /// Its opening, as long as nothing inside it has been kept.
    held: Option<Stamped>,
    work: Option<Id>,
    is_worn: bool,
}

/// The latest of each in a fold. They are passed on when something is kept again.
#[derive(Default)]
struct Scenery {
    turn: Option<Stamped>,
    phase: Option<Stamped>,
    paint: Option<Stamped>,
}

#[derive(Default)]
pub(super) struct Flood {
    /// Whether the trace is long enough for anything to be folded.
    pub is_armed: bool,
    /// The facts to keep, which the recorder takes away.
    pub kept: Vec<Stamped>,

    spots: FxHashMap<Spot, u32>,
    /// How often each spot has been passed. Past [`OFTEN`], a spot is *worn*.
    passes: Vec<u32>,
    /// What the works of each spot are.
    mentions: FxHashMap<u32, Mention>,
    works: FxHashMap<Id, Live>,
    /// The spot of each promise that was kept.
    promises: FxHashMap<Key, u32>,
    stack: Vec<Open>,
    /// How many at the bottom of the stack have been passed on.
    shown_depth: usize,
    /// The works on the stack, by their index in it.
    running: Vec<usize>,
    scenery: Scenery,

    /// How many steps of [`GRACE`] are left.
    grace: u32,
    /// How many steps the fold has that is under way, if one is.
    length: usize,
    /// What has been folded and not yet reported.
    steps: usize,
    callbacks: usize,
    /// How many works are left out of the trace and have not finished.
    hidden: usize,
    /// The latest stamp.
    ms: f64,
    seq: u64,
}

impl Flood {
    pub fn is_folding(&self) -> bool {
        self.length > 0
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// Keeps a fact, folds it or drops it. `is_late` if it was dated back.
    pub fn sift(&mut self, stamped: Stamped, is_late: bool) {
        if !is_late {
            (self.ms, self.seq) = (stamped.ms, stamped.seq);
        }
        let is_worn = match &stamped.fact {
            Fact::Made(mention) => {
                let (spot, is_worn) = self.pass(&stamped.fact, Some(mention.kind));
                let hidden_under = is_worn.then(|| self.nearest_kept_work());
                self.works.insert(mention.id, Live { spot, hidden_under });
                if is_worn {
                    self.hidden += 1;
                    self.mentions.entry(spot).or_insert_with(|| (**mention).clone());
                    return self.leave_out(&stamped);
                }
                false
            }
            Fact::Work(id, change) => {
                let work = match change {
                    Change::Cancel => self.works.remove(id),
                    _ => self.works.get(id).copied(),
                };
                if work.is_some_and(|work| work.hidden_under.is_some()) {
                    self.hidden -= usize::from(matches!(change, Change::Cancel));
                    return self.leave_out(&stamped);
                }
                work.is_some_and(|work| self.is_worn(work.spot))
            }
            &Fact::PromiseMade(key, _) => {
                let (spot, is_worn) = self.pass(&stamped.fact, None);
                if is_worn {
                    if self.promises.remove(&key).is_some() {
                        let fact = Fact::Promise(key, News::Forgotten);
                        self.kept.push(Stamped { fact, folded: true, ..stamped });
                    }
                    return;
                }
                self.promises.insert(key, spot);
                false
            }
            Fact::Promise(key, _) => match self.promises.get(key) {
                Some(&spot) => self.is_worn(spot),
                None => return,
            },
            &Fact::Run { id, kind, .. } => return self.run(id, kind, stamped),
            &Fact::Is { work, .. } => return self.identify(work, stamped),
            Fact::Call { .. } | Fact::Poll { .. } => {
                let is_worn = self.pass(&stamped.fact, None).1;
                self.stack.push(Open { held: Some(stamped), work: None, is_worn });
                return self.opened();
            }
            Fact::Return | Fact::Finish { .. } => return self.close(stamped),
            Fact::Turn(_) if self.is_folding() => return self.scenery.turn = Some(stamped),
            Fact::Phase(_) if self.is_folding() => return self.scenery.phase = Some(stamped),
            Fact::Turn(_) | Fact::Phase(_) => return self.kept.push(stamped),
            Fact::Polled { .. }
            | Fact::WakerCloned { .. }
            | Fact::Describe(_)
            | Fact::Variables(_)
            | Fact::WarmUp(_)
            | Fact::DocumentChanged
            | Fact::Idle { .. }
            | Fact::Wake { .. } => {
                // These only go with the code around them.
                if self.is_folding() {
                    return self.leave_out(&stamped);
                }
                false
            }
            Fact::Source(_) | Fact::Start { .. } | Fact::Stopped(_) | Fact::End { .. } => false,
            fact if self.pass(fact, None).1 => {
                self.leave_out(&stamped);
                match fact {
                    Fact::Log { .. } => self.kept.push(Stamped { folded: true, ..stamped }),
                    Fact::Paint(_) => self.scenery.paint = Some(stamped),
                    _ => {}
                }
                return;
            }
            _ => false,
        };
        if is_late {
            self.kept.push(Stamped { folded: is_worn, ..stamped });
        } else {
            self.keep(stamped, is_worn);
        }
    }

    /// Counts one more pass of a fact's spot, and says whether it is now worn out.
    fn pass(&mut self, fact: &Fact, kind: Option<Kind>) -> (u32, bool) {
        let next = self.passes.len() as u32;
        let spot = *self.spots.entry((discriminant(fact), kind, fact.at())).or_insert(next);
        if spot == next {
            self.passes.push(0);
            self.grace = GRACE;
        }
        // What a flood does only now and then should not keep breaking its fold.
        let weight = if self.is_folding() { OFTEN / 3 } else { 1 };
        self.passes[spot as usize] = self.passes[spot as usize].saturating_add(weight);
        (spot, self.is_worn(spot))
    }

    fn is_worn(&self, spot: u32) -> bool {
        self.is_armed && self.grace == 0 && self.passes[spot as usize] > OFTEN
    }

    fn nearest_kept_work(&self) -> Id {
        let id = self.running.last().and_then(|&open| self.stack[open].work).unwrap_or_default();
        self.works.get(&id).and_then(|work| work.hidden_under).unwrap_or(id)
    }

    fn run(&mut self, id: Id, kind: Kind, stamped: Stamped) {
        let work = self.works.get(&id);
        // An engine's stand-in is judged when it says which job it is for.
        let is_a_stand_in = work.is_none() && kind == Kind::Promise;
        let is_worn = work.map_or(is_a_stand_in && self.is_armed, |work| self.is_worn(work.spot));
        self.running.push(self.stack.len());
        self.stack.push(Open { held: Some(stamped), work: Some(id), is_worn });
        if !(is_a_stand_in && is_worn) {
            self.opened();
        }
    }

    fn identify(&mut self, job: Id, stamped: Stamped) {
        let Some(&index) = self.running.last() else { return };
        let is_worn = self.works.get(&job).is_some_and(|work| self.is_worn(work.spot));
        let open = &mut self.stack[index];
        (open.work, open.is_worn) = (Some(job), is_worn);
        if let Some(Stamped { fact: Fact::Run { id, .. }, .. }) = &mut open.held {
            *id = job;
            self.opened();
        } else {
            self.unhide(job);
            self.kept.push(stamped);
        }
    }

    /// A work or a call has just gone on the stack.
    fn opened(&mut self) {
        if self.stack.last().is_some_and(|open| open.is_worn) {
            self.count_step();
        } else {
            self.catch_up(false);
            self.grace = self.grace.saturating_sub(1);
        }
    }

    fn close(&mut self, stamped: Stamped) {
        // What ends a work also ends the calls that a throw left open in it.
        let depth = match stamped.fact {
            Fact::Finish { .. } => self.running.last().copied(),
            _ => self.stack.len().checked_sub(1).filter(|&top| self.stack[top].work.is_none()),
        };
        let Some(depth) = depth else { return };
        self.stack.truncate(depth + 1);
        self.shown_depth = self.shown_depth.min(depth + 1);
        let Open { work: id, is_worn, .. } = self.stack[depth];
        let work = id.and_then(|id| self.works.get(&id).copied());
        let is_kept = work.is_some_and(|work| work.hidden_under.is_none());
        let is_worn = is_worn || work.is_some_and(|work| self.is_worn(work.spot));
        let is_folded = self.is_folding() && (is_worn || id.is_none());
        self.callbacks += usize::from(is_folded && id.is_some());
        if self.stack[depth].held.is_none() || is_kept {
            self.keep(stamped, is_folded);
        } else {
            self.leave_out(&stamped);
            self.hidden -= usize::from(work.is_some());
        }
        self.stack.pop();
        self.shown_depth = self.shown_depth.min(depth);
        if let Some(id) = id {
            self.running.pop();
            self.works.remove(&id);
        }
    }

    /// A fact that is not kept is still counted, if it would have been a step.
    fn leave_out(&mut self, stamped: &Stamped) {
        if stamped.fact.is_step() {
            self.count_step();
        }
    }

    /// A long fold is reported in pieces, in case the process is killed.
    fn count_step(&mut self) {
        if self.length == 0 || self.steps >= Fold::LONG {
            self.report();
        }
        (self.steps, self.length) = (self.steps + 1, self.length + 1);
    }

    fn keep(&mut self, stamped: Stamped, folded: bool) {
        if folded {
            self.leave_out(&stamped);
        } else if stamped.fact.is_step() {
            self.grace = self.grace.saturating_sub(1);
        }
        self.catch_up(folded);
        self.kept.push(Stamped { folded, ..stamped });
    }

    /// Passes on what was held back and is needed to make sense of the next fact.
    fn catch_up(&mut self, folded: bool) {
        let seq = self.seq;
        let Scenery { turn, phase, paint } = take(&mut self.scenery);
        let scenery = [turn, phase, paint].into_iter().flatten();
        self.kept.extend(scenery.map(|held| Stamped { seq, folded: true, ..held }));
        if !folded && take(&mut self.length) > 0 {
            self.report();
        }
        for index in self.shown_depth..self.stack.len() {
            if let Some(held) = self.stack[index].held.take() {
                self.stack[index].work.inspect(|&id| self.unhide(id));
                self.kept.push(Stamped { seq, folded, ..held });
            }
        }
        self.shown_depth = self.stack.len();
    }

    /// A work that was left out turns out to matter.
    fn unhide(&mut self, id: Id) {
        let Some(work) = self.works.get_mut(&id) else { return };
        let Some(origin) = work.hidden_under.take() else { return };
        self.hidden -= 1;
        let work = Box::new(Mention { id, ..self.mentions[&work.spot].clone() });
        self.say(Fact::Unfolded { work, origin: Some(origin).filter(|&origin| origin != 0) });
    }

    /// Says how much has been folded so far.
    pub fn report(&mut self) {
        let (steps, callbacks) = (take(&mut self.steps), take(&mut self.callbacks));
        let running =
            self.running.iter().filter_map(|&open| self.works.get(&self.stack[open].work?));
        let waiting = self.hidden - running.filter(|work| work.hidden_under.is_some()).count();
        self.say(Fact::Fold { steps, callbacks, waiting });
    }

    fn say(&mut self, fact: Fact) {
        self.kept.push(Stamped { ms: self.ms, seq: self.seq, folded: true, fact });
    }
}
