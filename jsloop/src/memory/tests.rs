use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{Job, Pinned, Ring, Shared};

#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Runs, drops and panics out of each kind of holder, and sees `payload` arrive and go once.
fn check<P: Copy + PartialEq + std::fmt::Debug + 'static>(payload: P) {
    let alive = Rc::new(());
    let job = |panics: bool| {
        let held = (Rc::clone(&alive), payload, Box::new((payload, panics)));
        Job::new(move || {
            let held = held;
            assert_eq!(held.1, held.2.0);
            assert!(!held.2.1, "asked to panic");
            Ok(())
        })
    };
    job(false).run().unwrap();
    drop(job(false));
    assert!(catch_unwind(AssertUnwindSafe(|| job(true).run())).is_err());

    let shared = Shared::new((Rc::clone(&alive), payload));
    let other = shared.clone();
    let shared = shared.try_unwrap().expect_err("there are two owners");
    assert!(shared.is(&other));
    drop(other);
    assert_eq!(shared.try_unwrap().ok().unwrap().1, payload);
    drop(Shared::new((Rc::clone(&alive), payload)));

    let held = (Rc::clone(&alive), payload);
    let mut future = Pinned::new(async move {
        let held = held;
        let borrowed = &held.1;
        assert!((borrowed as *const P).is_aligned());
        std::future::pending::<()>().await;
        assert_eq!(*borrowed, payload);
    })
    .erase();
    assert_eq!(future.as_mut().poll(&mut Context::from_waker(Waker::noop())), Poll::Pending);
    assert_eq!(Rc::strong_count(&alive), 2);
    drop(future);
    assert_eq!(Rc::strong_count(&alive), 1);
}

#[test]
fn values_of_every_size_and_alignment_are_dropped_once() {
    macro_rules! sizes { ($($n:literal)*) => { $(check([7u8; $n]);)* } }
    sizes!(0 1 8 9 16 24 25 40 240 248 256 264 265 4096);
    check(u128::MAX);
    check(Aligned(3u8));
    check(Aligned(()));
}

#[test]
fn an_empty_but_overaligned_closure_needs_no_block() {
    let empty = Aligned(());
    Job::new(move || {
        assert!((&raw const empty).is_aligned());
        Ok(())
    })
    .run()
    .unwrap();
}

#[test]
fn reused_blocks_never_overlap() {
    std::thread::spawn(|| {
        for round in 0..3 {
            let mut held: Vec<_> = (0..1000).map(|n| Shared::new([n + round; 3])).collect();
            held.retain(|value| value[0] % 3 != 0);
            let more: Vec<_> = (0..1000).map(|_| Shared::new([0; 3])).collect();
            assert!(
                held.iter().map(|value| value[2]).eq((round..1000 + round).filter(|n| n % 3 != 0))
            );
            assert!(more.iter().all(|value| **value == [0; 3]));
        }
    })
    .join()
    .unwrap();
}

#[test]
fn a_ring_wraps_every_index() {
    let (ring, ran) = (Ring::new(), Rc::new(std::cell::Cell::new(0)));
    ring.replace((0..4).map(|_| None).collect());
    for index in [0, 5, u64::MAX] {
        let ran = Rc::clone(&ran);
        ring.put(
            index,
            Job::new(move || {
                ran.set(index);
                Ok(())
            }),
        );
    }
    assert!(ring.take(2).is_none());
    ring.take(3).unwrap().run().unwrap();
    assert_eq!(ran.get(), u64::MAX);
    drop(ring);
    assert_eq!(Rc::strong_count(&ran), 1);
}

/// Scoped references and lent wakers are used only by a whole loop.
#[test]
fn a_lent_waker_can_be_woken_and_cloned_from_anywhere() {
    let (mut polls, mut kept) = (0, Vec::new());
    let future = std::future::poll_fn(|context| {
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
    crate::block_on(future).unwrap();
    assert_eq!(polls, 4);
    kept.pop().expect("one clone outlives the loop").wake();
    assert!(crate::event_loop::try_current().is_none());
}

#[test]
fn a_clone_made_on_another_thread_in_a_first_poll_works_afterwards() {
    let clone_elsewhere =
        |waker: &Waker| std::thread::scope(|threads| threads.spawn(|| waker.clone()).join());
    let mut polls = 0;
    let woken_later = std::future::poll_fn(move |context| {
        polls += 1;
        if polls > 1 {
            return Poll::Ready(polls);
        }
        let clone = clone_elsewhere(context.waker()).unwrap();
        crate::set_immediate(move || drop(std::thread::spawn(move || clone.wake())));
        Poll::Pending
    });
    assert_eq!(crate::block_on(async { crate::spawn(woken_later).await }).unwrap().unwrap(), 2);

    let (send, receive) = std::sync::mpsc::channel();
    let returns = std::future::poll_fn(move |context| {
        send.send(clone_elsewhere(context.waker()).unwrap()).unwrap();
        Poll::Ready(())
    });
    // The clone outlives its function, and must not keep the loop alive.
    crate::run(|| crate::spawn(returns)).unwrap();
    receive.recv().unwrap().wake();
}

#[test]
fn the_last_clone_of_a_waker_to_go_lets_the_loop_end_on_any_thread() {
    for elsewhere in [false, true] {
        let polls = Rc::new(std::cell::Cell::new(0));
        let counted = Rc::clone(&polls);
        let never_ready = std::future::poll_fn(move |context| {
            counted.update(|polls| polls + 1);
            let clone = context.waker().clone();
            let (other, wakes) = (clone.clone(), counted.get() == 1);
            assert!(clone.will_wake(&other));
            let use_up = move || if wakes { clone.wake() } else { drop((clone, other)) };
            if elsewhere {
                std::thread::spawn(use_up);
            } else {
                crate::set_immediate(use_up);
            }
            Poll::<()>::Pending
        });
        let quiet = crate::EventLoop::builder().output(|_, _| ()).fail_on_idle_wakers();
        quiet.build().run(|| crate::spawn(never_ready)).unwrap();
        assert_eq!(polls.get(), 2);
    }
}

#[test]
fn a_job_is_four_words_even_when_optional() {
    assert_eq!(size_of::<Option<Job>>(), 4 * size_of::<usize>());
}

impl<T> std::fmt::Debug for Shared<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Shared")
    }
}
