//! Views that go to a file.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{self, Path, PathBuf};

use super::page;
use super::trace::Trace;

/// A file that is known to be writable, and the view that its name asks for: the stepper for
/// `.html`, a Perfetto trace for `.json`.
#[derive(Clone, Debug)]
pub struct ViewFile {
    name: PathBuf,
    /// The program may change its working directory before the view is written.
    absolute: PathBuf,
    is_page: bool,
}

impl ViewFile {
    /// Checks a path before the program runs. Whatever is there stays as it is for now.
    ///
    /// # Errors
    ///
    /// If the name ends in neither `.html` nor `.json`, or the file cannot be written.
    pub fn new(name: impl AsRef<Path>) -> Result<Self, String> {
        let name = name.as_ref();
        let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "html" && ending != "json" {
            return Err(format!(
                "cannot tell which view {name:?} is for: end the name in .html for the stepper, or \
                 in .json for Perfetto"
            ));
        }
        let check = || {
            let absolute = path::absolute(name)?;
            match File::create_new(&absolute) {
                Ok(_) => fs::remove_file(&absolute)?,
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
                Err(_) => _ = File::options().append(true).create(true).open(&absolute)?,
            }
            Ok(Self { name: name.to_owned(), absolute, is_page: ending == "html" })
        };
        check().map_err(|error| cannot_write(name, &error))
    }

    /// Writes the view, and returns a line that tells the user what to do with it.
    ///
    /// # Errors
    ///
    /// If the file cannot be written after all.
    pub fn write(&self, trace: &Trace) -> Result<String, String> {
        let (written, advice) = if self.is_page {
            (fs::write(&self.absolute, page::render(trace)), "open it in a browser")
        } else {
            let file = File::create(&self.absolute).map(BufWriter::new);
            (file.and_then(|file| trace.write_perfetto(file)), "open it at https://ui.perfetto.dev")
        };
        written.map_err(|error| cannot_write(&self.name, &error))?;
        let mut line = format!("wrote {}: {advice}", self.name.display());
        if trace.end.truncated {
            line = format!("{line}. {}", trace.sentence(trace.steps.len() - 1));
        }
        Ok(line)
    }
}

fn cannot_write(name: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", name.display())
}
