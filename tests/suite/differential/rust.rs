//! Runs a program on jsloop, through the public API. `javascript.rs` mirrors it arm for arm.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use jsloop::prelude::*;
use jsloop::{Host, Outcome, OutcomeOf, process};

use super::program::Construct::{self, *};
use super::program::{Ending, INTERVAL_RUNS, Node, OVERDUE_MS, Program, RULER_STEPS, SHARED};
use crate::support::transcript;

pub struct Run {
    pub stdout: String,
    pub exit_code: i32,
    /// Each construct that ran, after the one whose body it ran in.
    pub nestings: BTreeSet<(Construct, Construct)>,
}

pub fn run(program: Program) -> Run {
    let host = program.host;
    // Leaked, so that every callback can borrow them as JavaScript's closures do.
    let program: &Program = Box::leak(Box::new(program));
    let globals: &Globals = Box::leak(Box::default());
    let (stdout, exit_code) = transcript(host, || {
        for _ in 0..SHARED {
            let (promise, resolver) = Promise::with_resolvers();
            globals.promises.borrow_mut().push(promise);
            globals.shared.borrow_mut().push(resolver);
        }
        process::on_rejection_handled(|_| log!("handled late"));
        if program.handles_exceptions {
            process::on_uncaught_exception(|error| log!("uncaught {error}"));
        }
        if program.handles_rejections {
            process::on_unhandled_rejection(|error| log!("unhandled {error}"));
        }
        if host != Host::Browser {
            process::on_exit(|| log!("exit {}", process::exit_code()));
            let mut encore = Some(&program.encore);
            process::on_before_exit(move || {
                if let Some(encore) = encore.take() {
                    globals.timers.borrow().iter().copied().for_each(clear_timeout);
                    globals.immediates.borrow().iter().copied().for_each(clear_immediate);
                    globals.statement(encore);
                }
            });
        }
        globals.callback(&program.script)
    });
    Run { stdout, exit_code, nestings: globals.nestings.take() }
}

#[derive(Default)]
struct Globals {
    timers: RefCell<Vec<jsloop::Timer>>,
    immediates: RefCell<Vec<jsloop::Immediate>>,
    shared: RefCell<Vec<Resolver<String>>>,
    promises: RefCell<Vec<Promise<String>>>,
    nestings: RefCell<BTreeSet<(Construct, Construct)>>,
}

fn recent<T: Clone>(list: &RefCell<Vec<T>>, back: usize) -> Option<T> {
    list.borrow().iter().rev().cycle().nth(back).cloned()
}

/// How a node ends when it does not end with a promise.
fn result(node: &Node) -> Result<String, Error> {
    match node.ending {
        Ending::Throw => Err(Error::new(format!("e{}", node.id))),
        _ => Ok(format!("v{}", node.id)),
    }
}

impl Globals {
    fn statement(&'static self, node: &'static Node) {
        match node.construct {
            Tick => next_tick(move || self.callback(node)),
            Microtask => queue_microtask(move || self.callback(node)),
            Immediate => {
                let immediate = set_immediate(move || self.callback(node));
                let immediate = if node.unref { immediate.unref() } else { immediate };
                self.immediates.borrow_mut().push(immediate);
            }
            Timers => {
                node.inputs.iter().for_each(|timeout| self.statement(timeout));
                block_for(OVERDUE_MS);
            }
            Timeout => self.keep_timer(node, set_timeout(move || self.callback(node), node.delay)),
            Interval => {
                let timer = Rc::new(OnceCell::new());
                let (own, mut runs) = (Rc::clone(&timer), 0);
                let run = move || {
                    block_for(OVERDUE_MS);
                    runs += 1;
                    if runs == INTERVAL_RUNS {
                        clear_interval(*own.get().unwrap());
                    }
                    self.callback(node)
                };
                self.keep_timer(node, *timer.get_or_init(|| set_interval(run, node.delay)));
                block_for(OVERDUE_MS);
            }
            ClearTimer => _ = recent(&self.timers, node.target).map(clear_timeout),
            ClearImmediate => _ = recent(&self.immediates, node.target).map(clear_immediate),
            Refresh => {
                _ = recent(&self.timers, node.target).map(|timer| timer.refresh());
                block_for(OVERDUE_MS);
            }
            Settle => {
                let resolver = recent(&self.shared, node.target).unwrap();
                self.resolve(node, &resolver).unwrap_or_else(|error| resolver.reject(error));
            }
            Ruler => {
                spawn(async move {
                    for step in 0..RULER_STEPS {
                        null().await;
                        log!("{} step {step}", node.id);
                    }
                });
            }
            _ => {
                let promise = self.promise(node);
                self.promises.borrow_mut().push(promise);
            }
        }
    }

