//! The real Node, which judges the random programs.
//!
//! `JSLOOP_SEEDS=5000` runs more of them, and `JSLOOP_SEEDS=17..18` just one.

use std::env;
use std::io::{self, Write};
use std::ops::Range;
use std::process::Command;

/// The seeds to try: the first `usual` of them, unless `JSLOOP_SEEDS` is set.
pub fn seeds(usual: u64) -> Range<u64> {
    let Ok(setting) = env::var("JSLOOP_SEEDS") else { return 0..usual };
    let (start, end) = setting.split_once("..").unwrap_or(("0", &setting));
    let number = |text: &str| text.parse().expect("JSLOOP_SEEDS is COUNT or START..END");
    number(start)..number(end)
}

/// What Node prints, or `None` if it is not on PATH. It must not fail.
pub fn node(args: &[&str]) -> Option<String> {
    let output = Command::new("node").args(args).env_remove("NODE_OPTIONS").output().ok()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).ok()
}

/// Whether Node 24 is on PATH. If not, says that the test is skipped; in CI, fails.
pub fn has_node() -> bool {
    if node(&["--version"]).is_some_and(|version| version.starts_with("v24.")) {
        return true;
    }
    assert!(env::var_os("CI").is_none(), "this test needs Node 24 on PATH");
    // The test harness hides what a passing test gives to `eprintln!`, but not this.
    io::stderr().write_all(b"SKIPPED: the random programs need Node 24 on PATH\n").unwrap();
    false
}
