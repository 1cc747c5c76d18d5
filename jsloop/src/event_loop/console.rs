//! `console.log`.

use std::fmt;
use std::panic::Location;

use super::{Core, try_current};
use crate::output::{Output, Stream};
use crate::position::Caller;

/// `console.log`: prints a line as [`println!`] does, and records it in the trace.
///
/// ```
/// let guest = "Ada";
/// jsloop::log!("hello {guest}");
/// ```
#[macro_export]
macro_rules! log {
    () => { $crate::log!("") };
    ($($format:tt)+) => { $crate::log_line(::core::format_args!($($format)+)) };
}

/// What [`log!`] calls.
#[doc(hidden)]
#[track_caller]
pub fn log_line(line: fmt::Arguments<'_>) {
    let text = format!("{line}\n");
    match try_current() {
        Some(core) => core.print(Stream::Stdout, &text, Location::caller()),
        None => Output::default().write(Stream::Stdout, &text),
    }
}

impl Core {
    pub(crate) fn print(&self, stream: Stream, text: &str, at: Caller) {
        let name = match stream {
            Stream::Stdout => "stdout",
            Stream::Stderr => "stderr",
        };
        self.spans.log(name, text, at);
        self.output.write(stream, text);
    }
}
