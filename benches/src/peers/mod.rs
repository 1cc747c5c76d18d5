//! The same work on other Rust executors. They do not promise Node's order.

pub mod on_localpool;
pub mod on_tokio;
