//! What is said about JavaScript programs that were once explained wrongly, or too thinly.

use jsloop::Host;
use jsloop::explain::{Kind, Place, Schedule, Trace, Verdict};
use jsloop_js::Click;

use super::truth::assert_sentences_fit_the_boxes;
use super::{Sample, printer_of};

const SLEEP: &str = "const sleep = (ms, v) => new Promise((r) => setTimeout(r, ms, v));\n";

fn trace_of(sample: Sample) -> Trace {
    let trace = sample.trace(&Schedule::default());
    assert_sentences_fit_the_boxes(&trace);
    trace
}

fn trace(source: &str) -> Trace {
    trace_of(Sample::new(source))
}

/// The phrases are said in this order.
#[track_caller]
fn assert_says(trace: &Trace, phrases: &[&str]) {
    let said: Vec<_> = (0..trace.steps.len()).map(|step| trace.sentence(step)).collect();
    let said = said.join("\n");
    let mut rest = said.as_str();
    for phrase in phrases {
        rest =
            rest.split_once(phrase).unwrap_or_else(|| panic!("expected {phrase:?} in:\n{said}")).1;
    }
}

#[track_caller]
fn assert_verdict(trace: &Trace, [a, b]: [&str; 2], verdict: Verdict, says: &str) {
    let why = trace.why_text(a, b).unwrap();
    assert!(why.verdict == verdict && why.rule.contains(says), "{}", why.display(trace));
}

#[test]
fn a_later_line_of_an_async_function_needs_the_earlier() {
    let two = "(async () => { const a = sleep(50), b = sleep(50);
        await a; console.log(1); await b; console.log(2); })()";
    assert_verdict(
        &trace(&format!("{SLEEP}{two}")),
        ["1", "2"],
        Verdict::Needs,
        "after that `await`",
    );
    let many = "(async () => { for (const ms of [100, 200]) console.log(await sleep(ms, ms)) })()";
    assert_verdict(&trace(&format!("{SLEEP}{many}")), ["100", "200"], Verdict::Needs, "no timing");
}

#[test]
fn a_combinator_has_its_own_jobs_and_all_needs_every_input() {
    let trace = trace(&format!(
        "{SLEEP}const job = async (ms) => console.log(await sleep(ms, ms));
        Promise.all([job(10), job(20)]).then(() => console.log('all'));"
    ));
    assert_says(&trace, &["`Promise.all, input 1` (line 3) runs", "Others are still missing"]);
    assert_says(&trace, &["The promise from `sleep() #2` is fulfilled with 20"]);
    assert_verdict(&trace, ["10", "all"], Verdict::Needs, "all of its inputs");
}

#[test]
fn for_await_waits_on_its_own_line() {
    let trace = trace(
        "async function* g() { yield 1; yield 2 }
        (async function main() { for await (const v of g())
            console.log(v) })()",
    );
    assert_says(
        &trace,
        &["`for await` asks for the next value", "carries on from its `for await`"],
    );
    assert_eq!(printer_of(&trace, 1).at.unwrap().line, 2);
    assert!(trace.sentences.iter().all(|sentence| !sentence.contains("console.log")));
}

#[test]
fn an_interval_is_set_again_under_its_own_name_and_may_unref_itself() {
    let trace = trace(
        "let n = 0;\nconst id = setInterval(function tick() {\n++n > 1 && id.unref();\n}, 5);",
    );
    assert_says(
        &trace,
        &[
            "`tick [interval 5 ms]` (line 2) is set again",
            "The next round of `tick [interval 5 ms]` (line 2) never ran: it was unref'd",
        ],
    );
}

#[test]
fn a_rejection_is_seen_to_travel_and_the_links_of_a_chain_are_told_apart() {
    let trace =
        trace("Promise.reject(7).then(() => 1).then(() => 2).catch(() => 3).finally(() => 4)");
    assert_says(
        &trace,
        &[
            "`then #1` (line 1) gets its turn. Its promise was rejected",
            "The rejection travels on",
            "`then #2` (line 1) gets its turn",
            "It catches the rejection, 7.",
            "`finally` (line 1) runs",
            "`after finally` (line 1) runs",
        ],
    );
    assert_eq!(trace.works.iter().filter(|work| work.label == "finally").count(), 1);
}

#[test]
fn a_throw_in_an_async_function_is_followed_to_its_catch() {
    let trace = trace(
        "async function fail() { await null; throw 7 }
        (async () => { try { await fail() } catch (error) {} })()",
    );
    assert_says(
        &trace,
        &["`fail()` is rejected with 7", "the `await` throws 7", "block catches 7"],
    );
}

#[test]
fn a_promise_of_a_subclass_costs_more_and_the_reason_is_given() {
    let trace = trace(
        "class Sub extends Promise {}
        (async () => { await Sub.resolve(); console.log('sub') })();
        (async () => { await Promise.resolve(); console.log('plain') })();",
    );
    assert_verdict(&trace, ["plain", "sub"], Verdict::Rule, "promise of a subclass");
}

