//! May the virtual clock jump, while somebody holds a waker?
//!
//! If a thread holds it, a jump makes a 20 ms answer lose to a 60 s timeout. If a channel on this
//! thread holds it, waiting would waste the minute. A waker does not say where it is kept, so the
//! loop goes by signs: which threads exist, and whether one has woken it before. Given a sign, the
//! clock runs at real speed for a while. A wrong guess that way costs time, and changes no order.

use std::cell::RefCell;

use super::{Core, Testing};
use crate::clock::{MILLISECOND, Nanos, nanos};
use crate::os::Instant;
use crate::os::threads::{Census, Others};
use crate::task::WaitsFor;

/// How long the loop sleeps before it looks whether the thread is still there.
const NAP: Nanos = 5 * MILLISECOND;
/// A census costs as much as hundreds of jumps. After this many there is one each [`NAP`], and one
/// before any jump that is much longer than those before it, as a timeout's is.
const FREE_LOOKS: u32 = 8;
/// A weak sign is given this part of the patience: half a second.
const WEAK_SIGN: u64 = 6;

thread_local! {
    /// It outlives a loop, so that a search pays for it once and not for each schedule.
    static WATCH: RefCell<Watch> = RefCell::new(Watch {
        census: Census::begin(),
        began: Instant::now(),
        others: Others::Unknown,
        looked_at: 0,
        was_woken: false,
        since_wake: SinceWake::default(),
    });
}

struct Watch {
    census: Census,
    began: Instant,
    /// What the last census found, and when.
    others: Others,
    looked_at: Nanos,
    was_woken: bool,
    since_wake: SinceWake,
}

/// What starts afresh with each wake from another thread.
#[derive(Default)]
struct SinceWake {
    looks: u32,
    longest_jump: Nanos,
    waited: Nanos,
}

/// To be called before the test can start a thread.
pub(super) fn begin() {
    WATCH.with(|_| ());
}

/// How sure the loop is that another thread works for the test.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Sign {
    None,
    /// Enough to put off a failure, but not to slow a test that would pass.
    Faint,
    /// It may be another test's doing, or be over.
    Weak,
    Strong,
}

pub(super) fn sign_of_a_thread(core: &Core) -> Sign {
    WATCH.with_borrow_mut(|watch| {
        watch.hear_of_wakes(core);
        watch.others = watch.census.take();
        watch.sign()
    })
}

impl Watch {
    fn hear_of_wakes(&mut self, core: &Core) {
        if core.waiting.mailbox.take_news_of_a_wake() {
            (self.was_woken, self.since_wake) = (true, SinceWake::default());
        }
    }

    /// Takes a census if one is due before this jump.
    fn look(&mut self, jump: Nanos) {
        let (now, since_wake) = (nanos(self.began.elapsed()), &mut self.since_wake);
        let is_due = since_wake.looks < FREE_LOOKS
            || jump / 2 > since_wake.longest_jump
            || now - self.looked_at >= NAP;
        if is_due {
            since_wake.looks += 1;
            since_wake.longest_jump = since_wake.longest_jump.max(jump);
            (self.others, self.looked_at) = (self.census.take(), now);
        }
    }

    fn sign(&self) -> Sign {
        match self.others {
            Others::Offspring => Sign::Strong,
            Others::Library => Sign::Weak,
            Others::Unknown | Others::Stranger if self.was_woken => Sign::Weak,
            Others::Stranger => Sign::Faint,
            Others::Unknown | Others::None => Sign::None,
        }
    }
}

impl Core {
    /// How long to wait for another thread at real speed, if the clock should not jump by `jump` yet.
    #[inline]
    pub(in crate::event_loop) fn time_for_threads(&self, jump: Nanos) -> Option<Nanos> {
        let testing = self.watchdog.testing().filter(|_| self.tasks.is_any_waker_held())?;
        WATCH.with_borrow_mut(|watch| {
            watch.hear_of_wakes(self);
            watch.look(jump);
            let allowance = match watch.sign() {
                Sign::Strong => testing.long_patience(),
                Sign::Weak => testing.patience / WEAK_SIGN,
                Sign::Faint | Sign::None => 0,
            };
            if watch.since_wake.waited < allowance {
                watch.since_wake.waited += jump.min(NAP);
                return Some(jump.min(NAP));
            }
            if watch.others != Others::None && testing.test.is_explained {
                self.note_who_may_be_outrun(testing, jump);
            }
            None
        })
    }

    /// Listing the tasks is slow, so it is done only for a jump much longer than the last noted.
    fn note_who_may_be_outrun(&self, testing: &Testing, jump: Nanos) {
        if jump / 2 >= testing.noted_jump.get() {
            testing.noted_jump.set(jump);
            let mut tasks = self.tasks.suspended().into_keys();
            let waiting = tasks.find(|&(_, waits_for)| waits_for == WaitsFor::Wake);
            testing.test.outrun.set(waiting.map(|(started_at, _)| started_at));
        }
    }
}
