//! The programs that tests run: Node, the examples and the scenarios.

use std::collections::HashMap;
use std::env;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use super::{root, text};

/// Whether Node 24 is on PATH. If not, says that `what` is skipped; in CI, fails.
pub fn has_node(what: &str) -> bool {
    static VERSION: LazyLock<String> = LazyLock::new(|| match node().arg("--version").output() {
        Ok(output) => text(&output.stdout).trim().to_string(),
        Err(_) => "none".to_string(),
    });
    if VERSION.starts_with("v24.") {
        return true;
    }
    let problem = format!("{what} needs Node 24 on PATH (found: {})", *VERSION);
    assert!(env::var_os("CI").is_none_or(|value| value.is_empty()), "{problem}");
    // The test harness hides what a passing test gives to `eprintln!`, but not this.
    io::stderr().write_all(format!("SKIPPED: {problem}\n").as_bytes()).unwrap();
    false
}

pub fn node() -> Command {
    command("node")
}

pub fn scenario(name: &str) -> Command {
    let mut scenario = command(env!("CARGO_BIN_EXE_scenarios"));
    scenario.arg(name);
    scenario
}

/// What `cargo run --example NAME` runs.
pub fn example(name: &str) -> Command {
    static EXECUTABLES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let arguments = ["build", "--examples", "--message-format=json-render-diagnostics"];
        let build = command(env!("CARGO")).args(arguments).output().unwrap();
        assert!(build.status.success(), "{}", text(&build.stderr));
        let messages = text(&build.stdout).lines().map(serde_json::from_str::<Value>);
        let executable = |message: Value| {
            Some((
                message["target"]["name"].as_str()?.into(),
                message["executable"].as_str()?.into(),
            ))
        };
        messages.flatten().filter_map(executable).collect()
    });
    command(EXECUTABLES.get(name).unwrap_or_else(|| panic!("{name} is not in examples/Cargo.toml")))
}

/// Runs from the repository's root, without the settings of whoever runs the tests.
fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    let ours = ["JSLOOP_EXPLAIN", "JSLOOP_WHY", "JSLOOP_HOST", "JSLOOP_CLOCK", "JSLOOP_SCHEDULE"];
    for name in ours.into_iter().chain(["RUST_LOG", "NODE_OPTIONS"]) {
        command.env_remove(name);
    }
    command
}
