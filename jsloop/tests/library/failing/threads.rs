//! The virtual clock waits for a thread that it can see, and for nothing else.

use std::thread;

use futures::channel::{mpsc, oneshot};
use futures::{SinkExt, StreamExt};
use jsloop::prelude::*;
use jsloop::timeout;

use super::*;

/// So patient that a loaded machine cannot make a thread too late, and that waiting in error would
/// never end.
fn patient() -> Builder {
    EventLoop::builder().clock(Clock::Virtual).patience(Duration::from_secs(3600))
}

fn answer_from(thread: thread::Builder, after: Duration) -> oneshot::Receiver<u8> {
    let (send, receive) = oneshot::channel();
    thread.spawn(move || (thread::sleep(after), send.send(7))).unwrap();
    receive
}

#[cfg(target_os = "linux")]
#[test]
fn a_threads_answer_beats_a_long_timeout_and_loses_to_a_short_one() {
    let body = async {
        let answer = |ms| answer_from(thread::Builder::new(), Duration::from_millis(ms));
        for _ in 0..3 {
            assert_eq!(timeout(60_000, answer(20)).await.unwrap(), Ok(7));
        }
        assert!(timeout(5, answer(60_000)).await.is_err());
    };
    entry::test(patient(), Script::calling(body));
}

#[cfg(target_os = "linux")]
#[test]
fn a_librarys_timer_beats_a_long_timeout() {
    // The second test finds the library's thread there already.
    for _ in 0..2 {
        let delay = || futures_timer::Delay::new(Duration::from_millis(20));
        let body = move || async move { timeout(60_000, delay()).await };
        thread::spawn(move || entry::test(patient(), Script::calling(body()))).join().unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_thread_that_never_answers_is_not_waited_for_for_ever() {
    let body = async {
        let never = answer_from(thread::Builder::new(), Duration::from_secs(3600));
        assert!(timeout(3_600_000, never).await.is_err());
        assert_eq!(now(), Duration::from_secs(3600));
    };
    entry::test(impatient(Clock::Virtual), Script::calling(body));
}

#[test]
fn channels_on_one_thread_wait_for_nothing() {
    assert!(child("threads::child_channels").output().unwrap().status.success());
}

#[test]
#[ignore = "the test above runs it"]
fn child_channels() {
    let body = async {
        let (mut send, receive) = mpsc::channel(0);
        spawn(async move {
            for hour in 0..100 {
                sleep(3_600_000).await.unwrap();
                send.send(hour).await.unwrap();
            }
        });
        assert_eq!(receive.count().await, 100);
    };
    entry::test(patient(), Script::calling(body));
}

#[test]
fn a_thread_that_cannot_be_told_from_a_test_is_named_as_a_possible_cause() {
    let report = stderr_of(&mut child("threads::child_named"));
    assert_says(&report, &["virtual clock jumped", "another thread", "clock = \"real\""]);
}

#[test]
#[ignore = "the test above runs it"]
fn child_named() {
    let body = async {
        let worker = thread::Builder::new().name("worker".into());
        timeout(60_000, answer_from(worker, Duration::from_secs(3600))).await.map(drop)
    };
    entry::test(patient(), Script::calling(body));
}
