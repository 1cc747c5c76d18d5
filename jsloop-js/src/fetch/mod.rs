//! Where the answer to a `fetch` comes from: a route, a `data:` URL, or the network.
//!
//! The rules for redirects, and all that concerns HTTP, are the library's. The scripts hold the
//! classes that a program sees.

mod answer;

use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::Duration;

use data_url::DataUrl;
use jsloop::embed::{self, Latency};
use jsloop::events::AbortController;
use jsloop::{Redirect, Request, Response};
use rquickjs::convert::List;
use rquickjs::function::Func;
use rquickjs::{Ctx, Function, Object, Result, TypedArray};

use self::answer::{Head, Listener, News};
use crate::engine::cost::First;
use crate::engine::{State, state, touch};
use crate::host::{Globals, On, Part, scripts};
use crate::inspect::raw::bytes;
use crate::routes::{self, Delay};

pub const PART: Part = Part {
    scripts: scripts!["body", "fetch", "headers", "request", "response"],
    natives: Some(natives),
    globals: &[
        Globals::Script { on: On::Every, script: "fetch", names: "fetch" },
        Globals::Script { on: On::Every, script: "headers", names: "Headers" },
        Globals::Script { on: On::Every, script: "request", names: "Request" },
        Globals::Script { on: On::Every, script: "response", names: "Response" },
    ],
    ..Part::EMPTY
};

/// No real server beats a zero timer, which Node runs after 1 ms.
const LEAST_DELAY_MS: u32 = 2;
/// Node takes in this much of a body before anybody asks, and stays alive until it has.
const READ_AHEAD: u64 = 64 << 10;

fn natives(host: &Object) -> Result<()> {
    host.set("afterSteps", Func::from(crate::node::after_steps))?;
    host.set("fetchUrl", Func::from(fetch_url))?;
    host.set("fetchData", Func::from(fetch_data))?;
    host.set("fetch", Func::from(fetch))
}

/// The URL as a `Request` shows it, or `None` if it is none. A relative one stays as it is. Node has
/// no page for it to be relative to, so there it needs a route.
fn fetch_url(ctx: Ctx, text: String) -> Option<String> {
    let state = state(&ctx);
    url::Url::parse(&text).map(String::from).ok().or_else(|| {
        let url = routes::absolute(&text)?;
        let routes = &state.options.routes;
        // With routes, a path that has none is more likely a slip than a test of Node's parser.
        let is_meant = !routes.is_empty() && text.starts_with('/');
        (state.is_browser() || is_meant || routes::find(routes, &url).is_some()).then_some(text)
    })
}

/// A content type, and bytes of that type.
type Content<'js> = List<(String, TypedArray<'js, u8>)>;

/// What a `data:` URL holds.
fn fetch_data(ctx: Ctx<'_>, url: String) -> Result<Option<Content<'_>>> {
    let Ok(data) = DataUrl::process(&url) else { return Ok(None) };
    let Ok((body, _)) = data.decode_to_vec() else { return Ok(None) };
    Ok(Some(List((data.mime_type().to_string(), TypedArray::new_copy(ctx, body)?))))
}

/// One `fetch` in flight. The loop's callbacks own it, and the script has only its [`Handle`].
struct Exchange {
    listener: Listener,
    handle: Rc<Handle>,
}

/// It holds no value of the engine's, so a native function may keep it.
#[derive(Default)]
struct Handle {
    /// The wait for a route's answer.
    waiting: Cell<Option<embed::Request>>,
    controller: AbortController,
    /// An answer from the network, until its body is asked for.
    unread: Cell<Option<Response>>,
}

/// Sends a request, and calls `listener` with its head or its failure. The result has `abort()`, and
/// `read(listener)` for a body that did not come with the head.
fn fetch<'js>(ctx: Ctx<'js>, fields: Object<'js>, listener: Function<'js>) -> Result<Object<'js>> {
    let state = touch(&ctx)?;
    let handle = Rc::new(Handle::default());
    let exchange = Exchange { listener: Listener::new(&ctx, listener)?, handle: handle.clone() };
    exchange.ask(&state, request(&fields, &state)?.signal(handle.controller.signal()), false);
    state.meter.first_use(First::Fetch);

    let (control, reader) = (Object::new(ctx)?, handle.clone());
    let read = move |ctx: Ctx<'js>, listener: Function<'js>| -> Result<()> {
        let (listener, handle) = (Listener::new(&ctx, listener)?, reader.clone());
        if let Some(response) = reader.unread.take() {
            Exchange { listener, handle }.hear(response.bytes(), |_, body| News::Body(body));
        }
        Ok(())
    };
    let abort = move |ctx: Ctx<'js>| -> Result<()> {
        touch(&ctx)?;
        handle.waiting.take().into_iter().for_each(embed::Request::cancel);
        handle.unread.take();
        handle.controller.abort();
        Ok(())
    };
    control.set("read", Func::from(read))?;
    control.set("abort", Func::from(abort))?;
    Ok(control)
}

