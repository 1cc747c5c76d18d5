//! A full search tries one latency for each order of events. Here every latency is tried as well, on
//! small programs, and both have to find the same outputs with the same fewest delays.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use jsloop::explain::Explorer;
use jsloop::prelude::*;
use jsloop::{Clock, EventLoop, Host, Moment};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Step {
    Request(u32, u32),
    Timer(u32),
    /// A timer that is cleared when the request answers.
    Timeout(u32, u32),
    Interval(u32),
    Immediate,
    Busy(f64),
}

/// Chains that run side by side. Each step begins when the one before it has ended.
type Program = Vec<Vec<Step>>;

fn programs() -> impl Strategy<Value = Program> {
    let step = prop_oneof![
        4 => (0..6_u32, 1..6_u32).prop_map(|(least, spread)| Step::Request(least, least + spread)),
        3 => (0..9_u32).prop_map(Step::Timer),
        1 => (1..6_u32, 1..7_u32).prop_map(|(most, limit)| Step::Timeout(most, limit)),
        1 => (1..5_u32).prop_map(Step::Interval),
        1 => Just(Step::Immediate),
        1 => (1..9).prop_map(|halves| Step::Busy(f64::from(halves) / 2.0)),
    ];
    let is_small = |program: &Program| {
        let is_ranged = |step: &&Step| matches!(step, Step::Request(..) | Step::Timeout(..));
        (1..=3).contains(&program.iter().flatten().filter(is_ranged).count())
    };
    prop::collection::vec(prop::collection::vec(step, 1..4), 2..4).prop_filter("size", is_small)
}

fn start(host: Host, name: String, mut chain: std::vec::IntoIter<Step>) {
    log!("{name}");
    let Some(step) = chain.next() else { return };
    let next = move || start(host, name + "+", chain);
    match step {
        Step::Request(least, most) => drop(latency(least..=most).then(|()| next())),
        Step::Immediate if host != Host::Browser => drop(set_immediate(next)),
        Step::Immediate => drop(request_animation_frame(next)),
        Step::Timer(ms) => drop(set_timeout(next, ms)),
        Step::Timeout(most, limit) => {
            let timer = set_timeout(|| log!("timed out"), limit);
            latency(..=most).then(move |()| (clear_timeout(timer), next()).1);
        }
        Step::Interval(ms) => {
            let (mut rounds, mut next) = (0, Some(next));
            let timer = Rc::new(RefCell::new(None));
            let own = timer.clone();
            let round = move || {
                rounds += 1;
                log!("round");
                if rounds == 2 {
                    clear_interval(own.take().unwrap());
                    next.take().unwrap()();
                }
            };
            timer.replace(Some(set_interval(round, ms)));
        }
        Step::Busy(ms) => (block_for(ms), next()).1,
    }
}

fn script(host: Host, program: &Program) {
    for (chain, name) in program.iter().zip('a'..) {
        start(host, name.into(), chain.clone().into_iter());
    }
}

/// Each output, with the fewest delays that give it. The answers count up like an odometer.
fn by_brute_force(host: Host, slip_ms: u32, program: &Program) -> BTreeMap<String, usize> {
    let (mut found, mut answers) = (BTreeMap::new(), Vec::<(u32, u32)>::new());
    loop {
        let (given, output) =
            (Rc::new(RefCell::new(Vec::new())), Rc::new(RefCell::new(String::new())));
        let (giving, printing, mut left) = (given.clone(), output.clone(), slip_ms);
        let answer = move |moment| {
            let answer = answers.get(giving.borrow().len()).map_or(0, |&(answer, _)| answer);
            let most = match moment {
                Moment::Latency { spread_ms, .. } => spread_ms,
                Moment::SetTimer(_) if host == Host::Browser => 0,
                Moment::FirstFrame => 0,
                _ => (left, left -= answer).0,
            };
            giving.borrow_mut().push((answer, most));
            answer
        };
        let builder = EventLoop::builder().host(host).clock(Clock::Virtual).jitter(answer);
        let builder = builder.output(move |_, text| printing.borrow_mut().push_str(text));
        builder.build().run(|| script(host, program)).unwrap();

        answers = given.take();
        let delays = answers.iter().filter(|&&(answer, _)| answer > 0).count();
        let fewest = found.entry(output.take()).or_insert(delays);
        *fewest = delays.min(*fewest);
        while answers.pop_if(|(answer, most)| answer == most).is_some() {}
        let Some((answer, _)) = answers.last_mut() else { return found };
        *answer += 1;
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(48, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_full_search_misses_nothing(program in programs(), in_browser: bool, slip_ms in 0..2_u32) {
        let host = if in_browser { Host::Browser } else { Host::Node };
        let explorer = Explorer::new().host(host).jitter_ms(slip_ms).max_runs(1_000_000);
        let found = explorer.run(|| script(host, &program));
        let fewest = found.orders.iter().map(|it| (it.stdout.clone(), it.delays.len())).collect();
        prop_assert!(found.complete);
        prop_assert_eq!(by_brute_force(host, slip_ms, &program), fewest);
    }
}
