//! Tasks, timeouts and errors of Rust's own kind.
