//! The real disk.

use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, Metadata, OpenOptions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use jsloop_js::disk::{Access, Disk, Entry, OpenFile, Stream};

pub struct RealDisk;

static FILES_READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Every file that a run has opened to read, so that `--out` can refuse to overwrite one.
pub fn files_read() -> BTreeSet<PathBuf> {
    FILES_READ.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

impl Disk for RealDisk {
    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>> {
        // Node does this as it starts, so that thousands of files can be read at once.
        static RAISE_LIMIT: Once = Once::new();
        RAISE_LIMIT.call_once(|| _ = rlimit::increase_nofile_limit(u64::MAX));

        let mut options = OpenOptions::new();
        options.read(access.reads).write(access.writes).append(access.appends);
        options.truncate(access.truncates).create(access.creates.is_some());
        #[cfg(unix)]
        options.mode(access.creates.unwrap_or_default());
        let file = options.create_new(access.is_exclusive).open(path)?;
        if access.reads {
            FILES_READ.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        }
        Ok(Box::new(RealFile(file)))
    }

    fn describe(&self, path: &Path) -> io::Result<Entry> {
        fs::metadata(path).map(entry)
    }

    fn describe_link(&self, path: &Path) -> io::Result<Entry> {
        fs::symlink_metadata(path).map(entry)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        // On Windows, std's would start with `\\?\`, which Node's never does.
        dunce::canonicalize(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().display().to_string())).collect()
    }

    #[cfg_attr(not(unix), allow(unused))]
    fn create_folder(&self, path: &Path, mode: u32) -> io::Result<()> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        builder.mode(mode);
        builder.create(path)
    }

    fn remove_folder(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }

    fn remove_file(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }
}

struct RealFile(fs::File);

impl OpenFile for RealFile {
    fn stream(&mut self) -> &mut dyn Stream {
        &mut self.0
    }

    fn describe(&self) -> io::Result<Entry> {
        self.0.metadata().map(entry)
    }
}

fn entry(found: Metadata) -> Entry {
    let ms = |time: io::Result<SystemTime>| {
        let since = time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        since.unwrap_or_default().as_secs_f64() * 1e3
    };
    #[cfg(unix)]
    let (mode, changed, unix) = (
        found.mode(),
        found.ctime() as f64 * 1e3 + found.ctime_nsec() as f64 / 1e6,
        [
            found.dev(),
            found.nlink(),
            found.uid().into(),
            found.gid().into(),
            found.rdev(),
            found.blksize(),
            found.ino(),
            found.blocks(),
        ],
    );
    #[cfg(not(unix))]
    let (mode, changed, unix) = match found.file_type() {
        kind if kind.is_symlink() => (Entry::LINK, ms(found.modified()), [0; 8]),
        kind if kind.is_dir() => (Entry::FOLDER, ms(found.modified()), [0; 8]),
        _ => (Entry::FILE, ms(found.modified()), [0; 8]),
    };
    let times = [ms(found.accessed()), ms(found.modified()), changed, ms(found.created())];
    Entry { mode, size: found.len(), unix, times }
}
