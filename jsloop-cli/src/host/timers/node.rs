//! Node's timers, and the `Timeout` and `Immediate` objects that stand for them.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use boa_engine::object::ConstructorBuilder;
use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsSymbol, JsValue, NativeFunction,
};

use super::handle::{Handle, Status, effective, fields, handle, show};
use crate::engine::{callback, state, touch};
use crate::host::errors::expect_function;
use crate::host::library::invoke;
use crate::inspect::{self, primitive};
use crate::options::Limit;
use crate::value::{self, Native, hide, hide_functions};

pub const FUNCTIONS: [(&str, Native); 6] = [
    ("setTimeout", |_, args, cx| set_timer(args, false, cx)),
    ("setInterval", |_, args, cx| set_timer(args, true, cx)),
    ("setImmediate", set_immediate),
    ("clearTimeout", clear_timer),
    ("clearInterval", clear_timer),
    ("clearImmediate", clear_immediate),
];

struct Classes {
    timeout: JsObject,
    immediate: JsObject,
    /// The number of the latest handle. In Node the script itself is 1.
    last_number: Cell<u32>,
    /// The warnings that are given only once, and have been.
    warned: RefCell<Vec<&'static str>>,
    /// The timeouts that have been turned into numbers.
    numbered: RefCell<HashMap<u32, JsObject>>,
}

fn classes(cx: &Context) -> Rc<Classes> {
    cx.get_data::<Rc<Classes>>().expect("timers::node::install has made them").clone()
}

pub fn install(cx: &mut Context) {
    let shared: [(&str, Native); 3] = [
        ("ref", |this, _, cx| set_referenced(this, true, cx)),
        ("unref", |this, _, cx| set_referenced(this, false, cx)),
        ("hasRef", |this, _, _| Ok(handle(this)?.borrow().data().referenced.into())),
    ];
    let [timeout, immediate] = ["Timeout", "Immediate"].map(|name| {
        let illegal: Native =
            |_, _, _| Err(JsNativeError::typ().with_message("Illegal constructor").into());
        let mut class = ConstructorBuilder::new(cx, NativeFunction::from_fn_ptr(illegal));
        class.name(name);
        let prototype = class.build().prototype();
        hide_functions(&prototype, &shared, cx);
        for field in [
            "_idleTimeout",
            "_idleStart",
            "_timerArgs",
            "_onTimeout",
            "_onImmediate",
            "_repeat",
            "_destroyed",
        ] {
            let getter = NativeFunction::from_copy_closure(move |this, _, cx| {
                value::get(&fields(this, cx)?, field, cx)
            });
            value::define_accessor(
                &prototype,
                field,
                value::function(field, getter, cx),
                JsValue::undefined(),
            );
        }
        hide(
            &prototype,
            inspect::custom_symbol(cx),
            value::function("inspect", NativeFunction::from_fn_ptr(show), cx),
        );
        prototype
    });
    let close: Native =
        |this, _, cx| clear_timer(this, std::slice::from_ref(this), cx).map(|_| this.clone());
    hide_functions(&timeout, &[("refresh", refresh), ("close", close)], cx);
    let to_number =
        value::function("[Symbol.toPrimitive]", NativeFunction::from_fn_ptr(to_number), cx);
    hide(&timeout, JsSymbol::to_primitive(), to_number);
    cx.insert_data(Rc::new(Classes {
        timeout,
        immediate,
        last_number: Cell::new(1),
        warned: RefCell::default(),
        numbered: RefCell::default(),
    }));
}

fn set_timer(args: &[JsValue], repeats: bool, cx: &mut Context) -> JsResult<JsValue> {
    let function = expect_function("callback", args.get_or_undefined(0), cx)?;
    let delay = args.get_or_undefined(1).to_number(cx)?;
    if !args.get_or_undefined(1).is_undefined() {
        warn_of(delay, cx)?;
    }
    if effective(delay) < 2.0 {
        state(cx).meter.short_timer();
    }
    create(classes(cx).timeout.clone(), function, args.get(2..), Some(delay), repeats, cx)
}

fn warn_of(delay: f64, cx: &mut Context) -> JsResult<()> {
    let (name, fault, is_once) = match delay {
        _ if delay > f64::from(i32::MAX) => {
            ("TimeoutOverflowWarning", "does not fit into a 32-bit signed integer", false)
        }
        _ if delay < 0.0 => ("TimeoutNegativeWarning", "is a negative number", true),
        _ if delay.is_nan() => ("TimeoutNaNWarning", "is not a number", true),
        _ => return Ok(()),
    };
    let classes = classes(cx);
    if classes.warned.borrow().contains(&name) {
        return Ok(());
    }
    classes.warned.borrow_mut().extend(is_once.then_some(name));
    let warning = format!("{} {fault}.\nTimeout duration was set to 1.", primitive(&delay.into()));
    invoke("process.emitWarning", &[value::string(&warning), value::string(name)], cx).map(drop)
}

