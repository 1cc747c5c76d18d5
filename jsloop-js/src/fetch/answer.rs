//! What the script is told about a `fetch`.

use std::rc::Rc;

use rquickjs::convert::List;
use rquickjs::{Ctx, Function, IntoJs, Object, Result, TypedArray, Value};

use crate::engine::callback::{self, Origin};
use crate::engine::{State, state};
use crate::options::Limit;
use crate::routes::Route;
use crate::value::Kept;

pub enum News {
    Head(Head),
    Body(Vec<u8>),
    /// The code and message of the error's `cause`.
    Failure(Option<&'static str>, String),
}

pub struct Head {
    pub url: String,
    pub redirected: bool,
    pub status: u16,
    pub status_text: String,
    pub headers: Vec<(String, String)>,
    /// A route's body comes with its head.
    pub body: Option<Vec<u8>>,
    /// Whether Node would take in the body before the program asks for it.
    pub reads_ahead: bool,
}

impl Head {
    pub fn of_route(route: &Route, url: String, redirected: bool) -> Self {
        let status = http::StatusCode::from_u16(route.status).ok();
        let mut head = Self {
            url,
            redirected,
            status: route.status,
            status_text: status.and_then(|it| it.canonical_reason()).unwrap_or_default().into(),
            headers: route.headers.clone().into_iter().collect(),
            body: Some(Vec::new()),
            reads_ahead: true,
        };
        if let Some((body, content_type)) = route.content() {
            if head.header("content-type").is_none() {
                head.headers.push(("content-type".into(), content_type.into()));
            }
            head.body = Some(body.into());
        }
        head
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(it, _)| it.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }
}

impl<'js> IntoJs<'js> for News {
    fn into_js(self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        let news = Object::new(ctx.clone())?;
        let array = |bytes: Vec<u8>| TypedArray::<u8>::new_copy(ctx.clone(), bytes);
        match self {
            Self::Body(body) => news.set("body", array(body)?)?,
            Self::Failure(code, message) => {
                news.set("failure", message)?;
                news.set("code", code)?;
            }
            Self::Head(head) => {
                news.set("url", head.url)?;
                news.set("redirected", head.redirected)?;
                news.set("status", head.status)?;
                news.set("statusText", head.status_text)?;
                news.set("headers", head.headers.into_iter().map(List).collect::<Vec<_>>())?;
                news.set("body", head.body.map(array).transpose()?)?;
                news.set("readsAhead", head.reads_ahead)?;
            }
        }
        Ok(news.into_value())
    }
}

/// The script's function that waits for [`News`].
pub struct Listener {
    state: Rc<State>,
    origin: Origin,
    function: Kept<Function<'static>>,
}

impl Listener {
    pub fn new<'js>(ctx: &Ctx<'js>, function: Function<'js>) -> Result<Self> {
        Ok(Self {
            state: state(ctx),
            origin: Origin::here(ctx)?,
            function: Kept::save(ctx, function),
        })
    }

    pub fn tell(self, news: News) -> std::result::Result<(), jsloop::Error> {
        callback::run(&self.state, &self.origin, Limit::Tasks, |ctx| {
            self.function.restore(ctx)?.call((news,))
        })
    }
}
