//! What may a `then` callback or an async function return?
//!
//! JavaScript looks at a returned value when it runs, to see whether it is a promise. Rust has to
//! decide from the type, and these traits say how.

use std::any::type_name;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;

use super::Promise;
use crate::completion::{Never, ignored};
use crate::error::Error;

/// What a `then` callback or an async function returns.
///
/// | Return | JavaScript | The next `then` runs |
/// |---|---|---|
/// | a standard type, or `Ok(anything)` | `return value` | in the next microtask |
/// | `Err(error)` | `throw error` | in the next microtask, as a `catch` |
/// | a [`Promise`] | `return promise` | two microtasks later than that, at the soonest |
/// | a [`Resolution`] | whichever of those it holds | as above |
///
/// A callback that may either throw or return a promise returns a [`Resolution`]. `Ok(promise)`
/// would not wait for the promise, so a call that is given such a callback panics.
// The compiler shows this message for a value that is not `Clone`. `Plain` and `RejectsWith` have the
// other two. It leaves out the notes for an async block, so each first line has to say it all.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Clone`, so a promise cannot hold it, but a `jsloop::Task` can",
    label = "this returns `{Self}`",
    note = "a promise gives each reader a clone, while `Task::spawn` and `Task::blocking` have one \
            reader. Or derive `Clone`, or share the value in an `Rc`"
)]
pub trait Outcome {
    /// What the promise is fulfilled with.
    type Value: Clone + 'static;

    /// Says which of the three it is.
    fn into_resolution(self) -> Resolution<Self::Value>;
}

/// An [`Outcome`] whose value is a `T`, as [`Promise::catch`] needs. A callback that never returns
/// will do for any `T`.
#[diagnostic::on_unimplemented(
    message = "this must give the promise's own type, `{T}`, and not `{Self}`",
    note = "return a `{T}`, a `Result<{T}, jsloop::Error>` or a `Promise<{T}>`; \
            wrap a value of your own type in `Ok(..)`"
)]
pub trait OutcomeOf<T> {
    /// Says which of the three it is.
    fn into_resolution_of(self) -> Resolution<T>;
}

/// The three things that a callback can do to its promise. It can return one of these to choose
/// as it runs:
///
/// ```
/// use jsloop::{Resolution, prelude::*};
///
/// let waited = jsloop::block_on(async {
///     let checked = Promise::resolve(5).then(|ms| {
///         if ms > 1000 {
///             return Resolution::Throw(Error::new("too long"));
///         }
///         Resolution::Adopt(sleep(ms))
///     });
///     checked.await.map(|()| now())
/// });
/// assert!(waited.unwrap().unwrap().as_millis() >= 5);
/// ```
#[derive(Clone, Debug)]
pub enum Resolution<T> {
    /// Fulfil it.
    Value(T),
    /// Reject it.
    Throw(Error),
    /// Make it follow another.
    Adopt(Promise<T>),
}

/// Says that `T` is certainly neither a throw nor a promise.
///
/// One `Outcome` for all of these, and not one each, is what lets the compiler see that `|| 1` gives
/// a number before it has decided which sort. It is implemented for `()` and not for `T`, because
/// only then does the compiler prefer this message to `Outcome`'s.
#[diagnostic::on_unimplemented(
    message = "a promise cannot tell whether `{T}` is a value, a throw or another promise: wrap \
               a value of your own type in `Ok(..)`",
    label = "this returns `{T}`",
    note = "if it is not `Clone`, use `jsloop::Task`, which takes any type",
    note = "a future does nothing until it is started: return `spawn(async {{ .. }})`"
)]
pub trait Plain<T> {}

/// Nothing implements this. It is here for its message, which a `Result` with another error gets.
#[diagnostic::on_unimplemented(
    message = "a promise can fail only with a `jsloop::Error`, but a `jsloop::Task` can return \
               your `{E}`",
    label = "this can fail with `{E}`",
    note = "use `Task::spawn` or `Task::blocking`. Or convert the error: a standard one with \
            `.map_err(jsloop::Error::from)`, an `anyhow::Error` or a boxed one with `.or_throw()`"
)]
pub trait RejectsWith<E> {}

impl<T, E> Plain<Result<T, E>> for () where (): RejectsWith<E> {}

/// `Clone`, under a name that makes the compiler show `Outcome`'s message.
pub trait Shareable: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Shareable for T {}

