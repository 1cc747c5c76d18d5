//! The host's APIs, where no real host can give the answer: what is refused, and what depends on
//! the machine. The rest is recorded in `tests/corpus/apis`.

use crate::program::{command, run, save};

#[test]
fn what_is_not_there_is_refused_by_name() {
    for (source, what) in [
        ("require('stream')", "the module 'stream'"),
        ("require('node:net')", "the module 'node:net'"),
        ("require('http')", "the module 'http'"),
        ("require('readline/promises')", "the module 'readline/promises'"),
        ("new (require('worker_threads').Worker)('a.js')", "worker_threads.Worker"),
        ("new ReadableStream()", "ReadableStream"),
        ("require('util').parseArgs({})", "util.parseArgs"),
        ("require('url').parse('a:b')", "url.parse"),
        ("process.stdin", "process.stdin"),
        ("process.stdout.pipe()", "process.stdout.pipe"),
        ("process.env.TZ = 'UTC'", "changing process.env.TZ"),
        ("new console.Console()", "console.Console"),
        ("new TextDecoder('shift_jis')", "the encoding 'shift_jis'"),
        ("new Intl.ListFormat()", "Intl.ListFormat"),
        ("(1).toLocaleString('de-DE')", "toLocaleString for the locale 'de-DE'"),
        ("(1).toLocaleString('en', { notation: 'compact' })", "the option notation: 'compact'"),
        ("new Date().toLocaleString('en', { timeZone: 'Mars/Base' })", "the option timeZone"),
        ("'a山'.localeCompare('a川')", "putting '山' in alphabetical order"),
    ] {
        run(&[], source).exits(1).says(&format!("jsloop does not support {what}"));
    }
}

#[test]
fn testing_for_a_name_is_not_using_it() {
    let source =
        "console.log(typeof Intl, typeof WebAssembly, typeof Blob, '山a'.localeCompare('山b'))";
    run(&[], source).prints("object object function -1\n").exits(0);
}

#[test]
fn a_warning_is_printed_unless_its_listener_is_removed() {
    let warn = "process.emitWarning('careful', 'Mine', 'C1')";
    run(&[], warn).says("(jsloop) [C1] Mine: careful").exits(0);
    assert_eq!(run(&[], &format!("process.removeAllListeners('warning'); {warn}")).stderr, "");
}

/// Node 24 printed these hours with `TZ=America/New_York`, whose rule is spelt out here so that the
/// machine needs no table of zones.
#[cfg(unix)]
#[test]
fn local_times_are_right_on_the_days_when_the_clocks_change() {
    let source = "for (const [month, day] of [[2, 10], [10, 3]]) {
        const hours = [1, 2, 3, 5];
        console.log(hours.map((hour) => new Date(2024, month, day, hour).getUTCHours()).join());
        console.log(hours.map((hour) => new Date(new Date(2024, month, day).setHours(hour)).getUTCHours()).join());
    }
    console.log(new Date('3/10/2024 5:00').toISOString());";
    let file = save("clocks-change.js", source);
    let output = command(&["run", &file]).env("TZ", "EST5EDT,M3.2.0,M11.1.0").output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "6,7,7,9\n6,7,7,9\n5,7,8,10\n5,7,8,10\n2024-03-10T09:00:00.000Z\n"
    );
}
