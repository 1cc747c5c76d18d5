//! The queues in which work waits for its turn.

pub(crate) mod batch;
pub(crate) mod macrotasks;
pub(crate) mod queue;
