//! Views that go to a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use crate::explain::error::Error;
use crate::explain::model::Trace;
use crate::explain::page;

/// A file that is known to be writable, and the view that its name asks for: the stepper for
/// `.html`, a Perfetto trace for `.json`.
#[derive(Clone, Debug)]
pub struct ViewFile {
    name: PathBuf,
    /// With links followed. The program may change its working directory before it is written.
    target: PathBuf,
    is_page: bool,
}

impl ViewFile {
    /// Checks a path before the program runs. Whatever is there stays as it is for now.
    ///
    /// # Errors
    ///
    /// If the name ends in neither `.html` nor `.json`, or the file cannot be written.
    pub fn new(name: impl AsRef<Path>) -> Result<Self, Error> {
        let name = name.as_ref();
        let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "html" && ending != "json" {
            return Err(Error::UnknownView(name.to_owned()));
        }
        let check = || {
            let target = fs::canonicalize(name).or_else(|_| path::absolute(name))?;
            let file = Self { name: name.to_owned(), target, is_page: ending == "html" };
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

        let advice = if self.is_page { "in a browser" } else { "at https://ui.perfetto.dev" };
        let mut line = format!("wrote {}: open it {advice}", self.name.display());
        let mut unread =
            trace.sources.iter().filter(|it| it.text.is_none() && it.package.is_none());
        if let Some(source) = unread.next().filter(|_| self.is_page) {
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
        self.target.with_file_name(format!(".jsloop-{}.part", std::process::id()))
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
        match self.is_page {
            true => file.write_all(page::render(trace).as_bytes()),
            false => trace.write_perfetto(BufWriter::new(file)),
        }
    }
}
