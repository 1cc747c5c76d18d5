//! The table that answers `fetch` in place of the network.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One answer.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// A whole URL, or a path such as `/users`, which matches on any host.
    pub url: String,
    #[serde(default = "ok")]
    pub status: u16,
    /// A string is sent as it is, and anything else as JSON.
    #[serde(default)]
    pub body: serde_json::Value,
    /// In milliseconds.
    #[serde(default)]
    pub delay: u32,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub headers: BTreeMap<String, String>,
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
    match routes.iter().find(|route| !(200..600).contains(&route.status)) {
        Some(route) => Err(format!("the status of {} must be from 200 to 599", route.url)),
        None => Ok(routes),
    }
}

/// The route for `asked`. One that names the query beats one that does not.
pub fn find<'r>(routes: &'r [Route], asked: &str) -> Option<&'r Route> {
    let base = url::Url::parse("http://relative.invalid/").ok()?;
    let asked = base.join(asked).ok()?;
    let matches = |route: &Route, query: Option<&str>| {
        base.join(&route.url).is_ok_and(|url| {
            (url.origin() == asked.origin() || url.origin() == base.origin())
                && url.path() == asked.path()
                && url.query() == query
        })
    };
    [asked.query(), None]
        .into_iter()
        .find_map(|query| routes.iter().find(|route| matches(route, query)))
}

impl Route {
    /// The body, and the content type that goes with it.
    pub fn content(&self) -> (String, &'static str) {
        match &self.body {
            serde_json::Value::Null => (String::new(), "text/plain"),
            serde_json::Value::String(text) => (text.clone(), "text/plain"),
            json => (json.to_string(), "application/json"),
        }
    }
}
