//! What may be sent, and what a redirect makes of it. Nothing here touches the network.

use std::io;

use url::Url;

/// "HTTP-redirect fetch" in the standard gives up after this many.
const MOST_REDIRECTS: u32 = 20;

/// They describe the body, so they go when it goes.
const BODY_HEADERS: [&str; 5] =
    ["content-encoding", "content-language", "content-length", "content-location", "content-type"];

/// They were meant for one origin, and must not reach another.
const PRIVATE_HEADERS: [&str; 4] = ["authorization", "cookie", "host", "proxy-authorization"];

/// The ports of other protocols, such as mail, whose servers could take a request for commands.
const BAD_PORTS: [u16; 82] = [
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
    103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
    512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
    995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
    6669, 6679, 6697, 10080,
];

/// What [`fetch`](crate::fetch()) does when the server redirects it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Redirect {
    /// Asks again at the new address, up to 20 times.
    #[default]
    Follow,
    /// Rejects.
    Error,
    /// Resolves with the redirect itself, as Node does.
    Manual,
}

/// The part of a request that goes to another thread.
#[derive(Clone, Debug)]
pub(super) struct Outgoing {
    pub url: String,
    pub method: String,
    pub headers: Vec<(String, String)>,
    pub body: Option<Vec<u8>>,
    pub redirect: Redirect,
    /// How many redirects have led here.
    pub redirects: u32,
}

impl Outgoing {
    /// The URL to ask for: parsed, checked, and without its fragment.
    pub fn target(&self) -> io::Result<Url> {
        let mut url = parse(&self.url, None)?;
        url.set_fragment(None);
        if !matches!(url.scheme(), "http" | "https") {
            Err(refusal("URL scheme must be a HTTP(S) scheme"))
        } else if !url.username().is_empty() || url.password().is_some() {
            Err(refusal("a URL cannot include credentials; send an authorization header"))
        } else if url.port().is_some_and(|port| BAD_PORTS.contains(&port)) {
            Err(refusal("bad port"))
        } else {
            Ok(url)
        }
    }

    /// If the answer is a redirect to follow, becomes the next request and returns true.
    pub fn follow(&mut self, status: u16, location: Option<&str>) -> io::Result<bool> {
        if !matches!(status, 301 | 302 | 303 | 307 | 308) {
            return Ok(false);
        }
        let location = match (self.redirect, location) {
            (Redirect::Error, _) => return Err(refusal("unexpected redirect")),
            (Redirect::Manual, _) | (_, None) => return Ok(false),
            (Redirect::Follow, Some(location)) => location,
        };
        if self.redirects == MOST_REDIRECTS {
            return Err(refusal("redirect count exceeded"));
        }
        let from = parse(&self.url, None)?;
        let to = parse(location, Some(&from))?;
        // 303 means "see the result over there". Browsers have always read 301 and 302 that way
        // after a POST. Any other request is made again as it was, or its write would be lost.
        let becomes_get = match status {
            301 | 302 => self.method == "POST",
            303 => self.method != "GET" && self.method != "HEAD",
            _ => false,
        };
        if becomes_get {
            (self.method, self.body) = ("GET".into(), None);
            self.remove_headers(&BODY_HEADERS);
        }
        if from.origin() != to.origin() {
            self.remove_headers(&PRIVATE_HEADERS);
        }
        self.url = to.into();
        self.redirects += 1;
        self.target().map(|_| true)
    }

    pub fn has_header(&self, name: &str) -> bool {
        self.headers.iter().any(|(it, _)| it.eq_ignore_ascii_case(name))
    }

    fn remove_headers(&mut self, names: &[&str]) {
        self.headers.retain(|(it, _)| !names.iter().any(|name| it.eq_ignore_ascii_case(name)));
    }
}

fn parse(text: &str, base: Option<&Url>) -> io::Result<Url> {
    let parsed = Url::options().base_url(base).parse(text);
    parsed.map_err(|cause| refusal(format!("invalid URL: {cause}")))
}

pub(super) fn refusal(why: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, why.into())
}
