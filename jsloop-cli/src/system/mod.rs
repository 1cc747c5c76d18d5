//! The real machine, as a program sees it.

mod disk;
mod packages;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use jsloop_js::disk::{Disk, Request, Unresolved};
use jsloop_js::{Options, System};

pub use self::disk::files_read;
use crate::terminal;

struct Machine {
    started: Instant,
    packages: packages::Packages,
}

/// The default settings, on this machine and at this moment.
pub fn options() -> Options {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Options {
        seed: fastrand::u64(..),
        epoch_ms: since_epoch.as_millis() as i64,
        ..Options::new(Arc::new(Machine { started: Instant::now(), packages: Default::default() }))
    }
}

impl System for Machine {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn warn(&self, text: &str) {
        terminal::remark(text);
    }

    fn time_zone(&self) -> Option<String> {
        let linked = || {
            let file = std::fs::read_link("/etc/localtime").ok()?;
            Some(file.to_str()?.split_once("zoneinfo/")?.1.to_owned())
        };
        std::env::var("TZ").ok().or_else(linked)
    }

    fn environment(&self) -> Vec<(String, String)> {
        let text = |it: std::ffi::OsString| it.to_string_lossy().into_owned();
        std::env::vars_os().map(|(name, value)| (text(name), text(value))).collect()
    }

    fn current_dir(&self) -> PathBuf {
        std::env::current_dir().unwrap_or_else(|_| PathBuf::from("/"))
    }

    fn process_id(&self) -> u32 {
        std::process::id()
    }

    fn disk(&self) -> Option<&dyn Disk> {
        Some(&disk::RealDisk)
    }

    fn resolve(&self, folder: &Path, specifier: &str, how: Request) -> Result<PathBuf, Unresolved> {
        self.packages.resolve(folder, specifier, how)
    }

    fn fetch(&self, request: jsloop::Request) -> Option<jsloop::Promise<jsloop::Response>> {
        Some(jsloop::fetch(request))
    }

    fn fill_random(&self, bytes: &mut [u8]) -> io::Result<()> {
        getrandom::fill(bytes).map_err(|cause| io::Error::other(cause.to_string()))
    }
}
