//! `fetch`: HTTP as the Fetch standard describes it, and HTTPS with the `tls` feature.
//!
//! The client blocks, so each request waits on a thread of its own. Sharing the pool would let four
//! stalled servers hold up every file read.
//!
//! | File | Job |
//! |---|---|
//! | `request`, `response` | What a program holds |
//! | `outgoing` | The standard's rules for URLs, headers and redirects |
//! | `connection` | The HTTP client |
//! | `download` | Reading and decompressing a body |
//! | `transfer` | Going to a thread and coming back to the loop |

mod connection;
mod download;
mod outgoing;
mod request;
mod response;
mod transfer;

use std::panic::Location;

pub use outgoing::Redirect;
pub use request::Request;
pub use response::Response;

use self::transfer::Transfer;
use crate::promise::Promise;

/// Sends a request, given as a URL or a [`Request`], and resolves when the headers have arrived.
///
/// As on the web, a 404 is a [`Response`]. Only a failure to get an answer rejects, with an error
/// that names the URL and the cause.
///
/// Like Node, the first call raises the process's soft limit on open files to its hard limit, since
/// each request in flight needs a socket.
///
/// ```no_run
/// use jsloop::prelude::*;
///
/// jsloop::run(|| {
///     fetch("http://localhost:8080/todos/1")
///         .then(|response| response.text())
///         .then(|text| log!("{text}"));
/// })
/// .unwrap();
/// ```
///
/// # Panics
/// If no loop is running.
#[track_caller]
pub fn fetch(request: impl Into<Request>) -> Promise<Response> {
    let Request { outgoing, signal, timeout, body_limit } = request.into();
    let transfer = Transfer { url: outgoing.url.clone(), signal, at: Location::caller() };
    transfer.clone().run(
        "fetch",
        move || connection::send(outgoing, timeout, body_limit),
        move |(head, download)| Response::new(head, download, transfer),
    )
}