#[test]
fn a_file_is_read_by_several_requests() {
    let trace = trace(
        "require('fs').readFile(__filename, () => console.log('read'));
        setImmediate(() => console.log('immediate'));",
    );
    assert_verdict(&trace, ["immediate", "read"], Verdict::Rule, "4 requests in a row");
}

#[test]
fn a_fifth_hash_queues_for_a_worker() {
    let trace = trace(
        "for (const n of [1, 2, 3, 4, 5])
            require('crypto').pbkdf2('a', 'b', 20000, 8, 'sha1', () => console.log(n));",
    );
    assert_says(
        &trace,
        &["goes to worker 4", "every worker of the thread pool is busy", "free again"],
    );
    assert_verdict(&trace, ["1", "5"], Verdict::Rule, "four workers");
}

#[test]
fn a_browser_reports_a_rejection_itself_if_nobody_listens() {
    let trace = trace_of(Sample::new("Promise.reject(7)").on(Host::Browser));
    assert!(
        trace.works.iter().all(|work| !work.label.contains("listener")),
        "{}",
        trace.timeline()
    );
}

#[test]
fn a_click_is_an_input_task_on_its_listeners_line() {
    let source = "const button = document.querySelector('button');
        button.onclick = () => { button.textContent = 'done'; console.log('click') };";
    let mut sample = Sample::new(source).on(Host::Browser);
    sample.options.clicks = vec![Click { ms: 50, selector: None }];
    let trace = trace_of(sample);
    let click = printer_of(&trace, 0);
    assert_eq!((click.kind, click.at.unwrap().line), (Kind::Input, 2));
    assert_eq!(trace.steps[click.ready.unwrap()].moves[0].to, Some(Place::Task));
    let [.., before, after] = &trace.paints[..] else { panic!("{:?}", trace.paints) };
    assert!(after.html.contains("done") && (click.ran..Some(after.step)).contains(&before.changed));
}

#[test]
fn an_update_that_is_lost_across_an_await_can_be_watched() {
    let trace = trace(
        "let total = 0;
        async function add() { const seen = total; await null; total = seen + 1; }
        add(); add();",
    );
    let resumed = trace.frames.iter().rfind(|frame| frame.name == "add").unwrap();
    let first = |name| {
        let value = &resumed.variables.iter().find(|it| it.name == name).unwrap().values[0];
        (value.text.as_deref().unwrap(), value.changed)
    };
    assert_eq!([first("total"), first("seen")], [("1", true), ("0", false)]);
}

#[test]
fn a_run_that_is_stopped_names_its_limit() {
    let mut sample = Sample::new("setInterval(() => {}, 10)");
    sample.options.limits.tasks = 5;
    let trace = trace_of(sample);
    assert_says(
        &trace,
        &["A limit ends the run", "limit of 5", "`interval 10 ms` (line 1) was still"],
    );
}

#[test]
fn a_trace_ends_with_the_exit_code_of_the_program() {
    assert_eq!(trace("await new Promise(() => {})").end.code, Some(13));
    assert_eq!(trace("try { process.memoryUsage() } catch {}").end.code, Some(1));
}

#[test]
fn a_busy_wait_is_told_with_its_whole_length() {
    let wait = "const end = performance.now() + 40; while (performance.now() < end)";
    assert_says(&trace(&format!("{wait};")), &["busy for 40 ms"]);
    let timeline = trace(&format!("let passes = 0; {wait} passes++;")).timeline().to_string();
    assert!(!timeline.contains("busy for 1 ms"), "{timeline}");
}

#[test]
fn a_port_that_closes_is_not_a_cancelled_or_late_message() {
    let source = "const { port1, port2 } = new MessageChannel();
        port2.on('message', () => port2.close()); port1.postMessage(1);";
    let phrases = ["no longer keeps the loop alive", "`other port closed`", "its port was not"];
    assert_says(&trace(source), &phrases);
}

#[test]
fn the_hosts_own_finally_is_not_shown_as_the_programs_then() {
    let trace = trace(
        "const stop = new AbortController();
        require('timers/promises').setTimeout(9, 0, stop).catch(() => {}); stop.abort();",
    );
    assert!(trace.works.iter().all(|work| work.kind != Kind::Then), "{}", trace.timeline());
}

#[test]
fn a_listener_that_follows_microtasks_has_its_own_row() {
    let mut sample = Sample::new(
        "button.addEventListener('click', () => queueMicrotask(() => {}));
        button.addEventListener('click', () => setTimeout(() => {}, 7));",
    );
    sample.options.host = Some(Host::Browser);
    sample.options.clicks = vec!["5".parse::<Click>().unwrap()];
    let timeline = trace_of(sample).timeline().to_string();
    let microtask = timeline.lines().find(|line| line.contains("tasks   microtask"));
    assert!(microtask.is_some_and(|row| row.ends_with("nothing")), "{timeline}");
}
