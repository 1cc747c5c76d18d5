use super::*;

fn statuses<T>(results: &[Result<T, Error>]) -> String {
    let status = |result: &Result<T, Error>| if result.is_ok() { "fulfilled" } else { "rejected" };
    results.iter().map(status).collect::<Vec<_>>().join(",")
}

#[test]
fn following_a_pending_promise_costs_a_step() {
    check("promise-adopts-pending", || {
        let (source, resolver) = Promise::with_resolvers();
        Promise::new(|follower| follower.adopt(source.clone())).then(|()| log!("follower"));
        source.then(|()| log!("direct")).then(|()| log!("direct, chained"));
        let settle = move || {
            resolver.resolve(());
            queue_microtask(|| {
                log!("step 1");
                queue_microtask(|| log!("step 2"));
            });
        };
        set_timeout(settle, 20);
    });
}

#[test]
fn all_rejects_early_and_its_inputs_count_as_handled() {
    fn after(ms: u32, name: &'static str, ok: bool) -> Promise<&'static str> {
        let (promise, resolver) = Promise::with_resolvers();
        let settle = move || {
            log!("settle {name}");
            if ok { resolver.resolve(name) } else { resolver.reject(Error::new(name)) }
        };
        set_timeout(settle, ms);
        promise
    }
    check("promise-all-rejects-early", || {
        let inputs = [after(70, "a", true), after(10, "b", false), after(40, "c", false)];
        Promise::all(inputs.clone()).catch(|error| {
            log!("all rejected {error}");
            Vec::new()
        });
        Promise::all_settled(inputs.clone()).then(|r| log!("allSettled {}", statuses(&r)));
        Promise::any(inputs).then(|v| log!("any {v}"));
    });
}

#[test]
fn any_lists_its_causes_in_input_order() {
    check("promise-any-error-order", || {
        let [a, b, c] = [0; 3].map(|_| Promise::<()>::with_resolvers());
        let inputs = [a.0, b.0, c.0];
        Promise::any(inputs.clone()).catch(|error| {
            let causes: Vec<_> = error.causes().iter().map(Error::message).collect();
            log!("{} {}", error.name(), causes.join(","));
        });
        Promise::race(inputs).catch(|error| log!("race {error}"));
        c.1.reject(Error::new("c"));
        a.1.reject(Error::new("a"));
        queue_microtask(move || b.1.reject(Error::new("b")));
        ruler(4);
    });
}

#[test]
fn chains_advance_in_lock_step() {
    check("promise-chains-interleave", || {
        set_timeout(|| log!("timer"), 0);
        Promise::resolve(()).then(|()| log!("a1")).then(|()| log!("a2")).then(|()| log!("a3"));
        queue_microtask(|| {
            log!("m1");
            queue_microtask(|| log!("m2"));
        });
        Promise::resolve(()).then(|()| log!("b1")).then(|()| log!("b2"));
    });
}

#[test]
fn a_combinator_settles_a_step_after_the_input_that_decides_it() {
    check("promise-combinator-costs", || {
        ruler(3);
        let inputs = || ["a", "b"].map(Promise::resolve);
        Promise::all(inputs()).then(|v| log!("all {}", v.join(",")));
        Promise::all_settled(inputs()).then(|v| log!("allSettled {}", statuses(&v)));
        Promise::race(inputs()).then(|v| log!("race {v}"));
        Promise::any(inputs()).then(|v| log!("any {v}"));
    });
}

#[test]
fn combinators_of_nothing() {
    check("promise-empty-inputs", || {
        ruler(2);
        let nothing = Vec::<Promise<()>>::new;
        Promise::all(nothing()).then(|v| log!("all {}", v.len()));
        Promise::all_settled(nothing()).then(|v| log!("allSettled {}", v.len()));
        Promise::any(nothing()).catch(|e| log!("any {} {}", e.name(), e.causes().len()));
        Promise::race(nothing()).finally(|| log!("race settled"));
        set_timeout(|| log!("timer"), 20);
    });
}

#[test]
fn the_executor_runs_at_once() {
    check("promise-executor-is-synchronous", || {
        log!("start");
        let promise = Promise::new(|resolver| {
            log!("executor");
            resolver.resolve("value");
            log!("after resolve");
        });
        promise.then(|v| log!("then {v}"));
        queue_microtask(|| log!("microtask"));
        log!("end");
    });
}

#[test]
fn finally_passes_the_outcome_on_two_steps_late() {
    check("promise-finally-cost", || {
        ruler(5);
        Promise::resolve("kept").finally(|| log!("finally a")).then(|v| log!("value {v}"));
        rejected("why").finally(|| log!("finally b")).catch(|e| log!("reason {e}"));
    });
}

#[test]
fn the_first_resolution_wins() {
    check("promise-first-resolution-wins", || {
        let (slow, slow_resolver) = Promise::with_resolvers();
        let (outer, resolver) = Promise::with_resolvers();
        resolver.adopt(slow);
        resolver.resolve("second");
        resolver.reject(Error::new("third"));
        outer.then_or_catch(|v| log!("outer {v}"), |error| log!("outer failed {error}"));
        Promise::new(|resolver| {
            resolver.resolve("early");
            throw("late")
        })
        .then(|v| log!("executor {v}"));
        let timer = move || {
            log!("timer");
            slow_resolver.resolve("slow");
        };
        set_timeout(timer, 20);
    });
}

#[test]
fn a_link_without_a_handler_costs_a_step() {
    check_without("promise-pass-through", &["value w"], || {
        ruler(4);
        rejected("e")
            .then(|()| log!("skipped"))
            .then(|()| log!("skipped"))
            .catch(|error| log!("caught {error}"));
        Promise::resolve("v").catch(|_| "skipped").then(|v| log!("value {v}"));
    });
}

#[test]
fn reactions_are_queued_in_the_order_they_attached() {
    check("promise-reaction-order", || {
        let (a, a_resolver) = Promise::with_resolvers();
        let (b, b_resolver) = Promise::with_resolvers();
        a.then(|()| log!("a first")).then(|()| log!("a first, chained"));
        b.then(|()| log!("b first"));
        a.then(|()| log!("a second"));
        b.then(|()| log!("b second"));
        b_resolver.resolve(());
        queue_microtask(|| log!("between"));
        a_resolver.resolve(());
        a.then(|()| log!("a late"));
    });
}

#[test]
fn adoption_takes_two_steps() {
    // A promise is never an error here, and `Promise.resolve(promise)` is written `clone`.
    check_without("promise-resolve-with-promise", &["same", "reject(promise) kept"], || {
        ruler(4);
        let inner = Promise::resolve("x");
        Promise::new(|resolver| resolver.adopt(inner.clone()))
            .then(|v| log!("resolve(promise) {v}"));
        inner.then(|v| log!("Promise.resolve(promise) {v}"));
    });
}

#[test]
fn a_promise_that_adopts_itself_is_rejected() {
    check("promise-self-resolution", || {
        ruler(3);
        let (own, resolver) = Promise::<()>::with_resolvers();
        resolver.adopt(own.clone());
        own.catch(|error| log!("direct {}", error.name()));
        let chained = hoisted::<Promise<()>>();
        chained
            .get_or_init(|| Promise::resolve(()).then(|()| chained.get().unwrap().clone()))
            .catch(|error| log!("through then {}", error.name()));
    });
}

#[test]
fn returning_a_promise_from_then_costs_two_more_steps() {
    check("promise-then-returns-promise", || {
        ruler(5);
        Promise::resolve(()).then(|()| Promise::resolve("promise")).then(|v| log!("got {v}"));
        Promise::resolve(()).then(|()| "value").then(|v| log!("got {v}"));
    });
}
