//! What must hold of any trace, whether its program was Rust or JavaScript. The tests of the
//! command-line program use this file too.

use super::{About, Action, Exploration, Place, Trace, Verdict};

/// Each work is where the last move left it, and no sentence contradicts the boxes beside it.
#[track_caller]
pub fn assert_sentences_fit_the_boxes(trace: &Trace) {
    let mut boxes: Vec<(usize, Place)> = Vec::new();
    for (index, step) in trace.steps.iter().enumerate() {
        let sentence = trace.sentence(index);
        let check = |holds: bool, what: &str| {
            assert!(holds, "{what}, at step {index}: {sentence}\n{}", trace.timeline());
        };
        for change in &step.moves {
            let was = boxes.iter().position(|&(work, _)| work == change.work);
            let first = boxes.iter().position(|&(_, place)| Some(place) == change.from);
            let is_a_queue = matches!(change.from, Some(Place::Microtask | Place::NextTick));
            let jumps = is_a_queue && change.to == Some(Place::Running) && was != first;
            check(!jumps, "a job jumps its queue");
            check(
                was.map(|was| boxes.remove(was).1) == change.from,
                "a work was not where it came from",
            );
            boxes.extend(change.to.map(|place| (change.work, place)));
        }
        let is_empty = |place| boxes.iter().all(|&(_, other)| other != place);
        let has_settled = |promise: usize| {
            trace.promises[promise].settled.as_ref().is_some_and(|settled| settled.step <= index)
        };
        let promise = step.about.iter().find_map(|about| match about {
            About::Promise(promise) => Some(*promise),
            About::Work(_) => None,
        });
        let claims = [
            ("call stack is empty", step.stack.is_none()),
            ("o microtask is left", is_empty(Place::Microtask)),
            ("No microtask is waiting", is_empty(Place::Microtask)),
            ("microtask queue is empty", is_empty(Place::Microtask)),
            ("nextTick queue is empty", is_empty(Place::NextTick)),
            ("Nothing is ready", [Place::Task, Place::Microtask].into_iter().all(is_empty)),
            ("is still pending", promise.is_some_and(|promise| !has_settled(promise))),
            ("fulfilled already", promise.is_some_and(has_settled)),
            ("rejected already", promise.is_some_and(has_settled)),
            (
                "joins the microtask queue",
                step.moves.iter().any(|it| it.to == Some(Place::Microtask)),
            ),
        ];
        for (claim, holds) in claims {
            check(holds || !sentence.contains(claim), claim);
        }
        for &about in &step.about {
            let About::Work(work) = about else { continue };
            let is_shown = boxes.iter().any(|&(other, _)| other == work);
            let moves = step.moves.iter().any(|change| change.work == work);
            check(
                is_shown || moves || step.action == Action::Idle,
                "it names a work that is nowhere",
            );
        }
        for &(work, _) in boxes.iter().filter(|&&(_, place)| place == Place::Promise) {
            check(
                !trace.works[work].waits_on.is_some_and(has_settled),
                "it waits on a settled promise",
            );
        }
        if let (Action::Run, Some(work), Some(frame)) = (step.action, step.work, step.stack) {
            let work = &trace.works[work];
            check(trace.frames[frame].name == work.label, "the stack has another name");
            check(sentence.contains(&work.label) || work.queue.is_none(), "it names another work");
        }
    }
}

/// Holds the verdict on each pair of lines against real reruns. `close` was made with the usual
/// bound, and `far` has the stdout of runs with much longer delays. No line may be printed twice.
#[track_caller]
pub fn assert_verdicts_fit_the_reruns(trace: &Trace, close: &Exploration, far: &[&str]) {
    for second in 0..trace.console.len() {
        for first in 0..second {
            let [a, b] = [first, second].map(|line| trace.console[line].text.as_str());
            let swaps =
                |output: &&str| output.lines().find(|&line| line == a || line == b) == Some(b);
            let is_close = close.outputs().iter().any(swaps);
            let why = trace.why(first, second).unwrap();
            let holds = match why.verdict {
                Verdict::Needs => !is_close && !far.iter().any(swaps),
                Verdict::Rule => !is_close,
                Verdict::Timing => is_close || !close.complete,
            };
            assert!(holds, "{}\n{close}\n{}", why.display(trace), trace.timeline());
            assert_eq!(why.verdict, trace.verdict(second, first).unwrap());
        }
    }
}
