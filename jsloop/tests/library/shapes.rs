//! `Task`, `timeout`, events with values, and errors of other types.

use std::cell::{Cell, RefCell};
use std::future::pending;
use std::num::ParseIntError;
use std::pin::pin;
use std::rc::Rc;
use std::sync::{Arc, Barrier, mpsc};
use std::time::Duration;

use futures::channel::oneshot;
use futures::stream::FuturesUnordered;
use futures::{StreamExt, join, poll, select};
use jsloop::events::EventTarget;
use jsloop::prelude::*;
use jsloop::{Resolution, Task, timeout};

use crate::support::{Counter, browser, node, on_drop, panic_of, printed_by};

const HOUR: u32 = 3_600_000;

/// Neither `Clone` nor `Send`.
#[derive(Debug, PartialEq)]
struct Unique(u32, Rc<()>);

fn unique(n: u32) -> Unique {
    Unique(n, Rc::default())
}

/// What an async program prints, warnings included, and the millisecond at which its loop ends.
fn outcome(program: impl Future<Output = ()> + 'static) -> (String, u128) {
    let (event_loop, printed) = node();
    event_loop.run(|| spawn(program)).unwrap();
    (printed.take(), event_loop.now().as_millis())
}

fn ruler(steps: u32) {
    (1..=steps).fold(Promise::resolve(()), |chain, i| chain.then(move |()| log!("{i}")));
}

async fn after<T>(ms: u32, value: T) -> T {
    sleep(ms).await.unwrap();
    value
}

#[test]
fn a_task_costs_the_same_microtasks_as_an_async_function() {
    // Node prints this for `const p = (async () => { await null; })(); ruler(3); await p`, and
    // then for an async function that returns at once.
    let expected = "started, 1, awaited, 2, 1, again, 3, 2";
    let printed = outcome(async {
        let task = Task::spawn(async {
            log!("started");
            null().await;
        });
        ruler(3);
        task.await;
        log!("awaited");
        ruler(2);
        Task::spawn(async {}).await;
        log!("again");
    });
    assert_eq!(printed.0, expected);
}

#[test]
fn tasks_give_any_value_and_work_in_combinators() {
    let (printed, end) = outcome(async {
        let parsed = Task::spawn(async { "x".parse().map(unique) });
        let (a, b): (_, Result<_, ParseIntError>) = join!(Task::spawn(after(5, unique(1))), parsed);
        assert_eq!((a, b.is_err()), (unique(1), true));

        let (mut slow, mut quick) = (Task::spawn(after(20, unique(2))), Task::spawn(after(10, 3)));
        select! { _ = slow => panic!("the slow one won"), n = quick => log!("{n}") }
        assert!(quick.is_finished() && !slow.is_finished());
        log!("{}", Task::spawn(async { slow.await.0 }).await);

        let all: FuturesUnordered<_> =
            [3, 1, 2].map(|n| Task::spawn(after(n, n))).into_iter().collect();
        log!("{:?}", all.collect::<Vec<_>>().await);
    });
    assert_eq!((&*printed, end), ("3, 2, [1, 2, 3]", 28));
}

#[test]
fn a_dropped_task_goes_on_and_its_error_is_just_a_value() {
    let printed = outcome(async {
        Task::spawn(async {
            after(10, ()).await;
            Err::<(), _>(on_drop(|| log!("value dropped")))
        });
    });
    assert_eq!(printed, ("value dropped".into(), 10));
}

#[test]
fn an_aborted_task_leaves_nothing_behind_whatever_it_waits_for() {
    let (kept, _resolver) = Promise::<()>::with_resolvers();
    let (_sender, receiver) = oneshot::channel::<()>();
    let waits: [futures::future::LocalBoxFuture<()>; 8] = [
        Box::pin(after(HOUR, ())),
        Box::pin(async { _ = kept.await }),
        Box::pin(async { _ = Promise::<()>::new(|_| {}).await }),
        Box::pin(async { _ = receiver.await }),
        Box::pin(pending()),
        Box::pin(async { _ = jsloop::interval(HOUR).next().await }),
        Box::pin(async { _ = timeout(HOUR, after(2 * HOUR, ())).await }),
        Box::pin(async { _ = join!(after(5, ()), after(HOUR, ()), after(2 * HOUR, ())) }),
    ];
    for (case, wait) in waits.into_iter().enumerate() {
        let printed = outcome(async {
            let task = Task::spawn(async {
                let _guard = on_drop(|| log!("dropped"));
                wait.await;
                log!("resumed");
            });
            after(10, ()).await;
            task.abort();
            log!("aborted");
            set_immediate(|| log!("later"));
        });
        assert_eq!(printed, ("aborted, dropped, later".into(), 10), "case {case}");
    }
}

