//! Does anything in a queue keep the loop alive? Each timer and immediate does until it is unref'd.

/// How many members of one queue keep the loop alive. Each member has a flag that says if it does.
#[derive(Default)]
pub(crate) struct KeepingAlive(usize);

impl KeepingAlive {
    /// Counts a new member, and gives its flag.
    #[inline]
    pub fn add(&mut self) -> bool {
        self.0 += 1;
        true
    }

    /// `ref` or `unref`.
    #[inline]
    pub fn set(&mut self, flag: &mut bool, keeps_alive: bool) {
        self.remove(std::mem::replace(flag, keeps_alive));
        self.0 += usize::from(keeps_alive);
    }

    /// A member with this flag has left.
    #[inline]
    pub fn remove(&mut self, flag: bool) {
        self.0 -= usize::from(flag);
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.0 > 0
    }
}
