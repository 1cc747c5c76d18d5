//! What is thrown, and what a promise is rejected with.

use std::any::Any;
use std::error::Error as StdError;
use std::fmt;
use std::iter::successors;
use std::panic::Location;
use std::sync::Arc;

use crate::position::Position;

/// JavaScript's `Error`. Returning it in an `Err` is a `throw`.
///
/// `?` converts any standard error into it, and it into a `Box<dyn std::error::Error>`. That first
/// conversion is why it cannot be a standard error itself. An `anyhow::Error` or a boxed error
/// comes in through [`or_throw`](OrThrow::or_throw), and [`into_std`](Self::into_std) goes back.
///
/// ```
/// fn parse(text: &str) -> Result<i32, jsloop::Error> {
///     Ok(text.parse()?)
/// }
/// let error = parse("x").unwrap_err();
/// assert_eq!(error.message(), "invalid digit found in string");
/// assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
/// ```
#[derive(Clone)]
pub struct Error(Arc<Details>);

type Threadsafe = dyn StdError + Send + Sync;

#[derive(Clone)]
struct Details {
    name: &'static str,
    message: String,
    made_at: Position,
    source: Option<Arc<dyn AsRef<Threadsafe> + Send + Sync>>,
    causes: Vec<Error>,
    is_rejection: bool,
    engine_key: Option<u64>,
}

impl Error {
    /// `new Error(message)`. It remembers the line that made it.
    #[track_caller]
    pub fn new(message: impl fmt::Display) -> Error {
        Error::at(Location::caller().into(), message)
    }

    /// `error.message`.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// `error.name`: `Error`, or one of jsloop's own `TypeError`, `AggregateError`, `AbortError`
    /// and `TimeoutError`.
    pub fn name(&self) -> &str {
        self.0.name
    }

    /// Where the error was made.
    pub fn position(&self) -> Position {
        self.0.made_at
    }

    /// The errors behind this one: each input's for [`Promise::any`](crate::Promise::any), in
    /// input order, or the signal's reason for an aborted sleep.
    pub fn causes(&self) -> &[Error] {
        &self.0.causes
    }

    /// The standard error that this one was converted from, or the first of that error's sources,
    /// that is an `E`.
    pub fn downcast_ref<E: StdError + 'static>(&self) -> Option<&E> {
        successors(self.source(), |&error| error.source()).find_map(<dyn StdError>::downcast_ref)
    }

    /// This error as a standard one, for `anyhow` and the like: `.map_err(Error::into_std)?`.
    /// [`or_throw`](OrThrow::or_throw) brings it back as it was, with its name and its source.
    pub fn into_std(self) -> impl StdError + Send + Sync + 'static {
        Standard(self)
    }

    /// Whether an uncaught error began as a rejection that nobody handled. Node calls this the
    /// exception's origin.
    pub fn is_rejection(&self) -> bool {
        self.0.is_rejection
    }

    pub(crate) fn at(made_at: Position, message: impl fmt::Display) -> Error {
        Error(Arc::new(Details {
            name: "Error",
            message: message.to_string(),
            made_at,
            source: None,
            causes: Vec::new(),
            is_rejection: false,
            engine_key: None,
        }))
    }

    /// The `Error` that `value` is, or that `?` has boxed into it.
    pub(crate) fn inside(value: &dyn Any) -> Option<&Error> {
        let boxed =
            value.downcast_ref::<Box<dyn StdError>>().and_then(|boxed| boxed.downcast_ref());
        boxed.map(|Standard(error)| error).or(value.downcast_ref())
    }

    pub(crate) fn named(self, name: &'static str) -> Error {
        self.edit(|details| details.name = name)
    }

    pub(crate) fn caused_by(self, causes: Vec<Error>) -> Error {
        self.edit(|details| details.causes = causes)
    }

    pub(crate) fn with_source(self, source: impl StdError + Send + Sync + 'static) -> Error {
        self.with_boxed_source(Box::new(source) as Box<Threadsafe>)
    }

    fn with_boxed_source(self, source: impl AsRef<Threadsafe> + Send + Sync + 'static) -> Error {
        self.edit(|details| details.source = Some(Arc::new(source)))
    }

    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        self.0.source.as_deref().map(|source| source.as_ref() as _)
    }

    /// The `Error` that `standard` is, if it came from [`into_std`](Self::into_std) or a box.
    fn undressed(standard: &(dyn StdError + 'static)) -> Option<Error> {
        standard.downcast_ref().map(|Standard(error)| error.clone())
    }

    pub(crate) fn into_rejection(self) -> Error {
        self.edit(|details| details.is_rejection = true)
    }

    pub(crate) fn with_engine_key(self, key: u64) -> Error {
        self.edit(|details| details.engine_key = Some(key))
    }

    pub(crate) fn engine_key(&self) -> Option<u64> {
        self.0.engine_key
    }

    fn edit(mut self, change: impl FnOnce(&mut Details)) -> Error {
        change(Arc::make_mut(&mut self.0));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.message())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}\n    at {}", self.name(), self.message(), self.position())
    }
}

