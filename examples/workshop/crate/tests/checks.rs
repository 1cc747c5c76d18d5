//! The programs that judge each step. Each is the Rust twin of a file in `programs/`, and must print
//! what Node printed for that file.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll, Wake, Waker};

use my_loop::*;

pub struct Check {
    pub step: usize,
    /// The name of the JavaScript program, and of its recorded output.
    pub program: &'static str,
    /// The rule that a wrong order has missed.
    pub rule: &'static str,
    pub script: fn(),
}

/// In the order of the steps.
pub const CHECKS: &[Check] = &[
    Check {
        step: 1,
        program: "two_timers",
        rule: "A task waits until the running code has ended, and tasks run oldest first.",
        script: || {
            println!("Task 1");
            queue_task(|| println!("Task 2"));
            println!("Task 3");
            queue_task(|| println!("Task 4"));
            println!("Task 5");
        },
    },
    Check {
        step: 1,
        program: "task_queues_a_task",
        rule: "A task may queue another, which goes behind those that are already waiting.",
        script: || {
            queue_task(|| {
                println!("first");
                queue_task(|| println!("third"));
                println!("first ends");
            });
            queue_task(|| println!("second"));
        },
    },
    Check {
        step: 2,
        program: "timer_delays",
        rule: "Timers run after the script, in the order in which they fall due.",
        script: || {
            println!("Task 1");
            set_timeout(|| println!("Task 2"), 2);
            println!("Task 3");
            set_timeout(|| println!("Task 4"), 1);
            println!("Task 5");
        },
    },
    Check {
        step: 2,
        program: "zero_is_one",
        rule: "Node turns a delay of 0 into 1 ms, and timers that are due together run oldest first.",
        script: || {
            set_timeout(|| println!("1 ms"), 1);
            set_timeout(|| println!("0 ms"), 0);
        },
    },
    Check {
        step: 2,
        program: "timer_sets_a_timer",
        rule: "A delay counts from the moment that the timer is set, and no timer runs early.",
        script: || {
            let first = || {
                println!("100 ms");
                set_timeout(|| println!("100 ms and 200 more"), 200);
            };
            set_timeout(first, 100);
            set_timeout(|| println!("250 ms"), 250);
            set_timeout(|| println!("500 ms"), 500);
        },
    },
    Check {
        step: 3,
        program: "important_microtask",
        rule: "Microtasks run as soon as the script has ended, before any other task.",
        script: || {
            println!("Task 1");
            set_timeout(|| println!("Task 2"), 0);
            println!("Task 3");
            queue_microtask(|| println!("Task 4 important!"));
            println!("Task 5");
        },
    },
    Check {
        step: 3,
        program: "microtasks_all_run",
        rule: "A drain runs every microtask, oldest first, including those queued during the drain.",
        script: || {
            set_timeout(|| println!("timer"), 0);
            queue_microtask(|| {
                println!("first");
                queue_microtask(|| println!("third"));
            });
            queue_microtask(|| println!("second"));
        },
    },
    Check {
        step: 3,
        program: "drain_between_timers",
        rule: "A drain follows every single task, and not every phase or turn.",
        script: || {
            let first = || {
                println!("first timer");
                queue_microtask(|| println!("its microtask"));
            };
            set_timeout(first, 0);
            set_timeout(|| println!("second timer"), 0);
        },
    },
    Check {
        step: 4,
        program: "tick_or_microtask",
        rule: "After a task, ticks run before microtasks.",
        script: || {
            fn contest(place: &'static str) {
                queue_microtask(move || println!("{place}: microtask"));
                next_tick(move || println!("{place}: tick"));
            }
            contest("top level");
            set_timeout(|| contest("timer"), 0);
        },
    },
    Check {
        step: 4,
        program: "timeout_or_immediate",
        rule: "A turn is poll, check, timers, and the poll phase does not wait if an immediate does.",
        script: || {
            fn contest(place: &'static str) {
                set_timeout(move || println!("{place}: timeout"), 0);
                set_immediate(move || println!("{place}: immediate"));
            }
            contest("script");
            set_timeout(|| contest("timer"), 50);
        },
    },
    Check {
        step: 4,
        program: "ticks_take_turns",
        rule: "A drain empties the ticks, then the microtasks, and repeats until both are empty. \
            Neither queue interrupts the other.",
        script: || {
            set_immediate(|| println!("immediate"));
            queue_microtask(|| {
                println!("microtask 1");
                next_tick(|| {
                    println!("tick from a microtask");
                    queue_microtask(|| next_tick(|| println!("last tick")));
                });
            });
            queue_microtask(|| println!("microtask 2"));
            next_tick(|| {
                println!("tick");
                next_tick(|| println!("tick from a tick"));
            });
        },
    },
    Check {
        step: 4,
        program: "drain_between_immediates",
        rule: "Each immediate is a task, so a drain follows each one.",
        script: || {
            set_immediate(|| {
                println!("first");
                set_immediate(|| println!("next turn"));
                queue_microtask(|| println!("its microtask"));
            });
            set_immediate(|| println!("second"));
        },
    },
    Check {
        step: 5,
        program: "promise_before_timeout",
        rule: "`then` never calls its handler at once. On a fulfilled promise it queues a microtask.",
        script: || {
            set_timeout(|| println!("T"), 0);
            Promise::resolve(()).then(|()| println!("P"));
            println!("S");
        },
    },
    Check {
        step: 5,
        program: "drain_order",
        rule: "A reaction costs one microtask, in the same queue as `queueMicrotask`.",
        script: || {
            println!("1 sync");
            set_timeout(|| println!("4 macrotask"), 0);
            Promise::resolve(()).then(|()| println!("2 microtask (Promise)"));
            queue_microtask(|| println!("3 microtask (queueMicrotask)"));
        },
    },
    Check {
        step: 5,
        program: "then_on_pending",
        rule: "`resolve` calls no handler. It queues a microtask for each, in the order of attaching.",
        script: || {
            let (promise, resolver) = Promise::with_resolvers();
            promise.then(|n: i32| n + 1).then(|n| println!("chained {n}"));
            promise.then(|n| println!("first {n}"));
            promise.then(|n| println!("second {n}"));
            let resolve = move || {
                resolver.resolve(1);
                println!("resolved");
            };
            set_timeout(resolve, 0);
        },
    },
    Check {
        step: 6,
        program: "adopts_pending",
        rule: "A promise that adopts another waits for it, and then has its value.",
        script: || {
            let (leader, resolver) = Promise::with_resolvers();
            let returned = leader.clone();
            let follower = Promise::resolve(()).then_promise(|()| returned);
            follower.then(|text| println!("follower: {text}"));
            leader.then(|text| println!("leader: {text}"));
            set_timeout(move || resolver.resolve("done"), 0);
        },
    },
    Check {
        step: 6,
        program: "adoption_costs",
        rule: "Adoption costs two microtasks: one attaches to the leader, and one copies its value.",
        script: || {
            let (promise, resolver) = Promise::with_resolvers();
            resolver.adopt(Promise::resolve("adopted"));
            promise.then(|text| println!("{text}"));
            let returned = Promise::resolve(()).then_promise(|()| Promise::resolve("returned"));
            returned.then(|text| println!("{text}"));
            ruler(4);
        },
    },
    Check {
        step: 7,
        program: "wakers",
        rule: "A future that answers `Pending` must have the waker called when it can go on. \
            Nobody polls it again otherwise.",
        script: || {
            let mut bell = doorbell();
            let mut poll = move |waker: Waker| {
                if Pin::new(&mut bell).poll(&mut Context::from_waker(&waker)).is_ready() {
                    println!("door opened");
                }
            };
            let (woken, was_woken) = mpsc::channel();
            poll(waker(move || _ = woken.send(())));
            set_timeout(move || _ = was_woken.try_recv().map(|()| poll(waker(|| ()))), 20);
        },
    },
    Check {
        step: 7,
        program: "latest_waker",
        rule: "Each poll may bring a different waker, and only the latest counts.",
        script: || {
            let (sender, mut receiver) = oneshot();
            for age in ["old", "new"] {
                let waker = waker(move || println!("the {age} waker is called"));
                if Pin::new(&mut receiver).poll(&mut Context::from_waker(&waker)).is_pending() {
                    println!("pending");
                }
            }
            sender.send(());
        },
    },
    Check {
        step: 8,
        program: "starts_at_once",
        rule: "An async function starts inside the call, and its result resolves its promise.",
        script: || {
            let answer = spawn(async {
                println!("inside");
                42
            });
            answer.then(|n| println!("gave {n}"));
            println!("after the call");
        },
    },
    Check {
        step: 8,
        program: "wakers",
        rule: "A wake queues a microtask that polls again. It does not poll, and it must not be lost.",
        script: || {
            spawn(async {
                doorbell().await;
                println!("door opened");
            });
        },
    },
    Check {
        step: 8,
        program: "wakes_itself",
        rule: "A wake may come while its function is being polled, and that must not lose it.",
        script: || {
            async fn count(name: &str) {
                for i in 1..=2 {
                    println!("{name} {i}");
                    wake_self_once().await;
                }
            }
            spawn(count("a"));
            spawn(count("b"));
            println!("script ends");
        },
    },
    Check {
        step: 9,
        program: "await_costs_one",
        rule: "`await` always pauses, even on a fulfilled promise, and resumes in exactly one microtask.",
        script: || {
            let (promise, resolver) = Promise::with_resolvers();
            spawn(async {
                Promise::resolve(()).await;
                println!("after a fulfilled promise");
                println!("after a pending one: {}", promise.await);
            });
            queue_microtask(|| println!("microtask 1"));
            let resolve = move || {
                resolver.resolve(7);
                queue_microtask(|| println!("microtask 2"));
            };
            set_timeout(resolve, 0);
            println!("script ends");
        },
    },
    Check {
        step: 9,
        program: "lazy_futures",
        rule: "`await` resumes the function that is running, which is the innermost one.",
        script: || {
            async fn job(name: &str) {
                println!("{name} starts");
                Promise::resolve(()).await;
                println!("{name} ends");
            }
            spawn(async {
                let lazy = job("lazy");
                let eager = spawn(job("eager"));
                println!("both are made");
                eager.await;
                lazy.await;
            });
        },
    },
    Check {
        step: 9,
        program: "return_promise",
        rule: "`return await promise` costs one microtask, and `return promise` is an adoption.",
        script: || {
            ruler(3);
            let (returns_promise, resolver) = Promise::with_resolvers();
            resolver.adopt(Promise::resolve("return promise"));
            returns_promise.then(|text| println!("{text}"));
            let returns_awaited = spawn(async { Promise::resolve("return await promise").await });
            returns_awaited.then(|text| println!("{text}"));
            spawn(async { "return value" }).then(|text| println!("{text}"));
        },
    },
    Check {
        step: 10,
        program: "another_thread",
        rule: "A thread at work keeps the loop alive without blocking it, and its wake comes back \
            through the mailbox as a task.",
        script: || {
            // The thread is slow in the surest way: it waits until the immediate has run.
            let (go, may_go) = mpsc::channel();
            spawn(async {
                let answer = on_thread(move || may_go.recv().unwrap_or(0)).await;
                queue_microtask(|| println!("its microtask"));
                println!("the thread gave {answer}");
            });
            set_immediate(move || {
                println!("the loop goes on");
                _ = go.send(42);
            });
            println!("script ends");
        },
    },
    Check {
        step: 11,
        program: "sleepers",
        rule: "`sleep` is a promise that a timer resolves.",
        script: || {
            async fn nap(name: &str, ms: u64) {
                for i in 1..=2 {
                    sleep(ms).await;
                    println!("{name} {i}");
                }
            }
            spawn(nap("slow", 300));
            spawn(nap("quick", 200));
        },
    },
    Check {
        step: 11,
        program: "await_null",
        rule: "`await null` pauses for one microtask, so the script goes on first.",
        script: || {
            println!("A");
            set_timeout(|| println!("setTimeout A"), 0);
            spawn(async {
                println!("PRE await A - runA");
                null().await;
                println!("POS await A - runA");
            });
            for i in 0..2 {
                println!("For loop A - {i}");
            }
        },
    },
    Check {
        step: 11,
        program: "interview",
        rule: "A promise's executor runs at once. After that come ticks, microtasks, ticks again, \
            the check phase and the timers.",
        script: || set_timeout(interview_question, 0),
    },
];

