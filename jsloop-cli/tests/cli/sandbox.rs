//! `--sandbox`, and the routes that stand in for the network.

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