fn set_immediate(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let function = expect_function("callback", args.get_or_undefined(0), cx)?;
    create(classes(cx).immediate.clone(), function, args.get(1..), None, false, cx)
}

fn create(
    prototype: JsObject,
    function: JsObject,
    arguments: Option<&[JsValue]>,
    delay: Option<f64>,
    repeats: bool,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let arguments = arguments.unwrap_or_default().to_vec();
    let classes = classes(cx);
    classes.last_number.update(|number| number.wrapping_add(1));
    let handle = Handle {
        function,
        arguments,
        delay,
        repeats,
        referenced: true,
        number: classes.last_number.get(),
        is_numbered: false,
        start: 0.0,
        status: Status::Idle,
    };
    let handle = JsObject::new(cx.root_shape(), prototype, handle);
    schedule(&handle, cx)?;
    Ok(handle.upcast().into())
}

fn schedule(handle: &JsObject<Handle>, cx: &Context) -> JsResult<()> {
    let state = touch(cx)?;
    let this = handle.clone();
    let run = callback::new(&state, Limit::Tasks, move |cx| run(&this, cx));
    let mut handle = handle.borrow_mut();
    let handle = handle.data_mut();
    callback::name_after(&state, &handle.function.clone().into());
    handle.start = jsloop::now().as_millis() as f64;
    handle.status = match handle.delay {
        Some(delay) if handle.repeats => Status::Timer(jsloop::set_interval(run, delay)),
        Some(delay) => Status::Timer(jsloop::set_timeout(run, delay)),
        None => Status::Immediate(jsloop::set_immediate(run)),
    };
    if let (Status::Timer(timer), false) = (handle.status, handle.referenced) {
        timer.unref();
    }
    Ok(())
}

fn run(this: &JsObject<Handle>, cx: &mut Context) -> JsResult<JsValue> {
    let mut held = this.borrow_mut();
    let handle = held.data_mut();
    if !handle.repeats {
        handle.status = Status::Running;
        handle.referenced &= handle.delay.is_some();
    }
    let (function, arguments) = (handle.function.clone(), handle.arguments.clone());
    drop(held);
    let result = function.call(&this.clone().upcast().into(), &arguments, cx);
    if matches!(this.borrow().data().status, Status::Running) {
        this.borrow_mut().data_mut().status = Status::Idle;
    }
    result
}

fn refresh(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let handle = handle(this)?;
    touch(cx)?;
    let status = handle.borrow().data().status;
    match status {
        Status::Timer(timer) => drop(timer.refresh()),
        Status::Running | Status::Idle => schedule(&handle, cx)?,
        Status::Immediate(_) | Status::Cleared => {}
    }
    Ok(this.clone())
}

fn set_referenced(this: &JsValue, referenced: bool, cx: &mut Context) -> JsResult<JsValue> {
    let handle = handle(this)?;
    touch(cx)?;
    handle.borrow_mut().data_mut().referenced = referenced;
    match (handle.borrow().data().status, referenced) {
        (Status::Timer(timer), true) => drop(timer.reref()),
        (Status::Timer(timer), false) => drop(timer.unref()),
        (Status::Immediate(immediate), true) => drop(immediate.reref()),
        (Status::Immediate(immediate), false) => drop(immediate.unref()),
        _ => {}
    }
    Ok(this.clone())
}

fn to_number(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (handle, classes) = (handle(this)?, classes(cx));
    handle.borrow_mut().data_mut().is_numbered = true;
    let number = handle.borrow().data().number;
    classes.numbered.borrow_mut().insert(number, handle.upcast());
    Ok(number.into())
}

fn clear_timer(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let mut given = args.get_or_undefined(0).clone();
    if given.is_number() || given.is_string() {
        let number = given.to_u32(cx)?;
        given = classes(cx)
            .numbered
            .borrow()
            .get(&number)
            .cloned()
            .map(JsValue::from)
            .unwrap_or_default();
    }
    clear(&given, true, cx)
}

fn clear_immediate(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    clear(args.get_or_undefined(0), false, cx)
}

/// Anything but a handle of the expected kind is ignored.
fn clear(given: &JsValue, is_timer: bool, cx: &Context) -> JsResult<JsValue> {
    if let Ok(handle) = handle(given)
        && handle.borrow().data().delay.is_some() == is_timer
    {
        touch(cx)?;
        let mut held = handle.borrow_mut();
        held.data_mut().referenced &= is_timer;
        let status = std::mem::replace(&mut held.data_mut().status, Status::Cleared);
        drop(held);
        match status {
            Status::Timer(timer) => jsloop::clear_timeout(timer),
            Status::Immediate(immediate) => jsloop::clear_immediate(immediate),
            Status::Running | Status::Idle | Status::Cleared => {}
        }
    }
    Ok(JsValue::undefined())
}
