//! The machine that a program runs on.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The only way in which this crate reaches the disk, the network, the environment or real time.
/// Each default is that of a machine with nothing on it.
pub trait System: Send + Sync {
    /// Real time since any fixed moment.
    fn elapsed(&self) -> Duration;

    /// Tells the user something about the run, apart from what the program prints.
    fn warn(&self, _text: &str) {}

    /// The name of the local time zone, such as `Europe/Paris`.
    fn time_zone(&self) -> Option<String> {
        None
    }

    /// The environment's variables.
    fn environment(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The working directory.
    fn current_dir(&self) -> PathBuf {
        PathBuf::from("/")
    }

    /// `process.pid`.
    fn process_id(&self) -> u32 {
        1
    }

    /// The whole of a file.
    fn read(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}
