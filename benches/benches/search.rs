//! How many schedules a second does a search try, on a test of two requests?
//!
//! Each request is an async function that waits for its answer and then shows it, unless a later one
//! is on show. `--features shuttle` adds the same test under shuttle. That has no clock, so there a
//! request waits by yielding to its scheduler. It is timed twice: with its own `Mutex`, by which its
//! users share state, and with a bare `Cell`, which it cannot see and which costs it nothing.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use cpu_time::ThreadTime;
use jsloop::prelude::*;

/// Runs `search`, which says how many schedules it tried, for five stretches. Gives the best rate.
fn rate(mut search: impl FnMut() -> usize) -> f64 {
    // `cargo test` runs a benchmark too, only to see that it works.
    let is_bench = std::env::args().any(|argument| argument == "--bench");
    let stretch = Duration::from_millis(if is_bench { 400 } else { 0 });
    let mut once = || {
        let (start, mut schedules) = (ThreadTime::now(), search());
        while start.elapsed() < stretch {
            schedules += search();
        }
        schedules as f64 / start.elapsed().as_secs_f64()
    };
    (0..5).map(|_| once()).fold(0.0, f64::max)
}

async fn two_requests() -> Result<(), Error> {
    let shown = Rc::new(Cell::new(0));
    let requests = [1, 2].map(|query| {
        let shown = Rc::clone(&shown);
        spawn(async move {
            latency(10..=200).await?;
            shown.set(query.max(shown.get()));
            Ok(())
        })
    });
    for request in requests {
        request.await?;
    }
    assert_eq!(shown.get(), 2);
    Ok(())
}

fn full_search() -> usize {
    let found = jsloop::explore(|| _ = spawn(two_requests()));
    assert!(found.complete && found.orders.len() == 1, "{found}");
    found.runs
}

/// Reading the clock makes each exact latency matter, so this uses up its budget, half of it at random.
fn long_search() -> usize {
    let found = jsloop::explore(|| _ = spawn(two_requests()).then(|()| _ = now()));
    assert!(found.drawn > 0 && found.orders.len() == 1, "{found}");
    found.runs
}

#[cfg(feature = "shuttle")]
mod peer {
    use std::cell::Cell;
    use std::rc::Rc;

    use shuttle::future::{block_on, spawn_local, yield_now};
    use shuttle::scheduler::RandomScheduler;
    use shuttle::sync::Mutex;

    pub fn with_a_mutex() -> usize {
        search::<Mutex<u32>>(|shown, query| {
            let mut shown = shown.lock().unwrap();
            *shown = query.max(*shown);
            *shown
        })
    }

    pub fn with_a_cell() -> usize {
        search::<Cell<u32>>(|shown, query| {
            shown.set(query.max(shown.get()));
            shown.get()
        })
    }

    /// `show` takes the answer to a query, and says which is on show now.
    fn search<Shown: Default + 'static>(show: fn(&Shown, u32) -> u32) -> usize {
        let two_requests = async move || {
            let shown = Rc::new(Shown::default());
            let requests = [1, 2].map(|query| {
                let shown = Rc::clone(&shown);
                spawn_local(async move {
                    yield_now().await;
                    show(&shown, query);
                })
            });
            for request in requests {
                request.await.unwrap();
            }
            assert_eq!(show(&shown, 0), 2);
        };
        let scheduler = RandomScheduler::new_from_seed(1, 2000);
        shuttle::Runner::new(scheduler, shuttle::Config::new())
            .run(move || block_on(two_requests()))
    }
}

fn main() {
    let rates = [
        ("jsloop, a full search", rate(full_search)),
        ("jsloop, a long search", rate(long_search)),
        #[cfg(feature = "shuttle")]
        ("shuttle, with a Mutex", rate(peer::with_a_mutex)),
        #[cfg(feature = "shuttle")]
        ("shuttle, with a Cell", rate(peer::with_a_cell)),
    ];
    for (name, rate) in rates {
        println!("{name:<24}{rate:>10.0} schedules a second");
    }
}
