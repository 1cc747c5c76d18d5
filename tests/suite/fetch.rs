//! `fetch`, against real loopback servers.

use std::io::Write;
use std::sync::Barrier;

use futures::StreamExt;
use futures::channel::mpsc;
use jsloop::events::{AbortController, AbortSignal};
use jsloop::prelude::*;
use jsloop::{Request, fs, process};

use crate::support::peers::{self, http, respond, stall};
use crate::support::{assert_mentions, printed};

const HALF_A_BODY: &str = "HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nhalf ";
/// So long that a test which waits for it is seen to hang.
const A_DAY: u32 = 86_400_000;

fn serving(status: &'static str, body: &'static str) -> String {
    http(1, move |_, stream| respond(stream, status, body))
}

/// Sends these bytes, and hangs up.
fn sending(bytes: &'static str) -> String {
    http(1, move |_, mut stream| stream.write_all(bytes.as_bytes()).unwrap())
}

/// Sends these bytes, and says no more.
fn stalling_after(bytes: &'static str) -> String {
    http(1, move |_, mut stream| {
        stream.write_all(bytes.as_bytes()).unwrap();
        stall(stream);
    })
}

fn text_of(request: impl Into<Request>) -> Promise<String> {
    fetch(request).then(|response| response.text())
}

#[jsloop::test]
async fn a_body_is_text_or_json() -> Result<(), Error> {
    let response = fetch(serving("200 OK", "[\"지연\"]")).await?;
    assert_eq!((response.status(), response.header("CONTENT-length")), (200, Some("10")));
    assert_eq!(response.text().await?, "[\"지연\"]");
    assert_eq!(response.json::<Vec<String>>().await?, ["지연"]);
    Ok(())
}

#[jsloop::test]
async fn an_error_status_resolves() -> Result<(), Error> {
    for (status, code) in [("404 Not Found", 404), ("500 Oops", 500)] {
        let response = fetch(serving(status, "why")).await?;
        assert_eq!((response.status(), response.ok()), (code, false));
        assert_eq!(response.text().await?, "why");
    }
    Ok(())
}

#[jsloop::test]
async fn the_method_headers_and_body_are_sent() -> Result<(), Error> {
    let mirror = http(1, |request, stream| respond(stream, "200 OK", request));
    let request = Request::new(mirror + "?q=1").method("put").header("x-guest", "Ada").body("hi");
    let seen = text_of(request).await?;
    assert_mentions(seen, &["PUT /path?q=1 HTTP/1.1\r\n", "x-guest: Ada\r\n", "\r\n\r\nhi"]);
    Ok(())
}

#[jsloop::test]
async fn a_url_is_escaped_as_on_the_web() -> Result<(), Error> {
    let mirror = http(1, |request, stream| respond(stream, "200 OK", request));
    let seen = text_of(mirror + "/a b/é?q=a b#part").await?;
    assert_mentions(seen, &["GET /path/a%20b/%C3%A9?q=a%20b HTTP/1.1\r\n"]);
    Ok(())
}

#[jsloop::test]
async fn redirects_are_followed_and_chunks_are_joined() -> Result<(), Error> {
    let chunks =
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n";
    let redirect = format!("302 Found\r\nLocation: {}", sending(chunks));
    assert_eq!(text_of(http(1, move |_, stream| respond(stream, &redirect, ""))).await?, "abc");
    Ok(())
}

#[jsloop::test]
async fn no_answer_rejects_with_the_url_and_the_cause() {
    let (address, _reserved) = peers::refusing();
    for (url, cause) in [
        (format!("http://{address}/path"), "refused"),
        (http(1, |_, stream| peers::reset(stream)), "reset"),
        (sending(""), "disconnected"),
        (sending("this is not HTTP\r\n\r\n"), "parse"),
        ("no scheme".to_string(), "invalid"),
    ] {
        assert_mentions(fetch(&url).await.unwrap_err(), &[&url, cause]);
    }
}

#[jsloop::test]
async fn a_header_cannot_smuggle_in_another() {
    let (address, _reserved) = peers::refusing();
    let request = Request::new(format!("http://{address}/")).header("x-a", "1\r\nx-b: 2");
    assert_mentions(fetch(request).await.unwrap_err(), &["header"]);
}

