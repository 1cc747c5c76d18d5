//! The machine that a program runs on.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::disk::{Disk, Request, Unresolved};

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

    /// Its files.
    fn disk(&self) -> Option<&dyn Disk> {
        None
    }

    /// The file that Node finds for `specifier`, when a module in `folder` asks for it.
    fn resolve(&self, _folder: &Path, _specifier: &str, _: Request) -> Result<PathBuf, Unresolved> {
        Err(Unresolved::NotFound)
    }

    /// Sends a request, if there is a network.
    fn fetch(&self, _: jsloop::Request) -> Option<jsloop::Promise<jsloop::Response>> {
        None
    }

    /// Fills `bytes` so that nobody can predict them.
    fn fill_random(&self, _bytes: &mut [u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
