//! What the program does inside a callback: it prints, settles, throws and calls.

use super::{Spans, if_watched};
use crate::error::Error;
use crate::position::{Caller, Position};

impl Spans {
    pub fn log(&self, stream: &str, text: &str, at: Caller) {
        let at = self.position(at);
        event!(self, "log", text, stream, %at, column = at.column);
    }

    #[inline]
    pub fn settle(&self, fulfilled: bool, reactions: u32) {
        let state = if fulfilled { "fulfilled" } else { "rejected" };
        if_watched(|| event!(self, "settle", state, reactions));
    }

    pub fn throw(&self, error: &Error, handled: bool) {
        event!(self, "throw", error = error.message(), handled, at = %error.position());
    }

    pub fn unhandled(&self, error: &Error) {
        event!(self, "unhandled", error = error.message(), at = %error.position());
    }

    pub fn push_frame(&self, name: &str, at: Position) {
        if_watched(|| {
            let frame = enter!(self, "frame", name, %at, column = at.column);
            self.frames.borrow_mut().push(frame);
        });
    }

    pub fn pop_frame(&self) {
        let frame = self.frames.borrow_mut().pop();
        drop(frame);
    }

    /// Closes the frames that a throw or an exit left open, innermost first.
    pub fn pop_frames_to(&self, depth: usize) {
        while self.frames.borrow().len() > depth {
            self.pop_frame();
        }
    }

    pub fn statement(&self, at: Position) {
        event!(self, "statement", %at, column = at.column);
    }
}
