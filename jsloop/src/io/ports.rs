//! The loop's ends of its [channels](crate::channel).

use std::collections::VecDeque;

use crate::key::{Key, LoopId};
use crate::memory::table::Table;
use crate::queues::macrotasks::Macrotasks;

/// How a port stands after a read.
pub(crate) enum PortState {
    Empty,
    MayHaveMore,
    /// Empty, and its last sender has gone.
    Closed,
}

/// Turns at most so many messages into tasks, whatever the messages' type.
pub(crate) type Port = Box<dyn FnMut(usize, &Macrotasks) -> PortState>;

pub(crate) struct Ports {
    pub open: Table<Option<Port>>,
    /// Those with messages, served in turn so that one flood cannot starve another channel.
    pub ringing: VecDeque<Key>,
}

impl Ports {
    pub fn new(owner: LoopId) -> Self {
        Ports { open: Table::new(owner), ringing: VecDeque::new() }
    }
}
