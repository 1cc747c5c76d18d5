use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{
    Continuation, Job, JobList, JobLists, JobQueue, Key, KeyJobs, Pinned, Shared, StableTable,
    TICKET_STEP, Table,
};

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
        })
    };
    job(false).run();
    drop(job(false));
    assert!(catch_unwind(AssertUnwindSafe(|| job(true).run())).is_err());

    let shared = Shared::new((Rc::clone(&alive), payload));
    let other = shared.clone();
    let shared = shared.try_unwrap().expect_err("there are two owners");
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
    });
    assert_eq!(future.as_mut().poll(&mut Context::from_waker(Waker::noop())), Poll::Pending);
    let rest = Continuation::new(|a: &u8, b: &u8| drop((future, assert_eq!(a + 1, *b))));
    assert_eq!(Rc::strong_count(&alive), 2);
    if size_of::<P>().is_multiple_of(2) {
        rest.call(&1, &2)
    } else {
        drop(rest)
    }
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
    })
    .run();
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

/// Jobs that check that they run in the order of their numbers.
fn numbered(next: &Rc<Cell<u64>>, number: u64) -> Job<()> {
    let next = Rc::clone(next);
    Job::new(move || assert_eq!(next.replace(number + 1), number))
}

#[test]
fn a_queue_keeps_its_order_wherever_its_row_lies_when_it_grows() {
    for already_run in 0..70 {
        let (queue, next) = (JobQueue::default(), Rc::default());
        for number in 0..already_run {
            queue.push(numbered(&next, number));
            queue.pop().unwrap().run();
        }
        (0..70).for_each(|_| _ = queue.push(numbered(&next, queue.next_ticket() / TICKET_STEP)));
        (0..60).for_each(|_| queue.pop().unwrap().run());
        assert_eq!(next.get(), already_run + 60);
        drop(queue);
        assert_eq!(Rc::strong_count(&next), 1);
    }
}

#[test]
fn a_queue_keeps_its_order_in_the_array_that_an_earlier_one_left() {
    for (count, left_waiting) in [(5000, 0), (3000, 0), (9000, 7), (2000, 0)] {
        let (queue, next) = (JobQueue::default(), Rc::default());
        for _ in 0..2 {
            (0..count)
                .for_each(|_| _ = queue.push(numbered(&next, queue.next_ticket() / TICKET_STEP)));
            (left_waiting..queue.len()).for_each(|_| queue.pop().unwrap().run());
        }
        assert_eq!(next.get(), 2 * count - left_waiting as u64);
        drop(queue);
        assert_eq!(Rc::strong_count(&next), 1);
    }
}

#[cfg(not(jsloop_plain))]
#[test]
fn a_bare_ticket_holds_up_the_jobs_behind_it_even_while_they_move() {
    let (queue, next) = (JobQueue::default(), Rc::default());
    let bare = queue.next_ticket();
    queue.issue_bare_ticket();
    let tickets: Vec<_> = (0..1000).map(|number| queue.push(numbered(&next, number))).collect();
    assert!(!queue.is_ready() && !queue.has_called(bare));
    queue.call_bare_ticket();
    assert!(queue.is_ready() && queue.has_called(bare));
    for ticket in tickets {
        assert!(!queue.has_called(ticket));
        queue.pop().unwrap().run();
        assert!(queue.has_called(ticket));
    }
}

#[cfg(not(jsloop_plain))]
#[test]
fn each_depth_gets_its_own_value_again_even_after_a_panic() {
    fn descend(levels: &super::Levels<(u32, Rc<()>), u32>, alive: &Rc<()>, left: u32) -> u32 {
        levels.enter(
            &left,
            || (0, Rc::clone(alive)),
            |value| {
                value.0 += 1;
                assert!(left < 100, "asked to panic");
                let deepest = if left > 0 { descend(levels, alive, left - 1) } else { value.0 };
                assert_eq!(levels.innermost_address(), std::ptr::from_mut(value).addr());
                levels.with_subject(|subject| assert_eq!(subject, Some(&left)));
                deepest
            },
        )
    }
    let (levels, alive) = (super::Levels::default(), Rc::new(()));
    assert_eq!([2, 2, 1, 3].map(|depth| descend(&levels, &alive, depth)), [1, 2, 3, 1]);
    assert!(catch_unwind(AssertUnwindSafe(|| descend(&levels, &alive, 100))).is_err());
    assert_eq!((descend(&levels, &alive, 0), Rc::strong_count(&alive)), (6, 5));
    levels.with_subject(|subject| assert_eq!(subject, None));
    drop(levels);
    assert_eq!(Rc::strong_count(&alive), 1);
}

#[test]
fn lists_keep_small_and_large_jobs_in_order_and_drop_the_rest_once() {
    let (lists, next) = (
        JobLists::new(KeyJobs::new(|_| || unreachable!("no list is a key"))),
        Rc::<Cell<u64>>::default(),
    );
    let (mut kept, mut run) = (None, None);
    for number in 0..30 {
        for list in [&mut kept, &mut run] {
            let own = Rc::clone(&next);
            let job = match number % 3 {
                0 => numbered(&next, number),
                1 => Job::new(move || assert_eq!(own.replace(own.get() + 1) % 3, 1)),
                _ => Job::new(move || assert_eq!(own.replace(own.get() + 1) % 3, 2)),
            };
            *list = Some(lists.push(*list, job, u32::from(number % 2 == 0)));
        }
    }
    assert_eq!(lists.numbers(run.unwrap()), [1, 0].repeat(15));
    while let Some((job, rest)) = run.map(|list| lists.pop(list)) {
        job.unwrap().run();
        run = rest;
    }
    assert_eq!((next.get(), Rc::strong_count(&next)), (30, 31));
    drop(lists);
    assert_eq!(Rc::strong_count(&next), 1);
}

