//! Writing to the user's terminal, or to whatever stands in for it.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use jsloop::Stream;

/// Writes `text` at once. If the reader has gone, as `head` does, the process ends quietly.
pub fn write(stream: Stream, text: &str) {
    let send = |to: &mut dyn Write| to.write_all(text.as_bytes()).and_then(|()| to.flush());
    match stream {
        Stream::Stdout => match send(&mut io::stdout()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
            Err(error) => {
                remark(&format!("cannot write the output: {error}"));
                std::process::exit(1);
            }
        },
        // There is nowhere left to complain.
        Stream::Stderr => drop(send(&mut io::stderr())),
    }
}

/// A line on stderr that is jsloop's own, and not the program's.
pub fn remark(text: &str) {
    write(Stream::Stderr, &format!("jsloop: {text}\n"));
}

/// Prints one of the library's views, in colour if stdout is a terminal that wants it.
pub fn print_view(view: impl Display) {
    let text = match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => format!("{view}"),
        _ => format!("{view:#}"),
    };
    write(Stream::Stdout, &text);
}
