//! Mistakes, and files as people really save them.

use std::io::{BufRead, BufReader};

use crate::program::{command, jsloop, run, save};

#[test]
fn a_syntax_error_shows_its_place_and_runs_nothing() {
    let ran = run(&[], "console.log('early');\nlet é = (1 + ;\n");
    ran.prints("").exits(1).says("[stdin]:2:14\nlet é = (1 + ;\n             ^\n\nSyntaxError");
}

#[test]
fn a_redeclaration_points_at_the_second_one() {
    run(&[], "let a;\nlet a;").says(":2:5\n").says("Identifier 'a' has already been declared");
}

#[test]
fn an_uncaught_throw_shows_its_place_and_keeps_the_output() {
    let ran = run(&[], "console.log('kept');\nsetTimeout(() => {\n  throw new Error('boom');\n});");
    ran.prints("kept\n").exits(1).says("[stdin]:3:3\n  throw new Error('boom');\n  ^\n");
    ran.says("Error: boom");
}

#[test]
fn the_engines_own_errors_point_where_v8_does() {
    for (source, place) in [
        ("const user = {};\nconsole.log(user.address.city);", ":2:26\n"),
        ("const user = {};\nuser\n  .save();", ":3:4\n"),
        ("let a = 1;\n\nlet b = a + missing;", ":3:13\n"),
        ("async function f() {\n  await null;\n  null.x;\n}\nf();", ":3:8\n"),
        ("0;\nconst open = /(/;", ":2:14\n"),
        ("0;\nimport _ from 'lodash';", ":2:15\n"),
        ("0;\nimport { reed } from 'fs';", ":2:10\n"),
        ("0;\nthrow 'text';", ":2:1\n"),
    ] {
        run(&[], source).exits(1).says(place);
    }
}

#[test]
fn a_rejection_that_is_no_error_points_at_the_call() {
    run(&[], "\nPromise.reject('plain');").exits(1).says(":2:9\n").says("reason \"plain\"");
}

#[test]
fn a_bom_a_shebang_and_crlf_change_nothing() {
    let source = "\u{feff}#!/usr/bin/env node\r\nconsole.log(`a\r\nb`.length);\r\nnope;\r\n";
    for name in ["windows.js", "windows.mjs"] {
        jsloop(&["run", &save(name, source)], "").prints("3\n").exits(1).says(":4:1\nnope;\n^");
    }
}

#[test]
fn the_extension_or_the_syntax_chooses_the_kind_of_module() {
    let race = "process.nextTick(console.log, 'tick'); queueMicrotask(() => console.log('micro'));";
    jsloop(&["run", &save("kind.js", race)], "").prints("tick\nmicro\n");
    jsloop(&["run", &save("kind.mjs", race)], "").prints("micro\ntick\n");
    run(&[], &format!("import 'node:fs'; {race}")).prints("micro\ntick\n");
    run(&[], &format!("{race} await null;")).prints("micro\ntick\n");
    jsloop(&["run", &save("kind.cjs", "await null;")], "").exits(1).says("await is only valid");
    run(&["--host=esm"], "require('fs')")
        .exits(1)
        .says("require is not defined in ES module scope");
}

#[test]
fn an_unreadable_file_is_named() {
    jsloop(&["run", "no-such-file.js"], "").exits(1).says("cannot read no-such-file.js");
}

#[test]
fn a_byte_that_is_not_utf8_is_replaced_as_in_node() {
    let file = save("latin1.js", b"// caf\xe9\nconsole.log('caf\xe9')");
    jsloop(&["run", &file], "").prints("caf\u{fffd}\n").exits(0);
}

#[test]
fn source_past_a_limit_is_refused() {
    run(&[], &"1;".repeat(600_000)).exits(1).says("limit of 1 MiB");
    for nested in ["(".repeat(100_000), "!".repeat(5000) + "1", "1+".repeat(50_000) + "1"] {
        run(&[], &nested).exits(1).says("nests over 1000 levels");
    }
    run(&[], &format!("console.log({}1{})", "(".repeat(900), ")".repeat(900))).prints("1\n");
}

#[test]
fn what_is_missing_is_named() {
    for (source, name) in [
        ("require('node:http')", "the module 'node:http'"),
        ("import 'stream'", "stream'"),
        ("require('lodash')", "Cannot find module 'lodash'"),
        ("require('fs').createReadStream('a')", "fs.createReadStream"),
        ("new ReadableStream()", "support ReadableStream"),
        ("(1).toLocaleString('de')", "the locale 'de'"),
    ] {
        run(&[], source).exits(1).says(name);
    }
}

#[test]
fn what_is_missing_fails_the_run_even_if_the_program_carries_on() {
    let caught = "try { new ReadableStream(); } catch {}\nconsole.log('on');";
    run(&[], caught).prints("on\n").exits(1).says("[stdin]:1:").says("support ReadableStream");
    let in_a_page = "setTimeout(() => console.log('on'));\nnew ReadableStream();";
    run(&["--host=browser"], in_a_page).prints("").exits(1).says("[stdin]:2:");
}

#[test]
fn a_page_is_chosen_only_if_no_host_was() {
    let source = "console.log(document.querySelector('button').id)";
    run(&[], source).prints("button\n").says("--host browser");
    run(&["--host=node"], source).exits(1).says("document is not defined");
    run(&["--host=node", "--click=5"], "").exits(1).says("--click needs a page");
    run(&["--click=soon"], "").exits(2).says("MS:SELECTOR");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let file = save("chatty.js", "setInterval(() => console.log('again'), 1)");
    let mut child = command(&["run", "--max-tasks=0", &file]).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "again");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
