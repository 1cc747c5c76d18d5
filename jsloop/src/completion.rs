//! What may a callback return when nobody wants its value?

use crate::error::Error;

/// What a script, timer, tick or listener returns: `()`, or a `Result` whose `Err` is a throw.
/// A promise or a timer's handle is ignored, as in JavaScript.
#[diagnostic::on_unimplemented(
    message = "nobody receives the `{Self}` that this callback returns",
    label = "this returns `{Self}`",
    note = "end it with a semicolon, or return `Result<(), jsloop::Error>` to be able to throw",
    note = "to throw an error of another type, convert it with `?` or `.or_throw()`. To keep it \
            for somebody to await, use `jsloop::Task`",
    note = "a future does nothing until it is started: return `spawn(async {{ .. }})`"
)]
pub trait Completion {
    /// `Err` if it threw.
    fn into_result(self) -> Result<(), Error>;
}

/// `!`, which stable Rust lets us name only as what a function returns.
pub(crate) type Never = <fn() -> ! as never::Returns>::Output;

mod never {
    pub trait Returns {
        type Output;
    }

    impl<T> Returns for fn() -> T {
        type Output = T;
    }
}

#[diagnostic::do_not_recommend]
impl Completion for () {
    fn into_result(self) -> Result<(), Error> {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl Completion for Result<(), Error> {
    fn into_result(self) -> Result<(), Error> {
        self
    }
}

#[diagnostic::do_not_recommend]
impl Completion for Never {
    fn into_result(self) -> Result<(), Error> {
        self
    }
}

/// Lets a callback end in a call that gives one of our handles, without a semicolon.
macro_rules! ignored {
    ([$($generics:tt)*] $type:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::completion::Completion for $type {
            fn into_result(self) -> Result<(), $crate::error::Error> {
                Ok(())
            }
        }
    };
}
pub(crate) use ignored;
