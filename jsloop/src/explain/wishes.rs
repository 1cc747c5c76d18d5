//! What `JSLOOP_EXPLAIN`, `JSLOOP_WHY` and `RUST_LOG` ask for.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tracing::Level;
use tracing_subscriber::filter::Targets;

use super::views::ViewFile;

/// A file's name holds this many characters of a test's, which leaves room for the rest.
const LONGEST_NAME: usize = 60;
/// A program that calls `block_on` over and over should not fill the disk.
const MOST_FILES: u64 = 100;

/// What a run is, which decides its file's name and whether it is recorded unasked.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Run {
    /// `#[jsloop::main]`.
    Program,
    /// `run` or `block_on`, of which a process may have many.
    Call,
    Test,
}

impl Run {
    /// The name of its thread, which under `cargo test` is the test's.
    pub(super) fn name(self) -> Option<String> {
        let thread = std::thread::current();
        thread.name().filter(|&name| name != "main" && self != Run::Program).map(String::from)
    }
}

pub(super) enum View {
    Timeline,
    File(ViewFile),
}

pub(super) struct Wishes {
    pub view: Option<View>,
    pub why: Option<[String; 2]>,
    pub logs: bool,
}

impl Wishes {
    /// # Errors
    ///
    /// If a variable makes no sense, or names a file that cannot be written.
    pub fn from_environment(run: Run) -> Result<Wishes, String> {
        let (why, view) = (question()?, view(run)?);
        Ok(Wishes { view, why, logs: env::var("RUST_LOG").is_ok_and(|it| shows_spans(&it)) })
    }

    pub fn need_a_trace(&self) -> bool {
        self.view.is_some() || self.why.is_some()
    }
}

fn view(run: Run) -> Result<Option<View>, String> {
    let value = env::var_os("JSLOOP_EXPLAIN").unwrap_or_default();
    match value.to_str() {
        Some("" | "0") => Ok(None),
        Some("1") => Ok(Some(View::Timeline)),
        _ => match own_file(value.as_ref(), run).map(ViewFile::new).transpose() {
            Ok(file) => Ok(file.map(View::File)),
            Err(error) => Err(format!("JSLOOP_EXPLAIN: {error} (1 shows the timeline instead)")),
        },
    }
}

/// No run overwrites another's view. After `run.html` come `run.2.html` and so on, and the test
/// `cart::adds` writes `run.cart.adds.html`.
fn own_file(asked: &Path, run: Run) -> Option<PathBuf> {
    static RUNS: Mutex<BTreeMap<String, u64>> = Mutex::new(BTreeMap::new());
    let Some(ending) = asked.extension() else { return Some(asked.into()) };
    let name = run.name().map_or(String::new(), |name| name.replace("::", ".") + ".");
    let safe = |c: char| if c.is_alphanumeric() || c == '.' { c } else { '_' };
    let excess = name.chars().count().saturating_sub(LONGEST_NAME);
    let name: String = name.chars().skip(excess).map(safe).collect();

    let mut runs = RUNS.lock().expect("counting cannot panic");
    let number = match *runs.entry(name.clone()).and_modify(|runs| *runs += 1).or_insert(1) {
        1 => String::new(),
        number @ ..=MOST_FILES => format!("{number}."),
        number => {
            if number == MOST_FILES + 1 {
                eprintln!(
                    "jsloop: JSLOOP_EXPLAIN writes a file for only the first {MOST_FILES} loops"
                );
            }
            return None;
        }
    };
    Some(asked.with_extension(format!("{name}{number}{}", ending.display())))
}

fn question() -> Result<Option<[String; 2]>, String> {
    let value = env::var_os("JSLOOP_WHY").unwrap_or_default();
    match value.to_string_lossy().split('|').map(str::trim).collect::<Vec<_>>()[..] {
        [""] => Ok(None),
        [a, b] if !a.is_empty() && !b.is_empty() => Ok(Some([a.into(), b.into()])),
        _ => {
            Err("JSLOOP_WHY: give two printed lines, or a part of each, with one | between them, \
                  as in JSLOOP_WHY='promise|timeout'"
                .into())
        }
    }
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
