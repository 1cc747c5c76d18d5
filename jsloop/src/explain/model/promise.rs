//! Promises, and what became of each.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::source::At;

/// One promise. What waits on it at a step are the works in `Place::Promise` whose `waits_on` it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Promise {
    /// The name of its variable, or else the call that made it: `p`, `load()`, `then #2`.
    pub label: String,
    /// Whether the label is a variable's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub named: bool,
    /// Whether the language or the host made it for its own use, so that a view may leave it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub internal: bool,
    /// Whether it is an async function's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of_async_function: bool,
    /// Whether it was made to wrap a thenable, or the promise of a subclass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wrapper: bool,
    /// Where it was made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// The step from which it exists.
    pub made: usize,
    /// The last step that concerns it, after which a view may put it away if it has settled.
    pub last_used: usize,
    /// If it was resolved with another promise, when and with which.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<Follows>,
    /// How it settled, unless it never did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settled: Option<Settled>,
    /// The works that tried to resolve it too late. Indices into `Trace::works`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub too_late: Vec<usize>,
}

/// A [`Promise`] is resolved with another, and stays pending until it has that one's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Follows {
    /// Index into `Trace::steps`.
    pub step: usize,
    /// Index into `Trace::promises`, or `None` for some other thenable.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leader: Option<usize>,
}

/// How a [`Promise`] settled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settled {
    /// Index into `Trace::steps`.
    pub step: usize,
    /// The work that settled it. Index into `Trace::works`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<usize>,
    /// Whether it was rejected, rather than fulfilled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rejected: bool,
    /// A short form of its value or reason.
    pub value: String,
}
