//! `channel`: messages from other threads.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use jsloop::prelude::*;
use jsloop::{Clock, EventLoop, Host, Sender, channel, process};

use crate::support::{printed, transcript};

#[test]
fn every_message_arrives_once_and_in_its_senders_order() {
    const EACH: usize = 5_000;
    let counts = Rc::new(RefCell::new([0; 4]));
    let seen = Rc::clone(&counts);
    let script = || {
        let sender = channel(move |(from, n): (usize, usize)| {
            assert_eq!(seen.borrow()[from], n);
            seen.borrow_mut()[from] += 1;
        });
        for (from, sender) in vec![sender; 4].into_iter().enumerate() {
            thread::spawn(move || (0..EACH).for_each(|n| sender.send((from, n)).unwrap()));
        }
    };
    jsloop::run(script).unwrap();
    assert_eq!(counts.take(), [EACH; 4]);
}

#[test]
fn each_message_is_a_task_on_every_host() {
    for host in [Host::Node, Host::NodeEsm, Host::Browser] {
        let (stdout, _) = transcript(host, || {
            let sender = channel(|n: u8| {
                queue_microtask(move || log!("microtask {n}"));
                log!("message {n}");
            });
            sender.send(1).and(sender.send(2)).unwrap();
            log!("script");
        });
        assert_eq!(stdout, "script\nmessage 1\nmicrotask 1\nmessage 2\nmicrotask 2\n", "{host}");
    }
}

#[test]
fn the_loop_lives_until_the_last_sender_is_dropped() {
    let stdout = printed(|| {
        process::on_exit(|| log!("exit"));
        let sender = channel(|text: &str| log!("{text}"));
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(20));
            sender.send("late").unwrap();
            thread::sleep(Duration::from_millis(20));
        });
    });
    assert_eq!(stdout, "late\nexit\n");
}

#[test]
fn an_endless_flood_starves_no_timer() {
    for (host, clock) in [Host::Node, Host::Browser]
        .into_iter()
        .flat_map(|host| [(host, Clock::Real), (host, Clock::Virtual)])
    {
        // Each message sends two more, so the queue only empties once the timer has stopped that.
        let tap = Rc::new(RefCell::new(None::<Sender<()>>));
        let (flowing, messages) = (Rc::clone(&tap), Rc::new(Cell::new(0_u32)));
        let counted = Rc::clone(&messages);
        let script = || {
            let sender = channel(move |()| {
                counted.set(counted.get() + 1);
                assert!(counted.get() < 20_000_000, "the timer never fired");
                if let Some(sender) = &*flowing.borrow() {
                    sender.send(()).and(sender.send(())).unwrap();
                }
            });
            tap.borrow_mut().insert(sender).send(()).unwrap();
            set_timeout(move || drop(tap.take()), 2);
        };
        EventLoop::builder().host(host).clock(clock).build().run(script).unwrap();
        assert!(messages.get() > 0);
    }
}

#[test]
fn a_send_to_a_loop_that_is_gone_gives_the_value_back() {
    let sender = jsloop::block_on(async { channel(|_: String| {}) }).unwrap();
    let refused = thread::spawn(move || sender.send("mine".to_string())).join().unwrap();
    assert_eq!(refused.unwrap_err().0, "mine");
}

#[test]
fn undelivered_messages_are_dropped() {
    let message = Arc::new(());
    let ended = jsloop::run(|| {
        channel(|_: Arc<()>| panic!("delivered")).send(Arc::clone(&message)).unwrap();
        Err(Error::new("fatal"))
    });
    assert!(ended.is_err());
    assert_eq!(Arc::strong_count(&message), 1);
}

#[test]
fn a_handled_throw_loses_no_later_message() {
    let stdout = printed(|| {
        process::on_uncaught_exception(|error| log!("handled {error}"));
        let sender = channel(|n: u8| Err(Error::new(n)));
        (1..=3).for_each(|n| sender.send(n).unwrap());
    });
    assert_eq!(stdout, "handled 1\nhandled 2\nhandled 3\n");
}
