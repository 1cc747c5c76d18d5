//! How does a watched loop make millions of turns in reasonable time?
//!
//! Once the trace has folded a long computation, its probes have nothing to report, but calling them
//! still takes most of the time. So one that keeps being reached in vain is switched off, by a flag
//! that the rewritten code tests first. All are switched on again as soon as the program does
//! something that could end the fold. Code that runs only now and then is never switched off.

use std::cell::RefCell;

use jsloop::embed::watch;
use rquickjs::Ctx;
use rustc_hash::FxHashMap;

use crate::engine::state;
use crate::rewrite::{Site, off_switch};
use crate::workarounds::probes;

/// How often a probe is reached in vain before it is switched off.
const HOT: u32 = 1000;

#[derive(Default)]
struct InVain(RefCell<FxHashMap<Site, u32>>);

/// The probe at `site` has been called.
pub(super) fn reached(ctx: &Ctx, site: Site) {
    if watch::wants_calls() {
        return;
    }
    let in_vain = state(ctx).part::<InVain>();
    let times = *in_vain.0.borrow_mut().entry(site).and_modify(|it| *it += 1).or_default();
    if times == HOT {
        switch(ctx, site, true);
    }
}

/// Switches every probe on, and says whether any was off. A trace that is full has no use for them.
pub fn wake_probes(ctx: &Ctx) -> bool {
    let state = state(ctx);
    if !state.has_probes() {
        return false;
    }
    let in_vain = state.part::<InVain>();
    let off: Vec<_> = in_vain.0.borrow_mut().drain().filter(|(_, times)| *times >= HOT).collect();
    off.iter().for_each(|&(site, _)| switch(ctx, site, false));
    !off.is_empty()
}

fn switch(ctx: &Ctx, site: Site, is_off: bool) {
    // With no memory left for the flag, the probe just stays on.
    if probes(ctx).and_then(|probes| probes.set(off_switch(site), is_off)).is_err() {
        ctx.catch();
    }
}