/// Refuses a callback that returns `Ok(promise)`. JavaScript would wait for that promise, but to the
/// compiler it is `Ok(anything)`, and no impl can single it out. Its type's name can.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub(crate) fn refuse_wrapped_promise<O>() {
    #[inline(always)]
    fn starts_like<O, Example>() -> bool {
        const END: &str = "u8>, u8>";
        let example = type_name::<Result<Example, u8>>();
        type_name::<O>().starts_with(&example[..example.len() - END.len()])
    }
    assert!(
        !starts_like::<O, Promise<u8>>() && !starts_like::<O, Resolution<u8>>(),
        "this returns a promise inside `Ok(..)`, where nothing would wait for it as JavaScript \
         does. Write `Resolution::Adopt(promise)` for `Ok(promise)` and `Resolution::Throw(error)` \
         for `Err(error)`, or in async code `promise.await`. To pass a promise on without waiting \
         for it, write `Ok(Some(promise))`"
    );
}

macro_rules! values {
    ([$($generics:tt)*] $type:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::promise::Plain<$type> for () {}
    };
    ($generics:tt $($type:ty),+) => { $($crate::promise::values!($generics $type);)+ };
}
pub(crate) use values;

macro_rules! outcome {
    ($($(#[$hint:meta])? impl<$value:ident> for $type:ty $(where (): $bound:path)? { $resolve:path })*) => {$(
        $(#[$hint])?
        impl<$value: Shareable + 'static> Outcome for $type $(where (): $bound)? {
            type Value = $value;

            fn into_resolution(self) -> Resolution<$value> {
                $resolve(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$value> OutcomeOf<$value> for $type $(where (): $bound)? {
            fn into_resolution_of(self) -> Resolution<$value> {
                $resolve(self)
            }
        }
    )*};
}

outcome! {
    impl<T> for T where (): Plain<T> { Resolution::Value }
    #[diagnostic::do_not_recommend]
    impl<T> for Result<T, Error> { Resolution::from }
    #[diagnostic::do_not_recommend]
    impl<T> for Promise<T> { Resolution::Adopt }
    #[diagnostic::do_not_recommend]
    impl<T> for Resolution<T> { std::convert::identity }
}

ignored!([T] Promise<T>);

values! { [] (), bool, char, f32, f64, String, Error }
values! { [] i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize }
values! { [] std::time::Duration, std::time::Instant, std::time::SystemTime, std::cmp::Ordering }
values! { [] std::path::PathBuf, std::ffi::OsString, std::ffi::CString, std::thread::ThreadId }
values! { [] std::net::SocketAddr, std::net::IpAddr, std::net::Ipv4Addr, std::net::Ipv6Addr }
values! { [] std::io::ErrorKind, std::fs::Metadata, std::process::Output, std::process::ExitStatus }
values! { [T] Option<T>, Vec<T>, VecDeque<T>, LinkedList<T>, BinaryHeap<T>, BTreeSet<T> }
values! { [T] std::ops::Range<T>, std::ops::RangeInclusive<T>, std::cell::Cell<T>, std::cell::RefCell<T> }
values! { [T: ?Sized] &'static T, Box<T>, Rc<T>, Arc<T> }
values! { [T: ?Sized] std::rc::Weak<T>, std::sync::Weak<T> }
values! { [T] std::num::Wrapping<T>, std::num::Saturating<T>, std::cmp::Reverse<T> }
values! { [] NonZero<i32>, NonZero<i64>, NonZero<u8>, NonZero<u32>, NonZero<u64>, NonZero<usize> }
values! { [T: ?Sized + ToOwned] Cow<'static, T> }
values! { [T, const N: usize] [T; N] }
values! { [T, S] HashSet<T, S> }
values! { [K, V] BTreeMap<K, V> }
values! { [K, V, S] HashMap<K, V, S> }
values! { [A] (A,) }
values! { [A, B] (A, B) }
values! { [A, B, C] (A, B, C) }
values! { [A, B, C, D] (A, B, C, D) }
values! { [A, B, C, D, E] (A, B, C, D, E) }
values! { [A, B, C, D, E, F] (A, B, C, D, E, F) }
values! { [A, B, C, D, E, F, G] (A, B, C, D, E, F, G) }
values! { [A, B, C, D, E, F, G, H] (A, B, C, D, E, F, G, H) }

impl<T> From<Result<T, Error>> for Resolution<T> {
    fn from(result: Result<T, Error>) -> Self {
        result.map_or_else(Resolution::Throw, Resolution::Value)
    }
}

#[diagnostic::do_not_recommend]
impl Outcome for Never {
    type Value = ();

    fn into_resolution(self) -> Resolution<()> {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T> OutcomeOf<T> for Never {
    fn into_resolution_of(self) -> Resolution<T> {
        self
    }
}
