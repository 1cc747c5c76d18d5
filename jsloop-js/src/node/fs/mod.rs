//! The system calls under `fs`. Each does its work at once; `js/fs.js` decides when that is.
//!
//! A call that fails throws just its code, such as `"ENOENT"`, and the script words the error.

mod memory;

use std::cell::{OnceCell, RefCell};
use std::io::{self, ErrorKind, Read, SeekFrom};
use std::path::Path;

use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result, TypedArray};

use self::memory::Memory;
use crate::disk::{Access, Disk, Entry, OpenFile};
use crate::engine::state;
use crate::inspect::raw::bytes;
use crate::value;

/// Node's first free descriptor is about here.
const FIRST_DESCRIPTOR: usize = 17;

#[derive(Default)]
struct Files {
    sandbox: OnceCell<Memory>,
    /// By descriptor, less [`FIRST_DESCRIPTOR`].
    open: RefCell<Vec<Option<Box<dyn OpenFile>>>>,
    /// The places in `open` that are free again.
    closed: RefCell<Vec<usize>>,
}

pub fn natives<'js>(host: &Object<'js>) -> Result<()> {
    let calls = Object::new(host.ctx().clone())?;
    macro_rules! on_disk {
        ($name:literal, |$disk:ident, $path:ident $(, $more:ident: $type:ty)*| $call:expr) => {
            calls.set($name, Func::from(|ctx: Ctx<'js>, path: String $(, $more: $type)*| {
                let $path = Path::new(&path);
                with_disk(&ctx, |$disk| $call)
            }))?
        };
    }
    on_disk!("stat", |disk, path| disk.describe(path).map(fields));
    on_disk!("lstat", |disk, path| disk.describe_link(path).map(fields));
    on_disk!("realpath", |disk, path| disk.real_path(path).map(|it| it.display().to_string()));
    on_disk!("scandir", |disk, path| disk.list(path));
    on_disk!("mkdir", |disk, path, mode: u32| disk.create_folder(path, mode));
    on_disk!("rmdir", |disk, path| disk.remove_folder(path));
    on_disk!("unlink", |disk, path| disk.remove_file(path));
    on_disk!("rename", |disk, path, to: String| disk.rename(path, Path::new(&to)));
    calls.set("open", Func::from(open))?;
    calls.set("close", Func::from(close))?;
    calls.set("read", Func::from(read))?;
    calls.set("write", Func::from(write))?;
    let describe =
        |ctx: Ctx<'js>, fd| with_file(&ctx, fd, None, |file| file.describe().map(fields));
    calls.set("fstat", Func::from(describe))?;
    host.set("systemCalls", calls)
}

/// Node's name for an error of the system.
pub fn code_of(error: &io::Error) -> &'static str {
    // These have no kind of their own in Rust, and one number on every Unix.
    match (error.kind(), error.raw_os_error().filter(|_| cfg!(unix))) {
        (_, Some(1)) => "EPERM",
        (_, Some(9)) | (ErrorKind::Unsupported, _) => "EBADF",
        (_, Some(24)) => "EMFILE",
        (ErrorKind::NotFound, _) => "ENOENT",
        (ErrorKind::PermissionDenied, _) => "EACCES",
        (ErrorKind::ResourceBusy, _) => "EBUSY",
        (ErrorKind::AlreadyExists, _) => "EEXIST",
        (ErrorKind::CrossesDevices, _) => "EXDEV",
        (ErrorKind::NotADirectory, _) => "ENOTDIR",
        (ErrorKind::IsADirectory, _) => "EISDIR",
        (ErrorKind::InvalidInput, _) => "EINVAL",
        (ErrorKind::StorageFull, _) => "ENOSPC",
        (ErrorKind::ReadOnlyFilesystem, _) => "EROFS",
        (ErrorKind::InvalidFilename, _) => "ENAMETOOLONG",
        (ErrorKind::DirectoryNotEmpty, _) => "ENOTEMPTY",
        _ => "EIO",
    }
}

fn thrown<T>(ctx: &Ctx, result: io::Result<T>) -> Result<T> {
    result.or_else(|error| Err(ctx.throw(value::string(ctx, code_of(&error))?)))
}

fn with_disk<T>(ctx: &Ctx, call: impl FnOnce(&dyn Disk) -> io::Result<T>) -> Result<T> {
    let state = state(ctx);
    let files = state.part::<Files>();
    let disk = state.system().disk().filter(|_| !state.options.sandbox);
    thrown(ctx, call(disk.unwrap_or_else(|| files.sandbox.get_or_init(|| Memory::new(ctx)))))
}

/// With a `position`, the call works there and leaves the file's own position alone.
fn with_file<T>(
    ctx: &Ctx,
    fd: usize,
    position: Option<u64>,
    call: impl FnOnce(&mut dyn OpenFile) -> io::Result<T>,
) -> Result<T> {
    let files = state(ctx).part::<Files>();
    let mut open = files.open.borrow_mut();
    let file = fd.checked_sub(FIRST_DESCRIPTOR).and_then(|at| open.get_mut(at)?.as_deref_mut());
    let result = file.ok_or(ErrorKind::Unsupported.into()).and_then(|file| {
        let Some(position) = position else { return call(file) };
        let before = file.stream().stream_position()?;
        file.stream().seek(SeekFrom::Start(position))?;
        let result = call(file);
        file.stream().seek(SeekFrom::Start(before)).and(result)
    });
    thrown(ctx, result)
}

/// `flags` is one of Node's, such as `r` or `wx+`.
fn open(ctx: Ctx, path: String, flags: String, mode: u32) -> Result<usize> {
    let has = |flag| flags.contains(flag);
    let access = Access {
        reads: has('r') || has('+'),
        writes: !has('r') || has('+'),
        appends: has('a'),
        truncates: has('w'),
        creates: (!has('r')).then_some(mode),
        is_exclusive: has('x'),
    };
    let file = with_disk(&ctx, |disk| disk.open(Path::new(&path), access))?;
    let files = state(&ctx).part::<Files>();
    let mut open = files.open.borrow_mut();
    let at = files.closed.borrow_mut().pop().unwrap_or_else(|| {
        open.push(None);
        open.len() - 1
    });
    open[at] = Some(file);
    Ok(FIRST_DESCRIPTOR + at)
}

fn close(ctx: Ctx, fd: usize) -> Result<()> {
    with_file(&ctx, fd, None, |_| Ok(()))?;
    let files = state(&ctx).part::<Files>();
    files.open.borrow_mut()[fd - FIRST_DESCRIPTOR] = None;
    files.closed.borrow_mut().push(fd - FIRST_DESCRIPTOR);
    Ok(())
}

fn read(ctx: Ctx<'_>, fd: usize, most: u64, position: Option<u64>) -> Result<TypedArray<'_, u8>> {
    let mut bytes = Vec::new();
    with_file(&ctx, fd, position, |file| file.stream().take(most).read_to_end(&mut bytes))?;
    TypedArray::new_copy(ctx, bytes)
}

fn write(ctx: Ctx, fd: usize, data: TypedArray<u8>, position: Option<u64>) -> Result<()> {
    with_file(&ctx, fd, position, |file| file.stream().write_all(&bytes(&data)))
}

/// The numbers of a `Stats`, in Node's order.
fn fields(Entry { mode, size, unix, times }: Entry) -> Vec<f64> {
    let [dev, nlink, uid, gid, rdev, blksize, ino, blocks] = unix;
    let counts = [dev, mode.into(), nlink, uid, gid, rdev, blksize, ino, size, blocks];
    counts.into_iter().map(|count| count as f64).chain(times).collect()
}
