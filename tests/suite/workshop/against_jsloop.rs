//! The finished loop and jsloop print the same, on random programs.

#[expect(dead_code, reason = "the programs use no threads")]
#[path = "../../../examples/workshop/crate/src/lib.rs"]
mod my_loop;

use std::cell::RefCell;

use fastrand::Rng;

use crate::support::printed;

#[derive(Clone, Copy, Debug)]
enum Construct {
    Tick,
    Microtask,
    Immediate,
    Timeout(u64),
    /// The rest make a promise, and wait on the promise of their `input`.
    Then,
    ThenPromise,
    Async,
    Adopt,
    Sleep(u64),
}

#[derive(Debug)]
struct Node {
    id: u32,
    construct: Construct,
    input: Option<Box<Node>>,
    body: Vec<Node>,
}

struct Grower {
    rng: Rng,
    nodes: u32,
    long_delays: u32,
}

impl Grower {
    /// Where timers of different delays fall due together, Node's order depends on its lists, which
    /// the workshop leaves out. Each long delay is a new power of two, so no such tie can arise.
    fn delay(&mut self) -> u64 {
        if self.long_delays == 16 || self.rng.bool() {
            return self.rng.u64(..2);
        }
        self.long_delays += 1;
        256 << (self.long_delays * 7 % 17)
    }

    fn node(&mut self, depth: u32, is_promise: bool) -> Node {
        use Construct::*;
        let delay = self.delay();
        let all = [
            Tick,
            Microtask,
            Immediate,
            Timeout(delay),
            Then,
            ThenPromise,
            Async,
            Adopt,
            Sleep(delay),
        ];
        let construct = all[self.rng.usize(if is_promise { 4 } else { 0 }..all.len())];
        self.nodes += 1;
        let id = self.nodes;
        let input = (depth > 0 && self.rng.bool()).then(|| Box::new(self.node(depth - 1, true)));
        let body = (0..self.rng.u32(..=depth)).map(|_| self.node(depth - 1, false)).collect();
        Node { id, construct, input, body }
    }
}

thread_local! {
    static ORDER: RefCell<Vec<u32>> = RefCell::default();
}

/// The two loops have the same names but unrelated types, so the interpreter is a macro.
macro_rules! interpreter {
    ($name:ident, $($on:ident)::+, $then_promise:ident) => {
        mod $name {
            use $($on)::+::{Promise, next_tick, queue_microtask, set_immediate, set_timeout, sleep, spawn};

            use super::Construct::*;
            use super::*;

            pub fn body(node: &'static Node) {
                ORDER.with_borrow_mut(|order| order.push(node.id));
                node.body.iter().for_each(|inner| _ = start(inner));
            }

            fn input(node: &'static Node) -> Promise<()> {
                node.input.as_deref().map_or_else(|| Promise::resolve(()), start)
            }

            fn start(node: &'static Node) -> Promise<()> {
                match node.construct {
                    Tick => next_tick(move || body(node)),
                    Microtask => queue_microtask(move || body(node)),
                    Immediate => _ = set_immediate(move || body(node)),
                    Timeout(ms) => _ = set_timeout(move || body(node), ms),
                    Then => return input(node).then(move |()| body(node)),
                    ThenPromise => {
                        return Promise::resolve(()).$then_promise(move |()| {
                            body(node);
                            input(node)
                        });
                    }
                    Async => {
                        return spawn(async move {
                            _ = input(node).await;
                            body(node);
                        });
                    }
                    Adopt => {
                        let follower = Promise::new(|resolver| resolver.adopt(input(node)));
                        return follower.then(move |()| body(node));
                    }
                    Sleep(ms) => return sleep(ms).then(move |()| body(node)),
                }
                Promise::resolve(())
            }
        }
    };
}

interpreter!(on_jsloop, jsloop, then);
interpreter!(on_workshop, super::my_loop, then_promise);

#[test]
fn random_programs_print_the_same() {
    for seed in 0..1000 {
        let mut grower = Grower { rng: Rng::with_seed(seed), nodes: 0, long_delays: 0 };
        let body = (0..5).map(|_| grower.node(3, false)).collect();
        let script = Node { id: 0, construct: Construct::Tick, input: None, body };
        let script: &Node = Box::leak(Box::new(script));

        printed(|| on_jsloop::body(script));
        let expected = ORDER.take();
        my_loop::run(|| on_workshop::body(script));

        assert!(expected.len() > 5);
        assert_eq!(ORDER.take(), expected, "seed {seed}: {script:#?}");
    }
}
