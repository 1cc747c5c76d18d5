//! What a `Timeout` or an `Immediate` holds, and how it prints.

use boa_engine::{Context, JsData, JsNativeError, JsObject, JsResult, JsString, JsSymbol, JsValue};
use boa_gc::{Finalize, Trace};
use jsloop::{Immediate, Timer};

use crate::inspect::{self, Options};
use crate::value::{self, define};

#[derive(Trace, Finalize, JsData)]
pub struct Handle {
    pub function: JsObject,
    pub arguments: Vec<JsValue>,
    /// `None` for an immediate.
    pub delay: Option<f64>,
    pub repeats: bool,
    pub referenced: bool,
    /// What `+timeout` gives, and whether it has been asked for.
    pub number: u32,
    pub is_numbered: bool,
    /// The loop's time, in ms, when it was last set.
    pub start: f64,
    #[unsafe_ignore_trace]
    pub status: Status,
}

#[derive(Clone, Copy)]
pub enum Status {
    Timer(Timer),
    Immediate(Immediate),
    Running,
    /// It has run, or is about to be set. `refresh()` sets it again.
    Idle,
    Cleared,
}

pub fn handle(value: &JsValue) -> JsResult<JsObject<Handle>> {
    let handle = value.as_object().and_then(|object| object.downcast().ok());
    handle.ok_or_else(|| JsNativeError::typ().with_message("Illegal invocation").into())
}

/// The delay that the loop will use.
pub fn effective(delay: f64) -> f64 {
    if (1.0..=f64::from(i32::MAX)).contains(&delay) { delay } else { 1.0 }
}

/// An object with the fields that Node's has. The links to its neighbours are those of a lone timer.
pub fn fields(this: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    let this = handle(this)?;
    let held = this.borrow();
    let handle = held.data();
    let is_cleared = matches!(handle.status, Status::Cleared);
    let is_over = is_cleared || matches!(handle.status, Status::Idle);
    let unless = |is_gone, value| if is_gone { JsValue::null() } else { value };
    let function = JsValue::from(handle.function.clone());
    let arguments = match handle.arguments.is_empty() {
        true => JsValue::undefined(),
        false => value::array(handle.arguments.iter().cloned(), cx),
    };
    let (class, named, marked) = if let Some(delay) = handle.delay.map(effective) {
        let list = value::instance_of("TimersList", cx);
        define(&list, "msecs", delay);
        let is_listed = matches!(handle.status, Status::Timer(_));
        let named = vec![
            ("_idleTimeout", if is_cleared { -1.0 } else { delay }.into()),
            ("_idlePrev", unless(!is_listed, list.clone().into())),
            ("_idleNext", unless(!is_listed, list.into())),
            ("_idleStart", handle.start.into()),
            ("_onTimeout", unless(is_cleared, function)),
            ("_timerArgs", arguments),
            ("_repeat", unless(!handle.repeats, delay.into())),
        ];
        let marked =
            vec![("refed", handle.referenced.into()), ("kHasPrimitive", handle.is_numbered.into())];
        ("Timeout", named, marked)
    } else {
        let named = vec![
            ("_idleNext", JsValue::null()),
            ("_idlePrev", JsValue::null()),
            ("_onImmediate", unless(is_over, function)),
            ("_argv", arguments),
        ];
        ("Immediate", named, vec![("refed", unless(is_over, handle.referenced.into()))])
    };
    let fields = value::instance_of(class, cx);
    named.into_iter().for_each(|(name, value)| define(&fields, name, value));
    define(&fields, "_destroyed", is_over);
    let ids = [
        ("asyncId", handle.number.into()),
        ("triggerId", 1.into()),
        ("kAsyncContextFrame", JsValue::undefined()),
    ];
    for (name, value) in marked.into_iter().chain(ids) {
        let key = JsSymbol::new(Some(JsString::from(name))).expect("symbols do not run out");
        fields.create_data_property(key, value, cx)?;
    }
    Ok(fields)
}

pub fn show(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let fields = fields(this, cx)?.into();
    if handle(this)?.borrow().data().delay.is_none() {
        return Ok(fields);
    }
    Ok(value::string(&inspect::inspect(&fields, Options { depth: 0.0, ..Options::default() }, cx)?))
}
