//! `RUST_LOG` and `JSLOOP_EXPLAIN`, in a process of their own.

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use super::*;
use crate::entry::{self, Script};
use crate::explain::Recorder;
use crate::explain::recording::subscriber::Bare;
use crate::prelude::*;

/// What the child process runs, as `#[jsloop::main]` would.
#[test]
#[ignore = "the tests below run it"]
fn child() {
    let Ok(how) = std::env::var("CHILD") else { return };
    let theirs = Recorder::new();
    let (layer, installs) = (theirs.clone(), how == "installs");
    let script = Script::plain(move || {
        if installs {
            let subscriber = tracing_subscriber::Layer::with_subscriber(layer, Bare::new());
            tracing::subscriber::set_global_default(subscriber).unwrap();
        }
        set_timeout(move || assert!(how != "panics", "a bug"), 0);
        queue_microtask(|| log!("</script> microtask"));
    });
    let code = entry::main(EventLoop::builder().clock(Clock::Virtual), script);
    assert_eq!(code, ExitCode::SUCCESS);
    assert!(!installs || printed(&theirs.trace()) == ["</script> microtask"]);
}

/// Whether the child passed, whether its program ran, and its stderr.
fn run(how: &str, variable: &str, value: impl AsRef<std::ffi::OsStr>) -> (bool, bool, String) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "explain::tests::environment::child", "--ignored", "--nocapture"]);
    for name in ["RUST_LOG", "JSLOOP_EXPLAIN", "JSLOOP_HOST", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    let output = command.env("CHILD", how).env(variable, value).output().unwrap();
    let has_run = String::from_utf8(output.stdout).unwrap().contains("microtask");
    (output.status.success(), has_run, String::from_utf8(output.stderr).unwrap())
}

fn scratch(name: &str) -> PathBuf {
    std::env::temp_dir().join(format!("jsloop-{}-{name}", std::process::id()))
}

#[test]
fn the_spans_are_shown_indented_in_order() {
    let (passed, _, log) = run("", "RUST_LOG", "jsloop=trace");
    let expected = [
        "  task #1 script",
        "│ enqueue #2 timeout 0 ms → timers, due at 1 ms",
        "│ enqueue #3 microtask → microtask queue",
        "│ │ job #3 microtask, queued by #1",
        "│ │ drained: the microtask queue is empty",
        "│ │ task #2 timeout 0 ms, queued by #1",
    ];
    let places = expected.map(|line| log.find(line));
    assert!(passed && places[0].is_some() && places.is_sorted() && !log.contains('\x1b'), "{log}");
    assert_eq!(run("", "RUST_LOG", "info"), (true, true, String::new()));
}

#[test]
fn the_timeline_survives_a_panic_and_the_programs_own_subscriber() {
    for (how, passes, ending) in
        [("panics", false, "A panic ends"), ("installs", true, "so the program ends")]
    {
        let (passed, _, timeline) = run(how, "JSLOOP_EXPLAIN", "1");
        assert_eq!(passed, passes, "{timeline}");
        assert_says(&timeline, "</script> microtask");
        assert_says(&timeline, ending);
    }
}

#[test]
fn a_file_gets_the_view_that_its_name_asks_for() {
    for (name, start) in [("run.html", "<!"), ("run.JSON", "{\"displayTimeUnit")] {
        let path = scratch(name);
        assert_says(&run("", "JSLOOP_EXPLAIN", &path).2, "jsloop: wrote");
        assert!(std::fs::read_to_string(&path).unwrap().starts_with(start));
        std::fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_bad_path_is_refused_before_anything_runs() {
    for (path, problem) in
        [(scratch("missing/run.html"), "cannot write"), (scratch("run.txt"), ".html")]
    {
        let (passed, has_run, stderr) = run("", "JSLOOP_EXPLAIN", &path);
        assert!(!passed && !has_run && !path.exists());
        assert_says(&stderr, problem);
    }
}

#[test]
fn a_recording_takes_no_other_thread_off_the_fast_path_nor_a_long_test_for_good() {
    use crate::spans::may_be_watched;
    let body = async {
        let other = || crate::run(|| assert!(!may_be_watched())).unwrap();
        std::thread::spawn(other).join().unwrap();
        assert!(may_be_watched());
        for _ in 0..10_000 {
            null().await;
        }
        assert!(!may_be_watched());
    };
    entry::test(EventLoop::builder(), Script::calling(body));
}
