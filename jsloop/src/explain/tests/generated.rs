//! What holds for every program, tried on random ones.

use std::cell::Cell;
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::truth::{assert_sentences_fit_the_boxes, assert_verdicts_fit_the_reruns};
use super::*;
use crate::embed::{self, Latency};
use crate::explain::Explorer;
use crate::prelude::*;
use crate::scheduler::{self, Priority};

/// A callback that prints its path in the tree, and queues its children.
#[derive(Clone, Debug)]
struct Callback {
    way: u8,
    children: Vec<Callback>,
}

const WAYS: u8 = 19;

fn programs() -> impl Strategy<Value = Vec<Callback>> {
    let leaf = (0..WAYS).prop_map(|way| Callback { way, children: Vec::new() });
    let tree = leaf.prop_recursive(2, 4, 2, |child| {
        (0..WAYS, prop::collection::vec(child, 1..3))
            .prop_map(|(way, children)| Callback { way, children })
    });
    prop::collection::vec(tree, 2..4)
}

fn queue(host: Host, path: &str, callbacks: &[Callback]) {
    for (index, Callback { way, children }) in callbacks.iter().cloned().enumerate() {
        let path = format!("{path}{index}");
        let name = path.clone();
        let part = move |part: &str, ms: u32| {
            let line = format!("{name} {part}");
            sleep(ms).then(move |()| log!("{line}"))
        };
        let run = move || {
            log!("{path}");
            queue(host, &path, &children);
        };
        match (way, host) {
            (0, Host::Browser) => _ = request_animation_frame(run),
            (1, Host::Browser) => _ = scheduler::post_task(Priority::UserBlocking, run),
            (2, Host::Browser) => _ = scheduler::post_input(2, run),
            (0, _) => next_tick(run),
            (1 | 2, _) => _ = set_immediate(run),
            (3, _) => queue_microtask(run),
            (4, _) => {
                _ = Promise::resolve(()).then(|()| Promise::resolve(())).then(move |()| run())
            }
            (5, _) => _ = spawn(async move { sleep(10).await.map(|()| run()) }),
            (6, _) => {
                block_for(7);
                run();
            }
            (7, _) => _ = Promise::all([part("a", 2), part("b", 1)]).then(move |_| run()),
            (8, _) => _ = Promise::race([part("a", 2), part("b", 1)]).then(move |()| run()),
            (9, _) => {
                let (a, b) = (part("a", 1), part("b", 2));
                spawn(async move { b.await.and(a.await).map(|()| run()) });
            }
            (10, _) => _ = embed::request("stat", Latency::Turns(1), run),
            (11, _) => _ = embed::request("fetch", Latency::Time(Duration::from_millis(10)), run),
            (12, _) => {
                let (timer, mut run, mut rounds) = (Rc::new(Cell::new(None)), Some(run), 0);
                let own = timer.clone();
                let round = move || {
                    rounds += 1;
                    if let Some(run) = run.take_if(|_| rounds == 2) {
                        own.get().into_iter().for_each(clear_interval);
                        run();
                    }
                };
                timer.set(Some(set_interval(round, 5)));
            }
            (13, _) => {
                let failed = Promise::<()>::reject(Error::new("no")).then(|()| ());
                failed.finally(|| ()).catch(move |_| run());
            }
            _ => _ = set_timeout(run, [0, 1, 2, 10, 20][usize::from(way) - 14]),
        }
    }
}

fn hosts() -> impl Strategy<Value = Host> {
    prop::sample::select(&[Host::Node, Host::NodeEsm, Host::Browser][..])
}

fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(5);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_trace_is_true_to_its_run(host in hosts(), program in programs()) {
        let script = || queue(host, "", &program);
        let trace = trace_on(host, script);
        assert_sentences_fit_the_boxes(&trace);
        prop_assert_eq!(&Trace::from_json(&trace.to_json()).unwrap().works, &trace.works);

        let close = Explorer::new().host(host).run(script);
        let far = Explorer::new().host(host).jitter_ms(25).max_runs(300).run(script);
        assert_verdicts_fit_the_reruns(&trace, &close, &far.outputs());

        // These programs neither throw nor refresh, so no explanation may need that.
        let lines = trace.console.len();
        let pairs = (0..lines).flat_map(|second| (0..second).map(move |first| (first, second)));
        let rules = pairs.map(|(first, second)| trace.why(first, second).unwrap().rule);
        for said in rules.chain(trace.sentences.iter().cloned()) {
            prop_assert!(!said.contains("uncaught") && !said.contains("refreshed"), "{}", said);
            prop_assert!(host != Host::Browser || !said.contains("Node"), "{}", said);
        }
    }
}

/// Once any test has listened, every loop of the process checks whether it is watched. So the runs
/// that nobody watches come first, in a process of their own.
#[test]
fn watching_changes_no_output() {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let name = "explain::tests::generated::unwatched_and_then_watched";
    let output = command.args(["--exact", name, "--ignored"]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
}

#[test]
#[ignore = "the test above runs it"]
fn unwatched_and_then_watched() {
    let mut runner = TestRunner::new(seeded(1));
    let mut case = || (hosts(), programs()).new_tree(&mut runner).unwrap().current();
    let cases: Vec<_> = (0..200).map(|_| case()).collect();
    let unwatched = |(host, program): &(Host, Vec<Callback>)| {
        assert!(!crate::spans::may_be_watched());
        Explorer::new().host(*host).max_runs(1).run(|| queue(*host, "", program))
    };
    let outputs: Vec<_> = cases.iter().map(unwatched).collect();
    for ((host, program), unwatched) in cases.iter().zip(outputs) {
        let recorder = crate::explain::Recorder::new();
        let explorer = Explorer::new().host(*host).max_runs(1);
        assert_eq!(recorder.record(|| explorer.run(|| queue(*host, "", program))), unwatched);
    }
}
