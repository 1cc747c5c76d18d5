//! Whole files, read and written on the pool.
//!
//! ```
//! # let path = std::env::temp_dir().join(format!("jsloop-doc-{}", std::process::id()));
//! use jsloop::fs;
//!
//! let text = jsloop::block_on(async {
//!     fs::write(&path, "hello").await?;
//!     fs::read_to_string(&path).await
//! });
//! assert_eq!(text.unwrap().unwrap(), "hello");
//! # std::fs::remove_file(path).unwrap();
//! ```
//!
//! An error names the path and the cause, and [`downcast_ref`](crate::Error::downcast_ref) gives
//! the [`std::io::Error`].

use std::io;
use std::panic::Location;
use std::path::Path;

use super::blocking::promise_from_pool;
use crate::error::Error;
use crate::promise::Promise;

// Node makes one request a turn: open, stat, read and close; or open, write and close. We make one
// trip to the pool, and hold the result back for as many turns. A file that does not open fails
// here at the same, later turn, which is one of Node's orders.
const READ_TURNS: u32 = 4;
const WRITE_TURNS: u32 = 3;

/// `fs.promises.readFile(path)`.
#[track_caller]
pub fn read(path: impl AsRef<Path>) -> Promise<Vec<u8>> {
    request("read", path.as_ref(), READ_TURNS, |path| std::fs::read(path))
}

/// `fs.promises.readFile(path, 'utf8')`, except that a file which is not UTF-8 is an error.
#[track_caller]
pub fn read_to_string(path: impl AsRef<Path>) -> Promise<String> {
    request("read", path.as_ref(), READ_TURNS, |path| std::fs::read_to_string(path))
}

/// `fs.promises.writeFile(path, contents)`. The write is finished even if nobody awaits it.
#[track_caller]
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Promise<()> {
    let contents = contents.as_ref().to_vec();
    request("write", path.as_ref(), WRITE_TURNS, move |path| std::fs::write(path, contents))
}

#[track_caller]
fn request<T: Clone + Send + 'static>(
    verb: &'static str,
    path: &Path,
    turns: u32,
    action: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
) -> Promise<T> {
    let (at, label) = (Location::caller(), || format!("{verb} {}", path.display()));
    let path = path.to_owned();
    promise_from_pool(verb, label, turns, move || {
        action(&path).map_err(|cause| {
            Error::at(at.into(), format!("cannot {verb} {}: {cause}", path.display()))
                .with_source(cause)
        })
    })
}
