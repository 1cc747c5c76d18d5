//! Everything that the page loads, held in the binary.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use jsloop::explain::page;
use jsloop_lessons::CHAPTERS;
use serde_json::{Value, json};

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "panels.css",
    "playground.css",
    "api.js",
    "clicks.js",
    "drafts.js",
    "editor.js",
    "guess.js",
    "hosts.js",
    "main.js",
    "menu.js",
    "panel.js",
    "program.js",
    "routes.js",
    "session.js",
    "share.js",
    "source.js",
    "toolbar.js",
    "twin.js",
    "why.js",
];

/// One of the playground's files, or under `/stepper/` one of the library's.
pub async fn file(uri: Uri) -> Response {
    let (files, name) = match uri.path() {
        "/" => (FILES, "index.html"),
        "/stepper/style.css" => (&[("style.css", page::STYLE)][..], "style.css"),
        path => match path.strip_prefix("/stepper/") {
            Some(name) => (page::MODULES, name),
            None => (FILES, path.trim_start_matches('/')),
        },
    };
    let Some(&(_, text)) = files.iter().find(|(file, _)| *file == name) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    ([(CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text).into_response()
}

/// Every lesson, in teaching order.
pub async fn lessons() -> Json<Vec<Value>> {
    let lessons = CHAPTERS.iter().flat_map(|chapter| {
        chapter.lessons.iter().map(|lesson| {
            json!({
                "name": lesson.name,
                "chapter": chapter.title,
                "title": lesson.title(),
                "explanation": lesson.explanation(),
                "javascript": lesson.javascript(),
                "playable": lesson.playable().is_some(),
                "clicks": lesson.clicks,
                "rust": lesson.rust(),
                "host": lesson.host.name(),
            })
        })
    });
    Json(lessons.collect())
}
