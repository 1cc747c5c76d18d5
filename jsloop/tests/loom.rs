//! Whole loops, run under every interleaving of their threads that loom can find. A lost wake-up or
//! a hang shows as a deadlock.
//!
//! `RUSTFLAGS="--cfg loom" cargo test -p jsloop --no-default-features --test loom`
#![cfg(loom)]

use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::task::{Poll, Waker};

use jsloop::prelude::*;
use jsloop::{Clock, EventLoop};
use loom::sync::atomic::AtomicUsize;
use loom::thread::{self, JoinHandle, ThreadId};

fn model(body: fn(EventLoop)) {
    let mut models = loom::model::Builder::new();
    models.preemption_bound = models.preemption_bound.or(Some(4));
    models.check(move || {
        jsloop::begin_model();
        let build = || EventLoop::builder().clock(Clock::Virtual).output(|_, _| ()).build();
        on_thread(move || body(build())).join().unwrap();
    });
}

/// loom's own stacks are too small for a debug build.
fn on_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    thread::Builder::new().stack_size(1 << 16).spawn(work).unwrap()
}

/// Not `Send`, and checks that it is dropped where it was made.
struct Homebound(ThreadId, Rc<()>);

impl Drop for Homebound {
    fn drop(&mut self) {
        assert_eq!(thread::current().id(), self.0);
    }
}

/// Starts a function that hands its waker to `elsewhere`, and ends once the count is `wanted`.
/// The `Rc` is unique again when the function has been dropped.
fn wait_for(wanted: usize, elsewhere: fn(Waker, Arc<AtomicUsize>)) -> (Promise<()>, Rc<()>) {
    let (count, alive, mut elsewhere) =
        (Arc::new(AtomicUsize::new(0)), Rc::new(()), Some(elsewhere));
    let homebound = Homebound(thread::current().id(), Rc::clone(&alive));
    let promise = spawn(poll_fn(move |context| {
        assert_eq!(Rc::strong_count(&homebound.1), 2);
        let _whole = &homebound;
        if let Some(elsewhere) = elsewhere.take() {
            let (waker, count) = (context.waker().clone(), Arc::clone(&count));
            on_thread(move || elsewhere(waker, count));
        }
        // Relaxed, so only the wake itself can make the new count visible.
        if count.load(Relaxed) == wanted { Poll::Ready(()) } else { Poll::Pending }
    }));
    (promise, alive)
}

#[test]
fn no_wake_is_lost() {
    model(|event_loop| {
        let wake_twice = |waker: Waker, count: Arc<AtomicUsize>| {
            count.store(1, Relaxed);
            waker.wake_by_ref();
            count.store(2, Relaxed);
            waker.wake();
        };
        let mut kept = None;
        let wait = async {
            let (promise, alive) = wait_for(2, wake_twice);
            kept = Some(alive);
            promise.await
        };
        event_loop.block_on(wait).unwrap().unwrap();
    });
}

#[test]
fn the_loop_ends_when_the_last_waker_is_dropped() {
    model(|event_loop| {
        let mut alive = None;
        let drop_both = |waker: Waker, _| [waker.clone(), waker].into_iter().for_each(let_go);
        event_loop.run(|| alive = Some(wait_for(1, drop_both).1)).unwrap();
        assert!(!event_loop.is_alive());
        drop(event_loop);
        assert_eq!(Rc::strong_count(&alive.unwrap()), 1);
    });
}

/// Drops a waker, in such a way that loom sees its count change.
fn let_go(waker: Waker) {
    jsloop::touch_waker_count();
    drop(waker);
}

/// The subtlest race: the last clone goes just as the loop hands the task its waker again. Whichever
/// comes first, the news of that drop must not end the loop while the new clone is held.
#[test]
fn a_dropped_waker_is_not_mistaken_for_its_successor() {
    model(|event_loop| {
        let (done, mut polls) = (Arc::new(AtomicUsize::new(0)), 0);
        let future = poll_fn(move |context| {
            polls += 1;
            let (waker, set) = (context.waker().clone(), Arc::clone(&done));
            match polls {
                1 => {
                    on_thread(move || let_go(waker));
                    context.waker().wake_by_ref();
                }
                2 => drop(on_thread(move || {
                    set.store(1, Relaxed);
                    waker.wake_by_ref();
                    let_go(waker);
                })),
                _ => return Poll::Ready(done.load(Relaxed)),
            }
            Poll::Pending
        });
        assert_eq!(event_loop.block_on(future).unwrap(), 1);
    });
}