#[test]
fn an_abort_spares_a_sleep_that_something_else_waits_for() {
    let printed = outcome(async {
        let shared = Rc::new(Cell::new(None));
        let handed_out = Rc::clone(&shared);
        let task = Task::spawn(async move {
            sleep(10).then(|()| log!("then"));
            spawn(async { log!("{}", after(20, "function").await) });
            Promise::new(|resolver| resolver.adopt(sleep(30))).then(|()| log!("adopted"));
            let nap = sleep(40);
            handed_out.set(Some(nap.clone()));
            _ = join!(nap, sleep(HOUR));
        });
        task.abort();
        after(1, ()).await;
        shared.take().unwrap().await.unwrap();
        log!("shared");
    });
    assert_eq!(printed, ("then, function, adopted, shared".into(), 40));
}

#[test]
fn an_aborted_task_is_not_resumed_by_a_microtask_that_was_already_queued() {
    let printed = printed_by(|| {
        Task::spawn(async {
            null().await;
            log!("resumed");
        })
        .abort();
    });
    assert_eq!(printed, "");
}

#[test]
fn a_task_that_aborts_itself_stops_at_its_next_wait() {
    for is_in_a_join in [false, true] {
        let printed = printed_by(|| {
            let handle = Rc::new(Cell::new(None::<Task<()>>));
            let own = Rc::clone(&handle);
            handle.set(Some(Task::spawn(async move {
                let _guard = on_drop(|| log!("dropped"));
                after(1, ()).await;
                let abort = async {
                    own.take().unwrap().abort();
                    log!("runs on");
                    _ = sleep(HOUR);
                };
                if is_in_a_join {
                    join!(null(), abort);
                } else {
                    join!(abort, null());
                }
                log!("resumed");
            })));
        });
        assert_eq!(printed, "runs on, dropped");
    }
}

#[test]
fn a_destructor_may_borrow_what_the_aborter_has_borrowed() {
    let printed = printed_by(|| {
        let tasks = Rc::new(RefCell::new(Vec::new()));
        let seen = Rc::clone(&tasks);
        let task = Task::spawn(async move {
            let _guard = on_drop(move || log!("{} left", seen.borrow().len()));
            pending::<()>().await;
        });
        tasks.borrow_mut().push(task);
        tasks.borrow_mut().drain(..).for_each(Task::abort);
    });
    assert_eq!(printed, "0 left");
}

#[test]
fn aborting_a_finished_task_drops_its_value_and_no_other_task() {
    let printed = outcome(async {
        let finished = Task::spawn(async { on_drop(|| log!("value dropped")) });
        let other = Task::spawn(after(1, "other"));
        finished.abort();
        log!("{}", other.await);
    });
    assert_eq!(printed.0, "value dropped, other");
}

#[test]
fn a_handle_works_between_calls_and_after_its_loop_has_gone() {
    let ((event_loop, _), drops) = (node(), Counter::default());
    let mut tasks = Vec::new();
    let start = || tasks.extend([(); 3].map(|()| Task::spawn(after(HOUR, drops.guard()))));
    event_loop.enter(start).unwrap();
    tasks.pop().unwrap().abort();
    event_loop.advance(1).unwrap();
    assert_eq!(drops.get(), 1);
    drop(event_loop);
    assert_eq!(drops.get(), 3);
    tasks.pop().unwrap().abort();
}

#[test]
fn a_stuck_task_is_reported_at_the_users_lines() {
    let line = line!();
    let (printed, _) = outcome(async {
        let task = Task::spawn(async { Promise::<()>::new(|_| {}).await });
        _ = task.await;
    });
    let at = |offset| format!("{}:{}", file!(), line + offset);
    assert!(printed.contains("2 async functions still suspended"), "{printed}");
    assert!(printed.contains(&format!("started at {}", at(2))), "{printed}");
    assert!(printed.contains(&format!("awaited at {}", at(3))), "{printed}");
}

#[test]
#[cfg(feature = "explain")]
fn an_explanation_shows_no_wait_that_was_given_up() {
    let (unsettled, _resolver) = Promise::<()>::with_resolvers();
    let (_sender, receiver) = oneshot::channel::<()>();
    let program = async {
        Task::spawn(receiver).abort();
        Task::spawn(unsettled.clone()).abort();
        Task::spawn(sleep(5)).abort();
        _ = timeout(10, unsettled).await;
    };
    let timeline = jsloop::explain::record(|| outcome(program)).1.timeline().to_string();
    let words = timeline.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("on wakers") && words.contains("end of the aborted"), "{timeline}");
    assert!(words.contains("Its future is gone, so nothing is resumed"), "{timeline}");
    assert!(words.ends_with("so the program ends."), "{timeline}");
}

