use jsloop::prelude::*;

#[derive(Clone)]
struct User;

#[jsloop::main]
fn main() -> u8 {
    Promise::resolve(1).then(|_| User);
    Promise::resolve(1u8).catch(|_| "recovered");
    set_timeout(|| 1u8, "soon");
    0
}
