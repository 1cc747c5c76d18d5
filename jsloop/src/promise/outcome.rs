//! What may a `then` callback or an async function return?
//!
//! JavaScript looks at a returned value when it runs, to see whether it is a promise. Rust has to
//! decide from the type, and these traits say how.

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
#[diagnostic::on_unimplemented(
    message = "a promise cannot tell whether `{Self}` is a value, a throw or another promise",
    label = "this returns `{Self}`",
    note = "wrap a value of your own type in `Ok(..)`; the error type must be `jsloop::Error`, \
            which `Ok(fallible()?)` converts to",
    note = "a future does nothing until it is started: return `spawn(async {{ .. }})`"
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

/// The three things that a callback can do to its promise.
#[derive(Clone, Debug)]
pub enum Resolution<T> {
    /// Fulfil it.
    Value(T),
    /// Reject it.
    Throw(Error),
    /// Make it follow another.
    Adopt(Promise<T>),
}

/// A type that is certainly neither a throw nor a promise.
///
/// One `Outcome` for all of these, and not one each, is what lets the compiler see that `|| 1` gives
/// a number before it has decided which sort.
#[diagnostic::on_unimplemented(
    message = "a promise cannot tell whether `{Self}` is a value, a throw or another promise",
    note = "wrap a value of your own type in `Ok(..)`, as a `Result<{Self}, jsloop::Error>`"
)]
pub trait Plain {}

macro_rules! values {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::promise::Plain for $type {}
    };
    ($generics:tt $($type:ty),+) => { $($crate::promise::values!($generics $type);)+ };
}
pub(crate) use values;

macro_rules! outcome {
    ($(impl<$value:ident $(: $bound:ident)?> for $type:ty { $resolve:path })*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$value: Clone + 'static $(+ $bound)?> Outcome for $type {
            type Value = $value;

            fn into_resolution(self) -> Resolution<$value> {
                $resolve(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$value $(: $bound)?> OutcomeOf<$value> for $type {
            fn into_resolution_of(self) -> Resolution<$value> {
                $resolve(self)
            }
        }
    )*};
}

outcome! {
    impl<T: Plain> for T { Resolution::Value }
    impl<T> for Result<T, Error> { Resolution::from }
    impl<T> for Promise<T> { Resolution::Adopt }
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
