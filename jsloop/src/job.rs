//! A callback that waits to be run.

pub(crate) use crate::memory::{Callback, Job};
