//! Starts a worker for each job, and sees that it ends.

use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;
use tokio::sync::Semaphore;

use super::job::{Job, Problem, Product, Request};
use super::worker;

/// One Run, and its comparison on three hosts. Further jobs wait their turn.
const MAX_WORKERS: usize = 4;
/// Several times the longest stream of a full trace.
const MAX_PIPE_BYTES: u64 = 64 << 20;

pub struct Supervisor {
    executable: PathBuf,
    time_limit: Duration,
    places: Semaphore,
}

/// What a worker left.
pub struct Report {
    /// As much of the product as it made.
    pub product: Vec<u8>,
    pub problem: Option<Problem>,
}

impl Supervisor {
    pub fn new(time_limit: Duration) -> io::Result<Self> {
        let executable = std::env::current_exe()?;
        Ok(Self { executable, time_limit, places: Semaphore::new(MAX_WORKERS) })
    }

    /// Dropping the future, as the server does when the page stops waiting, kills the worker.
    pub async fn run(&self, product: Product, request: Request) -> io::Result<Report> {
        let _place = self.places.acquire().await;
        let mut job = serde_json::to_vec(&Job { product, request, time_limit: self.time_limit })?;
        job.push(b'\n');
        let mut child = Command::new(&self.executable)
            .arg(worker::COMMAND)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let mut lifeline = child.stdin.take().expect("it is piped");

        let (mut product, mut stderr) = (Vec::new(), Vec::new());
        let talk = async {
            lifeline.write_all(&job).await?;
            let product = read(child.stdout.take(), &mut product);
            tokio::try_join!(product, read(child.stderr.take(), &mut stderr))
        };
        let problem = match tokio::time::timeout(self.time_limit, talk).await {
            Ok(Ok(_)) => verdict(&String::from_utf8_lossy(&stderr)),
            Ok(Err(error)) if error.kind() == io::ErrorKind::FileTooLarge => {
                Some(Problem::too_much_output())
            }
            Ok(Err(error)) => return Err(error),
            Err(_) => Some(Problem::stopped(&format!(
                "at the limit of {} s of real time.\n\
                 While one piece of code runs, no timer or promise can, so nothing else can end it.",
                self.time_limit.as_secs()
            ))),
        };
        child.kill().await?;
        Ok(Report { product, problem })
    }
}

async fn read(pipe: Option<impl AsyncRead + Unpin>, into: &mut Vec<u8>) -> io::Result<()> {
    let mut pipe = pipe.expect("it is piped").take(MAX_PIPE_BYTES);
    pipe.read_to_end(into).await?;
    if pipe.limit() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
}

/// A worker that aborts gives no verdict, but Rust's runtime says why it did.
fn verdict(stderr: &str) -> Option<Problem> {
    serde_json::from_str(stderr.lines().last().unwrap_or_default()).unwrap_or_else(|_| {
        Some(if stderr.contains("memory allocation of") || stderr.contains("capacity overflow") {
            Problem::too_much_memory()
        } else if stderr.contains("overflowed its stack") {
            Problem::stopped("because its calls or its data are nested too deeply.")
        } else {
            Problem::stopped(&format!("because the engine failed.\n{}", stderr.trim()))
        })
    })
}
