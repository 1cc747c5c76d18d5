//! What the program does inside a callback: it prints, throws, and changes the page.

use super::Spans;
use crate::error::Error;
use crate::position::Caller;

impl Spans {
    pub fn log(&self, stream: &str, text: &str, at: Caller) {
        let (at, alert) = (self.position(at), self.next_print_is_alert.take().then_some(true));
        event!(self, "log", text, stream, alert, %at, column = at.column);
    }

    /// The next print is an alert.
    pub fn alert(&self) {
        self.next_print_is_alert.set(super::is_watched());
    }

    pub fn throw(&self, error: &Error, handled: bool) {
        event!(self, "throw", error = error.message(), handled, at = %error.position());
    }

    pub fn unhandled(&self, error: &Error) {
        event!(self, "unhandled", error = error.message(), at = %error.position());
    }

    /// A limit ends the run. `limit` is a sentence that names it.
    pub fn stopped(&self, limit: &str) {
        event!(self, "stopped", limit);
    }

    /// The document is no longer what was last painted.
    pub fn document_changed(&self) {
        if !self.document_has_changed.replace(true) {
            event!(self, "changed");
        }
    }

    /// The browser draws a frame.
    pub fn painted(&self, html: &str) {
        self.document_has_changed.set(false);
        event!(self, "paint", html);
    }
}