#[test]
fn two_threads_that_let_go_together_end_the_loop_but_lose_no_wake() {
    model(|event_loop| {
        let mut polls = 0;
        let future = poll_fn(move |context| {
            polls += 1;
            if polls > 1 {
                return Poll::Ready(());
            }
            let (idle, waking) = (context.waker().clone(), context.waker().clone());
            on_thread(move || let_go(idle));
            on_thread(move || (waking.wake_by_ref(), let_go(waking)).1);
            Poll::Pending
        });
        event_loop.block_on(future).unwrap();
    });
}

#[test]
fn a_waker_that_outlives_its_loop_drops_nothing_of_the_loops() {
    model(|event_loop| {
        let mut alive = None;
        event_loop.enter(|| alive = Some(wait_for(1, |waker, _| waker.wake()).1)).unwrap();
        drop(event_loop);
        assert_eq!(Rc::strong_count(&alive.unwrap()), 1);
    });
}

fn received_from(event_loop: EventLoop, senders: &'static [&'static [u8]]) -> Vec<u8> {
    let received = Rc::new(RefCell::new(Vec::new()));
    let on_message = Rc::clone(&received);
    let script = || {
        let sender = jsloop::channel(move |n| on_message.borrow_mut().push(n));
        for values in senders {
            let sender = sender.clone();
            on_thread(move || values.iter().for_each(|&n| sender.send(n).unwrap()));
        }
    };
    event_loop.run(script).unwrap();
    received.take()
}

#[test]
fn messages_arrive_once_and_in_order_and_the_last_sender_ends_the_loop() {
    model(|event_loop| assert_eq!(received_from(event_loop, &[&[1, 2]]), [1, 2]));
}

#[test]
fn two_senders_lose_nothing() {
    model(|event_loop| {
        let received = received_from(event_loop, &[&[1], &[2]]);
        assert!(received == [1, 2] || received == [2, 1], "{received:?}");
    });
}

#[test]
fn a_message_wakes_the_loop_while_its_sender_lives_on() {
    model(|event_loop| {
        let last = async {
            let (last, resolver) = Promise::with_resolvers();
            let sender = jsloop::channel(move |n| {
                if n == 2 {
                    resolver.resolve(())
                }
            });
            let other = sender.clone();
            on_thread(move || [1, 2].map(|n| other.send(n).unwrap()));
            (last.await, sender).0
        };
        event_loop.block_on(last).unwrap().unwrap();
    });
}

#[test]
fn a_send_that_races_with_shutdown_is_dropped_once_or_given_back() {
    model(|event_loop| {
        let (value, mut sending) = (Arc::new(()), None);
        let script = || {
            let homebound = Homebound(thread::current().id(), Rc::new(()));
            let (sender, value) = (jsloop::channel(move |_| _ = &homebound), Arc::clone(&value));
            sending = Some(on_thread(move || sender.send(value).err()));
        };
        event_loop.enter(script).unwrap();
        drop(event_loop);
        let given_back = sending.unwrap().join().unwrap();
        assert_eq!(Arc::strong_count(&value), 1 + usize::from(given_back.is_some()));
    });
}

#[test]
fn pool_work_is_delivered_or_at_least_finished() {
    model(|event_loop| {
        let answer = event_loop.block_on(async { jsloop::spawn_blocking(|| 7).await });
        assert_eq!(answer.unwrap().unwrap(), 7);
    });
    model(|event_loop| {
        let count = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&count);
        event_loop.enter(|| jsloop::spawn_blocking(move || counted.fetch_add(1, SeqCst))).unwrap();
        drop(event_loop);
        assert_eq!(count.load(SeqCst), 1);
    });
}