fn request(fields: &Object, state: &State) -> Result<Request> {
    let url: String = fields.get("url")?;
    let mut request = Request::new(routes::absolute(&url).map_or(url, String::from))
        .exact_method(fields.get("method")?)
        .body_limit(state.options.limits.memory)
        .redirect(match &*fields.get::<_, String>("redirect")? {
            "error" => Redirect::Error,
            "manual" => Redirect::Manual,
            _ => Redirect::Follow,
        });
    for List((name, value)) in fields.get::<_, Vec<List<(String, String)>>>("headers")? {
        request = request.header(name, value);
    }
    Ok(match fields.get::<_, Option<TypedArray<u8>>>("body")? {
        Some(body) => request.body(bytes(&body)),
        None => request,
    })
}

impl Exchange {
    fn ask(self, state: &Rc<State>, mut request: Request, redirected: bool) {
        let shown = routes::shown(request.url()).to_owned();
        let (label, handle) = (format!("fetch {shown}"), self.handle.clone());
        let url = routes::absolute(request.url());
        let Some(route) = url.and_then(|url| routes::find(&state.options.routes, &url)) else {
            let may_connect = !state.options.sandbox && shown == request.url();
            if let Some(answer) = may_connect.then(|| state.system().fetch(request)).flatten() {
                return self.hear(answer, move |handle, it| handle.arrived(it, redirected));
            }
            let advice = state.options.no_route_advice;
            let why = format!("no route matches {shown}, and there is no network here. {advice}");
            let fail = move || self.listener.tell(News::Failure(Some("ERR_JSLOOP_NO_ROUTE"), why));
            return handle.waiting.set(Some(embed::request(label, Latency::Turns(1), fail)));
        };
        let (state, latency) = (state.clone(), latency(route.delay));
        let head = Head::of_route(route, shown, redirected);
        handle.waiting.set(Some(embed::request(label, latency, move || {
            match request.follow(head.status, head.header("location")) {
                Ok(true) => self.ask(&state, request, true),
                Ok(false) => return self.listener.tell(News::Head(head)),
                Err(refusal) => return self.listener.tell(failure(&refusal)),
            }
            Ok(())
        })));
    }

    /// Passes on what the network gives, unless the program has aborted the exchange by then.
    fn hear<T: Clone + 'static>(
        self,
        answer: jsloop::Promise<T>,
        news: impl FnOnce(&Handle, T) -> News + 'static,
    ) {
        embed::name_next("fetch hears from the network");
        jsloop::spawn(async move {
            let news = match answer.await {
                _ if self.handle.controller.signal().aborted() => return Ok(()),
                Ok(answer) => news(&self.handle, answer),
                Err(error) => match error.downcast_ref() {
                    Some(cause) => failure(cause),
                    None => News::Failure(None, error.message().to_owned()),
                },
            };
            self.listener.tell(news)
        });
    }
}

impl Handle {
    fn arrived(&self, response: Response, redirected: bool) -> News {
        let length = response.header("content-length").and_then(|it| it.parse::<u64>().ok());
        let head = Head {
            url: response.url().to_owned(),
            redirected: redirected || response.redirected(),
            status: response.status(),
            status_text: response.status_text().to_owned(),
            headers: response.headers().map(|(name, value)| (name.into(), value.into())).collect(),
            body: None,
            reads_ahead: length.is_none_or(|length| length <= READ_AHEAD),
        };
        self.unread.set(Some(response));
        News::Head(head)
    }
}

fn latency(delay: Delay) -> Latency {
    let time = |ms: u32| Duration::from_millis(ms.max(LEAST_DELAY_MS).into());
    match delay {
        Delay::Fixed(ms) => Latency::Time(time(ms)),
        Delay::Range(least, most) => Latency::Between(time(least), time(most)),
    }
}

/// The `cause` of a failed fetch, with the code that Node gives it.
fn failure(cause: &io::Error) -> News {
    let code = match cause.kind() {
        ErrorKind::ConnectionRefused => Some("ECONNREFUSED"),
        ErrorKind::ConnectionReset => Some("ECONNRESET"),
        ErrorKind::HostUnreachable => Some("EHOSTUNREACH"),
        ErrorKind::NetworkUnreachable => Some("ENETUNREACH"),
        ErrorKind::NotFound => Some("ENOTFOUND"),
        ErrorKind::TimedOut => Some("ETIMEDOUT"),
        ErrorKind::UnexpectedEof => Some("UND_ERR_SOCKET"),
        _ => None,
    };
    News::Failure(code, cause.to_string())
}
