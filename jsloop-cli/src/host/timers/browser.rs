//! A browser's timers and animation frames, which the program knows by number.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use jsloop::{AnimationFrame, Timer};

use super::function_argument;
use crate::engine::{callback, eval, touch};
use crate::options::Limit;
use crate::value::{Native, string, text};

pub const FUNCTIONS: [(&str, Native); 6] = [
    ("setTimeout", |_, args, cx| set_timer(args, false, cx)),
    ("setInterval", |_, args, cx| set_timer(args, true, cx)),
    ("clearTimeout", clear_timer),
    ("clearInterval", clear_timer),
    ("requestAnimationFrame", request_frame),
    ("cancelAnimationFrame", cancel_frame),
];

/// Live handles by their numbers, which count from 1.
struct Numbered<T> {
    used: Cell<i32>,
    live: RefCell<HashMap<i32, T>>,
}

impl<T: 'static> Numbered<T> {
    fn of(cx: &mut Context) -> Rc<Self> {
        if let Some(numbered) = cx.get_data::<Rc<Self>>() {
            return numbered.clone();
        }
        let numbered = Rc::new(Self { used: Cell::new(0), live: RefCell::default() });
        cx.insert_data(numbered.clone());
        numbered
    }

    fn add(cx: &mut Context, start: impl FnOnce(i32) -> T) -> JsValue {
        let this = Self::of(cx);
        this.used.update(|used| used + 1);
        this.live.borrow_mut().insert(this.used.get(), start(this.used.get()));
        this.used.get().into()
    }

    fn remove(number: i32, cx: &mut Context) -> Option<T> {
        Self::of(cx).live.borrow_mut().remove(&number)
    }
}

fn set_timer(args: &[JsValue], repeats: bool, cx: &mut Context) -> JsResult<JsValue> {
    let handler = args.get_or_undefined(0);
    // Anything but a function is run as source text, which is why `setTimeout(f(), 100)` is silent.
    let function = handler.as_callable();
    let source = if function.is_some() { String::new() } else { text(handler, cx)? };
    let delay = args.get_or_undefined(1).to_number(cx)?;
    let (state, extra) = (touch(cx)?, args.get(2..).unwrap_or_default().to_vec());
    callback::name_after(&state, handler);
    Ok(Numbered::add(cx, |number| {
        let run = callback::new(&state, Limit::Tasks, move |cx| {
            if !repeats {
                Numbered::<Timer>::remove(number, cx);
            }
            match &function {
                Some(function) => function.call(&cx.global_object().into(), &extra, cx),
                None => eval::indirect(&[string(&source)], cx),
            }
        });
        if repeats { jsloop::set_interval(run, delay) } else { jsloop::set_timeout(run, delay) }
    }))
}

fn clear_timer(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if let Some(timer) = Numbered::<Timer>::remove(args.get_or_undefined(0).to_i32(cx)?, cx) {
        touch(cx)?;
        jsloop::clear_timeout(timer);
    }
    Ok(JsValue::undefined())
}

fn request_frame(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let function = function_argument("requestAnimationFrame", args, cx)?;
    let state = touch(cx)?;
    callback::name_after(&state, &args[0]);
    let offset = state.offset.get();
    Ok(Numbered::add(cx, |number| {
        jsloop::request_animation_frame(move || {
            callback::run(&state, Limit::Tasks, offset, |cx| {
                Numbered::<AnimationFrame>::remove(number, cx);
                let ms = frame_time(number, cx);
                function.call(&JsValue::undefined(), &[ms.into()], cx).map(drop)
            })
        })
    }))
}

/// When the frame began, which is the same for all of its callbacks.
fn frame_time(number: i32, cx: &mut Context) -> f64 {
    /// The running frame's time, and the last request made before it began.
    struct Frame(f64, i32);
    match cx.get_data() {
        Some(&Frame(ms, last)) if number <= last => ms,
        _ => {
            let ms = jsloop::now().as_micros() as f64 / 1000.0;
            let last = Numbered::<AnimationFrame>::of(cx).used.get();
            cx.insert_data(Frame(ms, last));
            ms
        }
    }
}

fn cancel_frame(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if let Some(frame) =
        Numbered::<AnimationFrame>::remove(args.get_or_undefined(0).to_i32(cx)?, cx)
    {
        touch(cx)?;
        jsloop::cancel_animation_frame(frame);
    }
    Ok(JsValue::undefined())
}