#[test]
fn a_stuck_task_is_freed_once_its_handle_is_dropped() {
    let printed = printed_by(|| {
        let task = Task::spawn(async {
            let _guard = on_drop(|| log!("freed"));
            _ = Promise::<()>::new(|_| {}).await;
        });
        log!("held");
        drop(task);
        log!("let go");
    });
    assert!(printed.starts_with("held, freed, let go, jsloop: the loop ran out"), "{printed}");
}

#[test]
fn a_panic_in_either_kind_of_task_unwinds_out_of_the_loop() {
    let future = || Task::spawn(async { assert!(after(1, false).await, "in a future") });
    assert_eq!(panic_of(|| node().0.run(future)), "in a future");
    let blocking = || Task::<()>::blocking(|| panic!("on the pool"));
    assert_eq!(panic_of(|| node().0.run(blocking)), "on the pool");
}

#[test]
fn aborted_blocking_work_is_skipped_unless_it_has_begun() {
    let (gate, (ran, runs)) = (Arc::new(Barrier::new(5)), mpsc::channel());
    let (event_loop, printed) = node();
    let script = || {
        let occupy = |gate: Arc<Barrier>, ran: mpsc::Sender<_>| {
            Task::blocking(move || {
                gate.wait();
                gate.wait();
                ran.send("begun")
            })
        };
        let begun = [(); 4].map(|()| occupy(Arc::clone(&gate), ran.clone()));
        gate.wait();
        Task::blocking(move || ran.send("queued")).abort();
        begun.into_iter().for_each(Task::abort);
    };
    // It returns although all four threads are still at work.
    event_loop.run(script).unwrap();
    gate.wait();
    drop(event_loop);
    assert_eq!((runs.iter().collect::<Vec<_>>(), printed.take()), (vec!["begun"; 4], "".into()));
}

#[test]
fn a_timeout_that_is_met_adds_no_microtask_and_leaves_no_timer() {
    let printed = outcome(async {
        ruler(3);
        timeout(HOUR, async {}).await.unwrap();
        log!("ready");
        timeout(HOUR, null()).await.unwrap();
        log!("awaited");
        assert_eq!(timeout(10, after(10, unique(1))).await.unwrap(), unique(1));

        let mut given_up = pin!(timeout(HOUR, pending::<()>()));
        assert!(poll!(&mut given_up).is_pending());
    });
    assert_eq!(printed, ("ready, 1, awaited, 2, 3".into(), 10));
}

#[test]
fn a_timeout_that_is_missed_drops_the_future_and_names_its_line() {
    for (event_loop, printed) in [node(), browser()] {
        let program = async {
            let slow = after(HOUR, on_drop(|| log!("dropped")));
            let (mut limited, line) = (pin!(timeout(50, slow)), line!());
            let Err(error) = (&mut limited).await else { panic!("it was in time") };
            log!("{}: {error}", error.name());
            assert_eq!(error.position().line, line);
        };
        event_loop.run(|| spawn(program)).unwrap();
        assert_eq!(printed.take(), "dropped, TimeoutError: timed out after 50 ms");
        assert_eq!(event_loop.now().as_millis(), 50);
    }
}

#[test]
fn work_that_was_handed_to_a_timeout_goes_on() {
    let printed = outcome(async {
        let mut task = Task::spawn(after(35, unique(7)));
        let value = loop {
            match timeout(10, &mut task).await {
                Ok(value) => break value,
                Err(_) => log!("not yet"),
            }
        };
        log!("{}", value.0);
        assert!(timeout(1, sleep(65)).await.is_err());
        assert!(timeout(1, Promise::<()>::new(|_| {})).await.is_err());
    });
    assert_eq!(printed, ("not yet, not yet, not yet, 7".into(), 100));
}

#[test]
fn a_timeout_may_be_longer_than_any_timer() {
    let sixty_days = Duration::from_hours(60 * 24);
    let printed = outcome(async move {
        log!("{}", timeout(Duration::MAX, after(HOUR, "in time")).await.unwrap());
        assert!(timeout(sixty_days, pending::<()>()).await.is_err());
    });
    assert_eq!(printed, ("in time".into(), u128::from(HOUR) + sixty_days.as_millis()));
}

#[test]
fn a_promise_inside_ok_is_refused_and_the_advice_gives_javascripts_order() {
    let refusals: [fn(); 4] = [
        || {
            _ = Promise::resolve(1)
                .then(|ms| if ms > 9 { Err(Error::new("")) } else { Ok(sleep(ms)) })
        },
        || _ = Promise::resolve(()).finally(|| Ok(sleep(1))),
        || _ = Promise::resolve(()).then(|()| Ok(Resolution::Value(1))),
        || _ = spawn(async { Ok(sleep(1)) }),
    ];
    for refused in refusals {
        assert!(panic_of(|| node().0.run(refused)).contains("Resolution::Adopt(promise)"));
    }
    // Node prints this for `then(ok => { if (!ok) throw ..; return Promise.resolve() })`.
    let printed = printed_by(|| {
        for is_ok in [true, false] {
            Promise::resolve(is_ok)
                .then(|is_ok| match is_ok {
                    true => Resolution::Adopt(Promise::resolve(())),
                    false => Resolution::Throw(Error::new("no")),
                })
                .then_or_catch(|()| log!("adopted"), |_| log!("thrown"));
        }
        ruler(4);
        Promise::resolve(()).then(|()| Ok(Some(sleep(1))));
    });
    assert_eq!(printed, "1, thrown, 2, 3, adopted, 4");
}

