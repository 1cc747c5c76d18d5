//! How does one thread serve thousands of connections? It never waits for any one of them.
//!
//! Other threads and the operating system do the waiting. The poll phase sleeps until one of them
//! has something (`event_loop/wait.rs`), then runs a macrotask for each (`event_loop/poll_phase.rs`).

mod blocking;
mod channel;
mod channel_buffer;
pub mod fs;
mod latency;
#[cfg(feature = "net")]
pub mod net;
mod pool;
mod ports;
mod requests;
mod sockets;

pub use blocking::spawn_blocking;
pub use channel::{SendError, Sender, channel};
pub use latency::{MillisRange, latency};
pub(crate) use {channel::Channels, ports::Ports, requests::Requests, sockets::Sockets};

/// One loop's dealings with the world outside it.
pub(crate) struct Io {
    pub requests: Requests,
    pub channels: Channels,
    pub sockets: Sockets,
    pub ports: Ports,
}

impl Io {
    /// A socket keeps the loop alive only through the waker of the task that waits for it.
    pub fn keeps_alive(&self) -> bool {
        self.requests.count() > 0 || self.channels.count() > 0 || self.ports.any_keeps_alive()
    }

    /// Whether a poll phase would find something at once.
    pub fn has_work_now(&self) -> bool {
        self.requests.any_finished() || self.channels.any_ready() || self.ports.has_messages()
    }

    /// Makes a macrotask of everything that has finished.
    pub fn queue_finished(&self) {
        self.sockets.queue_ready();
        self.requests.queue_finished();
        self.channels.queue_values();
    }
}
