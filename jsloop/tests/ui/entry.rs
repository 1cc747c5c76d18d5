#[jsloop::main(host = "deno")]
fn no_such_host() {}

#[jsloop::main(clock = "real", clock = "virtual")]
fn twice() {}

#[jsloop::main(threads = 4)]
fn no_such_option() {}

#[jsloop::main(explore)]
fn explores_a_program() {}

#[jsloop::test(explore, clock = "real")]
fn explores_in_real_time() {}

#[jsloop::test(explore = "all")]
fn explores_without_a_number() {}

#[jsloop::main]
fn arguments(_name: String) {}

#[jsloop::main]
fn generic<T>() {}

#[jsloop::main]
struct NotAFunction;

fn main() {}
