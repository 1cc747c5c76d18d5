//! jsloop beside every peer that is installed, in one run. `benches/README.md` has the options.

mod peer;
mod plot;
mod tables;

use std::error::Error;

use jsloop_benches::features::FEATURES;
use jsloop_benches::mixes::MIXES;
use jsloop_benches::{Run, USUAL, WORKLOADS};

use peer::Peer;
use tables::Sizes;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SECTIONS: [&str; 7] =
    ["peers", "mixes", "features", "scaling", "echo", "lateness", "starvation"];

fn main() -> Result {
    // cargo adds `--bench`.
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let mut words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if let [peer::CHILD, rest @ ..] = &words[..] {
        return peer::run_as_child(rest);
    }

    let is_tiny = words.extract_if(.., |word| matches!(*word, "--tiny" | "--test")).count() > 0;
    let sized =
        |list: &[(&'static str, Run)]| list.iter().map(|&(name, _)| (name, USUAL)).collect();
    let compared =
        [("peers", WORKLOADS.to_vec()), ("mixes", sized(&MIXES)), ("features", sized(&FEATURES))];
    let is_workload =
        |word: &str| compared.iter().flat_map(|(_, list)| list).any(|(name, _)| *name == word);
    if let Some(word) = words.iter().find(|word| !SECTIONS.contains(word) && !is_workload(word)) {
        println!("compare has no section or workload {word:?}; the sections are {SECTIONS:?}");
        return Ok(());
    }
    let wants = |section| words.is_empty() || words.contains(&section);
    let sizes = Sizes { is_tiny };
    let peers = Peer::installed();

    for (section, mut chosen) in compared {
        chosen.retain(|(name, _)| wants(section) || wants(name));
        if !chosen.is_empty() {
            tables::against_peers(&peers, &chosen, sizes)?;
        }
    }
    if wants("scaling") {
        tables::scaling(sizes)?;
    }
    if wants("echo") {
        tables::echo(&peers, sizes)?;
    }
    if wants("lateness") {
        tables::lateness(&peers, sizes)?;
    }
    if wants("starvation") {
        plot::starvation(&peers, sizes)?;
    }
    Ok(())
}
