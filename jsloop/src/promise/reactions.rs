//! A promise's list of reactions: joining it, queueing it and dropping it.

use crate::event_loop::{Core, with_owner};
use crate::job::{Callback, Job};
use crate::key::{Key, LoopId, owner_of};
use crate::position::Caller;
use crate::promise::reaction_lists::{EMPTY, Reaction, ReactionList, Tail};
use crate::queues::queue::Ticket;
use crate::spans::{Kind, UNWATCHED, may_be_watched};
use crate::task::polling::resumption;

impl Core {
    /// Adds a reaction to the end of a list, and gives its slot.
    #[inline(always)]
    pub(super) fn attach(
        &self,
        tail: Tail,
        kind: Kind,
        at: Caller,
        reaction: impl Callback,
    ) -> u32 {
        self.watchdog.last_caller.set(Some(at));
        if may_be_watched() {
            return self.attach_watched(tail, kind, at, reaction);
        }
        self.reactions.borrow_mut().push(tail, UNWATCHED, || Job::new(reaction))
    }

    /// A trace shows the reaction waiting before it shows it dropped.
    #[cold]
    pub(super) fn never_attach(&self, kind: Kind, at: Caller, reaction: impl Callback) {
        let (_job, work) = self.spans.track(kind, at, Job::new(reaction));
        self.spans.wait(work);
    }

    #[cold]
    #[inline(never)]
    fn attach_watched(&self, tail: Tail, kind: Kind, at: Caller, reaction: impl Callback) -> u32 {
        let (job, work) = self.spans.track(kind, at, Job::new(reaction));
        self.spans.wait(work);
        self.reactions.borrow_mut().push(tail, work, || job)
    }
}

/// Reactions run on the loop that attached them, whoever settles the promise.
#[inline(always)]
fn queue_list(mut list: ReactionList) -> Ticket {
    with_owner(
        list.owner,
        #[inline(always)]
        move |core| {
            let first = core.microtasks.next_ticket();
            for _ in 0..list.len {
                let reaction = core.reactions.borrow_mut().pop(&mut list);
                match reaction {
                    Reaction::Job(Some(job), work) => {
                        core.microtasks.push(job);
                        core.spans.enqueue(work, None);
                    }
                    Reaction::Job(None, _) => {}
                    Reaction::Await(key) => _ = core.microtasks.push(Job::new(resumption(key))),
                }
            }
            first
        },
    )
}

/// The list comes in three registers, where the struct would go through memory.
#[inline(never)]
pub(super) fn queue_reactions(owner: LoopId, len: u32, last: u32) -> Ticket {
    queue_list(ReactionList { owner, len, last })
}

/// Most promises have one reaction, and the compiler can then leave out the loop.
#[inline(never)]
pub(super) fn queue_lone_reaction(owner: LoopId, last: u32) -> Ticket {
    queue_list(ReactionList { owner, len: 1, last })
}

#[inline]
pub(super) fn queue_lone_await(key: Key) -> Ticket {
    with_owner(owner_of(key.serial), move |core| core.microtasks.push(Job::new(resumption(key))))
}

/// Dropping a reaction abandons the next promise of its chain, which comes back here. That inner
/// call only leaves a note, so a chain of any length is dropped without recursion.
pub(super) fn drop_reactions(list: ReactionList) {
    with_owner(list.owner, |core| {
        let is_outermost = core.reactions.borrow_mut().abandon(list);
        if is_outermost {
            std::iter::from_fn(|| core.reactions.borrow_mut().pop_abandoned()).for_each(drop);
        }
    });
}

/// A second reaction is coming, so the first needs a list after all.
#[inline(never)]
pub(super) fn list_of_one(core: &Core, key: Key, at: Caller) -> Tail {
    if owner_of(key.serial) != core.id {
        return take_over(owner_of(key.serial), at);
    }
    (1, core.reactions.borrow_mut().push_await(EMPTY, key))
}

/// A pending promise's reactions all belong to one loop.
#[cold]
pub(super) fn take_over(from: LoopId, at: Caller) -> Tail {
    assert!(
        !with_owner(from, |_| true),
        "another event loop is already waiting for the promise used at {at}: give each loop its \
         own, or drop the other loop first"
    );
    EMPTY
}
