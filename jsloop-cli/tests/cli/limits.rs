//! Programs that would never end, and time on the two clocks.

use crate::program::{Ran, jsloop, run, save};

fn explained(source: &str) -> Ran {
    let out = save(&format!("limits-{}.json", source.len()), "");
    jsloop(&["explain", "--max-trace=2000", "--out", &out, "-"], source)
}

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
fn a_program_that_fills_memory_stops_at_its_line_whatever_it_catches() {
    for filling in [
        "const all = []; for (;;) try { all.push({ all }); } catch {}",
        "const all = []; for (;;) try { all.push(new Array(1e5).fill(0)); } catch {}",
        "try { new Uint8Array(1e9); } catch {} console.log('caught');",
        "const all = []; setInterval(() => all.push('x'.repeat(1e6)), 1);",
        "(function f() { return Promise.resolve().then(f); })();",
        "for (;;) process.nextTick(isNaN);",
    ] {
        let ran = run(&["--max-memory=8"], &format!("0;\n{filling}"));
        ran.prints("").exits(124).says("[stdin]:2:").says("8 MiB of memory").says("--max-memory");
    }
}

#[test]
fn garbage_does_not_count_against_memory() {
    let source = "const kept = new Uint8Array(4e6);
        for (let i = 0; i < 200; i++) { const cycle = { big: 'y'.repeat(1e5) }; cycle.self = cycle; }
        console.log(kept.length);";
    run(&["--max-memory=8"], source).prints("4000000\n").exits(0);
}

#[test]
fn endless_output_stops() {
    let ran = run(&["--max-output=1"], "0;\nfor (;;) console.log('x'.repeat(1023));");
    ran.exits(124).says("[stdin]:2:").says("raise --max-output");
    assert_eq!(ran.stdout.len(), 1 << 20);
}

#[test]
fn a_long_callback_is_named_and_then_stopped_even_inside_a_built_in() {
    let ran = run(&["--max-time=3"], "0;\n/(a+)+$/.test('a'.repeat(60) + 'b');");
    ran.says("computing for 2 seconds at [stdin]:2.").exits(124).says("raise --max-time");
}

#[test]
fn calls_nest_about_as_deep_as_in_node() {
    let source = "const sum = (n) => (n ? n + sum(n - 1) : 0);
        console.log(sum(10_000));
        try { sum(30_000); } catch (error) { console.log(String(error)); }";
    let printed = "50005000\nRangeError: Maximum call stack size exceeded\n";
    run(&[], source).prints(printed);
    explained(source).prints(printed);
}

#[test]
fn an_exit_ends_the_program_from_wherever_it_is_called() {
    for exit in [
        "new Promise(() => process.exit(3));",
        "(async () => { try { process.exit(3); } finally { console.log('finally'); } })();",
        "[1].forEach(() => { try { process.exit(3); } catch { console.log('caught'); } });",
        "(async function* () { process.exit(3); })().next().catch(console.log);",
    ] {
        run(&[], &format!("queueMicrotask(console.log); {exit} console.log('after');"))
            .prints("")
            .exits(3);
    }
}

#[test]
fn explaining_does_not_change_the_clock() {
    let source = "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
        const lap = () => console.log(performance.now());
        fib(15); lap();
        for (const word of 'a'.repeat(3000)) if (word) continue; lap();
        /(a+)+$/.test('a'.repeat(16) + 'b'); lap();
        (async () => { for (let i = 0; i < 300; i++) await Promise.all([i]); lap(); })();";
    let plain = run(&[], source).stdout;
    let times: Vec<f64> = plain.lines().map(|line| line.parse().unwrap()).collect();
    assert!(times.len() == 4 && times.is_sorted_by(|a, b| a < b), "{plain}");
    explained(source).prints(&plain);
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
fn a_loop_with_no_way_out_is_stopped_sooner_and_no_other_is() {
    let start = "let done = false, n = 0; const o = { n: 0 }, f = () => { done = ++n > 9000; };\n";
    for endless in
        ["while (!done) n++;", "while (true) o.n++;", "for (;;) f();", "do f(); while (1);"]
    {
        let source = format!("{start}{endless}");
        for command in ["run", "explain"] {
            let ran = jsloop(&[command, "--max-steps=250000", "-"], &source);
            ran.exits(124).says("[stdin]:2:").says("1,000 turns of a loop with no way out");
        }
    }
    for ending in [
        "while (!done) f();",
        "while (!done) [done] = [++n > 9000];",
        "while (o.n < 9000) o.n++;",
        "while (n++ < 9000);",
        "for (;;) if (o.n++ > 9000) break;",
        "outer: for (const once of [1]) for (;;) if (o.n++ > 9000) continue outer;",
        "(async () => { for (;;) { await null; if (n++ > 9000) process.exit(); } })();",
        "for (const at of (function* () { for (;;) yield n++; })()) if (at > 9000) break;",
        "for (let i = 0; i < 9000; i++) do n = o.n; while (done);",
    ] {
        run(&["--max-steps=250000"], &format!("{start}{ending}")).exits(0);
    }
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
