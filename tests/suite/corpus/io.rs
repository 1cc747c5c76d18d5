use std::thread::{self, JoinHandle};

use jsloop::{channel, fs};

use super::*;

/// A recorded case, which starts with `// hosts`.
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/cases/io-promises.js");

/// A real read in Node's callback style: `done` is a poll-phase task, not a promise's microtask.
/// Joining the thread stands for the busy wait that lets a request finish.
fn read_file(done: impl FnMut(bool) + 'static) -> JoinHandle<()> {
    let sender = channel(done);
    thread::spawn(move || sender.send(std::fs::read(FILE).is_ok()).unwrap())
}

#[test]
fn check_follows_poll_even_when_a_timer_is_overdue() {
    check("io-check-precedes-overdue-timer", || {
        fs::read(FILE).then(|_| {
            set_timeout(|| log!("timer"), 1);
            set_immediate(|| {
                log!("immediate 1");
                set_immediate(|| log!("immediate 2"));
            });
            block_for(20);
        });
    });
}

#[test]
fn a_drain_follows_each_completion() {
    check("io-drains-between", || {
        let count = counter();
        let done = move |_| {
            let which = count();
            log!("completion {which}");
            queue_microtask(move || log!("microtask {which}"));
            next_tick(move || log!("tick {which}"));
        };
        read_file(done.clone()).join().unwrap();
        read_file(done).join().unwrap();
    });
}

#[test]
fn from_io_an_immediate_beats_a_timer() {
    check("io-immediate-before-timer", || {
        read_file(|ok| {
            log!("read {}", if ok { "ok" } else { "failed" });
            set_timeout(|| log!("timer"), 0);
            set_immediate(|| log!("immediate"));
            queue_microtask(|| log!("microtask"));
            next_tick(|| log!("tick"));
        });
        log!("end");
    });
}

#[test]
fn a_request_keeps_the_loop_alive() {
    check("io-keeps-loop-alive", || {
        set_immediate(|| log!("unref immediate")).unref();
        fs::read(FILE).then(|_| log!("read"));
        process::on_before_exit(|| log!("beforeExit"));
        log_exit_code();
    });
}

#[test]
fn poll_lies_between_timers_and_check() {
    check("io-poll-between-timers-and-check", || {
        set_immediate(|| log!("immediate"));
        read_file(|_| log!("stat")).join().unwrap();
        set_timeout(|| log!("timer"), 1);
        block_for(100);
    });
}

#[test]
fn code_after_an_awaited_read_is_a_microtask_in_poll() {
    check("io-promises", || {
        spawn(async {
            let text = fs::read_to_string(FILE).await.unwrap();
            log!("read {}", &text[..8]);
            set_timeout(|| log!("timer"), 0);
            set_immediate(|| log!("immediate"));
            next_tick(|| log!("tick"));
            queue_microtask(|| log!("microtask"));
        });
    });
}

#[test]
fn each_request_of_a_read_takes_a_turn() {
    fn again(turn: u32) {
        log!("immediate {turn}");
        if turn < 3 {
            set_immediate(move || again(turn + 1));
        }
    }
    check("io-read-takes-several-turns", || {
        fs::read(FILE).then(|_| log!("read"));
        set_immediate(|| again(1));
    });
}

#[test]
fn a_read_races_a_chain_of_immediates() {
    fn again(turn: u32) {
        if turn < 6 {
            set_immediate(move || again(turn + 1));
        } else {
            log!("sixth immediate");
        }
    }
    check("race-read-against-immediates", || {
        fs::read(FILE).then(|_| log!("read"));
        set_immediate(|| again(1));
    });
}

#[test]
fn a_read_races_a_timer() {
    check("race-read-against-timer", || {
        log!("start");
        fs::read(FILE).then(|_| log!("read"));
        set_timeout(|| log!("timer"), 1);
    });
}

#[test]
fn two_reads_race() {
    check("race-two-requests", || {
        fs::read(FILE).then(|_| log!("first read"));
        fs::read(FILE).then(|_| log!("second read"));
    });
}
