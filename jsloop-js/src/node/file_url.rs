//! Between paths and `file:` URLs. The rules of either system can be had on any other, as in Node.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use url::{Host, Url};

/// What a URL would read as syntax, or drop. The parser escapes the rest.
const ESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'%')
    .add(b'?')
    .add(b'#')
    .add(b'\\')
    .add(b'[')
    .add(b']')
    .add(b'^')
    .add(b'|')
    .add(b'~');

/// Node's code and message for a URL that names no path.
pub type Fault = (&'static str, String);

/// The URL of an absolute path.
pub fn from_path(path: &str, is_windows: bool) -> String {
    let path = if is_windows { path.replace('\\', "/") } else { path.to_owned() };
    // `\\?\` only lifts Windows's limit on a path's length.
    let long = path.strip_prefix("//?/").filter(|_| is_windows);
    let share = long.map_or(path.strip_prefix("//"), |long| long.strip_prefix("UNC/"));
    let (server, rest) = match share.filter(|_| is_windows) {
        Some(share) => share.split_once('/').unwrap_or((share, "")),
        None => ("", long.unwrap_or(&path).trim_start_matches('/')),
    };
    let url = format!("file://{server}/{}", utf8_percent_encode(rest, ESCAPED));
    Url::parse(&url).map_or(url, String::from)
}

/// The path that a `file:` URL names.
pub fn to_path(url: &Url, is_windows: bool) -> Result<String, Fault> {
    let bad_path = |why| Err(("ERR_INVALID_FILE_URL_PATH", format!("File URL path must {why}")));
    if url.scheme() != "file" {
        return Err(("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file".into()));
    }
    let has = |escape| url.path().to_ascii_lowercase().contains(escape);
    let path = percent_decode_str(url.path()).decode_utf8_lossy();
    match (is_windows, url.host()) {
        (true, _) if has("%2f") || has("%5c") => bad_path("not include encoded \\ or / characters"),
        (true, Some(Host::Domain(server))) => {
            Ok(format!("//{}{path}", url::quirks::domain_to_unicode(server)).replace('/', "\\"))
        }
        (true, Some(server)) => Ok(format!("//{server}{path}").replace('/', "\\")),
        (true, None) => match path.as_bytes() {
            [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => {
                Ok(path[1..].replace('/', "\\"))
            }
            _ => bad_path("be absolute"),
        },
        (false, Some(_)) => {
            let system = std::env::consts::OS;
            let message = format!("File URL host must be \"localhost\" or empty on {system}");
            Err(("ERR_INVALID_FILE_URL_HOST", message))
        }
        (false, None) if has("%2f") => bad_path("not include encoded / characters"),
        (false, None) => Ok(path.into_owned()),
    }
}
