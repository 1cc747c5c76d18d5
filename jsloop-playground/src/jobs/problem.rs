//! Why a run did not end well, and the setting that would let it go further.

use jsloop::EventLoop;
use jsloop::explain::HostName;
use jsloop_js::{Cause, Failure, Outcome};
use serde::Serialize;

use super::Machine;
use super::request::{Language, MAX_MEMORY_BYTES, NO_ROUTE_ADVICE, Request};

const MAX_MESSAGE_BYTES: usize = 2000;

#[derive(Serialize)]
pub struct Problem {
    pub message: String,
    line: Option<u32>,
    kind: Kind,
    offer: Option<Offer>,
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// It never started.
    Refusal,
    Error,
    /// It was stopped, rather than failing by itself.
    Limit,
}

#[derive(Serialize)]
struct Offer {
    language: Language,
    host: HostName,
}

impl Problem {
    pub fn of(outcome: Outcome, request: &Request, machine: Machine) -> Option<Self> {
        let failure = failure_of(outcome)?;
        let (kind, message) = match failure.cause {
            Cause::Refused => (Kind::Refusal, &failure.summary),
            Cause::Limit(_) => (Kind::Limit, &failure.message),
            Cause::Uncaught | Cause::Unsupported => (Kind::Error, &failure.summary),
            Cause::Stuck | Cause::Fault => (Kind::Error, &failure.message),
        };
        let mut message =
            message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)].trim().to_owned();
        // It is in the error's cause, which a summary leaves out.
        if failure.message.contains(NO_ROUTE_ADVICE) {
            message += &format!("\nThere is no network here. {NO_ROUTE_ADVICE}");
        }
        let offer = offer(&failure, request, machine);
        Some(Self { message, line: line_of(&failure), kind, offer })
    }

    /// `died` is "time", or the last words of Rust's runtime or of the browser.
    pub fn of_death(died: &str, line: Option<u32>, machine: Machine) -> Self {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| died.contains(phrase));
        let reason = if died == "time" {
            format!("at the limit of {} s of real time.", machine.time_limit.as_secs())
        } else if says(&["overflowed its stack", "call stack size", "too much recursion"]) {
            "with a RangeError: its calls or its data are nested too deeply.".to_owned()
        } else if says(&["memory allocation", "capacity overflow"]) {
            format!("at the limit of {} MiB of memory.", MAX_MEMORY_BYTES >> 20)
        } else {
            format!("because the engine failed: {}", died.trim())
        };
        let message = format!("jsloop stopped the program {reason}");
        Self { message, line, kind: Kind::Limit, offer: None }
    }

    pub fn is_refusal(&self) -> bool {
        self.kind == Kind::Refusal
    }
}

/// A browser prints an uncaught error and carries on. It should still be shown at its line.
fn failure_of(outcome: Outcome) -> Option<Failure> {
    outcome.failure.or(outcome.survived)
}

fn line_of(failure: &Failure) -> Option<u32> {
    failure.place.as_ref().map(|place| place.line)
}

/// Whether another language or host might have the syntax or the name that is missing.
fn lacks_something(failure: &Failure) -> bool {
    matches!(failure.cause, Cause::Refused | Cause::Unsupported) || failure.missing_name.is_some()
}

/// Tries the other settings, since only a run can tell that one of them helps.
fn offer(failure: &Failure, request: &Request, machine: Machine) -> Option<Offer> {
    if !lacks_something(failure) || request.language == Language::Html {
        return None;
    }
    let is_refused = failure.cause == Cause::Refused;
    let other_language = (is_refused && request.language == Language::Js).then_some(Language::Ts);
    let languages = [request.language].into_iter().chain(other_language);
    let hosts = [HostName::Node, HostName::Esm, HostName::Browser];
    let hosts =
        || [request.host].into_iter().chain(hosts.into_iter().filter(|&it| it != request.host));
    let offers = languages.flat_map(|language| hosts().map(move |host| Offer { language, host }));

    let hasty = Machine { time_limit: machine.time_limit / 10, ..machine };
    offers.skip(1).find(|offer| {
        let mut request = request.clone();
        (request.language, request.host) = (offer.language, offer.host);
        let Ok((program, options)) = request.prepare(hasty) else { return false };
        let outcome = jsloop_js::run(&program, &options, EventLoop::builder().output(|_, _| ()));
        failure_of(outcome).filter(lacks_something).is_none_or(|next| {
            next.cause != Cause::Refused && (is_refused || line_of(&next) > line_of(failure))
        })
    })
}
