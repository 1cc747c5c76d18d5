//! Programs whose behaviour shows only from outside their process. The argument picks one.

use std::fs::File;
use std::process::ExitCode;
use std::{env, io, iter};

use jsloop::net::{TcpListener, TcpStream};
use jsloop::prelude::*;
use jsloop::{fs, process};

#[jsloop::main]
fn throws() {
    set_timeout(|| Err(Error::new("thrown in a timer")), 1);
    set_timeout(|| log!("too late"), 1);
    log!("before");
}

#[jsloop::main]
fn rejects() {
    Promise::<()>::reject(Error::new("nobody caught this")).then(|()| log!("skipped"));
    set_immediate(|| log!("too late"));
}

#[jsloop::main]
async fn fails() -> Result<(), Error> {
    sleep(1).await?;
    "seven".parse::<u8>()?;
    Ok(())
}

#[jsloop::main]
fn fails_with_own_error() -> io::Result<()> {
    set_immediate(|| log!("too late"));
    Err(io::Error::other("an error of another type"))
}

#[jsloop::main]
fn throws_control_characters() -> Result<(), Error> {
    Err(Error::new("\u{1b}[2Jcleared"))
}

#[jsloop::main]
fn sets_exit_code() {
    process::set_exit_code(3);
    set_timeout(|| log!("still runs"), 1);
}

#[jsloop::main]
fn exits() {
    process::on_exit(|| log!("exit hook"));
    set_interval(|| process::exit(4), 1);
}

#[jsloop::main]
async fn never_finishes() {
    _ = Promise::<()>::new(|_| {}).await;
}

#[jsloop::main]
fn panics() {
    Promise::resolve(()).then(|()| panic!("a bug")).catch(|_| log!("caught"));
}

#[jsloop::main(host = "browser")]
fn rejects_in_a_browser() {
    Promise::<()>::reject(Error::new("only reported"));
    set_timeout(|| log!("the page goes on"), 10);
}

#[jsloop::main]
fn prints_for_ever() {
    set_interval(|| log!("line"), 1);
}

/// Uses up every descriptor, tries each kind of I/O, then frees them and tries again.
#[jsloop::main]
async fn runs_out_of_descriptors() -> Result<(), Error> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    // Some systems drop the connection that could not be accepted, so two are waiting.
    let _waiting = [std::net::TcpStream::connect(address)?, std::net::TcpStream::connect(address)?];
    let path = env::current_exe()?;

    #[cfg(unix)]
    rlimit::Resource::NOFILE.set(64, 64)?;
    let hoard: Vec<_> = iter::from_fn(|| File::open(&path).ok()).take(64).collect();
    log!("accept: {}", listener.accept().await.map(drop).unwrap_err());
    log!("connect: {}", TcpStream::connect(address).await.map(drop).unwrap_err());
    log!("bind: {}", TcpListener::bind("127.0.0.1:0").map(drop).unwrap_err());
    log!("read: {}", fs::read(&path).await.map(drop).unwrap_err());
    log!("fetch: {}", fetch(format!("http://{address}/")).await.unwrap_err());
    sleep(5).await?;

    drop(hoard);
    listener.accept().await?;
    log!("recovered");
    Ok(())
}

fn main() -> ExitCode {
    match env::args().nth(1).unwrap_or_default().as_str() {
        "throws" => throws(),
        "rejects" => rejects(),
        "fails" => fails(),
        "fails_with_own_error" => fails_with_own_error(),
        "throws_control_characters" => throws_control_characters(),
        "sets_exit_code" => sets_exit_code(),
        "exits" => exits(),
        "never_finishes" => never_finishes(),
        "panics" => panics(),
        "rejects_in_a_browser" => rejects_in_a_browser(),
        "prints_for_ever" => prints_for_ever(),
        "runs_out_of_descriptors" => runs_out_of_descriptors(),
        other => panic!("there is no scenario {other:?}"),
    }
}
