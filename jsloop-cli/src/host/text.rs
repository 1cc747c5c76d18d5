//! Bytes, base64 and URLs, for the classes in `js/` that need a real parser.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD};
use boa_engine::object::builtins::JsUint8Array;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
use url::{Url, quirks};

use crate::value::{self, Native, define, text};

pub const FUNCTIONS: [(&str, Native); 6] = [
    ("encode", |_, args, cx| byte_array(text(args.get_or_undefined(0), cx)?.as_bytes(), cx)),
    ("decode", |_, args, cx| {
        Ok(value::string(&String::from_utf8_lossy(&bytes(args.get_or_undefined(0), cx)?)))
    }),
    ("toBase64", |_, args, cx| {
        Ok(value::string(&BASE64_STANDARD.encode(bytes(args.get_or_undefined(0), cx)?)))
    }),
    ("fromBase64", from_base64),
    ("parseUrl", parse_url),
    ("parseQuery", parse_query),
];

pub fn byte_array(bytes: &[u8], cx: &mut Context) -> JsResult<JsValue> {
    Ok(JsUint8Array::from_iter(bytes.iter().copied(), cx)?.into())
}

pub fn bytes(array: &JsValue, cx: &mut Context) -> JsResult<Vec<u8>> {
    JsUint8Array::from_object(array.to_object(cx)?)?.to_vec(cx)
}

fn from_base64(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let decoded = BASE64_STANDARD_NO_PAD
        .decode(text(args.get_or_undefined(0), cx)?.trim().trim_end_matches('='));
    byte_array(&decoded.map_err(|_| JsNativeError::error().with_message("Invalid character"))?, cx)
}

/// `host.parseUrl(input, base, part, value)`: a URL's parts, after setting one if it is named.
fn parse_url(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let argument =
        |index| args.get(index).and_then(JsValue::as_string).map(|it| it.to_std_string_lossy());
    let input = argument(0).unwrap_or_default();
    let parsed =
        argument(1).map_or_else(|| Url::parse(&input), |base| Url::parse(&base)?.join(&input));
    let Ok(mut url) = parsed else { return Ok(JsValue::undefined()) };
    let setting = argument(3).unwrap_or_default();
    // The standard ignores a setting that does not fit.
    match argument(2).as_deref() {
        Some("href") => drop(quirks::set_href(&mut url, &setting)),
        Some("protocol") => drop(quirks::set_protocol(&mut url, &setting)),
        Some("username") => drop(quirks::set_username(&mut url, &setting)),
        Some("password") => drop(quirks::set_password(&mut url, &setting)),
        Some("host") => drop(quirks::set_host(&mut url, &setting)),
        Some("hostname") => drop(quirks::set_hostname(&mut url, &setting)),
        Some("port") => drop(quirks::set_port(&mut url, &setting)),
        Some("pathname") => quirks::set_pathname(&mut url, &setting),
        Some("search") => quirks::set_search(&mut url, &setting),
        Some("hash") => quirks::set_hash(&mut url, &setting),
        _ => {}
    }
    let parts = JsObject::with_null_proto();
    for (name, part) in [
        ("href", quirks::href(&url)),
        ("origin", &quirks::origin(&url)),
        ("protocol", quirks::protocol(&url)),
        ("username", quirks::username(&url)),
        ("password", quirks::password(&url)),
        ("host", quirks::host(&url)),
        ("hostname", quirks::hostname(&url)),
        ("port", quirks::port(&url)),
        ("pathname", quirks::pathname(&url)),
        ("search", quirks::search(&url)),
        ("hash", quirks::hash(&url)),
    ] {
        define(&parts, name, value::string(part));
    }
    Ok(parts.into())
}

fn parse_query(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let query = text(args.get_or_undefined(0), cx)?;
    let pairs = url::form_urlencoded::parse(query.as_bytes());
    Ok(pairs_array(pairs.map(|(name, value)| (name.into_owned(), value.into_owned())), cx))
}

/// `[[name, value], ...]`.
pub fn pairs_array(pairs: impl IntoIterator<Item = (String, String)>, cx: &mut Context) -> JsValue {
    let pair = |(name, value): (String, String)| {
        value::array([value::string(&name), value::string(&value)], cx)
    };
    let pairs: Vec<JsValue> = pairs.into_iter().map(pair).collect();
    value::array(pairs, cx)
}
