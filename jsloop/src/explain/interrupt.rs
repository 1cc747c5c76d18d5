//! Ctrl-C on a program that is being explained.
//!
//! The loop's thread may be asleep or spinning, and a signal handler may do next to nothing. So the
//! handler only raises a flag, and a thread of our own does the rest.

use std::sync::{Arc, Mutex, Once, Weak};

pub(super) type LastWords = dyn Fn() + Send + Sync;

static WAITING: Mutex<Vec<Weak<LastWords>>> = Mutex::new(Vec::new());

/// For as long as `last_words` lives, Ctrl-C calls it before it ends the process.
pub(super) fn before_ctrl_c(last_words: &Arc<LastWords>) {
    static LISTEN: Once = Once::new();
    let mut waiting = WAITING.lock().expect("it is never held over a panic");
    waiting.retain(|it| it.strong_count() > 0);
    waiting.push(Arc::downgrade(last_words));
    LISTEN.call_once(listen);
}

#[cfg(target_family = "wasm")]
fn listen() {}

#[cfg(not(target_family = "wasm"))]
fn listen() {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    use signal_hook::{consts::SIGINT, flag, low_level};

    const PAUSE: Duration = Duration::from_millis(50);
    let (was_pressed, is_writing): (Arc<AtomicBool>, Arc<AtomicBool>) = Default::default();
    // Whoever presses it again does not want to wait for the view.
    flag::register_conditional_default(SIGINT, Arc::clone(&is_writing))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&was_pressed)))
        .expect("SIGINT can be handled");
    let watch = move || {
        while !was_pressed.load(Ordering::Relaxed) {
            std::thread::sleep(PAUSE);
        }
        // `timeout` sends its signal twice, to the process and to its group. That is one press.
        std::thread::sleep(PAUSE);
        is_writing.store(true, Ordering::Relaxed);
        let waiting = WAITING.lock().expect("it is never held over a panic").clone();
        waiting.iter().filter_map(Weak::upgrade).for_each(|last_words| last_words());
        _ = low_level::emulate_default_handler(SIGINT);
    };
    let thread = std::thread::Builder::new().name("jsloop-ctrl-c".into());
    thread.spawn(watch).expect("a thread can be started");
}
