//! Ten thousand connections, one thread
//!
//! A connection that is waiting costs no thread. The poll phase asks the operating system about all
//! of them in one call, and runs code only for those that have something to say. In between, timers
//! fire as usual.
//!
//! Pass another number of connections as the argument. The clients are a second copy of this
//! program, so that each process needs only one file descriptor for each connection.

use std::cell::Cell;
use std::io::{self, Read, Write};
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;
use std::{env, thread};

use futures::{AsyncReadExt, AsyncWriteExt};
use jsloop::net::{TcpListener, TcpStream};
use jsloop::prelude::*;
use jsloop::spawn_blocking;

/// Descriptors left for the listener, the poller and the standard streams.
const SPARE_DESCRIPTORS: u64 = 32;

#[jsloop::async_fn]
async fn echo(mut stream: TcpStream) -> Result<(), Error> {
    let mut buffer = [0; 64];
    loop {
        match stream.read(&mut buffer).await? {
            0 => return Ok(()),
            length => stream.write_all(&buffer[..length]).await?,
        }
    }
}

#[jsloop::async_fn]
async fn serve(listener: TcpListener, count: u64) -> Result<(), Error> {
    for _ in 0..count {
        echo(listener.accept().await?.0);
    }
    log!("holding {count} connections on one thread");
    Ok(())
}

#[jsloop::main]
async fn main() -> Result<(), Error> {
    let wanted = match env::args().nth(1) {
        Some(text) => text.parse().map_err(|_| Error::new(format!("{text:?} is not a count")))?,
        None => 10_000,
    };
    let count = connections_allowed(wanted)?;
    if let Ok(address) = env::var("ECHO_SERVER") {
        return Ok(visit(&address, count)?);
    }

    let listener = TcpListener::bind("127.0.0.1:0")?;
    let mut clients = Command::new(env::current_exe()?);
    clients.arg(count.to_string()).env("ECHO_SERVER", listener.local_addr()?.to_string());

    let beats = Rc::new(Cell::new(0));
    let counter = Rc::clone(&beats);
    let heart = set_interval(move || counter.set(counter.get() + 1), 10);
    serve(listener, count);
    if !spawn_blocking(move || Ok(clients.status()?)).await?.success() {
        return Err(Error::new("the clients failed"));
    }
    log!("every one was echoed");
    log!("the timer {}", if beats.get() > 0 { "kept firing" } else { "never fired" });
    clear_interval(heart);
    Ok(())
}

/// Raises the descriptor limit as far as it may go, and says so if that is not far enough.
fn connections_allowed(wanted: u32) -> io::Result<u64> {
    let wanted = u64::from(wanted);
    let limit = rlimit::increase_nofile_limit(wanted + SPARE_DESCRIPTORS)?;
    let allowed = wanted.min(limit.saturating_sub(SPARE_DESCRIPTORS));
    if allowed < wanted {
        eprintln!("a limit of {limit} file descriptors allows {allowed} of {wanted} connections");
    }
    Ok(allowed)
}

/// The clients: open every connection, idle, and use each again before closing any.
fn visit(address: &str, count: u64) -> io::Result<()> {
    let ping = |mut stream: &std::net::TcpStream| {
        stream.write_all(b"ping")?;
        stream.read_exact(&mut [0; 4])
    };
    let mut streams = Vec::new();
    for _ in 0..count {
        let stream = std::net::TcpStream::connect(address)?;
        // Waiting for an answer keeps the clients from overflowing the listener's backlog.
        ping(&stream)?;
        streams.push(stream);
    }
    thread::sleep(Duration::from_millis(200));
    streams.iter().try_for_each(ping)
}
