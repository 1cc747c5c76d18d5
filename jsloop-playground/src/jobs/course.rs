//! What the page needs before it can show anything.

use jsloop_lessons::CHAPTERS;
use serde_json::{Value, json};

use crate::puzzle::LEVELS;

pub fn describe() -> Value {
    let lessons = CHAPTERS.iter().flat_map(|chapter| {
        chapter.lessons.iter().map(|lesson| {
            let clicks: Vec<_> = lesson.clicks.iter().map(|ms| json!({ "ms": ms })).collect();
            let routes = lesson.routes.and_then(|json| serde_json::from_str::<Value>(json).ok());
            json!({
                "name": lesson.name,
                "chapter": chapter.title,
                "title": lesson.title(),
                "explanation": lesson.explanation(),
                "source": lesson.javascript(),
                "language": "js",
                "playable": lesson.playable().is_some(),
                "clicks": clicks,
                "routes": routes,
                "rust": lesson.rust(),
                "host": lesson.host.name(),
            })
        })
    });
    json!({ "lessons": lessons.collect::<Vec<_>>(), "levels": LEVELS })
}
