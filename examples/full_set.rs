//! Stack, microtasks and tasks together
//!
//! First comes every line of the script, then the whole promise chain, then the timers in the order
//! they were set. Where a call stands in the file matters only among work of its own kind.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("1 - Síncrono: a festa começa");
    set_timeout(|| log!("6 - Macrotask: trabalho do roadie concluído"), 0);
    Promise::resolve(())
        .then(|()| log!("4 - Microtask: convidado VIP chega"))
        .then(|()| log!("5 - Microtask: VIP recebe sua bebida"));
    set_timeout(|| log!("7 - Macrotask: segundo roadie concluído"), 0);
    log!("2 - Síncrono: DJ continua tocando");
    log!("3 - Síncrono: call stack esvazia");
}
