//! What one loop keeps for its promises.

use super::{Reactions, Rejections};
use crate::current::Part;

pub(crate) struct Promises {
    pub reactions: Reactions,
    pub rejections: Rejections,
}

impl Promises {
    pub fn lend<R>(&self, during: impl FnOnce() -> R) -> R {
        self.reactions.lend(|| self.rejections.lend(during))
    }
}
