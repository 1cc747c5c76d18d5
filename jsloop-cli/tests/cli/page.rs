//! What jsloop adds around a page: options, refusals and limits. The orders are Chromium's own, and
//! so are in `tests/corpus/pages`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jsloop::EventLoop;
use jsloop_js::{Options, Program, System};

use crate::program::{Ran, jsloop, run, save};

fn in_browser(source: &str) -> Ran {
    run(&["--host=browser"], source)
}

struct Sandbox(Instant);

impl System for Sandbox {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

/// The HTML of each paint.
fn paints_of(name: &str, source: &str) -> Vec<String> {
    let program = Program::new(name, source);
    let options = Options::new(Arc::new(Sandbox(Instant::now())));
    let run = || jsloop_js::run(&program, &options, EventLoop::builder());
    let (outcome, trace) = jsloop_js::on_big_stack(|| jsloop::explain::record(run));
    assert_eq!(outcome.exit_code, 0, "{outcome:?}");
    trace.paints.iter().map(|paint| paint.html.to_string()).collect()
}

#[test]
fn an_uncaught_error_is_printed_with_its_line_in_the_page() {
    let page = save("throws.html", "<p>\n<script>\nnull.x;\n</script><script>alert(1)</script>");
    jsloop(&["run", &page], "").prints("1\n").exits(0).says("throws.html:3:6\nnull.x;");
    in_browser("Promise.reject('no')").exits(0).says("Uncaught (in promise) no");
}

#[test]
fn a_plain_script_that_does_not_parse_is_refused() {
    in_browser("let = ;").exits(1).says("SyntaxError");
}

#[test]
fn a_plain_script_may_be_a_module_or_typescript() {
    in_browser("await null; alert(button.id); export {};").prints("button\n").exits(0);
    let typed = save("typed-page.ts", "const id: string = document.body.tagName; alert(id);");
    jsloop(&["run", &typed], "").prints("BODY\n").exits(0);
}

#[test]
fn a_program_that_plainly_needs_a_page_gets_one() {
    run(&[], "alert(document.title === '')").prints("true\n").says("browser");
    for test in [
        "console.log(typeof window === 'undefined' ? 'node' : window.name)",
        "const document = 'node'; console.log(document)",
        "process.nextTick(() => console.log('node')); const later = () => alert(1)",
        "console.log('node') // not the document",
    ] {
        assert_eq!(run(&[], test).prints("node\n").stderr, "", "{test}");
    }
}

#[test]
fn a_program_that_mixes_the_hosts_is_told_so() {
    run(&[], "process.nextTick(requestAnimationFrame)").exits(1).says("--host browser");
}

#[test]
fn a_click_needs_the_browser_host_and_an_element() {
    run(&["--host=node", "--click=5"], "").exits(1).says("--host browser");
    run(&["--click=5:#nothing"], "").exits(1).says("nothing in the page matches '#nothing'");
    run(&["--click=5:p["], "").exits(1).says("'p[' is not a valid selector");
}

#[test]
fn the_document_can_be_printed_at_the_end() {
    let ran = run(&["--dump-dom", "--click=5"], "button.onclick = () => button.append('<ed>')");
    ran.prints(
        "<!DOCTYPE html><html><head></head><body><button id=\"button\">Click&lt;ed&gt;</button>\
         </body></html>\n",
    );
}

#[test]
fn dialogs_state_their_answers() {
    let ran = run(&["--confirm=no", "--prompt=Ada"], "alert([confirm('Go?'), prompt('Who?')])");
    ran.prints("false,Ada\n").says("confirm(\"Go?\") is answered with false");
}

#[test]
fn what_jsloop_lacks_ends_the_run_by_name() {
    for (source, name) in [
        ("button.offsetWidth", "offsetWidth"),
        ("button.scrollTop = 1", "scrollTop"),
        ("document.createElement('canvas').getContext('2d')", "canvas.getContext"),
        ("document.cookie", "document.cookie"),
        ("navigator.sendBeacon('/a')", "navigator.sendBeacon"),
        ("new RTCPeerConnection()", "RTCPeerConnection"),
        ("onhashchange = () => {}", "hashchange"),
        ("document.createElement('video').oncanplay = () => {}", "canplay event of <video>"),
        ("document.querySelector(':hover')", ":hover"),
        ("button.addEventListener('transitionend', () => {})", "transitionend"),
        ("new Image().onload = () => {}", "load event of <img>"),
        ("button.innerHTML = '<p><img src=x onerror=alert(1)>'", "error event of <img>"),
        ("button.insertAdjacentHTML('afterend', '<svg onload=alert(1)>')", "load event of <svg>"),
        ("onerror = () => true; localStorage.a", "localStorage"),
        ("button.outerHTML = '<a href=next.html id=a></a>'; a.click()", "next.html"),
    ] {
        let ran = in_browser(&format!("setTimeout(alert, 5, 'carried on');\n{source}"));
        ran.prints("").exits(1).says("does not support").says(name);
    }
}

#[test]
fn the_sandbox_refuses_a_script_from_a_file() {
    save("beside.js", "alert('read')");
    let page = save("beside.html", "<script src=beside.js></script>");
    jsloop(&["run", &page], "").prints("read\n").exits(0);
    jsloop(&["run", "--sandbox", &page], "").prints("").exits(1).says("beside.js");
}

#[test]
fn a_page_past_a_limit_is_refused() {
    let deep = save("deep.html", "<div>".repeat(100_000));
    jsloop(&["run", &deep], "").exits(1).says("more than 512 deep");
    in_browser("for (let at = button; ; ) at = at.appendChild(document.createElement('p'));")
        .exits(1)
        .says("more than 512 deep");
    in_browser("for (const text = 'x'.repeat(1e7); ; ) button.append(text);")
        .exits(1)
        .says("more than 50 MB");
}

#[test]
fn replaced_nodes_do_not_count_against_the_limits() {
    let source = "const text = 'x'.repeat(1e6);
        for (let round = 0; round < 60; round++) button.innerHTML = text;
        alert(button.childNodes.length)";
    in_browser(source).prints("1\n").exits(0);
}

#[test]
fn a_paint_shows_the_page_and_can_run_or_load_nothing() {
    let page = r#"<style>@import "a"; p { background: U\RL(b) }</style><link rel=stylesheet href=c>
        <p id=text onclick="d()" style="background: image-set('e' 1x)">before<img src=f>
        <iframe src=g></iframe><svg><script>1</script></svg><input id=field>
        <script>
          text.firstChild.data = '<after>';
          field.value = '"typed"';
          document.querySelector('style').append('</style><script>');
        </script>"#;
    let paints = paints_of("hostile.html", page);
    let last = paints.last().unwrap();
    for shown in ["&lt;after>", r##"data-path="#text""##, r#"value="&quot;typed&quot;""#] {
        assert!(last.contains(shown), "{shown} is not in {last}");
    }
    for live in ["@import", "url(", "image-set(", "href", "src", "onclick", "<script", "<iframe"] {
        assert!(!last.to_lowercase().contains(live), "{live} is in {last}");
    }
}

#[test]
fn a_bar_jumps_under_microtasks_and_moves_under_timers() {
    let painted = |pause: &str| {
        let source = format!(
            "for (const step of [1, 2, 3]) {{ document.body.textContent = step; await {pause}; }}"
        );
        let paints = paints_of("bar.mjs", &source);
        paints[1..]
            .iter()
            .map(|html| html.replace(|it| !"123".contains(it), ""))
            .collect::<String>()
    };
    assert_eq!(painted("null"), "3");
    assert_eq!(painted("new Promise((resolve) => setTimeout(resolve, 20))"), "123");
}
