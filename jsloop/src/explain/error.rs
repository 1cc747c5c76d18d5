//! What can go wrong in reading a trace, asking about it, or writing a view.

use std::path::PathBuf;
use std::{fmt, io};

/// Why a trace could not be read, a question not answered, or a view not written.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a trace at all, for this reason.
    NotATrace(String),
    /// The trace is in this format, which only a later release reads.
    LaterVersion(u32),
    /// This table of the trace has an index that leads nowhere.
    Damaged(&'static str),
    /// The lines that were asked about are not two lines of the trace. The text says why.
    NoSuchLines(String),
    /// The word is not one that a `Schedule` is written as.
    NotASchedule(String),
    /// The schedule was made for another program, or for this one before it changed.
    ScheduleDoesNotFit {
        /// The schedule.
        word: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The file's name ends in none of `.html`, `.json` and `.trace`.
    UnknownView(PathBuf),
    /// The file is one that the program was read from.
    IsAnInput(PathBuf),
    /// The file cannot be written.
    CannotWrite(PathBuf, io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::NotATrace(reason) => write!(out, "this is not a jsloop trace: {reason}"),
            Error::LaterVersion(version) => {
                write!(out, "this trace has format version {version}, which needs a later jsloop")
            }
            Error::Damaged(table) => {
                write!(out, "this trace is damaged: its {table} do not fit the rest")
            }
            Error::NoSuchLines(reason) => out.write_str(reason),
            Error::NotASchedule(word) => write!(
                out,
                "{word:?} is not a schedule: copy the word that `jsloop explore` or a failed test \
                 prints, such as 0r151,3x1"
            ),
            Error::ScheduleDoesNotFit { word, problem } => write!(
                out,
                "the schedule {word} does not fit this program: {problem}. Was it made for another \
                 one, or before a change?"
            ),
            Error::UnknownView(name) => write!(
                out,
                "cannot tell which view {name:?} is for: end the name in .html for the stepper, in \
                 .json for Perfetto, or in .trace to ask about it later"
            ),
            Error::IsAnInput(name) => write!(
                out,
                "will not overwrite {}, which is one of this run's inputs: choose another name",
                name.display()
            ),
            Error::CannotWrite(name, error) => {
                write!(out, "cannot write {}: {error}", name.display())
            }
        }
    }
}

impl std::error::Error for Error {}

/// So that `?` works in a function whose errors are plain text.
impl From<Error> for String {
    fn from(error: Error) -> String {
        error.to_string()
    }
}
