//! What `cargo test` runs. It tries the steps in order, and stops at the first that is not done.
//! `cargo test 5` tries step 5 alone.
//!
//! Each check runs in a process of its own, so that a loop that hangs or overflows its stack can be
//! stopped and reported like any other mistake.

mod checks;

use std::io::Read;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use checks::{CHECKS, Check};

/// Tells a child process which check to run.
const WHICH: &str = "WORKSHOP_CHECK";
const PATIENCE: Duration = Duration::from_secs(3);
const MOST_BYTES: u64 = 20_000;
const MOST_ROWS: usize = 20;

fn main() -> ExitCode {
    if let Ok(index) = env::var(WHICH) {
        my_loop::run(CHECKS[index.parse::<usize>().unwrap()].script);
        return ExitCode::SUCCESS;
    }
    let last = CHECKS[CHECKS.len() - 1].step;
    let asked = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let steps = match asked.map(|step| step.parse()) {
        None => 1..=last,
        Some(Ok(step)) if (1..=last).contains(&step) => step..=step,
        Some(_) => {
            eprintln!("Give the number of a step, from 1 to {last}.");
            return ExitCode::FAILURE;
        }
    };
    for step in steps.clone() {
        let (page, title) = page_of(step);
        let mut checks = CHECKS.iter().enumerate().filter(|(_, check)| check.step == step);
        if let Some(report) = checks.find_map(|(index, check)| judge(index, check)) {
            println!("\nStep {step} is not done yet. Read {page}\n\n{report}");
            return ExitCode::FAILURE;
        }
        println!("ok  {title}");
    }
    if steps == (1..=last) {
        println!("\nYou have built an event loop. Read {}", page_of(last + 1).0);
    }
    ExitCode::SUCCESS
}

/// The path and the title of a step's page.
fn page_of(step: usize) -> (String, String) {
    let pages = fs::read_dir("steps").expect("the folder steps/ should be there");
    let page = pages
        .map(|entry| format!("steps/{}", entry.unwrap().file_name().display()))
        .find(|path| path.starts_with(&format!("steps/{step:02}-")))
        .expect("each step should have a page");
    let title = fs::read_to_string(&page).unwrap().lines().next().unwrap_or("").replace("# ", "");
    (page, title)
}

/// Says what went wrong, if anything did.
fn judge(index: usize, check: &Check) -> Option<String> {
    let program = format!("tests/programs/{}", check.program);
    let recorded = fs::read_to_string(format!("{program}.out")).unwrap();
    let expected: Vec<&str> = recorded.lines().collect();
    let Run { stdout, stderr, ending } = run(index);
    let printed: Vec<&str> = stdout.lines().collect();

    let mut panic = stderr.lines().skip_while(|line| !line.contains("panicked at"));
    let place = panic.next().and_then(|line| line.split("panicked at ").nth(1)).unwrap_or("");
    let place = place.trim_end_matches(':');
    let message = panic.next().unwrap_or("");
    let trouble = match ending {
        Ending::Finished if printed == expected => return None,
        Ending::Finished if stderr.is_empty() => String::new(),
        Ending::Finished => format!("On stderr:\n{}", stderr.trim_end()),
        _ if message.starts_with("not yet implemented") => {
            return Some(format!("There is a gap to fill at {place}"));
        }
        _ if message.contains("borrowed") => "A `RefCell` was borrowed twice. Is a callback, or \
            `with_loop` itself, called from inside `with_loop`?\nTake what you need out first, and \
            call it afterwards."
            .to_owned(),
        _ if !message.is_empty() => format!("It panicked at {place}: {message}"),
        Ending::Flooded => "It kept printing, and was stopped. Does a job stay queued?".to_owned(),
        Ending::Hung => "It never ended, and was stopped. Is a job left in its queue, or does the \
            loop wait for something that cannot come?"
            .to_owned(),
        Ending::Crashed => format!("It crashed: {}", stderr.trim()),
    };
    let parts = [
        format!("For the twin of {program}.js:"),
        side_by_side(&expected, &printed),
        trouble,
        format!("The rule: {}", check.rule),
    ];
    Some(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n"))
}

fn side_by_side(expected: &[&str], printed: &[&str]) -> String {
    let rows = expected.len().max(printed.len());
    let differs = (0..rows).find(|&row| expected.get(row) != printed.get(row));
    let width = expected.iter().map(|line| line.chars().count()).fold(12, usize::max);
    let mut table = format!("     {:width$}   your loop printed", "Node printed");
    for row in 0..rows.min(MOST_ROWS) {
        let [left, right] = [expected, printed].map(|lines| lines.get(row).unwrap_or(&"(nothing)"));
        let mark = if differs == Some(row) { "   <- the first line that differs" } else { "" };
        table += &format!("\n{:3}  {left:width$}   {right}{mark}", row + 1);
    }
    table
}

struct Run {
    stdout: String,
    stderr: String,
    ending: Ending,
}

enum Ending {
    Finished,
    Crashed,
    Flooded,
    Hung,
}

fn run(index: usize) -> Run {
    let mut child = Command::new(env::current_exe().unwrap())
        .env(WHICH, index.to_string())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdout, mut stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
    thread::scope(|scope| {
        let (stdout, stderr) =
            (scope.spawn(|| read(&mut stdout)), scope.spawn(|| read(&mut stderr)));
        let started = Instant::now();
        let mut ending = loop {
            match child.try_wait().unwrap() {
                Some(status) if status.success() => break Ending::Finished,
                Some(_) => break Ending::Crashed,
                None if started.elapsed() > PATIENCE => break Ending::Hung,
                None => thread::sleep(Duration::from_millis(2)),
            }
        };
        _ = child.kill();
        _ = child.wait();
        let (stdout, stderr) = (stdout.join().unwrap(), stderr.join().unwrap());
        if stdout.len() as u64 >= MOST_BYTES {
            ending = Ending::Flooded;
        }
        Run { stdout, stderr, ending }
    })
}

fn read(stream: &mut impl Read) -> String {
    let mut bytes = Vec::new();
    stream.take(MOST_BYTES).read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}
