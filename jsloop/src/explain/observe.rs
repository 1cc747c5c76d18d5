//! What `#[jsloop::main]` does about `RUST_LOG` and `JSLOOP_EXPLAIN`.

use std::env;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tracing::Level;
use tracing::level_filters::STATIC_MAX_LEVEL;
use tracing_subscriber::filter::Targets;

use super::error::Error;
use super::model::Trace;
use super::narration::COMPILED_OUT;
use super::recording::Recorder;
use super::views::ViewFile;

/// Runs `run`, watched as the environment asks. With neither variable set, that is all it does.
///
/// # Errors
///
/// Before `run`, if the view cannot be written there; after it, if writing fails all the same.
pub(crate) fn observe<R>(run: impl FnOnce() -> R) -> Result<R, String> {
    let view = View::asked_for()?;
    let logs = env::var("RUST_LOG").is_ok_and(|filter| shows_spans(&filter));
    if view.is_none() && !logs {
        return Ok(run());
    }
    if STATIC_MAX_LEVEL < Level::TRACE {
        _ = writeln!(std::io::stderr(), "jsloop: {COMPILED_OUT}");
        return Ok(run());
    }
    let recorder = if logs { Recorder::new().log_live() } else { Recorder::new() };
    let Some(view) = view else { return Ok(recorder.limit(0).record(run)) };

    // A program that fills the trace may never end, so its view is not put off until then.
    let shown = Arc::new(AtomicBool::new(false));
    let (early_view, shown_early) = (view.clone(), shown.clone());
    let recorder = recorder.when_full(move |trace| {
        shown_early.store(early_view.show(&trace).is_ok(), Ordering::Relaxed);
    });
    let result = panic::catch_unwind(AssertUnwindSafe(|| recorder.record(run)));
    let written = if shown.load(Ordering::Relaxed) { Ok(()) } else { view.show(&recorder.trace()) };
    let value = result.unwrap_or_else(|panic| panic::resume_unwind(panic));
    written.map(|()| value).map_err(String::from)
}

/// Whether a `RUST_LOG` filter lets the loop's spans through. The directives that only the
/// program's own subscriber understands are passed over.
fn shows_spans(filter: &str) -> bool {
    let directives = filter.split(',').map(str::trim).filter(|directive| !directive.is_empty());
    let plain: Vec<_> =
        directives.filter(|directive| directive.parse::<Targets>().is_ok()).collect();
    let targets = plain.join(",").parse::<Targets>();
    targets.is_ok_and(|targets| targets.would_enable("jsloop", &Level::TRACE))
}

#[derive(Clone)]
enum View {
    Timeline,
    File(ViewFile),
}

impl View {
    fn asked_for() -> Result<Option<Self>, String> {
        let value = env::var_os("JSLOOP_EXPLAIN").unwrap_or_default();
        match value.to_str() {
            Some("" | "0") => Ok(None),
            Some("1") => Ok(Some(View::Timeline)),
            _ => match ViewFile::new(&value) {
                Ok(file) => Ok(Some(View::File(file))),
                Err(error) => {
                    Err(format!("JSLOOP_EXPLAIN: {error} (1 shows the timeline instead)"))
                }
            },
        }
    }

    fn show(&self, trace: &Trace) -> Result<(), Error> {
        let text = match self {
            View::Timeline => format!("\n{:#}", trace.timeline()),
            View::File(file) => format!("jsloop: {}\n", file.write(trace)?),
        };
        // A reader that has gone away is no reason to fail the program.
        _ = anstream::stderr().write_all(text.as_bytes());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::shows_spans;

    #[test]
    fn only_a_filter_that_reaches_trace_level_shows_the_spans() {
        for filter in
            ["jsloop=trace", "trace", "jsloop", "warn, jsloop=TRACE", "a[b{c=1}]=x,jsloop=trace"]
        {
            assert!(shows_spans(filter), "{filter}");
        }
        for filter in ["", "info", "jsloop=debug", "trace,jsloop=off", "app=trace", "=,="] {
            assert!(!shows_spans(filter), "{filter}");
        }
    }
}
