//! `jsloop play`: the playground's server.
//!
//! It serves the page of `jsloop_playground`, and never runs JavaScript itself: for each of the
//! page's jobs the `supervisor` starts a `worker` process, which can be killed whatever the
//! program does.

mod guard;
mod supervisor;
pub mod worker;

use std::io::{self, ErrorKind, IsTerminal};
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::{get, post};
use clap::Args;
use jsloop::Stream;
use tokio::net::TcpListener;

use crate::terminal;
use supervisor::Supervisor;

/// A job may hold a full trace.
const MAX_JOB_BYTES: usize = 128 << 20;

#[derive(Args)]
pub struct PlayArgs {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 5757)]
    port: u16,

    /// Stop a program after this much real time
    #[arg(long, value_name = "SECONDS", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    time_limit: u16,

    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

/// Serves until the process is ended. An error is a sentence for the user.
pub fn main(args: &PlayArgs) -> Result<i32, String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let served = runtime.and_then(|runtime| runtime.block_on(serve(args)));
    served.map(|()| 0).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => format!(
            "port {} is already in use; choose another with --port N, or any free one with --port 0",
            args.port
        ),
        _ => format!("cannot serve on port {}: {error}", args.port),
    })
}

async fn serve(args: &PlayArgs) -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await?;
    let supervisor = Supervisor::new(args.time_limit)?;
    let url = format!("http://{}/", listener.local_addr()?);
    terminal::write(Stream::Stdout, &format!("The playground is at {url} (Ctrl+C stops it)\n"));
    if !args.no_open && io::stdout().is_terminal() {
        // Where there is no browser to open, the URL above is all that is needed.
        _ = open::that_detached(&url);
    }
    let app = Router::new()
        .route("/", get(Html(Bytes::from(jsloop_playground::page::for_server()))))
        .route("/job", post(job))
        .fallback((StatusCode::NOT_FOUND, "There is no such page."))
        .layer(DefaultBodyLimit::max(MAX_JOB_BYTES))
        .layer(axum::middleware::from_fn(guard::guard))
        .with_state(Arc::new(supervisor));
    axum::serve(listener, app).await
}

async fn job(
    State(supervisor): State<Arc<Supervisor>>,
    job: Bytes,
) -> Result<Vec<u8>, (StatusCode, String)> {
    supervisor.run(&job).await.map_err(|error| {
        (StatusCode::INTERNAL_SERVER_ERROR, format!("The program could not be started: {error}"))
    })
}
