//! After I/O, the immediate always wins
//!
//! A finished read is delivered in the poll phase, and the phase after poll is check. So an
//! immediate queued there always beats a timeout, even one that has become overdue meanwhile.

use jsloop::fs;
use jsloop::prelude::*;

const THIS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/file_read.rs");

#[jsloop::main]
fn main() {
    fs::read(THIS_FILE).then(|_bytes| {
        set_timeout(|| log!("timeout"), 0);
        set_immediate(|| log!("immediate"));
        log!("the file is read");
    });
    log!("script ends");
}
