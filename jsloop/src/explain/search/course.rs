//! Steers one run, and keeps what its loop asked and told.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::schedule::{Delay, Schedule, Sort};
use crate::clock::{Moment, Note, Steering};
use crate::event_loop::builder::Builder;
use crate::explain::error::Error;
use crate::spans::hints::{forget_clock_read, take_clock_read};

/// A course is kept only this far, so that a run which never ends does not fill the memory. Later
/// moments have no delay.
const MOST_ENTRIES: usize = 1_000_000;

/// The timing of one run, in the order that it happened.
#[derive(Debug)]
pub(crate) struct Course(pub(super) Vec<Entry>);

#[derive(Clone, Copy, Debug)]
pub(super) enum Entry {
    /// The loop asked, and was given this answer.
    Asked(Moment, u32),
    Told(Note),
}

impl Course {
    /// Each moment, with its answer.
    pub(super) fn moments(&self) -> impl Iterator<Item = (Moment, u32)> + Clone {
        self.0.iter().filter_map(|entry| match *entry {
            Entry::Asked(moment, answer) => Some((moment, answer)),
            Entry::Told(_) => None,
        })
    }

    /// Whether the run went on for longer than is kept.
    pub(super) fn is_cut(&self) -> bool {
        self.0.len() >= MOST_ENTRIES
    }

    /// The schedule that gives this run again.
    pub fn schedule(&self) -> Schedule {
        let delays = self.moments().enumerate().filter(|&(_, (_, amount))| amount > 0);
        let delay = |(moment, (kind, amount))| Delay { moment, sort: Sort::of(kind), amount };
        Schedule(delays.map(delay).collect())
    }
}

/// The course of a run that is under way.
#[derive(Debug)]
pub(super) struct Logbook(Rc<RefCell<Vec<Entry>>>);

impl Logbook {
    /// Has `choose` answer each moment of the builder's loop. It is also given the moment's index.
    pub fn steer(
        builder: Builder,
        choose: impl FnMut(usize, Moment) -> u32 + 'static,
    ) -> (Builder, Logbook) {
        take_clock_read();
        let entries = Rc::new(RefCell::new(Vec::with_capacity(16)));
        let helm =
            Helm { choose, passed: 0, logged: 0, is_fast: false, entries: Rc::downgrade(&entries) };
        (builder.steered_by(Box::new(helm)), Logbook(entries))
    }

    pub fn close(self) -> Course {
        let mut entries = self.0.take();
        entries.extend(take_clock_read().then_some(Entry::Told(Note::Read)));
        Course(entries)
    }
}

struct Helm<F> {
    choose: F,
    passed: usize,
    logged: usize,
    /// A machine that is fast enough to skip one warm-up skips the later ones too.
    is_fast: bool,
    entries: Weak<RefCell<Vec<Entry>>>,
}

impl<F> Helm<F> {
    fn is_full(&self) -> bool {
        self.logged >= MOST_ENTRIES
    }

    fn log(&mut self, entry: Entry) {
        let Some(entries) = self.entries.upgrade().filter(|_| !self.is_full()) else { return };
        let mut entries = entries.borrow_mut();
        entries.extend(take_clock_read().then_some(Entry::Told(Note::Read)));
        entries.push(entry);
        self.logged = entries.len();
    }
}

impl<F: FnMut(usize, Moment) -> u32> Steering for Helm<F> {
    fn answer(&mut self, moment: Moment) -> u32 {
        let most = match moment {
            _ if self.is_full() => 0,
            Moment::WarmUp => (!self.is_fast).into(),
            _ => moment.spread_ms().unwrap_or(u32::MAX),
        };
        let answer = (self.choose)(self.passed, moment).min(most);
        self.passed += 1;
        self.log(Entry::Asked(moment, answer));
        match moment {
            Moment::TimersPass => forget_clock_read(),
            Moment::WarmUp => {
                self.is_fast |= answer > 0;
                return self.is_fast.into();
            }
            _ => {}
        }
        answer
    }

    fn note(&mut self, note: Note) {
        self.log(Entry::Told(note));
    }
}

impl Schedule {
    /// Makes a loop on the virtual clock follow this schedule, so that the run can be recorded.
    pub fn apply(&self, builder: Builder) -> Builder {
        self.follow(builder).0
    }

    /// As [`apply`](Self::apply), for a schedule that may have been made for another program.
    pub fn follow(&self, builder: Builder) -> (Builder, Following) {
        let schedule = self.clone();
        let (builder, logbook) =
            Logbook::steer(builder, move |index, moment| schedule.answer(index, moment));
        (builder, Following { schedule: self.clone(), logbook })
    }
}

/// A run that follows a [`Schedule`].
#[derive(Debug)]
pub struct Following {
    schedule: Schedule,
    logbook: Logbook,
}

impl Following {
    /// Once the run is over, says whether every delay of the schedule took place.
    ///
    /// # Errors
    ///
    /// With the first delay that did not.
    pub fn check(self) -> Result<(), Error> {
        self.finish().map(drop)
    }

    pub(crate) fn finish(self) -> Result<Course, Error> {
        let course = self.logbook.close();
        let taken = course.schedule();
        let Some(delay) = self.schedule.0.iter().find(|delay| !taken.0.contains(delay)) else {
            return Ok(course);
        };
        let problem = match course.moments().nth(delay.moment) {
            None => "the run ends before that point",
            Some((moment, _)) if Sort::of(moment) == delay.sort => "it is longer than its range",
            Some(_) => "the run does something else at that point",
        };
        let problem = format!("it has the delay {delay}, but {problem}");
        Err(Error::ScheduleDoesNotFit { word: self.schedule.to_string(), problem })
    }
}
