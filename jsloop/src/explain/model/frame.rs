//! Calls, and their variables.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::source::At;

/// One call. The bottom frame of every stack is the running `Work`, under its label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The function's name, never empty.
    pub name: String,
    /// Where the function is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// The frame below it. Index into `Trace::frames`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    /// In JavaScript, the variables that it can see.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variables: Vec<Variable>,
}

/// A variable, as one [`Frame`] sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    /// Its name in the program.
    pub name: String,
    /// Each value that it had, in order.
    pub values: Vec<Value>,
}

/// What a [`Variable`] holds from one step on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Value {
    /// Index into `Trace::steps`.
    pub step: usize,
    /// A short form of the value, or `None` while it is out of scope or not known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Whether the function last saw another value here, perhaps before an `await`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changed: bool,
}
