//! The library under hard use. Orders recorded from real hosts are checked in the `tests` package.
#![cfg(not(loom))]

mod combinators;
mod depth;
mod driving;
mod dropping;
mod ending;
#[cfg(all(feature = "macros", feature = "explain"))]
mod exploring;
#[cfg(all(feature = "macros", feature = "explain"))]
mod failing;
mod futures_and_ticks;
mod layers;
#[cfg(feature = "macros")]
mod macros;
mod misuse;
mod shapes;
mod support;
mod wakers;
mod watchdog;
