//! The `jsloop` program.

fn main() {}
