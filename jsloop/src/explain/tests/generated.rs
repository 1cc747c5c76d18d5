//! What holds for every program, tried on random ones.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::explain::{Explorer, Place};
use crate::prelude::*;

/// A callback that prints its path in the tree, and queues its children.
#[derive(Clone, Debug)]
struct Callback {
    way: u8,
    children: Vec<Callback>,
}

fn programs() -> impl Strategy<Value = Vec<Callback>> {
    let leaf = (0..12u8).prop_map(|way| Callback { way, children: Vec::new() });
    let tree = leaf.prop_recursive(3, 6, 3, |child| {
        (0..12u8, prop::collection::vec(child, 1..3))
            .prop_map(|(way, children)| Callback { way, children })
    });
    prop::collection::vec(tree, 2..4)
}

fn queue(host: Host, path: &str, callbacks: &[Callback]) {
    for (index, Callback { way, children }) in callbacks.iter().cloned().enumerate() {
        let path = format!("{path}{index}");
        let run = move || {
            log!("{path}");
            queue(host, &path, &children);
        };
        match (way, host) {
            (0 | 1, Host::Browser) => _ = request_animation_frame(run),
            (0, _) => next_tick(run),
            (1 | 2, Host::Node | Host::NodeEsm) => _ = set_immediate(run),
            (2 | 3, _) => queue_microtask(run),
            (4, _) => {
                _ = Promise::resolve(()).then(|()| Promise::resolve(())).then(move |()| run())
            }
            (5, _) => _ = spawn(async move { sleep(10).await.map(|()| run()) }),
            (6, _) => {
                block_for(7);
                run();
            }
            _ => _ = set_timeout(run, [0, 1, 2, 10, 20][usize::from(way) - 7]),
        }
    }
}

fn hosts() -> impl Strategy<Value = Host> {
    prop::sample::select(&[Host::Node, Host::NodeEsm, Host::Browser][..])
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_trace_is_true_to_its_run(host in hosts(), program in programs()) {
        let script = || queue(host, "", &program);
        let trace = trace_on(host, script);
        let unwatched = Explorer::new().host(host).max_runs(1).run(script);
        prop_assert_eq!(printed(&trace), unwatched.orders[0].stdout.lines().collect::<Vec<_>>());
        prop_assert!(Trace::from_json(&trace.to_json()).is_ok());

        let mut places = vec![None; trace.works.len()];
        for change in trace.steps.iter().flat_map(|step| &step.moves) {
            prop_assert_eq!(std::mem::replace(&mut places[change.work], change.to), change.from);
        }
        prop_assert_eq!(places, vec![None::<Place>; trace.works.len()]);

        // These programs neither throw nor refresh, so no explanation may need that.
        let lines = trace.console.len();
        let pairs = (0..lines).flat_map(|second| (0..second).map(move |first| (first, second)));
        let rules = pairs.map(|(first, second)| trace.why(first, second).unwrap().rule);
        for said in rules.chain(trace.sentences.iter().cloned()) {
            prop_assert!(!said.contains("error") && !said.contains("refreshed"), "{}", said);
            prop_assert!(host != Host::Browser || !said.contains("Node"), "{}", said);
        }
    }

    #[test]
    fn two_orders_mean_a_step_marked_as_a_race(host in hosts(), program in programs()) {
        let script = || queue(host, "", &program);
        let (trace, found) = (trace_on(host, script), Explorer::new().host(host).run(script));
        let is_marked = trace.steps.iter().any(|step| step.race.is_some());
        prop_assert!(is_marked || found.orders.len() == 1, "{}\n{}", trace.timeline(), found);
    }
}
