//! Text for a terminal: measured in columns, escaped, and styled only on request.

use std::borrow::Cow;
use std::fmt;

use anstyle::{AnsiColor, Style};
use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};
use unicode_width::UnicodeWidthStr;

use super::words::escaped;

/// No line of a view is wider than this.
pub(super) const WIDTH: usize = 100;

pub(super) const PLAIN: Style = Style::new();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const PRINTED: Style = AnsiColor::Green.on_default().bold();
pub(super) const JOB: Style = AnsiColor::Magenta.on_default().bold();
pub(super) const TASK: Style = AnsiColor::Cyan.on_default().bold();
pub(super) const WARNING: Style = AnsiColor::Yellow.on_default();

/// Breaks text into harmless lines of at most `width` columns.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let text = escaped(text);
    if text.width() <= width {
        return vec![text.into_owned()];
    }
    // textwrap's defaults change with the features that other crates turn on.
    let options = textwrap::Options::new(width)
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    // A number stays with its word. The tie is a private character, one column wide, which
    // `escaped` spells out.
    let text = text.replace("(line ", "(line\u{e000}").replace(" ms", "\u{e000}ms");
    let mut lines = Vec::new();
    // textwrap measures letter by letter, which makes some emoji too narrow.
    for line in textwrap::wrap(&text, options) {
        let line = line.replace('\u{e000}', " ");
        let mut rest = &*line;
        loop {
            let (head, tail) = rest.split_at(fitting(rest, width));
            lines.push(head.to_owned());
            rest = tail;
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// Harmless text of at most `width` columns, with its end cut off if need be.
pub(super) fn clip(text: &str, width: usize) -> Cow<'_, str> {
    let text = escaped(text);
    if text.width() <= width {
        return text;
    }
    format!("{}…", &text[..fitting(&text, width - 1)]).into()
}

/// The length in bytes of the longest start of `text` that fits, and at least of one character.
fn fitting(text: &str, width: usize) -> usize {
    if text.width() <= width {
        return text.len();
    }
    let ends = text.char_indices().map(|(start, c)| start + c.len_utf8());
    // Marks of no width could go on for ever, and each would measure the text again.
    let ends = ends.take(width * 8).enumerate();
    ends.take_while(|&(n, end)| n == 0 || text[..end].width() <= width)
        .last()
        .map_or(0, |(_, end)| end)
}

/// Writes lines to a formatter, in colour if it was given the `#` flag.
pub(super) struct Pen<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    /// The column that the cursor is in.
    column: usize,
}

impl<'a, 'b> Pen<'a, 'b> {
    pub(super) fn new(out: &'a mut fmt::Formatter<'b>) -> Self {
        Self { out, column: 0 }
    }

    /// Moves right to `column` and writes text that is already harmless.
    pub(super) fn put(&mut self, column: usize, style: Style, text: &str) -> fmt::Result {
        const SPACES: &str = match std::str::from_utf8(&[b' '; WIDTH]) {
            Ok(spaces) => spaces,
            Err(_) => unreachable!(),
        };
        if text.is_empty() {
            return Ok(());
        }
        let gap = column.saturating_sub(self.column);
        self.out.write_str(&SPACES[..gap])?;
        self.column += gap + text.width();
        if self.out.alternate() {
            write!(self.out, "{style}{text}{style:#}")
        } else {
            self.out.write_str(text)
        }
    }

    pub(super) fn end_line(&mut self) -> fmt::Result {
        self.column = 0;
        self.out.write_str("\n")
    }

    /// Writes text from `column` to the right margin, on as many lines as it needs.
    pub(super) fn paragraph(&mut self, column: usize, style: Style, text: &str) -> fmt::Result {
        self.lines(column, style, &wrap(text, WIDTH - column))
    }

    pub(super) fn lines(&mut self, column: usize, style: Style, lines: &[String]) -> fmt::Result {
        lines.iter().try_for_each(|line| {
            self.put(column, style, line)?;
            self.end_line()
        })
    }
}
