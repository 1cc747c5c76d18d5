//! What to ask for.

use std::sync::LazyLock;
use std::time::Duration;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use ureq::{Agent, Body, http};

use crate::clock::Millis;
use crate::events::AbortSignal;

const TIMEOUT: Duration = Duration::from_secs(30);
const BODY_LIMIT: u64 = 64 << 20;

/// One for the process, so that connections are reused.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    // As in Node: any status is an answer, any method will do, and the environment sets no proxy.
    let config =
        Agent::config_builder().http_status_as_error(false).allow_non_standard_methods(true);
    config.proxy(None).max_redirects(20).build().into()
});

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
    pub(super) body_limit: u64,
}

/// The part that goes to another thread.
#[derive(Clone, Debug)]
pub(super) struct Outgoing {
    pub url: String,
    method: String,
    headers: Vec<(String, String)>,
    body: Option<Vec<u8>>,
    timeout: Duration,
}

impl Request {
    /// A `GET`.
    pub fn new(url: impl Into<String>) -> Request {
        let outgoing = Outgoing {
            url: url.into(),
            method: "GET".into(),
            headers: Vec::new(),
            body: None,
            timeout: TIMEOUT,
        };
        Request { outgoing, signal: None, body_limit: BODY_LIMIT }
    }

    /// Another method, in either case.
    pub fn method(mut self, method: &str) -> Request {
        self.outgoing.method = method.to_ascii_uppercase();
        self
    }

    /// Adds a header.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Request {
        self.outgoing.headers.push((name.into(), value.into()));
        self
    }

    /// What to send.
    pub fn body(mut self, body: impl Into<Vec<u8>>) -> Request {
        self.outgoing.body = Some(body.into());
        self
    }

    /// The real time allowed from connecting to the end of the body. It is 30 s by default.
    pub fn timeout(mut self, ms: impl Millis) -> Request {
        self.outgoing.timeout = ms.duration();
        self
    }

    /// The largest response body to accept, in bytes. It is 64 MiB by default.
    pub fn body_limit(self, body_limit: u64) -> Request {
        Request { body_limit, ..self }
    }

    /// An abort rejects the fetch, or the reading of its body, with the signal's reason. The loop
    /// stops waiting at once; the connection closes when the server answers or the time is up.
    pub fn signal(self, signal: AbortSignal) -> Request {
        Request { signal: Some(signal), ..self }
    }
}

impl<Url: AsRef<str>> From<Url> for Request {
    fn from(url: Url) -> Request {
        Request::new(url.as_ref())
    }
}

impl Outgoing {
    pub fn send(self) -> Result<http::Response<Body>, ureq::Error> {
        let mut request = http::Request::builder().method(&*self.method).uri(escaped(&self.url));
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        // A request that cannot have a body differs from one whose body is empty.
        match self.body.or_else(|| matches!(&*self.method, "POST" | "PUT" | "PATCH").then(Vec::new))
        {
            Some(body) => run(request.body(body)?, self.timeout),
            None => run(request.body(())?, self.timeout),
        }
    }
}

/// As on the web, the fragment stays behind, and what a URL cannot hold is escaped.
fn escaped(url: &str) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');
    let sent = url.trim().split('#').next().unwrap_or_default();
    utf8_percent_encode(sent, ESCAPED).to_string()
}

fn run(
    request: http::Request<impl ureq::AsSendBody>,
    timeout: Duration,
) -> Result<http::Response<Body>, ureq::Error> {
    if cfg!(not(feature = "tls")) && request.uri().scheme() == Some(&http::uri::Scheme::HTTPS) {
        return Err(std::io::Error::other("https needs jsloop's `tls` feature").into());
    }
    AGENT.run(AGENT.configure_request(request).timeout_global(Some(timeout)).build())
}
