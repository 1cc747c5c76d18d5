//! How the views write numbers and the program's own text.

use std::borrow::Cow;

use crate::output::spelled_out;

/// A whole number with its thousands marked: `99,998`.
pub(super) fn number(n: usize) -> String {
    match n {
        0..1000 => n.to_string(),
        _ => format!("{},{:03}", number(n / 1000), n % 1000),
    }
}

/// `1 microtask`, `2 microtasks`.
pub(super) fn count(n: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(n), if n == 1 { "" } else { "s" })
}

/// A time to a tenth of a millisecond: `0 ms`, `1.2 ms`, `2,000 ms`.
pub(super) fn ms(time: f64) -> String {
    let tenths = (time * 10.0).round() as usize;
    match tenths % 10 {
        0 => format!("{} ms", number(tenths / 10)),
        tenth => format!("{}.{tenth} ms", number(tenths / 10)),
    }
}

/// The same text, to open a sentence.
pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The program's text, made harmless to a terminal: whatever would move the cursor, change the
/// colour or turn the line around is spelled out.
pub(super) fn escaped(text: &str) -> Cow<'_, str> {
    let acts = |c: char| {
        c.is_control()
            || matches!(c, '\u{e000}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if text.contains(acts) { spelled_out(text, acts).into() } else { text.into() }
}

/// The start of the program's text, short enough to stand inside a sentence. It holds no backtick,
/// since those mark code there.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let mut short: String = first_line.chars().take(LONGEST).collect();
    if short.len() < text.trim_end_matches('\n').len() {
        short.push('…');
    }
    short.replace('`', "'")
}

/// `1st`, `2nd`, `13th`.
pub(super) fn ordinal(n: usize) -> String {
    let suffix = match (n % 10, n % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{}{suffix}", number(n))
}

/// A path without its folders.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The text with each number in it replaced by `#`, and those numbers.
pub(super) fn split_numbers(text: &str) -> (String, Vec<&str>) {
    let (mut shape, mut numbers, mut rest) = (String::new(), Vec::new(), text);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, tail) = rest.split_at(start);
        let end = tail.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(tail.len());
        let digits = tail[..end].trim_end_matches('.');
        shape.extend([before, "#"]);
        numbers.push(digits);
        rest = &tail[digits.len()..];
    }
    (shape + rest, numbers)
}
