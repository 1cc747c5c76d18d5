//! `#[jsloop::test(explore)]`: a test that has to pass under every schedule.

use std::cell::Cell;
use std::mem::discriminant;
use std::panic::Location;
use std::time::Duration;

use super::script::Script;
use super::testing::{Failure, attempt, explained};
use crate::clock::Clock;
use crate::event_loop::builder::Builder;
use crate::explain::{Course, Explorer, Hush, Schedule, Search, Tense};
use crate::host::Host;
use crate::position::{Caller, Position};

/// The budget, unless the test names its own number of runs. Shrinking a failure has as much again.
const RUNS: usize = 10_000;
const TIME: Duration = Duration::from_secs(10);

/// Shrinking repeats a hang many times, so it waits only this long to be sure of one.
const HURRY: Duration = Duration::from_millis(100);

const SETTING: &str = "JSLOOP_SCHEDULE";

/// Runs the script that `body` makes under many schedules, and panics if one fails.
#[track_caller]
pub fn explore(host: Host, runs: Option<usize>, body: impl Fn() -> Script) {
    let test = Test { host, body, at: Location::caller() };
    let result = match std::env::var_os(SETTING).filter(|word| !word.is_empty()) {
        Some(word) => test.replay(&word.to_string_lossy()),
        None => test.search(runs),
    };
    match result {
        Ok(remark) => eprintln!("jsloop: {remark}"),
        Err(report) => panic!("{report}"),
    }
}

struct Test<F> {
    host: Host,
    body: F,
    at: Caller,
}

/// Each of these gives a remark for a test that passes, or the report of one that fails.
impl<F: Fn() -> Script> Test<F> {
    fn search(&self, runs: Option<usize>) -> Result<String, String> {
        let explorer = Explorer::new().host(self.host).max_runs(runs.unwrap_or(RUNS));
        let explorer = if runs.is_some() { explorer } else { explorer.time_limit(TIME) };
        let hush = Hush::new();
        let is_hurried = Cell::new(false);
        let mut search = Search::new(explorer, |mut builder| {
            if is_hurried.get() {
                builder = builder.patience(HURRY).simulation_limit(HURRY * 10);
            }
            attempt(builder.output(|_, _| {}), (self.body)(), self.at)
        });
        let Some(found) = search.find(|tried| tried.result.is_err()) else {
            return Ok(format!("no schedule failed. {}", search.coverage()));
        };
        let how = match found.was_drawn {
            true => "which was drawn at random, as there were too many schedules to try them all",
            false => "in a search that tries the fewest delays first",
        };
        let history = format!("It first failed in run {}, {how}.", search.runs);

        search.renew_budget();
        is_hurried.set(matches!(found.result, Err(Failure::Stuck(_))));
        let sort = |result: &Result<(), Failure>| result.as_ref().err().map(discriminant);
        let wanted = sort(&found.result);
        let found = search.shrink(found, |result| sort(result) == wanted);
        drop(hush);

        let report = |failure: Failure| self.report(&found.course, &failure, &history);
        let builder = found.course.schedule().apply(self.builder());
        Err(match (explained(builder, (self.body)(), self.at), found.result) {
            (Err(failure), _) => report(failure),
            (Ok(()), earlier) => format!(
                "{}\n\nBut when that schedule was run again, the test passed. So it depends on \
                 something besides timing, such as a `HashMap`'s order, a random number, a thread \
                 or what an earlier run left behind, and a replay may pass too.",
                report(earlier.expect_err("shrinking keeps the failure"))
            ),
        })
    }

    fn replay(&self, word: &str) -> Result<String, String> {
        let schedule: Schedule = word.parse().map_err(|error| format!("{SETTING}: {error}"))?;
        let (builder, following) = schedule.follow(self.builder());
        let result = explained(builder, (self.body)(), self.at);
        let course = following.finish().map_err(|error| {
            format!("{SETTING}: {error} Name the one test that it is for, or unset it to search.")
        })?;
        let history = format!("{SETTING} is set, so no other schedule was tried.");
        match result {
            Ok(()) => Ok(format!("the schedule {schedule} passes. {history}")),
            Err(failure) => Err(self.report(&course, &failure, &history)),
        }
    }

    fn builder(&self) -> Builder {
        Builder::default().host(self.host).clock(Clock::Virtual)
    }

    fn report(&self, course: &Course, failure: &Failure, history: &str) -> String {
        let place = |at: Position| match at.file == self.at.file() {
            true => format!("on line {}", at.line),
            false => format!("on line {} of {}", at.line, at.file),
        };
        let when = match &course.clauses(Tense::Past, place)[..] {
            [] => "even when nothing was late".to_owned(),
            [only] => format!("when {only}"),
            several => format!("when:\n  - {}", several.join("\n  - ")),
        };
        // The test harness names each test's thread after it.
        let thread = std::thread::current();
        let name = thread.name().filter(|&name| name != "main").unwrap_or_default();
        let replay = format!("{SETTING}={} cargo test {name}", course.schedule());
        format!(
            "the test failed {when}\n\n{failure}\n\n{history} To replay the failure:\n  {}",
            replay.trim_end()
        )
    }
}
