//! The HTTP client. Everything here runs on a request's own thread.
//!
//! `ureq` speaks HTTP for us, one request at a time. We follow redirects ourselves, and put a thin
//! layer around its sockets for what it does not offer: the server's own words for the status, a
//! way to hang up on an abort, and reading without waiting.

use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use ureq::config::Config;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, DefaultConnector, NextTimeout, Transport,
};
use ureq::{Agent, Body, Timeout, http};
use url::Url;

use super::download::Download;
use super::outgoing::{Outgoing, refusal};

/// Node waits this long for a connection, and then this long for each piece of the answer.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(300);
/// Node's too. It is just under the 5 s after which many servers hang up.
const KEEP_ALIVE: Duration = Duration::from_secs(4);
/// How often a thread that waits for the server looks whether its request was aborted.
const ABORT_CHECK: Duration = Duration::from_millis(200);

/// One for the process, so that connections are reused.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    // If this fails, the request that finds no descriptor free says so.
    #[cfg(unix)]
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    // As in Node: any status is an answer, any method will do, and the environment sets no proxy.
    let config = Agent::config_builder()
        .http_status_as_error(false)
        .allow_non_standard_methods(true)
        .proxy(None)
        .max_redirects(0)
        .user_agent("jsloop")
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_per_write(Some(SILENCE_TIMEOUT))
        .max_idle_age(KEEP_ALIVE);
    let connector = DefaultConnector::new().chain(Wrap);
    Agent::with_parts(config.build(), connector, Lookup)
});

// A socket serves one request after another, so what belongs to the request is kept by its thread.
thread_local! {
    static IS_ABORTED: RefCell<Arc<AtomicBool>> = RefCell::default();
    static MAY_WAIT: Cell<bool> = const { Cell::new(true) };
    /// The bytes received so far, while the headers are awaited.
    static RAW_HEAD: RefCell<Option<Vec<u8>>> = const { RefCell::new(None) };
}

/// All of an answer but its body.
pub(super) struct Head {
    pub url: String,
    pub redirected: bool,
    pub status: u16,
    pub status_text: String,
    pub headers: Vec<(String, String)>,
}

impl Head {
    pub fn all<'h>(&'h self, name: &str) -> impl Iterator<Item = &'h str> {
        let named = self.headers.iter().filter(move |(it, _)| it.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }
}

/// From now on, this thread stops waiting for the server once `flag` is set.
pub(super) fn hang_up_on(flag: Arc<AtomicBool>) {
    IS_ABORTED.set(flag);
}

/// Asks, and asks again after each redirect, until the headers of the last answer have arrived.
pub(super) fn send(
    mut outgoing: Outgoing,
    timeout: Option<Duration>,
    body_limit: u64,
) -> io::Result<(Head, Download)> {
    let start = Instant::now();
    loop {
        let url = outgoing.target()?;
        RAW_HEAD.set(Some(Vec::new()));
        let answer = ask(&outgoing, &url, timeout.map(|all| all.saturating_sub(start.elapsed())));
        let raw_head = RAW_HEAD.take().unwrap_or_default();
        let (parts, body) = answer?.into_parts();
        let head = Head {
            url: url.into(),
            redirected: outgoing.redirects > 0,
            status: parts.status.as_u16(),
            status_text: status_text(&raw_head, parts.status.as_str()).unwrap_or_default(),
            headers: (parts.headers.iter())
                .map(|(name, value)| (name.to_string(), from_latin1(value.as_bytes())))
                .collect(),
        };

        // A short body comes with its headers. Taking it now frees the connection for another
        // request, and lets the program read it without a further turn of the loop, as in Node.
        let mut download = Download::new(&head, body, body_limit);
        MAY_WAIT.set(false);
        download.receive();
        MAY_WAIT.set(true);

        // Browsers read this one header as UTF-8.
        let location = parts.headers.get("location");
        let location = location.map(|it| String::from_utf8_lossy(it.as_bytes()));
        if !outgoing.follow(head.status, location.as_deref())? {
            return Ok((head, download));
        }
    }
}

