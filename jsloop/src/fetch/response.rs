//! What came back.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::io::{self, Read};
use std::rc::Rc;

use serde::de::DeserializeOwned;
use ureq::{Body, http};

use super::transfer::Transfer;
use crate::promise::Promise;
use crate::promise::values;

/// A server's answer. The body is still on its way: asking for it is a second wait.
///
/// Clones share one body, which can be asked for more than once.
#[derive(Clone)]
pub struct Response(Rc<Answer>);

struct Answer {
    head: http::response::Parts,
    unread: Cell<Option<Body>>,
    body: OnceCell<Promise<Rc<Vec<u8>>>>,
    body_limit: u64,
    transfer: Transfer,
}

impl Response {
    pub(super) fn new(
        response: http::Response<Body>,
        transfer: Transfer,
        body_limit: u64,
    ) -> Response {
        let (head, body) = response.into_parts();
        let unread = Cell::new(Some(body));
        Response(Rc::new(Answer { head, unread, body: OnceCell::new(), body_limit, transfer }))
    }

    /// The HTTP status.
    pub fn status(&self) -> u16 {
        self.0.head.status.as_u16()
    }

    /// The status's usual name, such as `Not Found`.
    pub fn status_text(&self) -> &'static str {
        self.0.head.status.canonical_reason().unwrap_or_default()
    }

    /// Whether the status is from 200 to 299.
    pub fn ok(&self) -> bool {
        self.0.head.status.is_success()
    }

    /// The URL that was asked for.
    pub fn url(&self) -> &str {
        &self.0.transfer.url
    }

    /// A header's first value, if it is text. The name may be in either case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.0.head.headers.get(name)?.to_str().ok()
    }

    /// Each header that is text, with its name in lower case.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .head
            .headers
            .iter()
            .filter_map(|(name, value)| Some((name.as_str(), value.to_str().ok()?)))
    }

    /// The whole body. It rejects if the body is cut short, too slow or over the limit.
    #[track_caller]
    pub fn bytes(&self) -> Promise<Vec<u8>> {
        self.body().then(|body| body.to_vec())
    }

    /// The body as UTF-8. As on the web, bad bytes become U+FFFD and a byte order mark is dropped.
    #[track_caller]
    pub fn text(&self) -> Promise<String> {
        self.body().then(|body| String::from_utf8_lossy(without_mark(&body)).into_owned())
    }

    /// The body as JSON.
    #[track_caller]
    pub fn json<T: DeserializeOwned + Clone + 'static>(&self) -> Promise<T> {
        let transfer = self.0.transfer.clone();
        self.body().then(move |body| {
            serde_json::from_slice(without_mark(&body))
                .map_err(|cause| transfer.error("parse the JSON from", &cause).with_source(cause))
        })
    }

    fn body(&self) -> &Promise<Rc<Vec<u8>>> {
        let Answer { unread, body, body_limit, transfer, .. } = &*self.0;
        body.get_or_init(|| {
            let (body, limit) = (unread.take().expect("the body is read once"), *body_limit);
            transfer.clone().run("read the body of", move || Ok(read(body, limit)?), Rc::new)
        })
    }
}

fn read(body: Body, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is over the limit of {limit} bytes"));
    if body.content_length().is_some_and(|announced| announced > limit) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    body.into_reader().take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

values!([] Response);

impl fmt::Debug for Response {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Response")
            .field("url", &self.url())
            .field("status", &self.status())
            .finish()
    }
}
