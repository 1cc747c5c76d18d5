//! The guide cannot drift from the lessons.
//!
//! What stands between `<!-- lesson NAME -->` and `<!-- end -->` is made from `examples/NAME.*`.
//! After changing a lesson, run these tests with `JSLOOP_BLESS=1` to write it anew.

use std::path::{Path, PathBuf};
use std::{env, fs};

use jsloop_lessons::{CHAPTERS, Host, Lesson};

use crate::support::root;

const OPEN: &str = "<!-- lesson ";
const CLOSE: &str = "<!-- end -->";

fn pages_in(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = paths.filter(|path| path.extension() == Some("md".as_ref())).collect();
    pages.sort();
    pages
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap()
}

fn render(lesson: &Lesson, in_rust: bool) -> String {
    let name = lesson.name;
    let place = |host| match host {
        Host::Node => "in Node",
        Host::NodeEsm => "as an ES module",
        Host::Browser => "in a browser",
    };
    let mut places: Vec<_> = lesson.recorded.iter().map(|(host, _)| place(*host)).collect();
    places.dedup();
    let (language, source, question) = match in_rust {
        true => ("rust", lesson.rust(), "What does it print?".to_string()),
        false => {
            let question = format!("What does it print {}?", places.join(", and what "));
            ("js", lesson.javascript().unwrap(), question)
        }
    };

    let mut text = format!("## `{name}`\n\n```{language}\n{source}```\n\n");
    text += &format!("<details>\n<summary>{question} Guess, then open this.</summary>\n\n");
    for (index, (host, output)) in lesson.recorded.iter().enumerate() {
        match index {
            0 => {}
            _ if *host == lesson.host => text += "Or, since this is a race:\n\n",
            _ => text += &format!("And {}:\n\n", place(*host)),
        }
        text += &format!("```text\n{output}```\n\n");
    }
    text += &format!("**{}.** {}\n\n</details>\n\n", lesson.title(), lesson.explanation());
    let (other, extension) = if in_rust { ("JavaScript", "js") } else { ("Rust", "rs") };
    text + &format!(
        "`cargo run --example {name}` · [in {other}](../../examples/{name}.{extension})\n"
    )
}

/// The page with its lessons made afresh, and their names.
fn refreshed(page: &str) -> (String, Vec<&str>) {
    let mut parts = page.split(OPEN);
    let (mut fresh, mut names) = (parts.next().unwrap().to_string(), Vec::new());
    for part in parts {
        let (marker, rest) = part.split_once(" -->").unwrap();
        let name = marker.trim_end_matches(" in Rust");
        let lesson = jsloop_lessons::find(name).unwrap_or_else(|| panic!("no lesson {name}"));
        let prose = rest.split_once(CLOSE).unwrap().1;
        fresh += &format!("{OPEN}{marker} -->\n{}{CLOSE}{prose}", render(lesson, name != marker));
        names.push(name);
    }
    (fresh, names)
}

#[test]
fn the_guide_shows_every_lesson_as_it_is_and_in_teaching_order() {
    let mut pages = pages_in("docs/guide");
    pages.retain(|page| !page.ends_with("README.md"));
    assert_eq!(pages.len(), CHAPTERS.len());
    for (number, (path, chapter)) in (1..).zip(pages.iter().zip(CHAPTERS)) {
        let page = read(path);
        assert_eq!(page.lines().next().unwrap(), format!("# {number}. {}", chapter.title));
        let (fresh, shown) = refreshed(&page);
        let with_an_order = chapter.lessons.iter().filter(|lesson| !lesson.recorded.is_empty());
        assert_eq!(shown, with_an_order.map(|lesson| lesson.name).collect::<Vec<_>>());
        if env::var_os("JSLOOP_BLESS").is_some() {
            fs::write(path, fresh).unwrap();
        } else {
            pretty_assertions::assert_eq!(page, fresh, "JSLOOP_BLESS=1 rewrites {path:?}");
        }
    }
}

#[test]
fn links_between_pages_lead_somewhere() {
    for page in ["", "docs", "docs/guide"].into_iter().flat_map(pages_in) {
        let text = read(&page);
        let prose = text.split("```").step_by(2);
        let targets = prose.flat_map(|prose| prose.split("](").skip(1));
        let files = targets.filter_map(|target| target.split([')', '#']).next());
        for file in files.filter(|file| !file.contains("://")) {
            assert!(page.parent().unwrap().join(file).exists(), "{page:?} links to {file}");
        }
    }
}
