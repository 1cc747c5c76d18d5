//! `fetch`, against real loopback servers.

use std::io::{BufRead, BufReader, Write};
use std::sync::Barrier;

use futures::StreamExt;
use futures::channel::mpsc;
use jsloop::events::{AbortController, AbortSignal};
use jsloop::prelude::*;
use jsloop::{Redirect, Request, fs, process};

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
async fn a_url_is_parsed_as_on_the_web() -> Result<(), Error> {
    let mirror = http(1, |request, stream| respond(stream, "200 OK", request));
    let seen = text_of(mirror + "/x/../a b\\é?q=a b#part").await?;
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

/// Redirects once to `/there` on the same origin, which answers with the request that it got.
fn redirecting(status: u16) -> String {
    http(2, move |request, stream| match request.contains(" /there ") {
        true => respond(stream, "200 OK", request),
        false => respond(stream, &format!("{status} Go\r\nLocation: ../there#part"), "moved"),
    })
}

fn write_to(url: &str, method: &str) -> Request {
    let request = Request::new(url).method(method).header("Content-Type", "text/x-note");
    request.header("Authorization", "secret").header("cookie", "a=1").body("note")
}

#[jsloop::test]
async fn a_redirect_keeps_the_method_and_body_unless_the_standard_makes_it_a_get()
-> Result<(), Error> {
    for status in [301, 302, 303, 307, 308] {
        for method in ["POST", "PUT", "DELETE", "PATCH"] {
            let url = redirecting(status);
            let response = fetch(write_to(&url, method)).await?;
            assert_eq!(response.url(), url.replace("/path", "/there"));
            assert!(response.redirected());
            let seen = response.text().await?;
            let is_kept = status > 303 || (status < 303 && method != "POST");
            assert!(seen.starts_with(if is_kept { method } else { "GET" }), "{status} {seen}");
            assert_eq!(seen.ends_with("\r\n\r\nnote"), is_kept, "{status} {seen}");
            assert_eq!(seen.contains("text/x-note"), is_kept, "{status} {seen}");
            assert_mentions(seen, &["authorization: secret", "cookie: a=1"]);
        }
    }
    Ok(())
}

#[jsloop::test]
async fn credentials_do_not_follow_a_redirect_to_another_origin() -> Result<(), Error> {
    let mirror = http(1, |request, stream| respond(stream, "200 OK", request));
    let url = http(1, move |_, to| respond(to, &format!("307 Go\r\nLocation: {mirror}"), ""));
    let seen = text_of(write_to(&url, "PUT")).await?;
    assert!(seen.ends_with("note") && !seen.contains("secret") && !seen.contains("a=1"), "{seen}");
    Ok(())
}

#[jsloop::test]
async fn a_redirect_can_be_refused_or_handed_over() -> Result<(), Error> {
    let refused = fetch(Request::new(redirecting(302)).redirect(Redirect::Error)).await;
    assert_mentions(refused.unwrap_err(), &["unexpected redirect"]);
    let manual = fetch(Request::new(redirecting(302)).redirect(Redirect::Manual)).await?;
    assert_eq!((manual.status(), manual.redirected()), (302, false));
    assert_eq!(manual.text().await?, "moved");
    assert_eq!(fetch(serving("302 Nowhere", "")).await?.status(), 302);
    let circle = http(21, |_, stream| respond(stream, "302 Again\r\nLocation: /path", ""));
    assert_mentions(fetch(circle).await.unwrap_err(), &["redirect count exceeded"]);
    Ok(())
}

#[jsloop::test]
async fn the_status_text_is_the_servers_own() -> Result<(), Error> {
    for (head, text) in [
        ("HTTP/1.1 200 All Good\r\n\r\n", "All Good"),
        ("HTTP/1.1 404 \r\n\r\n", ""),
        ("HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 201 Made\r\n\r\n", "Made"),
    ] {
        assert_eq!(fetch(sending(head)).await?.status_text(), text);
    }
    Ok(())
}

#[jsloop::test]
async fn headers_are_latin_1_both_ways() -> Result<(), Error> {
    let address = peers::tcp(1, |mut stream| {
        let lines = BufReader::new(&stream).split(b'\n').map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| line != b"\r").collect();
        assert!(head.contains(&b"x-name: Zo\xeb\r".to_vec()));
        stream.write_all(b"HTTP/1.1 204 \r\nx-drink: caf\xe9\r\n\r\n").unwrap();
    });
    let request = Request::new(format!("http://{address}"));
    let response = fetch(request.clone().header("x-name", "Zoë")).await?;
    assert_eq!(response.header("x-drink"), Some("café"));
    assert_mentions(fetch(request.header("x-name", "지연")).await.unwrap_err(), &["Latin-1"]);
    Ok(())
}

#[jsloop::test]
async fn a_compressed_body_is_decompressed_within_the_limit() -> Result<(), Error> {
    // Node's zlib made these from the same four words.
    let gzip = "1f8b08000000000000032bc94cce5628412100e8892bca13000000";
    let brotli = "1b1200f88d54b5bf1c4ba32b90b550270ae004";
    let compressed = |coding: &'static str, hex: &str| {
        let digits = (0..hex.len()).step_by(2).map(|at| &hex[at..at + 2]);
        let body: Vec<_> = digits.map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect();
        Request::new(http(1, move |_, mut stream| {
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Encoding: {coding}\r\n\r\n").unwrap();
            stream.write_all(&body).unwrap();
        }))
    };
    for request in [
        compressed("gzip", gzip),
        compressed("deflate", "789c2bc94cce562841210046cd070d"),
        compressed("Deflate", "2bc94cce5628412100"),
        compressed("br", brotli),
        compressed("gzip, br", &format!("0b0d80{gzip}03")),
    ] {
        assert_eq!(text_of(request).await?, "tick tick tick tick");
    }
    assert_eq!(text_of(compressed("gzip", "")).await?, "");
    assert_eq!(text_of(compressed("unheard-of", "6869")).await?, "hi");
    assert_mentions(text_of(compressed("gzip", brotli)).await.unwrap_err(), &["gzip"]);
    let swelling = compressed("deflate", "2bc94cce5628412100").body_limit(12);
    assert_mentions(text_of(swelling).await.unwrap_err(), &["limit of 12 bytes"]);
    Ok(())
}

#[jsloop::test]
async fn an_abort_closes_the_connection() {
    let (news, mut heard) = mpsc::unbounded();
    let url = http(1, move |_, stream| {
        news.unbounded_send("asked").unwrap();
        stall(stream);
        news.unbounded_send("closed").unwrap();
    });
    let controller = AbortController::new();
    let fetching = fetch(Request::new(url).signal(controller.signal()));
    assert_eq!(heard.next().await, Some("asked"));
    controller.abort();
    assert_eq!(fetching.await.unwrap_err().name(), "AbortError");
    assert_eq!(heard.next().await, Some("closed"));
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
        (format!("http://ada:secret@{address}/"), "credentials"),
        (format!("ftp://{address}/"), "scheme"),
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
