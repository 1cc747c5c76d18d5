//! Running one workload on one runtime, in a fresh process, so that it inherits nobody's heap.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use jsloop_benches::latency::{STARVATION, lateness};
use jsloop_benches::mixes::MIXES;
use jsloop_benches::peers::{on_localpool, on_tokio};
use jsloop_benches::{echo, figure, on_jsloop, others};

use crate::Result;

/// The first argument of this program when it stands for a Rust runtime.
pub const CHILD: &str = "--child";

#[derive(Clone, Copy, PartialEq)]
pub struct Peer(pub &'static str);

pub const JSLOOP: Peer = Peer("jsloop");
pub const NODE: Peer = Peer("node");
pub const TOKIO: Peer = Peer("tokio");

impl Peer {
    /// The others. It prints their versions, and what it skips.
    pub fn installed() -> Vec<Peer> {
        let is_installed = |peer: &Peer| {
            let output = Command::new(peer.0).arg("--version").output();
            let version = output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned());
            let line = version.as_ref().ok().and_then(|version| version.lines().next());
            println!("{}: {}", peer.0, line.unwrap_or("not on PATH, so skipped"));
            line.is_some()
        };
        let javascript = [NODE, Peer("bun"), Peer("deno")].into_iter().filter(is_installed);
        javascript.chain([TOKIO, Peer("localpool")]).collect()
    }

    pub fn is_javascript(self) -> bool {
        matches!(self.0, "node" | "bun" | "deno")
    }

    /// `None` if this runtime has no counterpart.
    pub fn measure(self, workload: &str, n: u64) -> Result<Option<f64>> {
        let is_a_mix = MIXES.iter().any(|(name, _)| *name == workload);
        let mut command = self.command(if is_a_mix { "mixes.js" } else { "workloads.js" })?;
        let output = command.args([workload, &n.to_string()]).stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err(format!("{workload} failed on {}: {}", self.0, output.status).into());
        }
        let text = String::from_utf8(output.stdout)?;
        Ok(text.lines().next().map(str::parse).transpose()?)
    }

    pub fn echo(self, connections: u64, round_trips: u64) -> Result<f64> {
        let mut server = self.command("echo.js")?.arg("echo").stdout(Stdio::piped()).spawn()?;
        let port = server
            .stdout
            .take()
            .and_then(|out| BufReader::new(out).lines().next()?.ok()?.parse().ok());
        let figure = port.map(|port| echo::load(port, connections, round_trips));
        server.kill()?;
        server.wait()?;
        Ok(figure.ok_or("the echo server printed no port")??)
    }

    fn command(self, script: &str) -> Result<Command> {
        if !self.is_javascript() {
            let mut command = Command::new(std::env::current_exe()?);
            command.args([CHILD, self.0]);
            return Ok(command);
        }
        let mut command = Command::new(self.0);
        if self.0 == "deno" {
            command.args(["run", "-A"]).env("DENO_NO_UPDATE_CHECK", "1");
        }
        command.arg(format!("{}/js/{script}", env!("CARGO_MANIFEST_DIR")));
        Ok(command)
    }
}

pub fn run_as_child(words: &[&str]) -> Result {
    let (peer, name, n) = match *words {
        ["jsloop", "echo"] => return Ok(echo::serve_on_jsloop()?),
        ["tokio", "echo"] => return Ok(echo::serve_on_tokio()?),
        [peer, name, n] => (peer, name, n.parse()?),
        _ => return Err("expected a runtime, a workload and a size".into()),
    };
    let named = |(other, run)| (other == name).then_some(run);
    let per_operation = |run| figure(name, run, n);
    let result = match peer {
        "tokio" => on_tokio::workload(name).map(per_operation),
        "localpool" => on_localpool::workload(name).map(per_operation),
        _ if name == "lateness" => Some(lateness(n)),
        _ => match STARVATION.into_iter().find_map(named) {
            Some(run) => (0..3).map(|_| run(n)).reduce(f64::min),
            None => on_jsloop::workload(name).or(others().find_map(named)).map(per_operation),
        },
    };
    result.inspect(|figure| println!("{figure}"));
    Ok(())
}
