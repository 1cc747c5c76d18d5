//! The module's edge: what `page/worker.js` calls, and what it provides.
//!
//! Names that cross that edge need `unsafe`. The argument is the same for each: the worker is ours,
//! it has these signatures, and it touches only the bytes that it is pointed at, during the call.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_long};
use std::io::{self, Write};
use std::time::Duration;

use crate::jobs::{self, Machine};

/// A call in JavaScript also uses the browser's own stack, which cannot be measured from here and
/// ends the job if it runs out. With this limit the engine's check comes first.
const JAVASCRIPT_STACK_BYTES: usize = 200 << 10;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn read_job(into: *mut u8, length: usize);
    fn write_reply(bytes: *const u8, length: usize);
    fn panicked(message: *const u8, length: usize);
    safe fn now_ms() -> f64;
    /// How many seconds the reader's clock is ahead of UTC at that moment.
    safe fn utc_offset(unix_seconds: f64) -> c_long;
}

#[unsafe(no_mangle)]
extern "C" fn answer_job(length: usize, seconds: u32) {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        // SAFETY: the worker reads the message's bytes.
        unsafe { panicked(message.as_ptr(), message.len()) }
    }));
    let mut job = vec![0; length];
    // SAFETY: the worker fills the vector's bytes.
    unsafe { read_job(job.as_mut_ptr(), job.len()) };
    let machine = Machine {
        clock: || Duration::from_secs_f64(now_ms() / 1000.0),
        time_limit: Duration::from_secs(seconds.into()),
        stack: JAVASCRIPT_STACK_BYTES,
    };
    jobs::answer(&job, machine, || Reply).expect("the worker takes every write");
}

struct Reply;

impl Write for Reply {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the worker reads the slice's bytes.
        unsafe { write_reply(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The start of C's `struct tm`. The offset is all that the engine reads.
#[repr(C)]
struct LocalTime {
    calendar: [c_int; 9],
    utc_offset: c_long,
}

/// The engine's `localtime_r` knows only UTC. The linker's `--wrap` sends its calls here instead,
/// with pointers to two of the caller's own variables.
#[unsafe(no_mangle)]
extern "C" fn __wrap_localtime_r(unix_seconds: &i64, local: *mut LocalTime) -> *mut LocalTime {
    let time = LocalTime { calendar: [0; 9], utc_offset: utc_offset(*unix_seconds as f64) };
    // SAFETY: `local` points to a whole `struct tm`.
    unsafe { local.write(time) };
    local
}
