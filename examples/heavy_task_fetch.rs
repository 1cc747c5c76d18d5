//! A request always answers later
//!
//! `fetch` starts the request and returns a pending promise, so the script ends first however fast
//! the answer is. A server's response comes in through the loop's poll phase, and settling the
//! promise queues its `then` as a microtask.
//!
//! Pass the URL of a JSON object with a `title`, or the lesson serves one to itself on loopback.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::{env, thread};

use jsloop::prelude::*;
use serde_json::Value;

fn heavy_task(url: &str) {
    fetch(url)
        .then(|response| response.json::<Value>())
        .then(|todo| log!("Task 2: {}", todo["title"].as_str().unwrap_or("undefined")));
}

#[jsloop::main]
fn main() -> io::Result<()> {
    let url = env::args().nth(1).map_or_else(serve_one_todo, Ok)?;
    log!("Task 1");
    heavy_task(&url);
    log!("Task 3");
    Ok(())
}

/// Stands in for a web API, on a thread that the loop knows nothing about. Returns its URL.
fn serve_one_todo() -> io::Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = format!("http://{}/todos/1", listener.local_addr()?);
    thread::spawn(move || -> io::Result<()> {
        let (mut client, _) = listener.accept()?;
        // Closing a socket with part of the request unread would reset the connection.
        for line in BufReader::new(&client).lines() {
            if line?.is_empty() {
                break;
            }
        }
        let body = r#"{"title":"delectus aut autem"}"#;
        write!(client, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len())
    });
    Ok(url)
}
