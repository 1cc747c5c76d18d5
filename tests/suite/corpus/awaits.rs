use super::*;

#[test]
fn an_await_costs_one_step() {
    check_without("await-costs", &["thenable"], || {
        ruler(3);
        let wait = |name: &'static str, promise: Promise<()>| {
            spawn(async move {
                match promise.await {
                    Ok(()) => log!("{name}"),
                    Err(error) => log!("{name} {error}"),
                }
            })
        };
        wait("promise", Promise::resolve(()));
        spawn(async {
            null().await;
            log!("value");
        });
        wait("rejected", rejected("caught"));
    });
}

#[test]
fn async_loops_take_turns() {
    #[jsloop::async_fn]
    async fn count(name: &'static str, n: u32) -> &'static str {
        for i in 1..=n {
            log!("{name} {i}");
            null().await;
        }
        name
    }
    check("await-loops-interleave", || {
        set_timeout(|| log!("timer"), 0);
        count("a", 3).then(|v| log!("{v} done"));
        count("b", 2).then(|v| log!("{v} done"));
    });
}

#[test]
fn what_an_async_function_returns_decides_its_cost() {
    check_without("await-return-costs", &["return thenable"], || {
        ruler(4);
        #[expect(clippy::async_yields_async, reason = "this is `return promise`")]
        spawn(async { Promise::resolve(()) }).then(|()| log!("return promise"));
        spawn(async { Promise::resolve(()).await }).then(|()| log!("return await"));
        spawn(async { 1 }).then(|_| log!("return value"));
        spawn(async { throw("1") }).catch(|_| log!("throw"));
    });
}

#[test]
fn work_starts_when_its_promise_is_made() {
    fn job(name: &'static str, ms: u32) -> Promise<&'static str> {
        Promise::new(|resolver| {
            log!("start {name}");
            let finish = move || {
                log!("finish {name}");
                resolver.resolve(name);
            };
            set_timeout(finish, ms);
        })
    }
    check("await-sequential-or-together", || {
        spawn(async {
            log!("got {}", job("a", 20).await.unwrap());
            let slow = job("b", 50);
            let fast = job("c", 10);
            log!("got {}", slow.await.unwrap());
            log!("got {}", fast.await.unwrap());
        });
    });
}

#[test]
fn awaiters_and_handlers_resume_in_the_order_they_attached() {
    #[jsloop::async_fn]
    async fn wait(name: &'static str, gate: Promise<()>) {
        gate.clone().await.unwrap();
        log!("{name} 1");
        gate.await.unwrap();
        log!("{name} 2");
    }
    check("await-shared-promise", || {
        let (gate, resolver) = Promise::with_resolvers();
        wait("a", gate.clone());
        gate.then(|()| log!("then"));
        wait("b", gate);
        let open = move || {
            resolver.resolve(());
            log!("opened");
        };
        set_timeout(open, 20);
    });
}

#[test]
fn an_async_function_starts_inside_its_caller() {
    #[jsloop::async_fn]
    async fn inner() {
        log!("inner");
    }
    #[jsloop::async_fn]
    async fn outer() {
        log!("outer start");
        inner().await.unwrap();
        log!("outer end");
    }
    check("await-starts-synchronously", || {
        set_timeout(|| log!("timer"), 0);
        outer().then(|()| log!("outer done"));
        Promise::resolve(()).then(|()| log!("then"));
        log!("script end");
    });
}

#[test]
fn a_top_level_await_resumes_ahead_of_ticks() {
    check("await-top-level", || {
        spawn(async {
            next_tick(|| log!("tick 1"));
            Promise::resolve(()).then(|()| log!("then"));
            null().await;
            log!("resumed");
            let (timer, resolver) = Promise::with_resolvers();
            let fire = move || {
                resolver.resolve(());
                next_tick(|| log!("tick 2"));
            };
            set_timeout(fire, 20);
            timer.await.unwrap();
            log!("resumed after timer");
        });
    });
}
