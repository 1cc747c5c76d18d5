//! The order in which the pool's work ends.

use std::sync::{Arc, Mutex, mpsc};

use jsloop::explain::Explorer;
use jsloop::prelude::*;
use jsloop::{explore, spawn_blocking};

#[test]
fn five_pieces_of_work_end_in_every_order_that_four_workers_can_give() {
    let found = explore(|| {
        for n in 1..=5 {
            spawn_blocking(move || n).then(|n| log!("{n}"));
        }
    });
    // Of the 120 orders, 24 begin with the piece that has to wait for a worker.
    assert!(found.complete && found.outputs().len() == 96, "{}", found.coverage);
    assert!(found.outputs().iter().all(|output| !output.starts_with('5')));
}

#[test]
fn the_work_itself_happens_in_the_schedules_order() {
    let found = explore(|| {
        let done = Arc::new(Mutex::new(String::new()));
        let work = ['a', 'b', 'c'].map(|name| {
            let done = done.clone();
            spawn_blocking(move || done.lock().unwrap().push(name)).then(move |()| log!("{name}"))
        });
        Promise::all(work).then(move |_| log!("{}", done.lock().unwrap()));
    });
    assert_eq!(found.outputs().len(), 6);
    for output in found.outputs() {
        let letters = output.replace('\n', "");
        assert_eq!(letters[..3], letters[3..]);
    }
}

#[test]
fn the_pools_threads_are_not_taken_for_the_holders_of_a_waker() {
    let found = explore(|| {
        let (answer, answered) = futures::channel::oneshot::channel();
        spawn(async { log!("{:?}", answered.await) });
        spawn_blocking(|| 7).then(|n| _ = set_timeout(move || _ = answer.send(n), 60_000));
    });
    assert_eq!(found.outputs(), ["Ok(7)\n"]);
}

#[jsloop::test(explore)]
async fn work_does_not_trip_a_timeout_that_guards_against_a_hang() -> Result<(), Error> {
    let guard = set_timeout(|| Err(Error::new("it hangs")), 1000);
    spawn_blocking(|| ()).await?;
    clear_timeout(guard);
    Ok(())
}

#[test]
fn work_that_waits_for_the_loop_still_ends_and_the_search_is_not_called_full() {
    let found = Explorer::new().max_runs(1).run(|| {
        let (go, may_go) = mpsc::channel();
        spawn_blocking(move || may_go.recv().is_ok()).then(|was_told| log!("{was_told}"));
        set_timeout(move || go.send(()).unwrap(), 50);
    });
    assert_eq!((found.outputs(), found.complete), (vec!["true\n"], false));
    assert!(found.coverage.contains("pool waited for something else"), "{found}");
}

#[test]
fn work_is_finished_even_if_the_run_fails_first() {
    let (done, is_done) = mpsc::channel();
    Explorer::new().max_runs(1).run(|| {
        for done in vec![done.clone(); 6] {
            spawn_blocking(move || done.send(()).unwrap());
        }
        Err::<(), _>(Error::new("early"))
    });
    assert_eq!(is_done.try_iter().count(), 6);
}
