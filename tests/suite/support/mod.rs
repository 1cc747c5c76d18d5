//! What several groups of tests need.

mod commands;
pub mod peers;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

pub use commands::{example, has_node, node, scenario};
use jsloop::{Clock, Completion, EventLoop, Host, Stream};

/// The repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// The stdout and exit code of a script on the virtual clock.
pub fn transcript<R: Completion>(host: Host, script: impl FnOnce() -> R) -> (String, i32) {
    let stdout = Rc::new(RefCell::new(String::new()));
    let sink = Rc::clone(&stdout);
    let event_loop = (EventLoop::builder().host(host).clock(Clock::Virtual))
        .output(move |stream, text| {
            if stream == Stream::Stdout {
                sink.borrow_mut().push_str(text);
            }
        })
        .build();
    // An error that ends the loop shows in the exit code.
    _ = event_loop.run(script);
    (stdout.take(), event_loop.exit_code())
}

/// The stdout of a script that ends well, on Node.
#[track_caller]
pub fn printed<R: Completion>(script: impl FnOnce() -> R) -> String {
    let (stdout, exit_code) = transcript(Host::Node, script);
    assert_eq!(exit_code, 0, "after printing {stdout:?}");
    stdout
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
