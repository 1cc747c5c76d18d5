//! How does one thread serve thousands of connections? It never waits for any one of them.
//!
//! Other threads and the operating system do the waiting. The poll phase sleeps until one of them
//! has something (`wait.rs`), then runs a task for each (`poll.rs`).

pub(crate) mod blocking;
pub(crate) mod channel;
pub mod fs;
pub(crate) mod line;
mod message_ports;
#[cfg(feature = "net")]
pub mod net;
pub(crate) mod pool;
pub(crate) mod ports;
pub(crate) mod requests;
