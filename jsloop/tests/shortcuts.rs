//! Watching a program changes no order.
//!
//! With no subscriber, `spawn` and `await` take shortcuts (`task/shortcuts/`). With one, they do
//! not. JavaScript has no `join!` and no waker, so only this test sets the two side by side on such
//! programs. It is a binary of its own because one subscriber turns the shortcuts off on all threads.
#![cfg(all(not(loom), feature = "explain"))]

use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use futures::channel::oneshot;
use futures::future::{LocalBoxFuture, join_all, select_all};
use futures::stream::FuturesUnordered;
use futures::{StreamExt, poll};
use jsloop::prelude::*;
use jsloop::{Clock, EventLoop};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

#[derive(Clone, Debug)]
enum Step {
    Null,
    Settled,
    Rejected,
    Pending,
    Sleep,
    WakeSelf,
    Oneshot,
    /// Starts an await and drops it.
    GiveUp,
    /// Starts an await and leaves it to another function.
    HandOver,
    /// Awaits a pending promise that other functions and a `then` wait for too.
    Crowded,
    /// Aborts a task that is in the middle of its awaits.
    Abort,
    Microtask,
    Tick,
    Call(Vec<Step>),
    AwaitCall(Vec<Step>),
    Join(Vec<Vec<Step>>),
    Select(Vec<Vec<Step>>),
    Unordered(Vec<Vec<Step>>),
}

fn programs() -> impl Strategy<Value = Vec<Step>> {
    use Step::*;
    use prop::collection::vec;
    let leaves = prop::sample::select(vec![
        Null, Null, Settled, Settled, Rejected, Pending, Sleep, WakeSelf, Oneshot, GiveUp,
        HandOver, Crowded, Abort, Microtask, Tick,
    ]);
    let step = leaves.prop_recursive(4, 40, 4, |step| {
        let (body, bodies) = (|| vec(step.clone(), 0..4), || vec(vec(step.clone(), 0..4), 1..4));
        prop_oneof![
            body().prop_map(Call),
            body().prop_map(AwaitCall),
            bodies().prop_map(Join),
            bodies().prop_map(Select),
            bodies().prop_map(Unordered),
        ]
    });
    vec(step, 1..6)
}

/// Logs the path of each step as it ends.
fn perform(steps: Vec<Step>, path: String) -> LocalBoxFuture<'static, ()> {
    Box::pin(async move {
        for (index, step) in steps.into_iter().enumerate() {
            let here = format!("{path}.{index}");
            perform_one(step, here.clone()).await;
            log!("{here}");
        }
    })
}

async fn perform_one(step: Step, path: String) {
    let each = |bodies: Vec<Vec<Step>>| -> Vec<_> {
        (0..).zip(bodies).map(|(index, body)| perform(body, format!("{path}/{index}"))).collect()
    };
    match step {
        Step::Null => null().await,
        Step::Settled => Promise::resolve(()).await.unwrap(),
        Step::Rejected => drop(Promise::<()>::reject(Error::new("caught")).await),
        Step::Pending => Promise::resolve(()).then(|()| ()).await.unwrap(),
        Step::Sleep => sleep(1).await.unwrap(),
        Step::WakeSelf => {
            let mut has_woken = false;
            poll_fn(|context| {
                if std::mem::replace(&mut has_woken, true) {
                    return Poll::Ready(());
                }
                context.waker().wake_by_ref();
                Poll::Pending
            })
            .await;
        }
        Step::Oneshot => {
            let (send, receive) = oneshot::channel();
            queue_microtask(move || _ = send.send(()));
            receive.await.unwrap();
        }
        Step::GiveUp => assert!(poll!(null()).is_pending()),
        Step::HandOver => {
            let mut promise = Promise::resolve(());
            assert!(poll!(&mut promise).is_pending());
            spawn(async move { (promise.await, log!("{path} taken over")).0 });
        }
        Step::Crowded => {
            let promise = Promise::resolve(()).then(|()| ());
            for number in 0..2 {
                let (own, early, late) = (promise.clone(), path.clone(), path.clone());
                spawn(async move { (own.await, log!("{early} await {number}")).0 });
                promise.then(move |()| log!("{late} then {number}"));
            }
            promise.await.unwrap();
        }
        Step::Abort => {
            let task = jsloop::Task::spawn(perform(vec![Step::Null, Step::Pending], path));
            null().await;
            task.abort();
        }
        Step::Microtask => queue_microtask(move || log!("{path} microtask")),
        Step::Tick => next_tick(move || log!("{path} tick")),
        Step::Call(body) => drop(spawn(perform(body, path))),
        Step::AwaitCall(body) => spawn(perform(body, path)).await.unwrap(),
        Step::Join(bodies) => drop(join_all(each(bodies)).await),
        Step::Select(bodies) => drop(select_all(each(bodies)).await),
        Step::Unordered(bodies) => _ = FuturesUnordered::from_iter(each(bodies)).count().await,
    }
}

fn printed_by(program: &[Step]) -> String {
    let printed = Rc::new(RefCell::new(String::new()));
    let sink = Rc::clone(&printed);
    let builder = EventLoop::builder().clock(Clock::Virtual);
    let event_loop = builder.output(move |_, text| sink.borrow_mut().push_str(text)).build();
    event_loop
        .run(|| spawn(perform(program.to_vec(), String::new())).then(|()| log!("end")))
        .unwrap();
    printed.take()
}

#[test]
fn random_mixes_of_awaits_and_wakers_print_the_same_when_watched() {
    let (mut runner, programs) = (TestRunner::deterministic(), programs());
    let programs = (0..1000).map(|_| programs.new_tree(&mut runner).unwrap().current());
    let unwatched: Vec<_> = programs.map(|program| (printed_by(&program), program)).collect();

    for (printed, program) in unwatched {
        assert!(
            printed.contains("end\n") && !printed.contains("jsloop:"),
            "{program:?}\n{printed}"
        );
        assert_eq!(printed, jsloop::explain::record(|| printed_by(&program)).0, "{program:?}");
    }
}