#[test]
fn refreshing_a_spent_timeout_warns_once_and_any_other_timer_never() {
    let (printed, _) = outcome(async {
        let cleared = set_timeout(|| log!("cleared"), 1);
        clear_timeout(cleared);
        cleared.refresh();
        let interval = set_interval(|| {}, 2);
        let fired = set_timeout(|| log!("fired"), 1).refresh();
        after(3, ()).await;
        clear_interval(interval.refresh());
        interval.refresh();
        log!("quiet so far");
        for _ in 0..2 {
            set_timeout(|| {}, 1);
            fired.refresh();
        }
    });
    let warning = format!("fired, quiet so far, jsloop: refresh() at {}:", file!());
    assert!(printed.starts_with(&warning) && printed.contains("set_timeout"), "{printed}");
    assert_eq!(printed.matches("jsloop: ").count(), 1);

    let inside_itself = printed_by(|| {
        let timer = Rc::new(Cell::new(None::<Timer>));
        let own = Rc::clone(&timer);
        timer.set(Some(set_timeout(move || own.get().unwrap().refresh(), 1)));
    });
    assert!(inside_itself.starts_with("jsloop: refresh()"));
}

#[test]
fn a_listener_may_remove_a_hundred_thousand_others_and_stop_the_event() {
    let (target, others) = (EventTarget::new(), Rc::new(RefCell::new(Vec::new())));
    let (own, doomed, alive) = (target.clone(), Rc::clone(&others), Rc::new(()));
    target.add_event_listener_once("x", move |event| {
        doomed.take().into_iter().for_each(|other| own.remove_event_listener(other));
        event.stop_immediate_propagation();
    });
    let add = |held: Rc<()>| target.add_event_listener("x", move |_| _ = Rc::clone(&held));
    others.replace((0..100_000).map(|_| add(Rc::clone(&alive))).collect());
    target.dispatch_event("x");
    assert_eq!(Rc::strong_count(&alive), 1);
}

#[test]
fn a_stream_of_events_takes_a_microtask_for_each() {
    // Node prints this for `for await (const [x] of events.on(emitter, 'data'))`.
    let printed = outcome(async {
        let target = EventTarget::with_values();
        target.dispatch_event_with("data", "too early");
        let mut data = target.stream("data");
        target.dispatch_event_with("data", "a");
        target.dispatch_event_with("other", "unheard");
        target.dispatch_event_with("data", "b");
        let later = move || {
            target.dispatch_event_with("data", "c");
            ruler(1);
        };
        set_timeout(later, 1);
        ruler(3);
        while let Some(value) = data.next().await {
            log!("{value}");
        }
    });
    assert_eq!(printed.0, "1, a, 2, b, 3, c, 1");
}

#[test]
fn a_stream_loses_no_event_to_a_timeout_and_stops_listening_when_dropped() {
    outcome(async {
        let (target, value) = (EventTarget::with_values(), Rc::new(()));
        let mut data = target.stream("data");
        assert!(timeout(1, data.next()).await.is_err());
        target.post_event_with("data", Rc::clone(&value));
        assert!(Rc::ptr_eq(&data.next().await.unwrap(), &value));
        drop(data);
        target.dispatch_event_with("data", Rc::clone(&value));
        assert_eq!(Rc::strong_count(&value), 1);
    });
}

#[test]
fn a_boxed_error_crosses_over_and_back() {
    let parse = || Ok::<u8, Box<dyn std::error::Error>>("x".parse()?);
    let (error, line) = (parse().or_throw().unwrap_err(), line!());
    assert_eq!((error.message(), error.position().line), ("invalid digit found in string", line));

    let late = node().0.block_on(timeout(1, pending::<()>())).unwrap().unwrap_err();
    let local: Box<dyn std::error::Error> = late.clone().into();
    let threadsafe: Box<dyn std::error::Error + Send + Sync> = late.clone().into();
    let back = [Err(local).or_throw(), Err(threadsafe).or_throw(), Err(late.into_std().into())];
    assert!(
        back.iter().all(|it: &Result<(), Error>| it.as_ref().unwrap_err().name() == "TimeoutError")
    );
}
