//! Each usual hang fails and names its line, and what only looks like one does not.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use futures::lock::Mutex;
use jsloop::Host;
use jsloop::prelude::*;

use super::*;

fn line(mark: &str) -> String {
    marked(file!(), mark)
}

/// Only a build with debug information can find an `await` that is none of ours.
fn probed(mark: &str) -> String {
    if cfg!(debug_assertions) { line(mark) } else { String::new() }
}

fn on_both_clocks(script: fn() -> Script, expected: &[&str]) {
    for clock in [Clock::Virtual, Clock::Real] {
        assert_says(&failure_of(impatient(clock), script()), expected);
    }
}

#[test]
fn a_leaked_interval_is_named_however_long_its_period() {
    let body = || {
        Script::calling(async {
            set_interval(|| (), 3_600_000); // leaked
            let other = set_interval(|| (), 1);
            sleep(3).await.unwrap();
            clear_interval(other);
        })
    };
    on_both_clocks(body, &["has returned", &format!("the interval set at {}", line("leaked"))]);
}

#[test]
fn a_function_that_sleeps_for_ever_after_is_named() {
    let poller = async || {
        loop {
            _ = sleep(1).await; // naps
        }
    };
    let failure = failure_of(impatient(Clock::Virtual), Script::plain(move || _ = spawn(poller())));
    assert_says(&failure, &["a chain of timeouts", &format!("awaited at {}", line("naps"))]);
}

#[test]
fn an_interval_does_not_hide_a_body_that_nothing_can_resume() {
    let body = || {
        Script::calling(async {
            set_interval(|| (), 1);
            _ = Promise::<()>::race([]).await; // in vain
        })
    };
    on_both_clocks(body, &["never finished", &line("in vain")]);
}

#[test]
fn a_body_that_waits_beside_a_real_interval_is_stopped_in_the_end() {
    let body = async {
        set_interval(|| (), 1); // ticks on
        let mut kept = None;
        _ = Promise::<()>::new(|resolver| kept = Some(resolver)).await; // neglected
    };
    let builder = impatient(Clock::Real).patience(Duration::from_millis(5));
    let failure = failure_of(builder, Script::calling(body));
    assert_says(&failure, &["at one `await`", &line("ticks on"), &line("neglected")]);
}

#[test]
fn a_deadlock_names_both_awaits() {
    async fn take(first: Rc<Mutex<()>>, second: Rc<Mutex<()>>) {
        let _first = first.lock().await;
        null().await;
        let _second = second.lock().await; // theirs
    }
    let body = || {
        Script::calling(async {
            let (a, b) = (Rc::new(Mutex::new(())), Rc::new(Mutex::new(())));
            let _b = b.lock().await;
            spawn(take(Rc::clone(&a), Rc::clone(&b)));
            let _a = a.lock().await; // ours
        })
    };
    on_both_clocks(body, &["deadlock", &probed("theirs"), &probed("ours")]);
}

#[test]
fn an_await_inside_a_combinator_is_named() {
    let body = || {
        Script::calling(async {
            let (never, _resolver) = Promise::<()>::with_resolvers();
            futures::future::join_all([never]).await; // joined
        })
    };
    on_both_clocks(body, &["never finished", &probed("joined")]);
}

fn again() {
    set_immediate(again); // again
}

#[test]
fn an_endless_chain_of_immediates_is_named() {
    on_both_clocks(|| Script::plain(again), &["a chain of immediates", &line("again")]);
    let waiting = || {
        Script::calling(async {
            again();
            let mut kept = None;
            _ = Promise::<()>::new(|resolver| kept = Some(resolver)).await; // beside
        })
    };
    on_both_clocks(waiting, &[&line("again"), &line("beside")]);
}

#[test]
fn a_body_that_yields_for_ever_is_stopped_in_the_end() {
    let body = async {
        while now() < Duration::MAX {
            yield_to_loop().await; // yields
        }
    };
    let builder = impatient(Clock::Virtual).patience(Duration::from_millis(5)).host(Host::Browser);
    assert_says(&failure_of(builder, Script::calling(body)), &["no rest", &line("yields")]);
}

#[cfg(feature = "net")]
#[test]
fn a_listener_left_accepting_is_named() {
    async fn serve() {
        let listener = jsloop::net::TcpListener::bind("127.0.0.1:0").unwrap();
        _ = listener.accept().await; // accepts
    }
    let expected = ["left accepting", &probed("accepts")];
    on_both_clocks(|| Script::plain(|| _ = spawn(serve())), &expected);
    on_both_clocks(|| Script::calling(serve()), &expected);
}

#[test]
fn a_sender_that_outlives_the_body_is_named() {
    thread_local!(static KEPT: Cell<Option<jsloop::Sender<()>>> = const { Cell::new(None) });
    let body = || Script::plain(|| KEPT.set(Some(jsloop::channel(|()| ()))));
    on_both_clocks(body, &["until every `Sender` is dropped"]);
}

/// Long enough that each would fail if it were taken for a hang.
const LONG: Duration = Duration::from_millis(200);

#[test]
fn a_body_at_work_outlasts_the_patience() {
    let sleeps = async {
        let began = Instant::now();
        while began.elapsed() < LONG {
            sleep(1000).await.unwrap();
        }
    };
    entry::test(impatient(Clock::Virtual), Script::calling(sleeps));

    let awaits_an_interval = async {
        let (began, mut timer) = (Instant::now(), None);
        let done = Promise::new(|resolver| {
            let mut resolver = Some(resolver);
            let check =
                move || _ = resolver.take_if(|_| began.elapsed() > LONG).map(|it| it.resolve(()));
            timer = Some(set_interval(check, 1000));
        });
        done.await.unwrap();
        clear_interval(timer.unwrap());
    };
    entry::test(impatient(Clock::Virtual), Script::calling(awaits_an_interval));
}

#[test]
fn leftovers_that_will_end_are_waited_for() {
    let ended = Rc::new(Cell::new(0));
    let (by_timeout, by_pool) = (Rc::clone(&ended), Rc::clone(&ended));
    let timeout = move || {
        let ticking = set_interval(|| (), 1);
        set_timeout(move || (clear_interval(ticking), by_timeout.update(|n| n + 1)).1, LONG);
    };
    entry::test(impatient(Clock::Real), Script::plain(timeout));
    let pool = move || {
        let ticking = set_interval(|| (), 1);
        jsloop::spawn_blocking(|| std::thread::sleep(LONG))
            .then(move |()| (clear_interval(ticking), by_pool.update(|n| n + 1)).1);
    };
    entry::test(impatient(Clock::Virtual), Script::plain(pool));
    assert_eq!(ended.get(), 2);
}

#[test]
fn an_error_that_a_browser_only_reports_fails_the_test() {
    let browser = || impatient(Clock::Virtual).host(Host::Browser).output(|_, _| ());
    let throws = Script::plain(|| _ = set_timeout(|| Err(Error::new("thrown")), 1));
    assert_says(&failure_of(browser(), throws), &["Uncaught Error: thrown"]);
    let rejects = Script::plain(|| _ = Promise::<()>::reject(Error::new("rejected")));
    assert_says(&failure_of(browser(), rejects), &["Uncaught (in promise) Error: rejected"]);
}