fn ask(
    outgoing: &Outgoing,
    url: &Url,
    timeout: Option<Duration>,
) -> io::Result<http::Response<Body>> {
    let is_secure = url.scheme() == "https";
    if is_secure && cfg!(not(feature = "tls")) {
        return Err(refusal("https needs jsloop's `tls` feature"));
    }
    let mut request = http::Request::builder().method(&*outgoing.method).uri(url.as_str());
    for (name, value) in &outgoing.headers {
        let bytes: Result<Vec<u8>, _> = value.trim_ascii().chars().map(u8::try_from).collect();
        let bytes = bytes.map_err(|_| refusal(format!("the header {name} is not Latin-1")))?;
        request = request.header(name, bytes);
    }
    if !outgoing.has_header("accept-encoding") {
        let accepted = match (outgoing.has_header("range"), is_secure) {
            // A part of a compressed body could not be decompressed.
            (true, _) => "identity",
            (false, true) => "br, gzip, deflate",
            (false, false) => "gzip, deflate",
        };
        request = request.header("accept-encoding", accepted);
    }
    // A request that has no body differs from one whose body is empty.
    let needs_body = matches!(&*outgoing.method, "POST" | "PUT" | "PATCH");
    match outgoing.body.as_deref().or(needs_body.then_some(&[])) {
        Some(body) => run(request.body(body), timeout),
        None => run(request.body(()), timeout),
    }
}

fn run(
    request: http::Result<http::Request<impl ureq::AsSendBody>>,
    timeout: Option<Duration>,
) -> io::Result<http::Response<Body>> {
    let request = AGENT.configure_request(request.map_err(|cause| refusal(cause.to_string()))?);
    AGENT.run(request.timeout_global(timeout).build()).map_err(as_io_error)
}

pub(super) fn as_io_error(error: ureq::Error) -> io::Error {
    match error {
        ureq::Error::Timeout(_) => io::Error::new(ErrorKind::TimedOut, "the request timed out"),
        error => error.into_io(),
    }
}

/// The rest of the line `HTTP/1.1 200 ..`. Interim answers, such as 103, may come before it.
fn status_text(raw_head: &[u8], status: &str) -> Option<String> {
    raw_head.split(|&byte| byte == b'\n').find_map(|line| {
        let after_version = line.strip_prefix(b"HTTP/")?.get("1.1 ".len()..)?;
        let text = after_version.strip_prefix(status.as_bytes())?.trim_ascii();
        Some(String::from_utf8_lossy(text).into_owned())
    })
}

fn from_latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// The system's resolver, with an error that a program can tell from a failure to connect.
#[derive(Debug)]
struct Lookup;

impl Resolver for Lookup {
    fn resolve(
        &self,
        uri: &http::Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        DefaultResolver::default().resolve(uri, config, timeout).map_err(|error| match error {
            ureq::Error::Io(cause) => io::Error::new(ErrorKind::NotFound, cause).into(),
            error => error,
        })
    }
}

#[derive(Debug)]
struct Wrap;

impl<T: Transport> Connector<T> for Wrap {
    type Out = Socket<T>;

    fn connect(
        &self,
        _: &ConnectionDetails,
        connected: Option<T>,
    ) -> Result<Option<Socket<T>>, ureq::Error> {
        Ok(connected.map(Socket))
    }
}

/// A connection, seen from above TLS.
#[derive(Debug)]
struct Socket<T>(T);

impl<T: Transport> Socket<T> {
    /// Waits for more bytes in short spells, to notice an abort between them.
    fn wait(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        let (start, patience) = (Instant::now(), SILENCE_TIMEOUT.min(*timeout.after));
        while let Some(left) = patience.checked_sub(start.elapsed()) {
            hang_up_if_aborted()?;
            let spell = NextTimeout { after: left.min(ABORT_CHECK).into(), ..timeout };
            match self.0.await_input(spell) {
                Err(ureq::Error::Timeout(_)) => {}
                result => return result,
            }
        }
        Err(ureq::Error::Timeout(Timeout::PerRead))
    }
}

fn hang_up_if_aborted() -> io::Result<()> {
    let is_aborted = IS_ABORTED.with_borrow(|flag| flag.load(Ordering::Relaxed));
    if is_aborted { Err(io::Error::other("aborted")) } else { Ok(()) }
}

impl<T: Transport> Transport for Socket<T> {
    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        if !MAY_WAIT.get() {
            return Err(io::Error::from(ErrorKind::WouldBlock).into());
        }
        let known = self.buffers().input().len();
        let has_more = self.wait(timeout)?;
        RAW_HEAD.with_borrow_mut(|raw_head| {
            if let Some(raw_head) = raw_head {
                raw_head.extend(&self.buffers().input()[known..]);
            }
        });
        Ok(has_more)
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        hang_up_if_aborted()?;
        self.0.transmit_output(amount, timeout)
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.0.buffers()
    }

    fn is_open(&mut self) -> bool {
        self.0.is_open()
    }

    fn is_tls(&self) -> bool {
        self.0.is_tls()
    }
}