#[test]
fn a_list_that_is_a_key_gives_its_job_first_however_it_is_taken() {
    let (key, other) = (Key::new((1 << 30) - 1, u32::MAX), Key::new(0, 1));
    let (lists, queue) = (JobLists::new(KeyJobs::new(|key| move || key)), JobQueue::default());
    let alone = JobList::of_key(key);
    let with_another = lists.push(Some(alone), Job::new(move || other), 7);
    assert_eq!((alone.len(), with_another.len()), (1, 2));
    assert_eq!([alone, with_another].map(|list| lists.numbers(list)), [vec![0], vec![0, 7]]);

    let moved = [alone, with_another, alone].map(Cell::<JobList>::new);
    moved.iter().for_each(|list| lists.move_all(list, &queue));
    assert_eq!(moved.map(|list| list.get().moved_to() / TICKET_STEP), [0, 1, 3]);
    assert!(std::iter::from_fn(|| queue.pop()).map(Job::run).eq([key, key, other, key]));
    let (job, rest) = lists.pop(alone);
    assert_eq!((job.map(Job::run), rest.is_none()), (Some(key), true));
}

/// Of a size that does not divide a page.
struct Keyed(Cell<Key>, Cell<usize>, #[expect(dead_code)] u64);

impl Default for Keyed {
    fn default() -> Keyed {
        Keyed(Key::NOWHERE.into(), 0.into(), 0)
    }
}

impl AsRef<Cell<Key>> for Keyed {
    fn as_ref(&self) -> &Cell<Key> {
        &self.0
    }
}

#[test]
fn a_stable_table_grows_and_reuses_slots_around_values_that_are_in_use() {
    // The later tables are made from the chunks of the first.
    for count in [3000, 5000, 2000] {
        let table = StableTable::<Keyed>::default();
        let values: Vec<_> = (0..count).map(|_| table.occupy()).collect();
        values.iter().enumerate().for_each(|(number, value)| value.1.set(number));
        let keys: Vec<_> = values.iter().map(|value| value.0.get()).collect();

        values.iter().step_by(2).for_each(|value| table.vacate(value));
        assert!(table.iter().map(|value| value.1.get()).eq((1..count).step_by(2)));
        let is_in_one_page = |value: &&Keyed| {
            super::free_list::is_in_one_page(
                std::ptr::NonNull::from(*value).cast(),
                size_of::<Keyed>(),
            )
        };
        assert!(values.iter().all(is_in_one_page));
        let highest = keys.iter().map(|key| key.slot()).max().unwrap();
        assert!((0..count / 2).all(|_| table.occupy().0.get().slot() <= highest));
        for (number, key) in keys.into_iter().enumerate() {
            assert_eq!(table.get(key).map(|it| it.1.get()), (number % 2 == 1).then_some(number));
        }
        values.into_iter().for_each(|value| table.vacate(value));
        assert_eq!(table.iter().count(), 0);

        let first = table.occupy().0.get();
        table.vacate(table.get(first).unwrap());
        let second = table.occupy();
        assert!(second.0.get().slot() == first.slot() && table.get(first).is_none());
        table.vacate(second);
    }
}

#[test]
fn a_stable_slot_that_has_run_out_of_generations_is_retired() {
    let table = StableTable::<Keyed>::default();
    let worn = table.occupy();
    let last_key = Key::new(worn.0.get().slot(), u32::MAX);
    worn.0.set(last_key);
    table.vacate(worn);
    assert!(table.get(last_key).is_none() && table.iter().next().is_none());
    assert_ne!(table.occupy().0.get().slot(), last_key.slot());
}

#[test]
fn a_stale_key_finds_nothing_in_a_slot_that_is_used_again() {
    let mut table = Table::default();
    let first = table.insert("first");
    assert_eq!(table.remove(first), Some("first"));
    let second = table.insert("second");
    assert_eq!((second.slot(), table.get(first).copied()), (first.slot(), None));
    assert_eq!((table.remove(first), table.len()), (None, 1));
}

#[test]
fn a_suspended_future_may_write_to_itself_as_it_is_dropped() {
    struct Counts<'a>(&'a mut u64, Rc<Cell<u64>>);
    impl Drop for Counts<'_> {
        fn drop(&mut self) {
            *self.0 += 1;
            self.1.set(*self.0);
        }
    }
    let seen = Rc::<Cell<u64>>::default();
    let reported = Rc::clone(&seen);
    let mut future = Pinned::new(async move {
        let mut own = 41;
        let _counts = Counts(&mut own, reported);
        std::future::pending::<()>().await;
    });
    assert!(future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    drop(future);
    assert_eq!(seen.get(), 42);
}

#[test]
fn a_job_is_four_words_even_when_optional() {
    assert_eq!(size_of::<Option<Job<()>>>(), 4 * size_of::<usize>());
}

impl<T> std::fmt::Debug for Shared<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Shared")
    }
}
