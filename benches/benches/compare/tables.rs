//! The comparison's tables, in Markdown.

use jsloop_benches::{WORKLOADS, is_memory, others};

use crate::Result;
use crate::peer::{JSLOOP, NODE, Peer, TOKIO};

/// It is won by leaving out a system call, so it is held against JavaScript only, outside the mean.
const UNFAIR: &str = "immediate_chain";

#[derive(Clone, Copy)]
pub struct Sizes {
    pub is_tiny: bool,
}

impl Sizes {
    pub fn of(self, usual: u64) -> u64 {
        if self.is_tiny { usual.div_ceil(10_000).max(10) } else { usual }
    }
}

pub fn own(workload: &str, n: u64) -> Result<f64> {
    Ok(JSLOOP.measure(workload, n)?.ok_or("jsloop has no such workload")?)
}

pub fn against_peers(peers: &[Peer], workloads: &[(&str, u64)], sizes: Sizes) -> Result {
    let names = peers.iter().map(|peer| peer.0);
    header(
        "ns or bytes per operation",
        ["jsloop"].into_iter().chain(names).chain(["best peer ÷ jsloop", "node ÷ jsloop"]),
    );
    let mut ratios = Vec::new();
    for &(name, usual) in workloads {
        let n = sizes.of(usual);
        let ours = own(name, n)?;
        let theirs = peers
            .iter()
            .map(|&peer| Ok((peer, peer.measure(name, n)?)))
            .collect::<Result<Vec<_>>>()?;
        let best_of = |counts: &dyn Fn(Peer) -> bool| {
            let figures =
                theirs.iter().filter(|(peer, _)| counts(*peer)).filter_map(|(_, figure)| *figure);
            figures.reduce(f64::min).map(|best| best / ours)
        };
        let best = best_of(&|peer| name != UNFAIR || peer.is_javascript());
        ratios.extend(best.filter(|_| name != UNFAIR && !is_memory(name)));
        let figures = [Some(ours)].into_iter().chain(theirs.iter().map(|(_, figure)| *figure));
        row(name, figures.map(plain).chain([times(best), times(best_of(&|peer| peer == NODE))]));
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!(
            "\nAgainst the fastest peer on each: geometric mean {mean:.2}x, worst {worst:.2}x."
        );
    }
    Ok(())
}

pub fn scaling(sizes: Sizes) -> Result {
    let names = WORKLOADS.map(|(name, _)| name);
    growth(
        names.into_iter().filter(|name| !is_memory(name)),
        sizes.of(100_000),
        sizes.of(10_000_000),
    )?;
    growth(others().map(|(name, _)| name), sizes.of(1000), sizes.of(1_000_000))
}

fn growth<'a>(names: impl Iterator<Item = &'a str>, small: u64, large: u64) -> Result {
    header("ns per operation", [&*format!("of {small}"), &*format!("of {large}"), "growth"]);
    for name in names {
        let (few, many) = (own(name, small)?, own(name, large)?);
        row(name, [plain(Some(few)), plain(Some(many)), times(Some(many / few))]);
    }
    Ok(())
}

pub fn echo(peers: &[Peer], sizes: Sizes) -> Result {
    header(
        "ns per echo round trip",
        ["jsloop", "node", "tokio", "node ÷ jsloop", "tokio ÷ jsloop"],
    );
    for connections in [100, 10_000].map(|usual| sizes.of(usual)) {
        let load = |peer: Peer| peer.echo(connections, sizes.of(100_000));
        let (ours, tokio) = (load(JSLOOP)?, load(TOKIO)?);
        let node = peers.contains(&NODE).then(|| load(NODE)).transpose()?;
        let ratios = [node, Some(tokio)].map(|theirs| times(theirs.map(|theirs| theirs / ours)));
        let figures = [Some(ours), node, Some(tokio)].map(plain);
        row(&format!("{connections} connections"), figures.into_iter().chain(ratios));
    }
    Ok(())
}

pub fn lateness(peers: &[Peer], sizes: Sizes) -> Result {
    header("timers of 1 to 10 ms", ["jsloop", "node"]);
    let n = sizes.of(500);
    let node = if peers.contains(&NODE) { NODE.measure("lateness", n)? } else { None };
    row("median lateness, µs", [Some(own("lateness", n)?), node].map(plain));
    Ok(())
}

fn header<'a>(corner: &str, titles: impl IntoIterator<Item = &'a str>) {
    let titles: Vec<_> = titles.into_iter().map(String::from).collect();
    println!();
    row(corner, titles.clone());
    row("---", titles.iter().map(|_| "---:".into()));
}

fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<_> = cells.into_iter().map(|cell| format!(" {cell:>9} |")).collect();
    println!("| {name:25} |{}", cells.concat());
}

fn plain(figure: Option<f64>) -> String {
    figure.map_or("–".into(), |figure| format!("{figure:.1}"))
}

fn times(ratio: Option<f64>) -> String {
    ratio.map_or("–".into(), |ratio| format!("{ratio:.2}x"))
}
