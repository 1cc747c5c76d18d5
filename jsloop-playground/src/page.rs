//! Puts the files of `page/` and the stepper's together, as one HTML document.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use jsloop::explain::page as stepper;

macro_rules! embed {
    ($($name:literal),* $(,)?) => { [$(include_str!(concat!("../page/", $name))),*] };
}

/// Each after those that it imports. They are joined into one, so they share no top-level name.
const MODULES: &[&str] = &embed![
    "program.js",
    "storage.js",
    "library.js",
    "drafts.js",
    "links.js",
    "server.js",
    "workers.js",
    "api.js",
    "entries.js",
    "notice.js",
    "files.js",
    "history.js",
    "indent.js",
    "editor.js",
    "source.js",
    "panel.js",
    "guess.js",
    "why.js",
    "hosts.js",
    "routes.js",
    "twin.js",
    "clicks.js",
    "session.js",
    "menu.js",
    "blurb.js",
    "shelf.js",
    "share.js",
    "toolbar.js",
    "desk.js",
    "playground.js",
    "embedded.js",
    "main.js",
];
const STYLES: &[&str] = &embed!["panels.css", "dialogs.css", "playground.css"];

/// The page loads nothing. Only the server's page may make a request, and only to its server.
const POLICY: &str = "default-src 'none'; base-uri 'none'; form-action 'none'; \
                      style-src 'unsafe-inline'; img-src data:; script-src 'unsafe-inline'";

/// The page that posts its jobs to `/job`.
pub fn for_server() -> String {
    document("; connect-src 'self'", "")
}

/// The page that does its own jobs, with this crate's WebAssembly module, gzipped.
pub fn standalone(module: &[u8]) -> String {
    let (module, worker) = (BASE64_STANDARD.encode(module), include_str!("../page/worker.js"));
    let engine = format!(
        "<script type=\"text/plain\" id=\"worker\">{worker}</script>\n\
         <script type=\"text/plain\" id=\"module\">{module}</script>\n"
    );
    document(" 'wasm-unsafe-eval'; worker-src blob:", &engine)
}

fn document(allowed: &str, engine: &str) -> String {
    let icon = BASE64_STANDARD.encode(include_str!("../page/icon.svg"));
    let style = stepper::STYLE.to_owned() + &STYLES.concat();
    let theirs = stepper::script_of(stepper::MODULES.iter().map(|&(_, text)| text));
    // In a block of their own, so that they need not avoid the stepper's private names.
    let ours = stepper::script_of(MODULES.iter().copied()).replace("\nexport ", "\n");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta http-equiv="Content-Security-Policy" content="{POLICY}{allowed}">
<title>jsloop playground</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{style}</style>
<body>
<p id="loading">Loading the jsloop playground. If this stays, save the file and open it in a browser from late 2024 or after, with JavaScript on.</p>
{engine}<script type="module">{theirs}{{
{ours}}}</script>
</html>
"#
    )
}
