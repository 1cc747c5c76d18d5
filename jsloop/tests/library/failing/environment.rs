//! The variables that ask for an explanation, under each way of starting a loop.

use std::fs;
use std::path::PathBuf;

use jsloop::explain::Trace;
use jsloop::prelude::*;

use super::*;

fn quiz() {
    set_timeout(|| log!("timer"), 0);
    queue_microtask(|| log!("microtask"));
}

#[jsloop::test]
#[ignore = "the tests below run it"]
fn child_way_test() {
    quiz();
}

#[test]
#[ignore = "the tests below run it"]
fn child_way_calls() {
    jsloop::run(quiz).unwrap();
    jsloop::block_on(async { (quiz(), sleep(5).await).1 }).unwrap().unwrap();
    let (_, trace) = jsloop::explain::record(|| jsloop::run(quiz));
    assert_eq!(trace.console.len(), 2);
}

fn scratch(name: &str) -> PathBuf {
    let folder = std::env::temp_dir().join(format!("jsloop-{}-{name}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn each_loop_is_shown_once() {
    for (name, value, heading) in [
        ("JSLOOP_EXPLAIN", "1", "Timeline of"),
        ("JSLOOP_WHY", "timer | micro", "Why \"microtask\" was printed before \"timer\""),
        ("RUST_LOG", "jsloop=trace", "task #1 script"),
    ] {
        let shown = stderr_of(child("environment::child_way").env(name, value));
        assert_eq!(shown.matches(heading).count(), 3, "{shown}");
    }
}

#[test]
fn each_loop_gets_a_file() {
    let folder = scratch("files");
    stderr_of(child("environment::child_way").env("JSLOOP_EXPLAIN", folder.join("run.trace")));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    for name in ["test", "calls", "calls.2"] {
        let file = folder.join(format!("run.failing.environment.child_way_{name}.trace"));
        let trace = Trace::from_json(&fs::read_to_string(file).unwrap()).unwrap();
        assert!(trace.why_text("microtask", "timer").is_ok());
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_variable_that_makes_no_sense_is_named() {
    for (name, value, problem) in [
        ("JSLOOP_EXPLAIN", "run.txt", "JSLOOP_EXPLAIN: cannot tell which view"),
        ("JSLOOP_WHY", "timer", "JSLOOP_WHY: give two printed lines"),
        ("JSLOOP_WHY", "timer|tick", "\"tick\" was not printed"),
    ] {
        for way in ["environment::child_way_test", "environment::child_way_calls"] {
            assert_says(&stderr_of(child(way).env(name, value)), &[problem]);
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_on_a_hung_program_still_writes_its_view() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    for how in ["sleeps", "spins"] {
        let mut command = child("environment::child_hangs");
        command.env("JSLOOP_EXPLAIN", "1").env("HANG", how);
        let mut hung = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut printed = BufReader::new(hung.stdout.take().unwrap()).lines();
        assert!(printed.any(|line| line.unwrap().ends_with("hanging")));
        Command::new("sh").args(["-c", &format!("kill -INT {}", hung.id())]).status().unwrap();
        let output = hung.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(2));
        assert_says(&String::from_utf8_lossy(&output.stderr), &["Timeline of", "still waiting"]);
    }
}

#[test]
#[ignore = "the test above runs it"]
fn child_hangs() {
    let Ok(how) = std::env::var("HANG") else { return };
    let script = || {
        set_timeout(|| (), 60_000);
        println!("hanging");
        while how == "spins" && now().as_secs() < 60 {}
    };
    jsloop::run(script).unwrap();
}