fn interview_question() {
    set_timeout(|| println!("timeout"), 0);
    set_immediate(|| println!("immediate"));
    let outer = spawn(async {
        println!("outer starts");
        spawn(async { println!("inner") }).await;
        next_tick(|| println!("tick from outer"));
        println!("outer resumes");
    });
    outer.then(|()| println!("outer is done"));
    let promise = Promise::new(|resolver| {
        println!("executor");
        resolver.resolve(());
    });
    promise.then(|()| println!("then"));
    next_tick(|| println!("tick"));
}

/// A chain that prints once in each microtask step, to measure others against.
fn ruler(steps: u32) {
    let mut ruler = Promise::resolve(());
    for step in 1..=steps {
        ruler = ruler.then(move |()| println!("step {step}"));
    }
}

/// A future that a timer completes after 10 ms, and that says how each poll went.
fn doorbell() -> impl Future<Output = ()> + Unpin {
    let (button, mut bell) = oneshot();
    let ring = move || {
        button.send(());
        println!("rung");
    };
    set_timeout(ring, 10);
    poll_fn(move |context| {
        let answer = Pin::new(&mut bell).poll(context);
        println!("polled: {}", if answer.is_ready() { "ready" } else { "pending" });
        answer
    })
}

fn wake_self_once() -> impl Future<Output = ()> {
    let mut has_waited = false;
    poll_fn(move |context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
}

/// A waker that calls `action`.
fn waker(action: impl Fn() + Send + Sync + 'static) -> Waker {
    struct Calls<F>(F);
    impl<F: Fn()> Wake for Calls<F> {
        fn wake(self: Arc<Self>) {
            self.0();
        }
    }
    Waker::from(Arc::new(Calls(action)))
}
