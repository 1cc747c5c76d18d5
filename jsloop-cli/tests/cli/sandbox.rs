//! `--sandbox`, and the routes that stand in for the network.

use std::path::Path;

use crate::node::project;
use crate::program::{jsloop, run, save};

#[test]
fn only_the_programs_own_file_can_be_read() {
    let neighbour = save("neighbour.txt", "private");
    let source = format!(
        "const fs = require('fs');
        const attempt = (f) => {{ try {{ return f(); }} catch (error) {{ return error.code; }} }};
        console.log(fs.readFileSync(__filename, 'utf8').slice(0, 5), fs.existsSync({neighbour:?}));
        console.log(attempt(() => fs.readFileSync(__filename + '/../neighbour.txt')));
        console.log(attempt(() => fs.readdirSync(__dirname).length > 0));
        fs.promises.readFile({neighbour:?}, 'utf8').then(console.log, (e) => console.log(e.code));"
    );
    let file = save("reader.js", source);
    jsloop(&["run", "--sandbox", &file], "").prints("const false\nEACCES\nEACCES\nEACCES\n");
    jsloop(&["run", &file], "").prints("const true\nENOTDIR\ntrue\nprivate\n");
}

#[test]
fn the_environment_is_empty() {
    let source = "console.log(Object.keys(process.env).length > 0, process.cwd() !== '/')";
    run(&["--sandbox"], source).prints("false false\n");
    run(&[], source).prints("true true\n");
}

#[test]
fn routes_answer_after_their_delays() {
    let routes = save(
        "routes.json",
        r#"[{"url": "https://api.test/slow", "body": {"id": 1}, "delay": 300},
            {"url": "/gone", "status": 404, "body": "no such page", "delay": 100}]"#,
    );
    let source = "const start = Date.now();
        const show = async (r) => console.log(Date.now() - start, r.status, r.statusText, await r.text());
        const fail = (error) => console.log(error.name, error.cause?.code);
        fetch('https://api.test/slow?page=2').then(show);
        fetch('https://other.test/gone').then(show);
        fetch('https://other.test/slow').catch(fail);
        fetch('https://api.test/slow', { signal: AbortSignal.timeout(150) }).catch(fail);
        setTimeout(() => console.log('timer'), 200);";
    run(&["--sandbox", "--routes", &routes], source).prints(
        "TypeError ERR_JSLOOP_NO_ROUTE\n100 404 Not Found no such page\nTimeoutError undefined\n\
         timer\n300 200 OK {\"id\":1}\n",
    );
}

#[test]
fn a_bad_table_of_routes_is_named() {
    let routes = save("typo.json", r#"[{"url": "/a", "dealy": 5}]"#);
    run(&["--routes", &routes], "").exits(1).says("typo.json").says("unknown field `dealy`");
}

#[test]
fn a_route_may_redirect_and_has_the_body_that_its_status_allows() {
    let routes = save(
        "kinds.json",
        r#"[{"url": "/old", "status": 307, "headers": {"Location": "new"}, "delay": 10},
            {"url": "/new", "body": "{\"id\": 1}"}, {"url": "/empty", "status": 204, "body": "a"}]"#,
    );
    let source = "for (const [url, options] of [['/old'], ['/old', { redirect: 'manual' }], ['/empty']]) {
            const r = await fetch(url, options);
            console.log(r.status, r.url, r.redirected, r.headers.get('content-type'), [await r.text()]);
        }";
    run(&["--sandbox", "--routes", &routes], source).prints(
        "200 /new true application/json [ '{\"id\": 1}' ]\n307 /old false text/plain [ '' ]\n\
         204 /empty false null [ '' ]\n",
    );
}

#[test]
fn a_number_out_of_range_in_a_route_is_refused() {
    for (field, words) in [
        (r#""status": 99"#, "from 200 to 599"),
        (r#""delay": -1"#, "whole milliseconds"),
        (r#""delay": 4000000000"#, "at most"),
        (r#""delay": [10]"#, "or a range, as in [10, 200]"),
        (r#""delay": [200, 10]"#, "least time first"),
    ] {
        let routes = save("range.json", format!(r#"[{{"url": "/a", {field}}}]"#));
        run(&["--routes", &routes], "").exits(1).says(words);
    }
}

#[test]
fn writes_stay_in_memory_in_the_sandbox_and_under_explore() {
    let source = "const fs = require('fs'), note = __dirname + '/note.txt';
        fs.writeFileSync(note, 'new');
        fs.writeFileSync(__dirname + '/made.txt', '');
        fs.promises.appendFile(note, ' text').then(() => {
            console.log(fs.readFileSync(note, 'utf8'));
            fs.rmSync(__filename);
        });";
    let main = project("writer", &[("main.cjs", source), ("note.txt", "old")]);
    jsloop(&["run", "--sandbox", &main], "").prints("new text\n");
    assert!(jsloop(&["explore", &main], "").exits(0).stdout.contains("new text"));
    let main = Path::new(&main);
    assert_eq!(std::fs::read_to_string(main.with_file_name("note.txt")).unwrap(), "old");
    assert!(main.exists() && !main.with_file_name("made.txt").exists());
    let endless = "for (;;) require('fs').appendFileSync('a', Buffer.alloc(1 << 24))";
    run(&["--sandbox"], endless).exits(1).says("ENOSPC");
}

#[test]
fn the_sandbox_loads_no_other_file_and_explore_does() {
    let source = "const show = (it) => console.log(it.code ?? it.default ?? it);
        try { show(require('./data.json')); } catch (error) { show(error); }
        import('./other.mjs').then(show, show);";
    let files =
        [("main.cjs", source), ("data.json", "\"private\""), ("other.mjs", "export default 7")];
    let main = project("importer", &files);
    jsloop(&["run", "--sandbox", &main], "").prints("MODULE_NOT_FOUND\nERR_MODULE_NOT_FOUND\n");
    assert!(jsloop(&["explore", &main], "").exits(0).stdout.contains("private"));
}
