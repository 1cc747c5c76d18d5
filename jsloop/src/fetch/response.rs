//! What came back.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::connection::Head;
use super::download::Download;
use super::transfer::Transfer;
use crate::promise::{Promise, values};

/// A server's answer. The body may still be on its way: asking for it is a second wait.
///
/// Clones share one body, which can be asked for more than once.
#[derive(Clone)]
pub struct Response(Rc<Answer>);

struct Answer {
    head: Head,
    unread: Cell<Option<Download>>,
    body: OnceCell<Promise<Rc<Vec<u8>>>>,
    transfer: Transfer,
}

impl Response {
    pub(super) fn new(head: Head, download: Download, transfer: Transfer) -> Response {
        let unread = Cell::new(Some(download));
        Response(Rc::new(Answer { head, unread, body: OnceCell::new(), transfer }))
    }

    /// The HTTP status.
    pub fn status(&self) -> u16 {
        self.0.head.status
    }

    /// The server's words for the status, such as `Not Found`.
    pub fn status_text(&self) -> &str {
        &self.0.head.status_text
    }

    /// Whether the status is from 200 to 299.
    pub fn ok(&self) -> bool {
        (200..300).contains(&self.status())
    }

    /// The URL that answered, after any redirects, without its fragment.
    pub fn url(&self) -> &str {
        &self.0.head.url
    }

    /// Whether a redirect was followed.
    pub fn redirected(&self) -> bool {
        self.0.head.redirected
    }

    /// A header's first value, read as Latin-1. The name may be in either case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.0.head.all(name).next()
    }

    /// Each header, with its name in lower case.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.head.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The whole body, decompressed. It rejects if the body is cut short, too slow or too large.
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
        const DOING: &str = "read the body of";
        let Answer { unread, body, transfer, .. } = &*self.0;
        body.get_or_init(|| {
            let download = unread.take().expect("the body is read once");
            if !download.is_ready() {
                return transfer.clone().run(DOING, || download.finish(), Rc::new);
            }
            match (transfer.abort_reason(), download.finish()) {
                (Some(reason), _) => Promise::reject(reason),
                (None, Err(cause)) => Promise::reject(transfer.failure(DOING, cause)),
                (None, Ok(bytes)) => Promise::resolve(Rc::new(bytes)),
            }
        })
    }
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
