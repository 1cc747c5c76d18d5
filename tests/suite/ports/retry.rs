//! Retries with a growing pause, a limit on each attempt, and an error type of its own.

use std::time::Duration;

use jsloop::prelude::*;
use jsloop::{Task, process, timeout};

use super::elapsed_ms;

#[derive(Debug, PartialEq)]
struct Connection(u32);

#[derive(Debug, PartialEq)]
enum Failure {
    Refused,
    TooSlow,
}

async fn retry<T>(
    attempts: u32,
    attempt: impl AsyncFn(u32) -> Result<T, Failure>,
) -> Result<T, Vec<Failure>> {
    let (mut failures, mut pause) = (Vec::new(), Duration::from_millis(100));
    for n in 1..=attempts {
        match timeout(1000, attempt(n)).await.unwrap_or(Err(Failure::TooSlow)) {
            Ok(value) => return Ok(value),
            Err(failure) => failures.push(failure),
        }
        if n < attempts {
            sleep(pause).await.unwrap();
            pause *= 2;
        }
    }
    Err(failures)
}

async fn connect(attempt: u32) -> Result<Connection, Failure> {
    sleep(if attempt == 2 { 60_000 } else { 10 }).await.unwrap();
    if attempt == 1 { Err(Failure::Refused) } else { Ok(Connection(attempt)) }
}

#[jsloop::test]
async fn the_third_attempt_succeeds() {
    assert_eq!(Task::spawn(retry(3, connect)).await, Ok(Connection(3)));
    // The slow attempt's minute does not keep the program waiting.
    process::on_exit(|| assert_eq!(elapsed_ms(), 10 + 100 + 1000 + 200 + 10));
}

#[jsloop::test]
async fn giving_up_returns_every_failure() {
    assert_eq!(retry(2, connect).await, Err(vec![Failure::Refused, Failure::TooSlow]));
}
