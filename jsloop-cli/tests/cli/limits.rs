//! Programs that would never end, and time on the two clocks.

use crate::program::run;

#[test]
fn an_endless_interval_stops_and_keeps_what_it_printed() {
    let ran = run(&["--max-tasks=3"], "let n = 0;\nsetInterval(() => console.log(++n), 1000);");
    ran.prints("1\n2\n3\n").exits(124).says("[stdin]:2:1\n").says("raise --max-tasks");
}

#[test]
fn an_endless_chain_stops_however_it_is_written() {
    for chain in [
        "(function f() { queueMicrotask(f); })()",
        "(function f() { process.nextTick(f); })()",
        "(function f() { Promise.resolve().then(f).catch(f); })()",
        "(async () => { for (;;) try { await null; } catch {} })()",
        "(async function* () { for (;;) await null; })().next()",
    ] {
        let source = format!("process.on('uncaughtException', console.log);\n{chain}");
        let ran = run(&["--max-jobs=500"], &source);
        ran.prints("").exits(124).says("[stdin]:2:").says("raise --max-jobs");
    }
}

#[test]
fn promises_and_calls_count_against_the_limit_for_as_long_as_they_wait() {
    let nested = "let n = 0; (function f() { return n++ < 100 && Promise.resolve().then(f); })()";
    run(&["--max-jobs=500"], nested).exits(124).says("raise --max-jobs");
    let awaiting = "let n = 0; (async function f() { await null; n++ < 150 && await f(); })()";
    run(&["--max-jobs=500"], awaiting).exits(124).says("raise --max-jobs");
    let in_turn = "(async () => { for (let n = 0; n < 100; n++) await (async () => Promise.resolve())(); })()";
    run(&["--max-jobs=500"], in_turn).exits(0);
}

#[test]
fn an_endless_loop_stops_whatever_it_catches() {
    for endless in [
        "let done = false; setTimeout(() => { done = true; }); while (!done);",
        "for (;;) try { for (;;) Math.abs(1); } catch { console.log('caught'); } finally { continue; }",
        "const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(60);",
        "let n = 0; while (true) n++;",
        "try { eval('for (;;) Math.abs(1);'); } catch { console.log('caught'); }",
        "Promise.resolve().then(() => { do 1; while (1); }).catch(() => console.log('caught'));",
    ] {
        run(&["--max-steps=5000"], endless).prints("").exits(124).says("raise --max-steps");
    }
    run(&[], "while (true) {}").exits(124);
}

#[test]
fn an_open_port_is_explained_instead_of_waited_for() {
    let source = "const { port1, port2 } = new MessageChannel();
        port1.onmessage = (event) => console.log(event.data);
        port2.postMessage('heard');";
    run(&[], source).prints("heard\n").exits(124).says("open MessagePort");
}

#[test]
fn the_virtual_clock_jumps_and_the_program_sees_it() {
    let source = "const start = Date.now(); console.time('wait');
        setTimeout(() => { console.log(Date.now() - start); console.timeEnd('wait'); }, 86_400_000);";
    let ran = run(&[], source);
    assert!(ran.stdout.starts_with("86400000\nwait: 2"), "{ran:?}");
}

#[test]
fn the_real_clock_waits() {
    let started = std::time::Instant::now();
    run(&["--clock=real"], "setTimeout(() => console.log('late'), 200)").prints("late\n");
    assert!(started.elapsed().as_millis() >= 200);
}

#[test]
fn a_seed_repeats_the_random_numbers() {
    let numbers = |seed| run(&[seed], "console.log(Math.random(), Math.random())").stdout;
    assert_eq!(numbers("--seed=1"), numbers("--seed=1"));
    assert_ne!(numbers("--seed=1"), numbers("--seed=2"));
}
