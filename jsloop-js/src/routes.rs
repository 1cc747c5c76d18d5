//! The table that answers `fetch` in place of the network.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

/// What a relative URL is taken to be relative to. No real host has this name.
const PAGE: &str = "http://relative.invalid";
/// As for a timer.
const LONGEST_DELAY: u32 = i32::MAX as u32;

/// One answer.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// A whole URL, or a path such as `/users`, which matches on any host.
    pub url: String,
    /// From 200 to 599.
    #[serde(default = "ok")]
    pub status: u16,
    /// A string is sent as it is, and anything else as JSON. Status 204, 205 and 304 send none.
    #[serde(default)]
    pub body: Value,
    /// How long the answer takes.
    #[serde(default)]
    pub delay: Delay,
    /// With `location` and a status such as 302, the answer is a redirect.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub headers: BTreeMap<String, String>,
}

/// A number of milliseconds, or `[least, most]`.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "a delay must be whole milliseconds, as in 50, or a range, as in [10, 200]"
)]
pub enum Delay {
    /// It takes this long.
    Fixed(u32),
    /// A plain run takes the first, and a search tries the others, up to the second.
    Range(u32, u32),
}

impl Default for Delay {
    fn default() -> Delay {
        Delay::Fixed(0)
    }
}

fn ok() -> u16 {
    200
}

/// Reads a JSON array of routes. An error is a sentence for the user.
pub fn parse(json: &str) -> Result<Vec<Route>, String> {
    let routes: Vec<Route> =
        serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(|error| {
            format!("{error}; expected [{{\"url\", \"status\", \"body\", \"delay\"}}, ...]")
        })?;
    routes.iter().try_for_each(Route::check)?;
    Ok(routes)
}

/// A URL that may be relative, made absolute.
pub(crate) fn absolute(url: &str) -> Option<Url> {
    Url::parse(PAGE).and_then(|page| page.join(url)).ok()
}

/// Undoes [`absolute`].
pub(crate) fn shown(url: &str) -> &str {
    url.strip_prefix(PAGE).filter(|path| path.starts_with('/')).unwrap_or(url)
}

/// The route for `asked`. One that names the query beats one that does not.
pub(crate) fn find<'r>(routes: &'r [Route], asked: &Url) -> Option<&'r Route> {
    let matches = |route: &Route, query: Option<&str>| {
        absolute(&route.url).is_some_and(|url| {
            (url.origin() == asked.origin() || url.origin().ascii_serialization() == PAGE)
                && url.path() == asked.path()
                && url.query() == query
        })
    };
    [asked.query(), None]
        .into_iter()
        .find_map(|query| routes.iter().find(|route| matches(route, query)))
}

impl Route {
    /// Whether it can be served. An error is a sentence for the user.
    pub fn check(&self) -> Result<(), String> {
        let (Delay::Fixed(most @ least) | Delay::Range(least, most)) = self.delay;
        let (part, rule) = if absolute(&self.url).is_none() {
            ("url", "be a URL or a path".to_owned())
        } else if !(200..600).contains(&self.status) {
            ("status", "be from 200 to 599".to_owned())
        } else if least > most {
            ("delay", format!("have its least time first: [{most}, {least}]"))
        } else if most > LONGEST_DELAY {
            ("delay", format!("be at most {LONGEST_DELAY} ms"))
        } else {
            return Ok(());
        };
        Err(format!("the {part} of {} must {rule}", self.url))
    }

    /// The body and the content type that goes with it, unless the status allows no body.
    pub(crate) fn content(&self) -> Option<(String, &'static str)> {
        let text = match &self.body {
            _ if matches!(self.status, 204 | 205 | 304) => return None,
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            json => return Some((json.to_string(), "application/json")),
        };
        // The playground's table holds every body as text.
        let is_json = matches!(serde_json::from_str(&text), Ok(Value::Object(_) | Value::Array(_)));
        Some((text, if is_json { "application/json" } else { "text/plain" }))
    }
}
