//! `fetch`: HTTP, and HTTPS with the `tls` feature.
//!
//! The client blocks, so each request waits on a thread of its own. Sharing the pool would let four
//! stalled servers hold up every file read.

mod request;
mod response;
mod transfer;

use std::panic::Location;

pub use request::Request;
pub use response::Response;

use self::transfer::Transfer;
use crate::promise::Promise;

/// Sends a request, given as a URL or a [`Request`], and resolves when the headers have arrived.
///
/// As on the web, a 404 is a [`Response`]. Only a failure to get an answer rejects, with an error
/// that names the URL and the cause.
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
    let request: Request = request.into();
    let (outgoing, signal, body_limit) = (request.outgoing, request.signal, request.body_limit);
    let transfer = Transfer { url: outgoing.url.clone(), signal, at: Location::caller() };
    transfer.clone().run(
        "fetch",
        move || outgoing.send(),
        move |answer| Response::new(answer, transfer, body_limit),
    )
}
