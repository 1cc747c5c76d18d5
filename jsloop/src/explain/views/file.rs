//! Views that go to a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use crate::explain::error::Error;
use crate::explain::model::Trace;
use crate::explain::page;

/// A file that is known to be writable, and the view that its name asks for: the stepper for
/// `.html`, a Perfetto trace for `.json`, and for `.trace` the trace itself, to be asked about later.
#[derive(Clone, Debug)]
pub struct ViewFile {
    name: PathBuf,
    /// With links followed. The program may change its working directory before it is written.
    target: PathBuf,
    format: Format,
    /// Tells its draft from those of other threads.
    serial: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Page,
    Perfetto,
    Trace,
}

impl ViewFile {
    /// Checks a path before the program runs. Whatever is there stays as it is for now.
    ///
    /// # Errors
    ///
    /// If the name ends in none of `.html`, `.json` and `.trace`, or the file cannot be written.
    pub fn new(name: impl AsRef<Path>) -> Result<Self, Error> {
        static FILES: AtomicU32 = AtomicU32::new(0);
        let name = name.as_ref();
        let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match ending.to_str() {
            Some("html") => Format::Page,
            Some("json") => Format::Perfetto,
            Some("trace") => Format::Trace,
            _ => return Err(Error::UnknownView(name.to_owned())),
        };
        let serial = FILES.fetch_add(1, Ordering::Relaxed);
        let check = || {
            let target = fs::canonicalize(name).or_else(|_| path::absolute(name))?;
            let file = Self { name: name.to_owned(), target, format, serial };
            if file.target.exists() {
                File::options().append(true).open(&file.target)?;
            }
            if !file.is_special() {
                File::create_new(file.draft())?;
                fs::remove_file(file.draft())?;
            }
            Ok(file)
        };
        check().map_err(|error| Error::CannotWrite(name.to_owned(), error))
    }

    /// Refuses to be the same file as `input`, by whatever name or link.
    ///
    /// # Errors
    ///
    /// If it is.
    pub fn spare(&self, input: impl AsRef<Path>) -> Result<(), Error> {
        match fs::canonicalize(input) {
            Ok(input) if input == self.target => Err(Error::IsAnInput(self.name.clone())),
            _ => Ok(()),
        }
    }

    /// Writes the view, and returns a line that tells the user what to do with it.
    ///
    /// # Errors
    ///
    /// If the file cannot be written after all. Whatever was there is then left as it was.
    pub fn write(&self, trace: &Trace) -> Result<String, Error> {
        let written = if self.is_special() {
            File::create(&self.target).and_then(|file| self.write_to(file, trace))
        } else {
            self.replace(trace).inspect_err(|_| _ = fs::remove_file(self.draft()))
        };
        written.map_err(|error| Error::CannotWrite(self.name.clone(), error))?;

        let name = self.name.display();
        let mut line = match self.format {
            Format::Page => format!("wrote {name}: open it in a browser"),
            Format::Perfetto => format!("wrote {name}: open it at https://ui.perfetto.dev"),
            Format::Trace => {
                format!("wrote {name}: ask about it with `jsloop explain {name} --why A B`")
            }
        };
        let mut unread =
            trace.sources.iter().filter(|it| it.text.is_none() && it.package.is_none());
        if let Some(source) = unread.next().filter(|_| self.format == Format::Page) {
            line += &format!(
                ". It shows no code for {}, which was not found: run the program from its project's \
                 folder",
                source.name
            );
        }
        if trace.end.truncated {
            line = format!("{line}. {}", trace.sentence(trace.steps.len() - 1));
        }
        Ok(line)
    }

    /// A pipe or a device is written to, and never replaced.
    fn is_special(&self) -> bool {
        fs::metadata(&self.target).is_ok_and(|it| !it.is_file())
    }

    /// Where the view is written first, so that a failure spoils nothing.
    fn draft(&self) -> PathBuf {
        self.target.with_file_name(format!(".jsloop-{}-{}.part", std::process::id(), self.serial))
    }

    fn replace(&self, trace: &Trace) -> io::Result<()> {
        let draft = File::create_new(self.draft())?;
        if let Ok(old) = fs::metadata(&self.target) {
            draft.set_permissions(old.permissions())?;
        }
        self.write_to(draft, trace)?;
        fs::rename(self.draft(), &self.target)
    }

    fn write_to(&self, mut file: File, trace: &Trace) -> io::Result<()> {
        match self.format {
            Format::Page => file.write_all(page::render(trace).as_bytes()),
            Format::Perfetto => trace.write_perfetto(BufWriter::new(file)),
            Format::Trace => file.write_all(trace.to_json().as_bytes()),
        }
    }
}
