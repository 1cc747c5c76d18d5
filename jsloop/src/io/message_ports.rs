//! In what order does Node deliver the messages of a `MessageChannel`?
//!
//! Port by port, oldest port first. A port is read until it is empty, so a message posted to the
//! port being read, or to a younger one, arrives in this same poll phase. One posted to an older
//! port waits a turn.

use crate::event_loop::{Core, Flow};
use crate::job::Job;

/// Node reads a port at most this often in a turn, or as often as it had messages at the start.
const READS_PER_PORT: usize = 1000;

impl Core {
    #[inline]
    pub(crate) fn serve_message_ports(&self) -> Flow {
        let mut from = 0;
        while let Some((port, waiting)) = self.first_port_from(from) {
            for _ in 0..waiting.max(READS_PER_PORT) {
                let Some(message) = self.read_port(port) else { break };
                self.end_lone_task(message.run())?;
            }
            let Some(next) = port.checked_add(1) else { break };
            from = next;
        }
        Ok(())
    }

    /// A message to an unref'd port arrives only if something else makes the loop turn again.
    #[inline]
    pub(crate) fn any_message_keeps_alive(&self) -> bool {
        self.port_messages.borrow().keys().any(|port| !self.unrefed_ports.borrow().contains(port))
    }

    #[inline]
    fn first_port_from(&self, from: u64) -> Option<(u64, usize)> {
        let ports = self.port_messages.borrow();
        ports.range(from..).next().map(|(&port, messages)| (port, messages.len()))
    }

    fn read_port(&self, port: u64) -> Option<Job> {
        let mut ports = self.port_messages.borrow_mut();
        let messages = ports.get_mut(&port)?;
        let message = messages.pop_front();
        if messages.is_empty() {
            ports.remove(&port);
        }
        message
    }
}
