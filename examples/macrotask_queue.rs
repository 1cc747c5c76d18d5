//! Zero does not mean now
//!
//! A timer's callback is a task, and a task never interrupts running code. Even with a delay of 0,
//! both callbacks wait until the script has returned and the stack is empty.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("1 - DJ abre o set");
    set_timeout(|| log!("3 - Primeiro pedido da fila"), 0);
    set_timeout(|| log!("4 - Segundo pedido da fila"), 0);
    log!("2 - DJ termina a abertura");
}
