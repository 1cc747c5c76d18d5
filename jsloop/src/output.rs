//! Where printed text goes.

use std::cell::RefCell;

use crate::current::part;

/// One of the two standard streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stream {
    /// What the program logs.
    Stdout,
    /// Its errors, and jsloop's own warnings.
    Stderr,
}

pub(crate) type Sink = Box<dyn FnMut(Stream, &str)>;

#[derive(Default)]
pub(crate) struct Output(Option<RefCell<Sink>>);

part!(Output);

impl Output {
    pub fn to(sink: Sink) -> Output {
        Output(Some(RefCell::new(sink)))
    }

    pub fn write(&self, stream: Stream, text: &str) {
        // What the sink itself logs cannot go to the sink, which would log again for ever.
        let sink = self.0.as_ref().and_then(|sink| sink.try_borrow_mut().ok());
        match (sink, stream) {
            (Some(mut sink), _) => sink(stream, text),
            // Only the macros are captured by `cargo test`.
            (None, Stream::Stdout) => print!("{text}"),
            (None, Stream::Stderr) => eprint!("{text}"),
        }
    }

    /// One of jsloop's own reports.
    pub fn report(&self, text: &str) {
        self.write(Stream::Stderr, &format!("{}\n", printable(text)));
    }
}

/// As [`Output::report`], when no loop is running.
pub(crate) fn warn(problem: &str) {
    Output::default().report(&format!("jsloop: {problem}"));
}

/// Keeps an error's message from steering the terminal.
pub(crate) fn printable(text: &str) -> String {
    spelled_out(text, |character| character.is_control() && !matches!(character, '\n' | '\t'))
}

/// `text`, with an escape such as `\u{1b}` for each character that `is_harmful`.
pub(crate) fn spelled_out(text: &str, is_harmful: impl Fn(char) -> bool) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match is_harmful(character) {
            true => safe.extend(character.escape_default()),
            false => safe.push(character),
        }
    }
    safe
}
