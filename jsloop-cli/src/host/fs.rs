//! The disk, as far as a program may see it. `js/fs.js` builds the `fs` module on this.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};

use super::errors::{coded, throw};
use super::text::byte_array;
use crate::engine::{State, touch};
use crate::value::{self, define, text};

const FILE: u32 = 0o100_644;
const DIRECTORY: u32 = 0o040_755;
const LINK: u32 = 0o120_777;

/// The whole numbers of a `Stats`, in Node's order. One that is not known is 0.
const COUNTS: [&str; 10] =
    ["dev", "mode", "nlink", "uid", "gid", "rdev", "blksize", "ino", "size", "blocks"];

/// Node refuses to read a longer file in one piece.
const MAX_FILE_BYTES: u64 = i32::MAX as u64;

/// `host.fs(operation, path)`: does the work at once, and throws Node's error if it fails.
pub fn call(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (operation, path) =
        (text(args.get_or_undefined(0), cx)?, text(args.get_or_undefined(1), cx)?);
    let state = touch(cx)?;
    let outcome = if state.options.sandbox {
        own_file(&operation, Path::new(&path), &state, cx)
    } else {
        on_disk(&operation, Path::new(&path), cx)
    };
    outcome.unwrap_or_else(|error| {
        Err(throw(failure(&error, &operation, &path, state.options.sandbox, cx)))
    })
}

/// The sandbox answers from memory, so that no path can lead anywhere else.
fn own_file(
    operation: &str,
    path: &Path,
    state: &State,
    cx: &mut Context,
) -> io::Result<JsResult<JsValue>> {
    let program = &state.program;
    if path != program.path && Path::new(".").join(path) != Path::new(".").join(&program.name) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    match operation {
        "read" => Ok(byte_array(program.saved.as_bytes(), cx)),
        "access" => Ok(Ok(JsValue::undefined())),
        "scandir" => Err(ErrorKind::NotADirectory.into()),
        _ => Ok(Ok(stats(FILE, program.saved.len() as u64, None, cx))),
    }
}

fn on_disk(operation: &str, path: &Path, cx: &mut Context) -> io::Result<JsResult<JsValue>> {
    let found = if operation == "lstat" { fs::symlink_metadata(path) } else { fs::metadata(path) }?;
    Ok(match operation {
        "read" if found.len() > MAX_FILE_BYTES => return Err(ErrorKind::FileTooLarge.into()),
        "read" => byte_array(&fs::read(path)?, cx),
        "access" => Ok(JsValue::undefined()),
        "scandir" => {
            let names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name()));
            let mut names = names.collect::<io::Result<Vec<_>>>()?;
            names.sort();
            Ok(value::array(names.iter().map(|name| value::string(&name.to_string_lossy())), cx))
        }
        _ => {
            let mode = if found.is_dir() {
                DIRECTORY
            } else if found.is_symlink() {
                LINK
            } else {
                FILE
            };
            Ok(stats(mode, found.len(), Some(&found), cx))
        }
    })
}

fn stats(mode: u32, size: u64, found: Option<&Metadata>, cx: &Context) -> JsValue {
    let stats = JsObject::with_object_proto(cx.intrinsics());
    COUNTS.into_iter().for_each(|name| define(&stats, name, 0));
    define(&stats, "mode", mode);
    define(&stats, "size", size as f64);
    type Time = fn(&Metadata) -> io::Result<SystemTime>;
    let times: [(&str, Time); 4] = [
        ("atimeMs", Metadata::accessed),
        ("mtimeMs", Metadata::modified),
        ("ctimeMs", Metadata::modified),
        ("birthtimeMs", Metadata::created),
    ];
    for (name, time) in times {
        let time = found.and_then(|found| time(found).ok()?.duration_since(UNIX_EPOCH).ok());
        define(&stats, name, time.unwrap_or_default().as_secs_f64() * 1000.0);
    }
    #[cfg(unix)]
    if let Some(found) = found {
        use std::os::unix::fs::MetadataExt;
        let changed = found.ctime() as f64 * 1e3 + found.ctime_nsec() as f64 / 1e6;
        define(&stats, "ctimeMs", changed);
        let known = [
            found.dev(),
            found.mode().into(),
            found.nlink(),
            found.uid().into(),
            found.gid().into(),
            found.rdev(),
            found.blksize(),
            found.ino(),
            size,
            found.blocks(),
        ];
        COUNTS.into_iter().zip(known).for_each(|(name, count)| define(&stats, name, count as f64));
    }
    stats.into()
}

fn failure(
    error: &io::Error,
    operation: &str,
    path: &str,
    sandbox: bool,
    cx: &mut Context,
) -> JsObject {
    let (errno, code, meaning) = match error.kind() {
        ErrorKind::NotFound => (-2, "ENOENT", "no such file or directory"),
        ErrorKind::PermissionDenied if sandbox => {
            (-13, "EACCES", "the sandbox allows only the program's own file")
        }
        ErrorKind::PermissionDenied => (-13, "EACCES", "permission denied"),
        ErrorKind::NotADirectory => (-20, "ENOTDIR", "not a directory"),
        ErrorKind::IsADirectory => (-21, "EISDIR", "illegal operation on a directory"),
        ErrorKind::FileTooLarge => (-27, "EFBIG", "file too large"),
        ErrorKind::InvalidFilename => (-36, "ENAMETOOLONG", "name too long"),
        _ => (-5, "EIO", "i/o error"),
    };
    // A directory opens well enough, and fails only when it is read.
    let is_open = code == "EISDIR";
    let syscall = if operation == "read" && !is_open { "open" } else { operation };
    let subject = if is_open { String::new() } else { format!(" '{path}'") };
    let error =
        coded(JsNativeError::error(), code, format!("{code}: {meaning}, {syscall}{subject}"), cx);
    // Node lists `errno` first.
    let _ = error.delete_property_or_throw(boa_engine::js_string!("code"), cx);
    define(&error, "errno", errno);
    define(&error, "code", value::string(code));
    define(&error, "syscall", value::string(syscall));
    if !is_open {
        define(&error, "path", value::string(path));
    }
    error
}
