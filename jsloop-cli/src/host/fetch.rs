//! Where the answer to a `fetch` comes from: a route, a `data:` URL, or the network.

use std::rc::Rc;
use std::time::Duration;

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue, NativeFunction};
use boa_gc::{Finalize, Trace};
use data_url::DataUrl;
use jsloop::Request;
use jsloop::embed::{self, Latency};
use jsloop::events::AbortController;

use super::errors::coded;
use super::text::{byte_array, bytes, pairs_array};
use crate::engine::{State, callback, state, touch};
use crate::options::Limit;
use crate::routes::{self, Route};
use crate::value::{self, Native, define, items, text};

pub const FUNCTIONS: [(&str, Native); 2] = [("fetch", fetch), ("canFetch", can_fetch)];

/// No real server beats a zero timer, which Node runs after 1 ms.
const LEAST_DELAY_MS: u32 = 2;

struct Answer {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
}

/// An answer, or the code and message of why there is none.
type Reply = Result<Answer, (&'static str, String)>;

/// Node has no page for a relative URL to be relative to, unless a route says what it means.
fn can_fetch(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (url, state) = (text(args.get_or_undefined(0), cx)?, state(cx));
    let is_routed = routes::find(&state.options.routes, &url).is_some();
    Ok((state.is_browser() || is_routed || url::Url::parse(&url).is_ok()).into())
}

/// `host.fetch(url, method, headers, body, done)`, which returns a function that cancels it.
fn fetch(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let url = text(args.get_or_undefined(0), cx)?;
    let state = touch(cx)?;
    let label = format!("fetch {url}");
    let done = completion(&state, url.clone(), args.get_or_undefined(4).to_object(cx)?);
    let (reply, latency) = if let Some(route) = routes::find(&state.options.routes, &url) {
        (
            Ok(routed(route)),
            Latency::Time(Duration::from_millis(route.delay.max(LEAST_DELAY_MS).into())),
        )
    } else if let Ok(data) = DataUrl::process(&url) {
        // There is nothing to wait for: a browser answers in its next task, and Node in two steps.
        let reply = embedded(&data);
        if state.is_browser() {
            embed::post_task(label, move || done(reply));
        } else {
            embed::name_next(&label);
            jsloop::queue_microtask(move || {
                embed::name_next(label);
                jsloop::queue_microtask(move || done(reply));
            });
        }
        return Ok(canceller(|| {}, cx));
    } else if state.options.sandbox || !url.starts_with("http") {
        let why = format!("no route matches {url}, and jsloop cannot use the network for it here");
        (Err(("ERR_JSLOOP_NO_ROUTE", why)), Latency::Turns(1))
    } else {
        return over_the_network(url, args, done, cx);
    };
    let request = embed::request(label, latency, move || done(reply));
    Ok(canceller(move || request.cancel(), cx))
}

fn routed(route: &Route) -> Answer {
    let (body, content_type) = route.content();
    let mut headers: Vec<_> = route.headers.clone().into_iter().collect();
    if !headers.iter().any(|(name, _)| name.eq_ignore_ascii_case("content-type")) {
        headers.push(("content-type".to_owned(), content_type.to_owned()));
    }
    Answer { status: route.status, headers, body: body.into_bytes() }
}

fn embedded(data: &DataUrl) -> Reply {
    let (body, _) = data.decode_to_vec().map_err(|error| ("ERR_INVALID_URL", error.to_string()))?;
    Ok(Answer {
        status: 200,
        headers: vec![("content-type".to_owned(), data.mime_type().to_string())],
        body,
    })
}

/// The body is read before the program hears of the answer, so that every source looks the same.
fn over_the_network(
    url: String,
    args: &[JsValue],
    done: impl FnOnce(Reply) -> Result<(), jsloop::Error> + 'static,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let controller = AbortController::new();
    let method = text(args.get_or_undefined(1), cx)?;
    let mut request = Request::new(url).method(&method).signal(controller.signal());
    for header in items(&args.get_or_undefined(2).to_object(cx)?, cx)? {
        let header = header.to_object(cx)?;
        request = request.header(text(&header.get(0, cx)?, cx)?, text(&header.get(1, cx)?, cx)?);
    }
    if args.get_or_undefined(3).is_object() {
        request = request.body(bytes(&args[3], cx)?);
    }
    let signal = controller.signal();
    jsloop::spawn(async move {
        let reply = download(request).await;
        let reply = reply.map_err(|error| ("ERR_JSLOOP_NETWORK", error.message().to_owned()));
        if signal.aborted() { Ok(()) } else { done(reply) }
    });
    Ok(canceller(move || controller.abort(), cx))
}

async fn download(request: Request) -> Result<Answer, jsloop::Error> {
    let response = jsloop::fetch(request).await?;
    let headers = response.headers().map(|(name, value)| (name.to_owned(), value.to_owned()));
    Ok(Answer {
        status: response.status(),
        headers: headers.collect(),
        body: response.bytes().await?,
    })
}

/// Calls the program's `done(failure, answer)`.
fn completion(
    state: &Rc<State>,
    url: String,
    done: JsObject,
) -> impl FnOnce(Reply) -> Result<(), jsloop::Error> + use<> {
    let (state, offset) = (state.clone(), state.offset.get());
    move |reply| {
        callback::run(&state, Limit::Tasks, offset, |cx| {
            let arguments = match reply {
                Ok(answer) => [JsValue::null(), describe(answer, &url, cx)?],
                Err((code, why)) => {
                    [coded(JsNativeError::error(), code, why, cx).into(), JsValue::null()]
                }
            };
            done.call(&JsValue::undefined(), &arguments, cx).map(drop)
        })
    }
}

fn describe(answer: Answer, url: &str, cx: &mut Context) -> JsResult<JsValue> {
    let object = JsObject::with_object_proto(cx.intrinsics());
    let reason =
        http::StatusCode::from_u16(answer.status).ok().and_then(|it| it.canonical_reason());
    define(
        &object,
        "url",
        value::string(url::Url::parse(url).as_ref().map_or(url, url::Url::as_str)),
    );
    define(&object, "status", answer.status);
    define(&object, "statusText", value::string(reason.unwrap_or("")));
    define(&object, "headers", pairs_array(answer.headers, cx));
    define(&object, "body", byte_array(&answer.body, cx)?);
    Ok(object.into())
}

/// A JavaScript function that calls `cancel`, which must hold no engine values.
pub fn canceller(cancel: impl Fn() + 'static, cx: &Context) -> JsValue {
    #[derive(Trace, Finalize)]
    struct Cancel(#[unsafe_ignore_trace] Box<dyn Fn()>);
    let body = NativeFunction::from_copy_closure_with_captures(
        |_, _, cancel: &Cancel, cx| {
            touch(cx)?;
            (cancel.0)();
            Ok(JsValue::undefined())
        },
        Cancel(Box::new(cancel)),
    );
    value::function("cancel", body, cx).into()
}
