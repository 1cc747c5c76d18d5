//! Wakers that are cloned, woken and dropped in every way and on any thread.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::task::{Context, Poll, Wake, Waker};

use jsloop::prelude::*;

use crate::support::{node, printed_by};

#[test]
fn a_waker_can_be_woken_and_cloned_from_anywhere() {
    let (mut polls, mut kept) = (0, Vec::new());
    let future = poll_fn(|context| {
        polls += 1;
        let waker = context.waker();
        match polls {
            1 => waker.wake_by_ref(),
            2 => std::thread::scope(|threads| drop(threads.spawn(|| waker.wake_by_ref()))),
            3 => kept.extend([waker.clone(), waker.clone()]),
            _ => return Poll::Ready(()),
        }
        if let Some(clone) = kept.pop() {
            clone.wake();
        }
        Poll::Pending
    });
    jsloop::block_on(future).unwrap();
    assert_eq!(polls, 4);
    kept.pop().expect("one clone outlives the loop").wake();
}

#[test]
fn a_clone_made_on_another_thread_in_a_first_poll_works_afterwards() {
    let clone_elsewhere =
        |waker: &Waker| std::thread::scope(|threads| threads.spawn(|| waker.clone()).join());
    let mut polls = 0;
    let woken_later = poll_fn(move |context| {
        polls += 1;
        if polls > 1 {
            return Poll::Ready(polls);
        }
        let clone = clone_elsewhere(context.waker()).unwrap();
        jsloop::set_immediate(move || drop(std::thread::spawn(move || clone.wake())));
        Poll::Pending
    });
    assert_eq!(jsloop::block_on(async { jsloop::spawn(woken_later).await }).unwrap().unwrap(), 2);

    let (send, receive) = std::sync::mpsc::channel();
    let returns = poll_fn(move |context| {
        send.send(clone_elsewhere(context.waker()).unwrap()).unwrap();
        Poll::Ready(())
    });
    // The clone outlives its function, and must not keep the loop alive.
    jsloop::run(|| jsloop::spawn(returns)).unwrap();
    receive.recv().unwrap().wake();
}

#[test]
fn the_last_clone_of_a_waker_to_go_lets_the_loop_end_on_any_thread() {
    for elsewhere in [false, true] {
        let polls = Rc::new(Cell::new(0));
        let counted = Rc::clone(&polls);
        let never_ready = poll_fn(move |context| {
            counted.update(|polls| polls + 1);
            let clone = context.waker().clone();
            let (other, wakes) = (clone.clone(), counted.get() == 1);
            assert!(clone.will_wake(&other));
            let use_up = move || if wakes { clone.wake() } else { drop((clone, other)) };
            if elsewhere {
                std::thread::spawn(use_up);
            } else {
                jsloop::set_immediate(use_up);
            }
            Poll::<()>::Pending
        });
        let quiet = jsloop::EventLoop::builder().output(|_, _| ()).fail_on_idle_wakers();
        quiet.build().run(|| jsloop::spawn(never_ready)).unwrap();
        assert_eq!(polls.get(), 2);
    }
}

/// Counts its wakes in one of two ways, which gives one allocation two vtables.
#[derive(Default)]
struct Twice([AtomicU32; 2]);

impl Wake for Twice {
    fn wake(self: Arc<Self>) {
        self.0[0].fetch_add(1, SeqCst);
    }
}

impl futures::task::ArcWake for Twice {
    fn wake_by_ref(this: &Arc<Self>) {
        this.0[1].fetch_add(1, SeqCst);
    }
}

#[test]
fn wakers_with_one_address_and_two_vtables_are_told_apart() {
    let wakes = Arc::new(Twice::default());
    let wakers = [Waker::from(Arc::clone(&wakes)), futures::task::waker(Arc::clone(&wakes))];
    assert_eq!(wakers[0].data(), wakers[1].data());
    printed_by(|| {
        let mut promise = sleep(1);
        for waker in [&wakers[0], &wakers[1], &wakers[1]] {
            assert!(Pin::new(&mut promise).poll(&mut Context::from_waker(waker)).is_pending());
        }
    });
    assert_eq!(wakes.0[1].load(SeqCst), 1);
}

/// There are more of them than any cache of wakers holds.
#[test]
fn each_of_many_kept_wakers_wakes_its_own_task_and_no_other() {
    let (kept, polls) = (Rc::new(RefCell::new(Vec::new())), Rc::new(RefCell::new(Vec::new())));
    let (event_loop, _) = node();
    let start = |number: u32| {
        let (kept, polls, mut first) = (Rc::clone(&kept), Rc::clone(&polls), None::<Waker>);
        spawn(poll_fn(move |context| match &first {
            None => {
                kept.borrow_mut().push(first.insert(context.waker().clone()).clone());
                Poll::Pending
            }
            Some(first) => {
                assert!(first.will_wake(context.waker()));
                polls.borrow_mut().push(number);
                Poll::Ready(())
            }
        }));
        spawn(null());
    };
    event_loop.enter(|| (0..100).for_each(start)).unwrap();
    event_loop.run(|| kept.borrow().iter().rev().for_each(Waker::wake_by_ref)).unwrap();
    assert!(polls.take().into_iter().eq((0..100).rev()));

    // They have outlived their tasks, whose slots are in use again.
    let count = |polls: Rc<RefCell<Vec<u32>>>| {
        poll_fn(move |_| (polls.borrow_mut().push(0), Poll::<()>::Pending).1)
    };
    let script = || {
        (0..100).for_each(|_| _ = spawn(count(Rc::clone(&polls))));
        kept.take().into_iter().for_each(Waker::wake);
    };
    event_loop.run(script).unwrap();
    assert_eq!(polls.borrow().len(), 100);
}

#[test]
fn a_half_awaited_promise_can_move_to_another_loop() {
    let (mut promise, resolver) = Promise::with_resolvers();
    jsloop::block_on(async { assert!(futures::poll!(&mut promise).is_pending()) }).unwrap();
    let answer = jsloop::block_on(async {
        set_immediate(move || resolver.resolve(7));
        promise.await
    });
    assert_eq!(answer.unwrap().unwrap(), 7);
}
