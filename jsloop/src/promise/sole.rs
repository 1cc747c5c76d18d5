//! A promise with a single reader, whose value can therefore be moved out and need not be `Clone`.

use super::Promise;

impl<T> Promise<T> {
    pub(crate) fn is_settled(&self) -> bool {
        self.cell.peek().is_some()
    }

    /// Of a pending promise with one resolver: whether it has no other handle, and no `then`.
    pub(crate) fn has_no_other_reader(&self) -> bool {
        self.cell.owners() <= 2
    }

    /// The value of a fulfilled promise that was never cloned, and whose resolver has gone.
    pub(crate) fn into_value(self) -> T {
        let result = self.cell.try_unwrap().ok().map(|cell| cell.into_result());
        result.and_then(Result::ok).expect("it is fulfilled, and this is its only handle")
    }
}
