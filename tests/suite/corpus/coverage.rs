//! No case is forgotten: each has a port, or a reason here for having none.

use std::fs;

use super::RECORDED;
use crate::support::root;

/// Name prefixes, by what Rust lacks. The `jsloop` program's tests run these as JavaScript.
const ONLY_JAVASCRIPT: &[(&str, &[&str])] = &[
    ("async generators", &["asyncgen-"]),
    ("thenables", &["promise-thenable", "await-subclass", "report-executor-and-thenable"]),
    ("EventEmitter", &["event-emitter-", "event-once-promise", "report-await-once-misses-event"]),
    ("a module's own promise", &["await-top-level-never-settles", "rejection-top-level-await"]),
    ("getters and proxies", &["watching-leaves-promises-alone"]),
    ("untyped arguments", &["tick-arguments", "tick-bad-callback"]),
    ("console.log's formatting", &["report-log-"]),
];

#[test]
fn every_case_is_ported_or_excused() {
    let ports: String = fs::read_dir(root().join("tests/suite/corpus"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| !path.ends_with("coverage.rs"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    for case in RECORDED.keys() {
        let ported = ports.contains(&format!("\"{case}\""));
        let mut excuses = ONLY_JAVASCRIPT.iter().flat_map(|(_, prefixes)| *prefixes);
        let excused = excuses.any(|prefix| case.starts_with(prefix));
        assert!(ported != excused, "{case}: ported is {ported}, excused is {excused}");
    }
}
