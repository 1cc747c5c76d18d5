//! The lessons of jsloop, as data for the quiz, the playground and the tests.
//!
//! A lesson is a few files with one name: `NAME.rs`, whose opening comment holds the title and the
//! explanation; its JavaScript twin `NAME.js`; and `NAME.out`, what a real host printed for the
//! twin. Run one with `cargo run --example NAME`.
//!
//! ```
//! let lesson = jsloop_lessons::find("promise_before_timeout").unwrap();
//! assert_eq!(lesson.title(), "Script, microtasks, tasks");
//! assert_eq!(lesson.outputs(lesson.host).collect::<Vec<_>>(), ["S\nP\nT\n"]);
//! ```

#![warn(missing_docs)]

mod course;

pub use course::CHAPTERS;

/// Every lesson, in teaching order.
pub fn all() -> impl Iterator<Item = &'static Lesson> {
    CHAPTERS.iter().flat_map(|chapter| chapter.lessons)
}

/// The lesson that `cargo run --example NAME` runs.
pub fn find(name: &str) -> Option<&'static Lesson> {
    all().find(|lesson| lesson.name == name)
}

/// Lessons on one subject.
#[derive(Debug)]
pub struct Chapter {
    /// The subject, as the guide names it.
    pub title: &'static str,
    /// Its lessons, in teaching order.
    pub lessons: &'static [Lesson],
}

/// One small program that shows one rule.
#[derive(Debug)]
pub struct Lesson {
    /// The stem of its files.
    pub name: &'static str,
    /// The host that it is written for.
    pub host: Host,
    /// The same program in JavaScript.
    pub twin: Twin,
    /// When the twin expects a user to click the page's button, in ms from its start.
    pub clicks: &'static [u32],
    /// The routes that the playground opens it with, as JSON. The twin also runs without them.
    pub routes: Option<&'static str>,
    /// Each stdout that is right, and on which host. Empty for a lesson that prints measurements.
    pub recorded: &'static [(Host, &'static str)],
    /// The whole of `NAME.rs`.
    file: &'static str,
}

impl Lesson {
    /// The first line of the opening comment.
    pub fn title(&self) -> &'static str {
        self.comment().next().unwrap_or_default()
    }

    /// The paragraph under the title, on one line, with code in backticks. It gives the answer away.
    ///
    /// Later paragraphs of the comment are about the Rust program alone, and are left out.
    pub fn explanation(&self) -> String {
        let paragraph = self.comment().skip(2).take_while(|line| !line.is_empty());
        paragraph.collect::<Vec<_>>().join(" ")
    }

    /// The Rust program, without its opening comment.
    pub fn rust(&self) -> &'static str {
        let comment = self.file.split_inclusive('\n').take(self.comment().count());
        self.file[comment.map(str::len).sum()..].trim_start()
    }

    /// The twin, if `jsloop run --sandbox` and the playground can run it.
    pub fn playable(&self) -> Option<&'static str> {
        match self.twin {
            Twin::Playable(source) => Some(source),
            Twin::NodeOnly(_) | Twin::None => None,
        }
    }

    /// The twin, wherever it runs.
    pub fn javascript(&self) -> Option<&'static str> {
        match self.twin {
            Twin::Playable(source) | Twin::NodeOnly(source) => Some(source),
            Twin::None => None,
        }
    }

    /// What the lesson may print on `host`. A race has several, with the virtual clock's first.
    pub fn outputs(&self, host: Host) -> impl Iterator<Item = &'static str> {
        self.recorded.iter().filter(move |(on, _)| *on == host).map(|(_, output)| *output)
    }

    fn comment(&self) -> impl Iterator<Item = &'static str> {
        self.file.lines().map_while(|line| line.strip_prefix("//!")).map(str::trim)
    }
}

/// A lesson's JavaScript.
#[derive(Clone, Copy, Debug)]
pub enum Twin {
    /// It runs on a real host and in jsloop's sandbox.
    Playable(&'static str),
    /// It needs a module that only Node has, such as `net`.
    NodeOnly(&'static str),
    /// JavaScript has no such program.
    None,
}

/// Where JavaScript runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// Node, with the file as CommonJS.
    Node,
    /// Node, with the file as an ES module.
    NodeEsm,
    /// A page in a browser.
    Browser,
}

impl Host {
    /// The name that `--host` and `JSLOOP_HOST` take.
    pub fn name(self) -> &'static str {
        match self {
            Host::Node => "node",
            Host::NodeEsm => "esm",
            Host::Browser => "browser",
        }
    }
}
