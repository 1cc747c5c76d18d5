//! What a test does about failing, hanging and other threads.

mod environment;
mod hangs;
mod reports;
mod threads;

use std::process::Command;
use std::time::Duration;

use jsloop::entry::{self, Script};
use jsloop::{Builder, Clock, EventLoop};

use crate::support::panic_of;

/// A test's limits, a hundred times shorter.
fn impatient(clock: Clock) -> Builder {
    EventLoop::builder().clock(clock).patience(Duration::from_millis(30))
}

fn failure_of(builder: Builder, script: Script) -> String {
    panic_of(|| entry::test(builder, script))
}

/// The position of the line of `file` that ends in the comment `// mark`.
fn marked(file: &str, mark: &str) -> String {
    let text =
        std::fs::read_to_string(format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let index = text.lines().position(|line| line.ends_with(&format!("// {mark}"))).unwrap();
    format!("{file}:{}", index + 1)
}

#[track_caller]
fn assert_says(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// Runs the ignored tests whose names begin so, in a process of their own.
fn child(tests: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([&format!("failing::{tests}"), "--ignored", "--nocapture"]);
    for name in ["RUST_LOG", "JSLOOP_EXPLAIN", "JSLOOP_WHY", "CLICOLOR_FORCE", "RUST_BACKTRACE"] {
        command.env_remove(name);
    }
    command
}

fn stderr_of(command: &mut Command) -> String {
    String::from_utf8(command.output().unwrap().stderr).unwrap()
}
