//! A task that waits only for its turn.

use crate::key::Key;
use crate::raw::Job;

/// Timers and requests stay in their own tables until they run, so that they can still be cleared.
pub(crate) enum Ready {
    Timer(Key),
    Request(Key),
    Job(Job),
}
