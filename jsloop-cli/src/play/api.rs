//! What the page asks of the server. `page/api.js` is the other side. A refusal is a status and a
//! sentence for the user.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use jsloop::explain::{Trace, Why, page};
use serde::Serialize;
use serde_json::{Value, json};

use super::assets;
use super::job::{MAX_SOURCE_BYTES, Problem, Product, Request};
use super::supervisor::{Report, Supervisor};

/// The source and the routes together, as JSON.
const MAX_REQUEST_BYTES: usize = 1 << 20;
/// Why and Download work on this many of the latest runs, so a few tabs can share a server.
const RUNS_KEPT: usize = 16;

type Refusal = (StatusCode, String);
type Posted = Result<Json<Request>, JsonRejection>;
type Shared = State<Arc<Server>>;

struct Server {
    supervisor: Supervisor,
    /// Newest first.
    runs: Mutex<VecDeque<(String, Arc<Trace>)>>,
}

pub fn routes(supervisor: Supervisor) -> Router {
    Router::new()
        .route("/api/lessons", get(assets::lessons))
        .route("/api/run", post(run))
        .route("/api/output", post(output))
        .route("/api/orders", post(orders))
        .route("/api/runs/{id}/why/{a}/{b}", get(why))
        .route("/api/runs/{id}/page", get(download))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .with_state(Arc::new(Server { supervisor, runs: Mutex::default() }))
}

async fn run(State(server): Shared, posted: Posted) -> Result<Response, Refusal> {
    #[derive(Serialize)]
    struct Run<'a> {
        id: &'a str,
        trace: Option<&'a Trace>,
        problem: Option<Problem>,
    }
    let Report { product, mut problem } = server.work(Product::Trace, posted).await?;
    let trace = Trace::from_stream(&product[..]).map_err(|error| failed(error.to_string()))?;
    if let Some(problem) = problem.as_mut().filter(|it| it.limit && it.line.is_none()) {
        problem.line = trace.steps.iter().rev().find_map(|step| step.at).map(|at| at.line);
    }
    // Random, so that a page that outlives its server is never told about somebody else's run.
    let id = format!("{:x}", fastrand::u64(..));
    let has_run = !trace.works.is_empty();
    let response = Json(Run { id: &id, trace: has_run.then_some(&trace), problem }).into_response();
    let mut runs = server.runs.lock().expect("nothing panics with the lock");
    runs.push_front((id, Arc::new(trace)));
    runs.truncate(RUNS_KEPT);
    Ok(response)
}

async fn output(State(server): Shared, posted: Posted) -> Result<Json<Value>, Refusal> {
    let Report { product, problem } = server.work(Product::Stdout, posted).await?;
    Ok(Json(json!({ "stdout": String::from_utf8_lossy(&product), "problem": problem })))
}

async fn orders(State(server): Shared, posted: Posted) -> Result<Json<Value>, Refusal> {
    let Report { product, .. } = server.work(Product::Orders, posted).await?;
    let unfinished = |_| json!({ "orders": [], "complete": false });
    Ok(Json(serde_json::from_slice(&product).unwrap_or_else(unfinished)))
}

async fn why(
    State(server): Shared,
    Path((id, a, b)): Path<(String, usize, usize)>,
) -> Result<Json<Why>, Refusal> {
    server.trace(&id)?.why(a, b).map(Json).map_err(|why| (StatusCode::BAD_REQUEST, why.to_string()))
}

async fn download(State(server): Shared, Path(id): Path<String>) -> Result<Html<String>, Refusal> {
    Ok(Html(page::render(&*server.trace(&id)?)))
}

impl Server {
    async fn work(&self, product: Product, posted: Posted) -> Result<Report, Refusal> {
        let request = match posted {
            Ok(Json(request)) if request.source.len() <= MAX_SOURCE_BYTES => request,
            Err(error) if error.status() != StatusCode::PAYLOAD_TOO_LARGE => {
                return Err((error.status(), error.body_text()));
            }
            _ => return Err(too_large()),
        };
        let report = self.supervisor.run(product, request).await;
        report.map_err(|error| failed(format!("The program could not be started: {error}")))
    }

    fn trace(&self, id: &str) -> Result<Arc<Trace>, Refusal> {
        let runs = self.runs.lock().expect("nothing panics with the lock");
        let trace = runs.iter().find(|(kept, _)| kept == id).map(|(_, trace)| trace.clone());
        let gone = "The server no longer has this run. Press Run again.";
        trace.ok_or((StatusCode::GONE, gone.to_owned()))
    }
}

fn too_large() -> Refusal {
    let (source, all) = (MAX_SOURCE_BYTES >> 10, MAX_REQUEST_BYTES >> 20);
    let reason =
        format!("The limit is {source} KiB of source, and {all} MiB with the fetch routes.");
    (StatusCode::PAYLOAD_TOO_LARGE, format!("This program is too large. {reason}"))
}

fn failed(reason: String) -> Refusal {
    (StatusCode::INTERNAL_SERVER_ERROR, reason)
}
