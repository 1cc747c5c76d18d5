//! The real machine, as a program sees it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use jsloop::Stream;
use jsloop_js::{Options, System};

use crate::terminal;

struct Machine {
    started: Instant,
}

/// The default settings, on this machine and at this moment.
pub fn options() -> Options {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Options {
        seed: fastrand::u64(..),
        epoch_ms: since_epoch.as_millis() as i64,
        ..Options::new(Arc::new(Machine { started: Instant::now() }))
    }
}

impl System for Machine {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn warn(&self, text: &str) {
        terminal::write(Stream::Stderr, &format!("jsloop: {text}\n"));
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

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path)
    }
}