#[jsloop::test]
async fn half_a_body_resolves_the_fetch_and_rejects_the_text() -> Result<(), Error> {
    let half_chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n";
    for url in [sending(HALF_A_BODY), sending(half_chunked)] {
        let response = fetch(&url).await?;
        assert_mentions(response.text().await.unwrap_err(), &[&url, "body"]);
    }
    Ok(())
}

#[jsloop::test]
async fn bad_json_rejects_with_the_url_and_the_place() -> Result<(), Error> {
    let url = serving("200 OK", "[1, oops]");
    assert_mentions(fetch(&url).await?.json::<Vec<u8>>().await.unwrap_err(), &[&url, "column 5"]);
    Ok(())
}

#[jsloop::test]
async fn a_stall_times_out_before_the_head_or_inside_the_body() {
    for url in [stalling_after(""), stalling_after(HALF_A_BODY)] {
        let error = text_of(Request::new(&url).timeout(200)).await.unwrap_err();
        assert_eq!(error.name(), "TimeoutError", "{error}");
        assert_mentions(error, &[&url, "timed out"]);
    }
}

#[jsloop::test]
async fn a_body_over_the_limit_rejects_whether_or_not_it_was_announced() {
    let limited = |url| text_of(Request::new(url).body_limit(5));
    assert_eq!(limited(serving("200 OK", "12345")).await.unwrap(), "12345");
    let endless = http(1, |_, mut stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n").unwrap();
        while stream.write_all(b"more").is_ok() {}
    });
    for url in [serving("200 OK", "123456"), endless] {
        assert_mentions(limited(url.clone()).await.unwrap_err(), &[&url, "limit of 5 bytes"]);
    }
}

#[jsloop::test]
async fn a_hundred_fetches_are_in_flight_at_once() -> Result<(), Error> {
    let everyone = Barrier::new(100);
    let url = http(100, move |request, stream| {
        everyone.wait();
        respond(stream, "200 OK", request);
    });
    let answers = Promise::all((0..100).map(|n| text_of(format!("{url}/{n}")))).await?;
    for (n, answer) in answers.iter().enumerate() {
        assert_mentions(answer, &[&format!("GET /path/{n} ")]);
    }
    Ok(())
}

#[jsloop::test]
async fn stalled_fetches_never_delay_a_file_read() -> Result<(), Error> {
    const STALLED: usize = 16;
    let (arrived, arrivals) = mpsc::unbounded();
    let url = http(STALLED, move |_, stream| {
        arrived.unbounded_send(()).unwrap();
        stall(stream);
    });
    let controller = AbortController::new();
    let request = Request::new(url).timeout(A_DAY).signal(controller.signal());
    let stalled = Promise::all_settled((0..STALLED).map(|_| fetch(request.clone())));
    arrivals.take(STALLED).count().await;

    assert!(!fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")).await?.is_empty());
    controller.abort();
    assert!(stalled.await?.into_iter().all(|one| one.unwrap_err().name() == "AbortError"));
    Ok(())
}

#[test]
fn an_aborted_fetch_stops_keeping_the_loop_alive() {
    for url in [stalling_after(""), stalling_after(HALF_A_BODY)] {
        let stdout = printed(|| {
            process::on_exit(|| log!("exit"));
            text_of(Request::new(url).timeout(A_DAY).signal(AbortSignal::timeout(100)))
                .then_or_catch(|text| log!("{text}"), |error| log!("{}", error.name()));
        });
        assert_eq!(stdout, "TimeoutError\nexit\n");
    }
}

#[jsloop::test]
async fn a_signal_that_is_already_aborted_rejects_with_its_reason() {
    let (address, _reserved) = peers::refusing();
    let controller = AbortController::new();
    controller.abort_with(Error::new("changed my mind"));
    let request = Request::new(format!("http://{address}/")).signal(controller.signal());
    assert_eq!(fetch(request).await.unwrap_err().message(), "changed my mind");
}

#[test]
fn a_body_that_nobody_reads_keeps_nothing_alive() {
    let request = Request::new(stalling_after(HALF_A_BODY)).timeout(A_DAY);
    assert_eq!(printed(|| fetch(request).then(|response| log!("{}", response.status()))), "200\n");
}
