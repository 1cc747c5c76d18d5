//! `spawn_blocking`.

use std::cell::Cell;
use std::collections::HashSet;
use std::panic::catch_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier, mpsc};
use std::thread;
use std::time::Duration;

use jsloop::prelude::*;
use jsloop::{block_on, spawn_blocking};

use crate::support::printed;

#[jsloop::test]
async fn work_runs_on_a_few_other_threads() -> Result<(), Error> {
    let work = (0..100).map(|_| spawn_blocking(|| thread::current().id()));
    let threads: HashSet<_> = Promise::all(work).await?.into_iter().collect();
    assert!(threads.len() <= 4 && !threads.contains(&thread::current().id()));
    Ok(())
}

#[jsloop::test]
async fn four_jobs_run_side_by_side() -> Result<(), Error> {
    let barrier = Arc::new(Barrier::new(4));
    let meet = |barrier: Arc<Barrier>| spawn_blocking(move || barrier.wait().is_leader());
    let leaders = Promise::all(vec![barrier; 4].into_iter().map(meet)).await?;
    assert_eq!(leaders.iter().filter(|&&leads| leads).count(), 1);
    Ok(())
}

#[jsloop::test]
async fn an_err_rejects_and_keeps_its_cause() {
    let error = spawn_blocking(|| Ok("x".parse::<u8>()?)).await.unwrap_err();
    assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
}

#[test]
fn timers_fire_while_the_pool_is_busy() {
    let stdout = printed(|| {
        let (release, released) = mpsc::channel();
        spawn_blocking(move || released.recv().is_ok()).then(|_| log!("work"));
        sleep(5).then(|()| log!("timer")).then(move |()| release.send(()).unwrap());
    });
    assert_eq!(stdout, "timer\nwork\n");
}

#[jsloop::test]
async fn the_virtual_clock_does_not_jump_over_real_work() {
    let work = spawn_blocking(|| thread::sleep(Duration::from_millis(20))).then(|()| "work");
    let timeout = sleep(3_600_000).then(|()| "timeout");
    assert_eq!(Promise::race([work, timeout]).await.unwrap(), "work");
}

#[test]
fn a_panic_in_the_pool_is_a_panic_on_the_loops_thread() {
    thread_local!(static CAUGHT: Cell<bool> = const { Cell::new(false) });
    let script = || spawn_blocking(|| panic!("in the pool")).catch(|_| CAUGHT.set(true));
    let panic = catch_unwind(|| jsloop::run(script)).unwrap_err();
    assert_eq!((panic.downcast_ref(), CAUGHT.get()), (Some(&"in the pool"), false));
    assert_eq!(block_on(async { spawn_blocking(|| 7).await }).unwrap().unwrap(), 7);
}

#[test]
fn block_on_does_not_abandon_work_that_it_handed_over() {
    static IS_DONE: AtomicBool = AtomicBool::new(false);
    let work = || {
        thread::sleep(Duration::from_millis(20));
        IS_DONE.store(true, Ordering::SeqCst);
    };
    block_on(async { _ = spawn_blocking(work) }).unwrap();
    assert!(IS_DONE.load(Ordering::SeqCst));
}

#[jsloop::test]
async fn a_pool_thread_can_run_a_loop_of_its_own() {
    let nested = spawn_blocking(|| block_on(async { spawn_blocking(|| 7).await })?);
    assert_eq!(nested.await.unwrap(), 7);
}
