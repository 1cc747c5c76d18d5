//! What a [`System`](crate::System) offers if it has files.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// The file system calls that `fs` and the module loader are built on.
pub trait Disk {
    /// Opens a file.
    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn OpenFile>>;

    /// What is at `path`, after following links.
    fn describe(&self, path: &Path) -> io::Result<Entry>;

    /// What is at `path`, even if that is a link.
    fn describe_link(&self, path: &Path) -> io::Result<Entry> {
        self.describe(path)
    }

    /// The absolute path with no links in it.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// Makes one folder, with these Unix permissions.
    fn create_folder(&self, path: &Path, mode: u32) -> io::Result<()>;

    /// Removes an empty folder.
    fn remove_folder(&self, path: &Path) -> io::Result<()>;

    /// Removes a file or a link.
    fn remove_file(&self, path: &Path) -> io::Result<()>;

    /// Moves a file or folder, replacing a file that is there.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// The first `most` bytes of a file.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut file = self.open(path, Access { reads: true, ..Access::default() })?;
        file.stream().take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// What a file is opened for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    /// It may be read.
    pub reads: bool,
    /// It may be written.
    pub writes: bool,
    /// Every write goes to its end.
    pub appends: bool,
    /// It is emptied first.
    pub truncates: bool,
    /// It is made, with these Unix permissions, if it is not there.
    pub creates: Option<u32>,
    /// It must not be there yet.
    pub is_exclusive: bool,
}

/// A file that [`Disk::open`] has opened. Dropping it closes it.
pub trait OpenFile {
    /// Its bytes.
    fn stream(&mut self) -> &mut dyn Stream;

    /// What it is now.
    fn describe(&self) -> io::Result<Entry>;
}

/// What can be done with an open file's bytes.
pub trait Stream: Read + Write + Seek {}

impl<T: Read + Write + Seek> Stream for T {}

/// A file, folder or link, with the fields of Node's `Stats`. One that is not known is 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// Its kind and permissions, as on Unix.
    pub mode: u32,
    /// Its length in bytes.
    pub size: u64,
    /// `dev`, `nlink`, `uid`, `gid`, `rdev`, `blksize`, `ino` and `blocks`.
    pub unix: [u64; 8],
    /// When it was last read, written and changed, and when it was made, in ms since 1970.
    pub times: [f64; 4],
}

impl Entry {
    /// The `mode` of an ordinary file.
    pub const FILE: u32 = 0o100_644;
    /// The `mode` of an ordinary folder.
    pub const FOLDER: u32 = 0o040_755;
    /// The `mode` of a symbolic link.
    pub const LINK: u32 = 0o120_777;

    pub(crate) fn is_folder(&self) -> bool {
        const KIND: u32 = 0o170_000;
        self.mode & KIND == Self::FOLDER & KIND
    }
}

/// How a module is asked for. A package may offer each way a different file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// By `require`.
    Require,
    /// By `import`.
    Import,
}

/// Why a specifier leads to no file.
#[derive(Clone, Debug)]
pub enum Unresolved {
    /// Nothing is there.
    NotFound,
    /// A package is there, and is broken or does not export it.
    Refused {
        /// Node's code for this.
        code: &'static str,
        /// A sentence for the user.
        message: String,
    },
}
