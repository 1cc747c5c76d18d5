//! The stepper: a [`Trace`] as one web page that needs nothing else.
//!
//! The page is the trace, packed, and the scripts in this folder, which draw it. They know how to
//! show a step and nothing about why it happened: every sentence comes from the trace. Start
//! reading at `stepper.js`.

mod packed;

use super::model::Trace;

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!($name))),*] };
}

/// The viewer's ES modules by file name, each after those that it imports, for a page that puts
/// the stepper among other things.
pub const MODULES: &[(&str, &str)] = embed![
    "dom.js",
    "highlight.js",
    "code.js",
    "replay.js",
    "motion.js",
    "box.js",
    "fit.js",
    "stack.js",
    "variables.js",
    "promises.js",
    "holder.js",
    "pool.js",
    "ring.js",
    "picture.js",
    "screen.js",
    "machine.js",
    "output.js",
    "controls.js",
    "narration.js",
    "theme.js",
    "stepper.js",
    "listing.js",
    "unpack.js",
];

/// The viewer's style sheet.
pub const STYLE: &str = concat!(
    include_str!("theme.css"),
    include_str!("stepper.css"),
    include_str!("machine.css"),
    include_str!("screen.css"),
    include_str!("small.css"),
);

/// The stepper for `trace`, as a self-contained HTML document.
///
/// ```
/// use jsloop::explain::{Trace, page};
///
/// # fn save(trace: &Trace) -> std::io::Result<()> {
/// std::fs::write("run.html", page::render(trace))
/// # }
/// ```
pub fn render(trace: &Trace) -> String {
    // Only `<` can end a script element, and in JSON it only occurs inside strings.
    let json = pack(trace).replace('<', "\\u003c");
    let script = script_of(MODULES.iter().map(|&(_, text)| text).chain([include_str!("saved.js")]));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>jsloop</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
<body>
<noscript>This page needs JavaScript to step through the run.</noscript>
<script type="application/json" id="trace">{json}</script>
<script type="module">{script}</script>
</html>
"#
    )
}

/// What the stepper reads of `trace`, as compact JSON. `unpack.js` of the same release reads it.
pub fn pack(trace: &Trace) -> String {
    packed::to_json(trace)
}

/// ES modules joined into one script, by dropping their imports. Each import must be on one line,
/// each module must follow those that it imports, and no two may share a top-level name.
pub fn script_of<'a>(modules: impl IntoIterator<Item = &'a str>) -> String {
    let lines = modules.into_iter().flat_map(|text| text.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::Line;

    #[test]
    fn printed_markup_cannot_leave_the_json() {
        let text = "</script><!--<script>\u{2028}".to_owned();
        let console =
            vec![Line { text: text.clone(), stderr: false, open: false, alert: false, step: 0 }];
        let trace = Trace { console, ..Trace::default() };

        let page = render(&trace);

        let (_, rest) = page.split_once(r#"id="trace">"#).unwrap();
        let (json, _) = rest.split_once('<').unwrap();
        let json: serde_json::Value = serde_json::from_str(json).unwrap();
        assert_eq!(json[0][3][0]["text"], text);
    }

    #[test]
    fn a_long_run_costs_a_few_bytes_a_step() {
        let (_, trace) = crate::explain::record(|| {
            crate::run(|| (0..5000).for_each(|_| crate::queue_microtask(|| ())))
        });
        let empty = render(&Trace { sources: trace.sources.clone(), ..Trace::default() });

        assert!(render(&trace).len() - empty.len() < 15 * trace.steps.len());
    }

    #[test]
    fn every_import_is_bundled_before_its_user() {
        for (index, (name, text)) in MODULES.iter().enumerate() {
            for import in text.lines().filter(|line| line.starts_with("import ")) {
                let names =
                    |(earlier, _): &(&str, &str)| import.ends_with(&format!("/{earlier}\";"));
                assert!(MODULES[..index].iter().any(names), "{name}: {import}");
            }
        }
    }
}
