//! What the trace of any JavaScript program must get right, tried on random ones.

use std::fmt::Write;

use fastrand::Rng;
use jsloop::explain::{Explorer, Schedule};
use jsloop::{Host, Moment};

use super::truth::{assert_sentences_fit_the_boxes, assert_verdicts_fit_the_reruns};
use super::{Sample, printer_of};

/// Each `@` is a new number, which names a function and is printed. `BODY` is more of the program.
/// Whatever prints is on one line with the call that asks for it.
const ANYWHERE: &[&str] = &[
    "setTimeout(function f@() { log(@);\nBODY}, DELAY);",
    "setTimeout(function f@() { log(@);\nBODY}, DELAY);",
    "queueMicrotask(function f@() { log(@);\nBODY});",
    "PROMISE\n.then(function f@() { log(@);\nreturn PROMISE; })\n.then(function f@() { log(@);\nBODY});",
    "PROMISE\n.then(() => { throw 1; }).then(() => {})\n.finally(function f@() { log(@);\n})\n.catch(function f@() { log(@);\nBODY});",
    "Promise.all([\nPROMISE,\nPROMISE])\n.then(function f@() { log(@);\nBODY});",
    "Promise.race([\nPROMISE,\nPROMISE])\n.then(function f@() { log(@);\nBODY});",
    "Promise.any([\nPROMISE,\nPROMISE])\n.then(function f@() { log(@);\n});",
    "(async function g() { const a = PROMISE;\nconst b = PROMISE;\nawait a; log(@);\nawait b; log(@);\nBODY})();",
    "(async function g() { for await (const x of (async function* () { yield sleep(DELAY); })()) log(@);\nBODY})();",
    "new Promise((done) => { setTimeout(done, DELAY);\nsetTimeout(function f@() { log(@); done(); }, DELAY);\n})\n.then(function f@() { log(@);\n});",
    "{ let n = 0; const id = setInterval(function f@() { if (++n < 2) return; clearInterval(id); log(@);\nBODY}, DELAY); }",
];
const IN_NODE: &[&str] = &[
    "setImmediate(function f@() { log(@);\nBODY});",
    "setImmediate(function f@() { log(@);\nBODY});",
    "process.nextTick(function f@() { log(@);\nBODY});",
];
const PROMISES: &[&str] = &[
    "Promise.resolve()",
    "sleep(DELAY)",
    "sleep(DELAY)\n.then(function f@() { log(@);\n})",
    "(async function g() { await sleep(DELAY); log(@);\n})()",
];

fn write(host: Host, random: &mut Rng) -> String {
    let own = if host == Host::Browser { &[] } else { IN_NODE };
    let shapes = [ANYWHERE, own].concat();
    let mut source = "BODYBODY".to_owned();
    let mut left = random.u32(2..5);
    while source.contains("BODY") {
        // The last is filled first, so that the program grows both wide and deep.
        let at = if random.bool() { source.find("BODY") } else { source.rfind("BODY") }.unwrap();
        let shape = random.choice(&shapes).unwrap();
        let body = if left > 0 { format!("{shape}\nBODY") } else { String::new() };
        source.replace_range(at..at + "BODY".len(), &body);
        left = left.saturating_sub(1);
    }
    for (hole, fillings) in [("PROMISE", PROMISES), ("DELAY", &["0", "1", "2", "10", "20"])] {
        while source.contains(hole) {
            source = source.replacen(hole, random.choice(fillings).unwrap(), 1);
        }
    }
    // The number is the line's, which lets a test see whether a step has the right one.
    let start =
        "const { log } = console, sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n";
    source.lines().zip(2..).fold(start.to_owned(), |mut program, (line, number)| {
        writeln!(program, "{}", line.replace('@', &format!("{number}"))).unwrap();
        program
    })
}

#[test]
fn the_trace_of_a_random_program_is_true_to_its_runs() {
    let programs = std::env::var("JSLOOP_PROGRAMS").map_or(18, |count| count.parse().unwrap());
    for seed in 0..programs {
        let mut random = Rng::with_seed(seed);
        let host = [Host::Node, Host::NodeEsm, Host::Browser][seed as usize % 3];
        let source = write(host, &mut random);
        println!("seed {seed} on {host}:\n{source}");
        let sample = Sample::new(&source).on(host);
        let trace = sample.trace(&Schedule::default());
        assert_eq!(trace.end.code, Some(0));
        assert_sentences_fit_the_boxes(&trace);

        for (index, line) in trace.console.iter().enumerate() {
            let (number, work) = (line.text.parse().ok(), printer_of(&trace, index));
            assert_eq!(trace.steps[line.step].at.map(|at| at.line), number);
            assert_eq!(work.at.map(|at| at.line), number, "{work:?}");
            let names = [format!("f{} [", line.text), "rest of g".into(), "finally".into()];
            assert!(names.iter().any(|name| work.label.starts_with(name)), "{work:?}");
        }

        let close = sample.explore(Explorer::new().max_runs(150));
        let wild = |seed| {
            let mut random = Rng::with_seed(seed);
            sample.stdout(move |_: Moment| if random.u8(..3) == 0 { random.u32(..30) } else { 0 })
        };
        let far: Vec<_> = (0..12).map(wild).collect();
        assert_verdicts_fit_the_reruns(
            &trace,
            &close,
            &far.iter().map(String::as_str).collect::<Vec<_>>(),
        );
    }
}
