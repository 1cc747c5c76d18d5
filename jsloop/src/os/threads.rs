//! Which other threads might be working for a test?
//!
//! Tests share a process, so most of its threads are other tests. Linux lets us sort them out: it
//! lists them in `/proc`, and a thread that is given no name inherits its parent's. So a test's
//! thread takes a name that no other has, and whatever else has that name is its offspring. Where
//! there is no `/proc`, the answer is always [`Others::Unknown`].

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::thread;

const THREADS: &str = "/proc/self/task";
/// How a test's thread is named, before its number.
const TEST: &str = "jsloop#";
/// How our own threads are named. The loop knows of their work without looking.
const OURS: &str = "jsloop-";

/// The threads that have been recognised, by their folders in `/proc`.
struct Known {
    tests: BTreeSet<PathBuf>,
    /// Most processes have none, and then a test that begins has nothing to read.
    libraries: BTreeSet<PathBuf>,
}

fn known() -> MutexGuard<'static, Known> {
    static KNOWN: Mutex<Known> =
        Mutex::new(Known { tests: BTreeSet::new(), libraries: BTreeSet::new() });
    KNOWN.lock().expect("it is never held over a panic")
}

/// The strongest sign that another thread works for this one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Others {
    /// The process has no thread that could.
    None,
    /// Nothing suggests one.
    Unknown,
    /// It has one that may as well be another test, or another test's.
    Stranger,
    /// A library's thread, such as `futures-timer`, has run since the test began. All tests share it.
    Library,
    /// The test has started a thread or a process that is still alive.
    Offspring,
}

/// The process's threads, as seen from one test.
pub(crate) struct Census {
    own: Option<PathBuf>,
    name: String,
    /// How each library's thread stood when the test began.
    at_start: Vec<(PathBuf, Option<Status>)>,
}

impl Census {
    /// The main thread keeps its name, which is the one that `ps` shows.
    pub fn begin() -> Census {
        let name = if thread::current().name() == Some("main") { program() } else { rename() };
        let link = fs::read_link("/proc/thread-self").ok();
        let own = link.and_then(|link| Some(Path::new(THREADS).join(link.file_name()?)));
        known().tests.extend(own.clone());
        let libraries = known().libraries.clone();
        let with_status = |thread: PathBuf| (thread.clone(), Status::of(&thread));
        Census { own, name, at_start: libraries.into_iter().map(with_status).collect() }
    }

    pub fn take(&self) -> Others {
        // A listing can skip a thread if another ends meanwhile, so there are two.
        let listings = [(); 2].into_iter().flat_map(|()| fs::read_dir(THREADS)).flatten();
        let threads: BTreeSet<_> = listings.flatten().map(|thread| thread.path()).collect();
        if threads.is_empty() {
            return Others::Unknown;
        }
        if fs::read("/proc/thread-self/children").is_ok_and(|children| !children.is_empty()) {
            return Others::Offspring;
        }
        // The first thread has the process's own number, and only waits for the tests.
        let harness = Path::new(THREADS).join(std::process::id().to_string());
        let others = threads
            .into_iter()
            .filter(|thread| *thread != harness && !known().tests.contains(thread));
        others.map(|thread| self.judge(thread)).max().unwrap_or(Others::None)
    }

    fn judge(&self, thread: PathBuf) -> Others {
        let Ok(name) = fs::read_to_string(thread.join("comm")) else { return Others::None };
        match name.trim_end() {
            name if name == self.name => Others::Offspring,
            name if name.starts_with(OURS) => Others::None,
            // A test is named by its Rust path, which can hold none of these. A thread that has just
            // been made for one still has the program's name, which can.
            name if name.contains(['-', ' ', '/', '.']) && name != program() => {
                let now = Status::of(&thread);
                let has_slept_through = now.as_ref().is_some_and(|status| status.is_asleep)
                    && self.at_start.iter().any(|(it, then)| *it == thread && *then == now);
                known().libraries.insert(thread);
                if has_slept_through { Others::Unknown } else { Others::Library }
            }
            _ => Others::Stranger,
        }
    }
}

impl Drop for Census {
    /// The system gives a thread's number out again.
    fn drop(&mut self) {
        self.own.as_ref().map(|own| known().tests.remove(own));
    }
}

/// Gives this thread a new name as far as the system is concerned. Rust's name for it stays.
fn rename() -> String {
    static TESTS: AtomicU32 = AtomicU32::new(1);
    let name = format!("{TEST}{}", TESTS.fetch_add(1, Relaxed));
    let comm = fs::File::options().write(true).open("/proc/thread-self/comm");
    let _ = comm.and_then(|mut comm| comm.write_all(name.as_bytes()));
    name
}

/// The main thread's name.
fn program() -> String {
    fs::read_to_string("/proc/self/comm").unwrap_or_default().trim_end().into()
}

#[derive(PartialEq)]
struct Status {
    is_asleep: bool,
    times_gone_to_sleep: u64,
}

impl Status {
    fn of(thread: &Path) -> Option<Status> {
        let text = fs::read_to_string(thread.join("status")).ok()?;
        let field = |name| text.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        Some(Status {
            is_asleep: field("State:")?.starts_with('S'),
            times_gone_to_sleep: field("voluntary_ctxt_switches:")?.parse().ok()?,
        })
    }
}
