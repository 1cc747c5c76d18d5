//! What to ask for.

use std::io;
use std::time::Duration;

use super::outgoing::{Outgoing, Redirect};
use crate::clock::Millis;
use crate::events::AbortSignal;

const BODY_LIMIT: u64 = 64 << 20;

/// A URL with the options of [`fetch`](crate::fetch()).
///
/// ```
/// let request = jsloop::Request::new("http://localhost:8080/todos")
///     .method("POST")
///     .header("content-type", "application/json")
///     .body(r#"{ "title": "learn the loop" }"#)
///     .timeout(5_000);
/// ```
#[derive(Clone, Debug)]
#[must_use = "give it to `fetch`"]
pub struct Request {
    pub(super) outgoing: Outgoing,
    pub(super) signal: Option<AbortSignal>,
    pub(super) timeout: Option<Duration>,
    pub(super) body_limit: u64,
}

impl Request {
    /// A `GET`.
    pub fn new(url: impl Into<String>) -> Request {
        let outgoing = Outgoing {
            url: url.into(),
            method: "GET".into(),
            headers: Vec::new(),
            body: None,
            redirect: Redirect::Follow,
            redirects: 0,
        };
        Request { outgoing, signal: None, timeout: None, body_limit: BODY_LIMIT }
    }

    /// Another method, in either case.
    pub fn method(self, method: &str) -> Request {
        self.exact_method(method.to_ascii_uppercase())
    }

    /// Another method, sent as it is written. JavaScript sends `patch` in lower case.
    #[doc(hidden)]
    pub fn exact_method(mut self, method: String) -> Request {
        self.outgoing.method = method;
        self
    }

    /// Adds a header. As on the web, its value is sent as Latin-1, and other text rejects.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Request {
        self.outgoing.headers.push((name.into(), value.into()));
        self
    }

    /// What to send.
    pub fn body(mut self, body: impl Into<Vec<u8>>) -> Request {
        self.outgoing.body = Some(body.into());
        self
    }

    /// What to do about a redirect. By default it is followed.
    pub fn redirect(mut self, redirect: Redirect) -> Request {
        self.outgoing.redirect = redirect;
        self
    }

    /// The real time allowed from connecting to the end of the body. By default only Node's limits
    /// apply: 10 s to connect, and 300 s of silence from the server.
    pub fn timeout(self, ms: impl Millis) -> Request {
        Request { timeout: Some(ms.duration()), ..self }
    }

    /// The largest response body to accept, in bytes, once decompressed. It is 64 MiB by default.
    pub fn body_limit(self, body_limit: u64) -> Request {
        Request { body_limit, ..self }
    }

    /// An abort rejects the fetch, or the reading of its body, with the signal's reason. The loop
    /// stops waiting at once, and the connection is closed.
    pub fn signal(self, signal: AbortSignal) -> Request {
        Request { signal: Some(signal), ..self }
    }

    /// The URL, as it was given.
    pub fn url(&self) -> &str {
        &self.outgoing.url
    }

    /// For a host that makes up answers of its own. If this one is a redirect to follow, the
    /// request becomes the next one and the result is true.
    #[doc(hidden)]
    pub fn follow(&mut self, status: u16, location: Option<&str>) -> io::Result<bool> {
        self.outgoing.follow(status, location)
    }
}

impl<Url: AsRef<str>> From<Url> for Request {
    fn from(url: Url) -> Request {
        Request::new(url.as_ref())
    }
}
