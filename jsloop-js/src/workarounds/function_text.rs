//! `String(f)` must give what the user wrote, not what the engine was given.
//!
//! The rewriter leaves a comment just before the last bracket of each function and class, with a
//! site that leads to the original text. A function without one is the host's, and shows no source.

use rquickjs::{Ctx, Value};

use crate::engine::state;
use crate::rewrite::{PREFIX, Site};
use crate::value;

/// The text of `function`, given the engine's.
pub(super) fn written<'js>(ctx: Ctx<'js>, engine_text: String, function: Value<'js>) -> String {
    let original = stamp(&engine_text).and_then(|site| {
        let (script, start) = state(&ctx).scripts.locate(site);
        Some(
            script.source()[start as usize..*script.facts.text_ends.get(&site)? as usize]
                .to_owned(),
        )
    });
    original.unwrap_or_else(|| {
        // V8 gives no name to a bound function, and its text must look like a function's.
        let name = value::function_name(&function).filter(|it| !it.starts_with("bound "));
        let name = name.unwrap_or_default();
        match engine_text.starts_with("class ") {
            true => format!("class {name} {{ [native code] }}"),
            false => format!("function {name}() {{ [native code] }}"),
        }
    })
}

/// The site in the comment at the end of a function's text.
fn stamp(engine_text: &str) -> Option<Site> {
    let (_, comment) = engine_text.strip_suffix('}')?.strip_suffix("*/")?.rsplit_once("/*")?;
    comment.strip_prefix(PREFIX)?.parse().ok()
}
