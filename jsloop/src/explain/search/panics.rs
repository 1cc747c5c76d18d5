//! A search expects panics by the hundred, and reports them itself. So it hushes the panic hook.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{set_hook, take_hook};
use std::sync::Once;

use crate::error::panic_message;

thread_local! {
    static IS_HUSHED: Cell<bool> = const { Cell::new(false) };
    static LAST_PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// While this lives, a panic on this thread prints nothing. Other threads' panics print as before.
pub(crate) struct Hush {
    was_hushed: bool,
}

impl Hush {
    pub fn new() -> Hush {
        static HOOK: Once = Once::new();
        // The hook cannot be changed by a thread that is panicking.
        if !std::thread::panicking() {
            HOOK.call_once(|| {
                let earlier = take_hook();
                set_hook(Box::new(move |panic| match IS_HUSHED.get() {
                    true => LAST_PLACE
                        .set(panic.location().map(|at| format!("{}:{}", at.file(), at.line()))),
                    false => earlier(panic),
                }));
            });
        }
        LAST_PLACE.set(None);
        Hush { was_hushed: IS_HUSHED.replace(true) }
    }

    /// The message of the panic that has just been caught, and its line.
    pub fn describe(&self, payload: &(dyn Any + Send)) -> String {
        let message = panic_message(payload);
        LAST_PLACE.take().map_or(message.to_owned(), |place| format!("{message} (at {place})"))
    }
}

impl Drop for Hush {
    fn drop(&mut self) {
        IS_HUSHED.set(self.was_hushed);
    }
}
