//! How the views write numbers, names and the program's own text.

use std::borrow::Cow;

use super::trace::{At, HostName, Kind, Phase, Trace};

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
    if !text.contains(acts) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if acts(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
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

/// The host and the clock: `Node, virtual clock`.
pub(super) fn setting(host: HostName, virtual_clock: bool) -> String {
    let host = match host {
        HostName::Node => "Node",
        HostName::Esm => "Node with an ES module",
        HostName::Browser => "browser",
    };
    format!("{host}, {} clock", if virtual_clock { "virtual" } else { "real" })
}

/// What to call a work. `given` is the name of its function, or a whole phrase from the host.
pub(super) fn label(kind: Kind, given: Option<&str>, delay: Option<&str>) -> String {
    let sort = match (kind, given) {
        (Kind::Script, _) => "script",
        (Kind::Await, Some(function)) => return format!("rest of {function}"),
        (Kind::Wake, Some(function)) => return format!("poll of {function}"),
        (Kind::Hook, Some(event)) => return format!("{event} listener"),
        (Kind::Io | Kind::Message | Kind::Event | Kind::Combinator, Some(given)) => given,
        (_, Some(phrase)) if phrase.contains(' ') => return phrase.to_owned(),
        (Kind::Tick, _) => "nextTick",
        (Kind::Microtask, _) => "microtask",
        (Kind::Then, _) => "then",
        (Kind::Catch, _) => "catch",
        (Kind::Finally, _) => "finally",
        (Kind::Adopt, _) => "adopt promise",
        (Kind::Combinator, _) => "combinator",
        (Kind::Await, _) => "rest of async code",
        (Kind::Wake, _) => "poll of a future",
        (Kind::Promise, _) => "promise job",
        (Kind::Timeout, _) => "timeout",
        (Kind::Interval, _) => "interval",
        (Kind::Immediate, _) => "immediate",
        (Kind::Io, _) => "I/O",
        (Kind::Message, _) => "message",
        (Kind::Event, _) => "event",
        (Kind::Frame, _) => "animation frame",
        (Kind::Hook, _) => "listener",
    };
    // In JavaScript, a delay that is left out is NaN.
    let delay =
        delay.filter(|&delay| matches!(kind, Kind::Timeout | Kind::Interval) && delay != "NaN");
    let delay = delay.map_or(String::new(), |delay| format!(" {delay} ms"));
    match given.filter(|&given| given != sort && kind != Kind::Script) {
        Some(function) => format!("{function} [{sort}{delay}]"),
        None => format!("{sort}{delay}"),
    }
}

impl Trace {
    /// A position as `FILE:LINE`.
    pub fn position(&self, at: At) -> String {
        format!("{}:{}", self.sources[at.source].name, at.line)
    }

    /// How a sentence refers to a work: `the script`, or `` `timeout 5 ms` (line 3)``.
    pub(super) fn name(&self, work: usize) -> String {
        let work = &self.works[work];
        match (work.kind, work.at) {
            (Kind::Script, _) => format!("the {}", work.label),
            (_, Some(at)) => format!("`{}` (line {})", work.label, at.line),
            (_, None) => format!("`{}`", work.label),
        }
    }

    /// The sentence of a step.
    pub fn sentence(&self, step: usize) -> &str {
        &self.sentences[self.steps[step].says]
    }
}

pub(super) fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Script => "script",
        Phase::Timers => "timers",
        Phase::Poll => "poll",
        Phase::Check => "check",
        Phase::Tasks => "tasks",
        Phase::Render => "render",
        Phase::BeforeExit => "beforeExit",
        Phase::Exit => "exit",
    }
}