    fn promise(&'static self, node: &'static Node) -> Promise<String> {
        let id = node.id;
        let inputs: Vec<_> = node.inputs.iter().map(|input| self.promise(input)).collect();
        let list = |items: Vec<String>| format!("[{}]", items.join(","));
        let promise = match node.construct {
            Resolved => Promise::resolve(format!("v{id}")),
            Rejected => Promise::reject(Error::new(format!("e{id}"))),
            Earlier => recent(&self.promises, node.target).unwrap(),
            Sleep => {
                let promise = sleep(node.delay);
                block_for(OVERDUE_MS);
                promise.then(move |()| format!("v{id}"))
            }
            Executor => Promise::new(|resolver| {
                self.body(node, "");
                self.resolve(node, &resolver)
            }),
            #[expect(clippy::async_yields_async, reason = "this is `return promise`")]
            Async => match &node.ending {
                Ending::Promise(returned) => spawn(async move {
                    self.async_body(node).await.expect("its awaits are all caught");
                    self.promise(returned)
                }),
                _ => spawn(async move { self.async_body(node).await.and_then(|()| result(node)) }),
            },
            Then | Catch | Finally => match &node.ending {
                Ending::Promise(returned) => {
                    self.link(node, &inputs[0], move || self.promise(returned))
                }
                _ => self.link(node, &inputs[0], move || result(node)),
            },
            All => Promise::all(inputs).then(list),
            AllSettled => Promise::all_settled(inputs).then(move |all| {
                let show = |one: Result<_, Error>| one.unwrap_or_else(|e| e.message().to_string());
                list(all.into_iter().map(show).collect())
            }),
            Race => Promise::race(inputs),
            Any => Promise::any(inputs),
            other => unreachable!("{other:?} makes no promise"),
        };
        if node.watched {
            promise.then_or_catch(move |v| log!("{id} is {v}"), move |e| log!("{id} failed {e}"));
        }
        promise
    }

    fn link<Out: Outcome<Value = String> + OutcomeOf<String> + 'static>(
        &'static self,
        node: &'static Node,
        input: &Promise<String>,
        end: impl FnOnce() -> Out + 'static,
    ) -> Promise<String> {
        let handler = move |argument: &str| {
            self.body(node, argument);
            end()
        };
        match node.construct {
            Then => input.then(move |value| handler(&format!(" {value}"))),
            Catch => input.catch(move |error| handler(&format!(" {}", error.message()))),
            _ => input.finally(move || handler("")),
        }
    }

    fn callback(&'static self, node: &'static Node) -> Result<(), Error> {
        self.body(node, "");
        result(node).map(drop)
    }

    fn body(&'static self, node: &'static Node, argument: &str) {
        log!("in {}{argument}", node.id);
        for inner in &node.body {
            self.nestings.borrow_mut().insert((node.construct, inner.construct));
            self.statement(inner);
        }
    }

    async fn async_body(&'static self, node: &'static Node) -> Result<(), Error> {
        log!("in {}", node.id);
        for inner @ Node { id, construct, .. } in &node.body {
            self.nestings.borrow_mut().insert((Async, *construct));
            match construct {
                AwaitNull => {
                    null().await;
                    log!("after {id}");
                }
                AwaitImmediate => {
                    yield_to_loop().await;
                    log!("after {id}");
                }
                Await | TryAwait => match self.promise(&inner.inputs[0]).await {
                    Ok(value) => log!("after {id} {value}"),
                    Err(error) if *construct == TryAwait => log!("caught {id} {error}"),
                    Err(error) => return Err(error),
                },
                _ => self.statement(inner),
            }
        }
        Ok(())
    }

    fn resolve(
        &'static self,
        node: &'static Node,
        resolver: &Resolver<String>,
    ) -> Result<(), Error> {
        match &node.ending {
            Ending::Promise(adopted) => resolver.adopt(self.promise(adopted)),
            _ => resolver.resolve(result(node)?),
        }
        Ok(())
    }

    fn keep_timer(&self, node: &Node, timer: jsloop::Timer) {
        self.timers.borrow_mut().push(if node.unref { timer.unref() } else { timer });
    }
}
