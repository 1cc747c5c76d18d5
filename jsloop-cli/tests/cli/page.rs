//! The browser host's page.

use crate::program::run;

#[test]
fn a_click_waits_for_the_running_task_and_bubbles() {
    let source = "const log = (name) => () => {
            console.log(name, Math.floor(performance.now()));
            queueMicrotask(() => console.log('microtask'));
        };
        document.getElementById('go').onclick = log('button');
        window.addEventListener('click', log('window'));
        setTimeout(() => { while (performance.now() < 80); }, 10);";
    run(&["--host=browser", "--click=50"], source)
        .prints("button 80\nmicrotask\nwindow 80\nmicrotask\n");
}

#[test]
fn a_flood_of_microtasks_holds_back_the_frame() {
    let source =
        "requestAnimationFrame((time) => console.log('frame after the flood:', time >= 50));
        (async () => { while (performance.now() < 50) await null; })();";
    run(&["--host=browser"], source).prints("frame after the flood: true\n");
}

#[test]
fn an_uncaught_error_is_printed_and_the_page_carries_on() {
    let source = "setTimeout(() => console.log('still here'));\nPromise.reject('no');\nnull.x;";
    let ran = run(&["--host=browser"], source);
    ran.prints("still here\n")
        .exits(0)
        .says("Uncaught (in promise) no")
        .says("[stdin]:3:6\nnull.x;");
}

#[test]
fn a_click_needs_the_browser_host() {
    run(&["--click=5"], "").exits(1).says("--host browser");
}
