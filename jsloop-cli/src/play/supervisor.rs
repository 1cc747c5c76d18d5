//! Starts a worker for each job, and sees that it ends.

use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use jsloop_playground::jobs::death_notice;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;
use tokio::sync::Semaphore;

use super::worker;

/// Enough for a few tabs. Further jobs wait their turn.
const MAX_WORKERS: usize = 4;

pub struct Supervisor {
    executable: PathBuf,
    /// The real time after which a job stops itself.
    seconds: u16,
    places: Semaphore,
}

impl Supervisor {
    pub fn new(seconds: u16) -> io::Result<Self> {
        let executable = std::env::current_exe()?;
        Ok(Self { executable, seconds, places: Semaphore::new(MAX_WORKERS) })
    }

    /// Gives the job's reply. Dropping the future, as the server does when the page stops waiting,
    /// kills the worker.
    pub async fn run(&self, job: &[u8]) -> io::Result<Vec<u8>> {
        let _place = self.places.acquire().await;
        let mut child = Command::new(&self.executable)
            .args([worker::COMMAND, &self.seconds.to_string(), &job.len().to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let mut lifeline = child.stdin.take().expect("it is piped");
        let mut stdout = child.stdout.take().expect("it is piped");
        let mut stderr = child.stderr.take().expect("it is piped");

        let (mut reply, mut last_words) = (Vec::new(), Vec::new());
        let talk = async {
            lifeline.write_all(job).await?;
            tokio::try_join!(stdout.read_to_end(&mut reply), stderr.read_to_end(&mut last_words))?;
            child.wait().await
        };
        // The engine cannot look at the clock inside some built-ins.
        let patience = 2 * Duration::from_secs(self.seconds.into());
        let died = match tokio::time::timeout(patience, talk).await {
            Ok(status) => match status? {
                status if status.success() => return Ok(reply),
                status => format!("{} ({status})", String::from_utf8_lossy(&last_words).trim()),
            },
            Err(_) => "time".to_owned(),
        };
        reply.extend(death_notice(&died).bytes());
        Ok(reply)
    }
}
