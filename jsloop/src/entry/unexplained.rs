//! Stands in for `explain/observe.rs` in a build with no `explain` feature.

pub(super) enum Run {
    Program,
    Call,
    Test,
}

pub(super) struct Observed<R> {
    pub value: R,
    pub shown: Result<(), String>,
    pub evidence: Evidence,
}

pub(super) struct Evidence;

impl Evidence {
    pub fn report(&self, functions: &str) -> String {
        if functions.is_empty() { String::new() } else { format!("Still waiting:{functions}\n") }
    }
}

pub(super) fn observe<R>(_: Run, run: impl FnOnce() -> R) -> Result<Observed<R>, String> {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|it| !it.is_empty() && it != "0");
    match ["JSLOOP_EXPLAIN", "JSLOOP_WHY"].into_iter().find(is_set) {
        Some(name) => {
            Err(format!("{name} needs jsloop's `explain` feature, which this build has off"))
        }
        None => Ok(Observed { value: run(), shown: Ok(()), evidence: Evidence }),
    }
}