impl<E: StdError + Send + Sync + 'static> From<E> for Error {
    #[track_caller]
    fn from(source: E) -> Error {
        match Error::undressed(&source) {
            Some(error) => error,
            None => Error::new(&source).with_source(source),
        }
    }
}

/// Lets `?` throw an error that is not a standard one itself, but holds one: an `anyhow::Error`, an
/// `eyre::Report` or a `Box<dyn std::error::Error>`. The prelude imports it.
///
/// ```
/// use jsloop::prelude::*;
///
/// fn parse(text: &str) -> Result<u32, Box<dyn std::error::Error + Send + Sync>> {
///     Ok(text.parse()?)
/// }
/// fn double(text: &str) -> Result<u32, Error> {
///     Ok(parse(text).or_throw()? * 2)
/// }
/// assert!(double("x").unwrap_err().downcast_ref::<std::num::ParseIntError>().is_some());
/// ```
///
/// An [`Error`] may cross threads, so it keeps only the message of a box that is not `Send` and
/// `Sync`. `IS_KEPT` tells the two sorts apart, and is always inferred.
pub trait OrThrow<T, const IS_KEPT: bool> {
    /// Converts the error, which remembers this line.
    #[track_caller]
    fn or_throw(self) -> Result<T, Error>;
}

impl<T, E: AsRef<Threadsafe> + Send + Sync + 'static> OrThrow<T, true> for Result<T, E> {
    fn or_throw(self) -> Result<T, Error> {
        match self {
            Ok(value) => Ok(value),
            Err(held) => Err(match Error::undressed(held.as_ref()) {
                Some(error) => error,
                None => Error::new(held.as_ref()).with_boxed_source(held),
            }),
        }
    }
}

impl<T> OrThrow<T, false> for Result<T, Box<dyn StdError>> {
    fn or_throw(self) -> Result<T, Error> {
        match self {
            Ok(value) => Ok(value),
            Err(boxed) => Err(match Error::undressed(&*boxed) {
                Some(error) => error,
                None => Error::new(boxed),
            }),
        }
    }
}

impl From<Error> for Box<dyn StdError + Send + Sync> {
    fn from(error: Error) -> Self {
        Box::new(Standard(error))
    }
}

impl From<Error> for Box<dyn StdError> {
    fn from(error: Error) -> Self {
        Box::new(Standard(error))
    }
}

/// An [`Error`] dressed as a standard one.
struct Standard(Error);

impl fmt::Display for Standard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for Standard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, out)
    }
}

impl StdError for Standard {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        // A report lists each source after the message, so one that would repeat it is left out.
        let source = self.0.source()?;
        if source.to_string() == self.0.message() { source.source() } else { Some(source) }
    }
}

/// The error of parsing a [`Host`](crate::Host) or a [`Clock`](crate::Clock). Its message lists
/// the names that there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseNameError {
    pub(crate) what: &'static str,
    pub(crate) name: String,
    pub(crate) choices: &'static str,
}

impl fmt::Display for ParseNameError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "there is no {} {:?}: use {}", self.what, self.name, self.choices)
    }
}

impl StdError for ParseNameError {}

impl From<ParseNameError> for String {
    fn from(error: ParseNameError) -> String {
        error.to_string()
    }
}

/// What a caught panic said.
pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref().copied()).unwrap_or("a value that is not text")
}
