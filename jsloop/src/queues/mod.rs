//! The queues in which work waits for its turn. The loop's phases empty them.

pub(crate) mod batch;
pub(crate) mod keep_alive;
pub(crate) mod macrotasks;
pub(crate) mod microtasks;
