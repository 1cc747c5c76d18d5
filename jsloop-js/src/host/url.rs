//! The parser behind `js/url.js` and `js/search_params.js`. Their strings are well formed.

use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result};
use url::{Url, form_urlencoded, quirks};

pub fn natives(host: &Object) -> Result<()> {
    host.set("parseUrl", Func::from(parse))?;
    host.set("changeUrl", Func::from(change))?;
    host.set("parseQuery", Func::from(parse_query))?;
    let encode =
        |text: String| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
    host.set("encodeQueryPart", Func::from(encode))?;
    host.set("domainToASCII", Func::from(|domain: String| quirks::domain_to_ascii(&domain)))?;
    host.set("domainToUnicode", Func::from(|domain: String| quirks::domain_to_unicode(&domain)))
}

/// The parts of a URL, if it is one.
fn parse(ctx: Ctx<'_>, input: String, base: Option<String>) -> Result<Option<Object<'_>>> {
    let parsed = base.map_or_else(|| Url::parse(&input), |base| Url::parse(&base)?.join(&input));
    parsed.ok().map(|url| parts(ctx, &keep_last_space(url))).transpose()
}

/// The standard escapes a space that ends an opaque path, as in `data:a ?x`, so that it is not lost
/// if the query goes. The `url` crate does not do so yet.
fn keep_last_space(mut url: Url) -> Url {
    if let Some(start) = url.path().strip_suffix(' ') {
        url.set_path(&format!("{start}%20"));
    }
    url
}

/// The parts of `href` once one has been set. The standard ignores a setting that does not fit.
fn change(ctx: Ctx<'_>, href: String, part: String, to: String) -> Result<Option<Object<'_>>> {
    let Ok(mut url) = Url::parse(&href) else { return Ok(None) };
    match part.as_str() {
        "protocol" => drop(quirks::set_protocol(&mut url, &to)),
        "username" => drop(quirks::set_username(&mut url, &to)),
        "password" => drop(quirks::set_password(&mut url, &to)),
        "host" => drop(quirks::set_host(&mut url, &to)),
        "hostname" => drop(quirks::set_hostname(&mut url, &to)),
        "port" => drop(quirks::set_port(&mut url, &to)),
        "pathname" => quirks::set_pathname(&mut url, &to),
        "search" => quirks::set_search(&mut url, &to),
        "hash" => quirks::set_hash(&mut url, &to),
        _ => {}
    }
    parts(ctx, &url).map(Some)
}

fn parts<'js>(ctx: Ctx<'js>, url: &Url) -> Result<Object<'js>> {
    let parts = Object::new(ctx)?;
    for (name, part) in [
        ("href", quirks::href(url)),
        ("origin", &quirks::origin(url)),
        ("protocol", quirks::protocol(url)),
        ("username", quirks::username(url)),
        ("password", quirks::password(url)),
        ("host", quirks::host(url)),
        ("hostname", quirks::hostname(url)),
        ("port", quirks::port(url)),
        ("pathname", quirks::pathname(url)),
        ("search", quirks::search(url)),
        ("hash", quirks::hash(url)),
    ] {
        parts.set(name, part)?;
    }
    Ok(parts)
}

/// Pairs of a name and a value.
fn parse_query(query: String) -> Vec<Vec<String>> {
    let pairs = form_urlencoded::parse(query.as_bytes());
    pairs.map(|(name, value)| vec![name.into_owned(), value.into_owned()]).collect()
}
