//! Who may talk to the server?
//!
//! Listening on loopback keeps other machines out, but not other web sites: a page from anywhere
//! can make the user's browser send a request here. Such a request names that site in `Origin`, or
//! in `Host` if the site has pointed its own name at 127.0.0.1.

use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// Refuses a request from anywhere but the playground's own page.
pub async fn guard(request: Request, next: Next) -> Response {
    if !is_local(request.headers()) {
        let reason = "The playground answers only its own page, at 127.0.0.1 or localhost.";
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in
        [(header::X_CONTENT_TYPE_OPTIONS, "nosniff"), (header::CACHE_CONTROL, "no-store")]
    {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The port in `Host` may be any, so that a forwarded port works; `Origin` must then be the same.
fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let is_loopback = |name: Authority| matches!(name.host(), "127.0.0.1" | "localhost");
    host.parse().is_ok_and(is_loopback)
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}
