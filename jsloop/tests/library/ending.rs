//! `process::exit` from where it cannot simply unwind. What ends a process is run in a child.

use std::env;
use std::process::Command;

use jsloop::prelude::*;
use jsloop::{EventLoop, process};

use crate::support::{Counter, node, on_drop, panic_of};

/// Leaves two timers whose destructors exit, and a third that only counts.
fn leave_exits_behind(dropped: &Counter) {
    for exits in [true, true, false] {
        let (guard, exit) = (dropped.guard(), exits.then(|| on_drop(|| process::exit(0))));
        set_timeout(move || _ = (&guard, &exit), 10);
    }
}

/// Runs one test of this file again in a child, where `body` runs. Gives its status and stderr.
fn in_a_child(test: &str, body: fn()) -> (Option<i32>, String) {
    if env::var_os("JSLOOP_TEST_CHILD").is_some() {
        body();
        std::process::exit(42);
    }
    let mut child = Command::new(env::current_exe().unwrap());
    let output = child.args(["--exact", test]).env("JSLOOP_TEST_CHILD", "1").output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn an_exit_in_pending_work_does_not_hide_a_panic() {
    let (status, _) = in_a_child("ending::an_exit_in_pending_work_does_not_hide_a_panic", || {
        let ((event_loop, _), dropped) = (node(), Counter::default());
        let message = panic_of(|| {
            event_loop.run(|| {
                leave_exits_behind(&dropped);
                panic!("a bug")
            })
        });
        assert_eq!((&*message, dropped.get(), event_loop.exit_code()), ("a bug", 3, 1));

        // Here the loop itself is dropped by the panic.
        let message = panic_of(|| {
            let (event_loop, _) = node();
            event_loop.enter(|| leave_exits_behind(&dropped)).unwrap();
            panic!("a failed test")
        });
        assert_eq!((&*message, dropped.get()), ("a failed test", 6));
    });
    assert_eq!(status, Some(42));
}

#[test]
fn an_exit_on_a_panicking_stack_is_a_failure() {
    let (status, stderr) = in_a_child("ending::an_exit_on_a_panicking_stack_is_a_failure", || {
        let _ = EventLoop::builder().build().run(|| {
            let _exit = on_drop(|| process::exit(0));
            panic!("a failed test")
        });
    });
    assert_eq!(status, Some(101));
    assert!(stderr.contains("a destructor called `process::exit`"), "{stderr}");
}
