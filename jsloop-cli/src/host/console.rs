//! `console`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue};
use jsloop::{Stream, embed};

use super::errors::unsupported_function;
use crate::engine::{state, touch};
use crate::inspect::{self, Options, format};
use crate::value::{self, Native, define, define_functions, get, hide, text};

struct Console {
    object: JsObject,
    /// `process.stdout` and `stderr` once they exist, each with the `write` that it came with.
    streams: RefCell<[Option<(JsObject, JsValue)>; 2]>,
    groups: Cell<usize>,
    counts: RefCell<HashMap<String, u64>>,
    starts: RefCell<HashMap<String, Duration>>,
}

fn console(cx: &Context) -> Rc<Console> {
    cx.get_data::<Rc<Console>>().expect("console::new has made it").clone()
}

pub fn new(cx: &mut Context) -> JsObject {
    let methods: [(&str, Native); 19] = [
        ("log", log),
        ("info", log),
        ("debug", log),
        ("warn", error),
        ("error", error),
        ("dir", dir),
        ("dirxml", log),
        ("time", time),
        ("timeEnd", |_, args, cx| report_time(args, true, cx)),
        ("timeLog", |_, args, cx| report_time(args, false, cx)),
        ("trace", trace),
        ("assert", assert),
        // Node clears only a terminal, and what was printed is the lesson.
        ("clear", |_, _, _| Ok(JsValue::undefined())),
        ("count", count),
        ("countReset", count_reset),
        ("group", group),
        ("groupCollapsed", group),
        ("groupEnd", group_end),
        ("table", table),
    ];
    let object = JsObject::with_object_proto(cx.intrinsics());
    define_functions(&object, &methods, cx);
    define(&object, "Console", unsupported_function("Console", "console.Console", cx));
    hide(&object, JsSymbol::to_string_tag(), value::string("console"));
    let (streams, groups, counts, starts) = Default::default();
    cx.insert_data(Rc::new(Console { object: object.clone(), streams, groups, counts, starts }));
    object
}

/// Prints `text` exactly as it is.
pub fn write(stream: Stream, text: &str, cx: &Context) -> JsResult<JsValue> {
    touch(cx)?.meter.print();
    embed::print(stream, text);
    Ok(JsValue::undefined())
}

/// Prints `text` as lines, indented by the open groups.
pub fn line(stream: Stream, mut text: String, cx: &mut Context) -> JsResult<JsValue> {
    if let groups @ 1.. = console(cx).groups.get() {
        let indent = "  ".repeat(groups);
        text = indent.clone() + &text.replace('\n', &format!("\n{indent}"));
    }
    text.push('\n');
    // A program can capture its own output by replacing `process.stdout.write`.
    let known = console(cx).streams.borrow()[usize::from(stream == Stream::Stderr)].clone();
    if let Some((object, original)) = known
        && get(&object, "write", cx)? != original
    {
        value::call_method(&object, "write", &[value::string(&text)], cx)?;
        return Ok(JsValue::undefined());
    }
    write(stream, &text, cx)
}

/// `host.logThrough(stdout, stderr)`.
pub fn log_through(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    for index in 0..2 {
        let object = args.get_or_undefined(index).to_object(cx)?;
        let original = get(&object, "write", cx)?;
        console(cx).streams.borrow_mut()[index] = Some((object, original));
    }
    Ok(JsValue::undefined())
}

fn log(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    line(Stream::Stdout, format(args, cx)?, cx)
}

/// Prints with whatever `console.log` now is, as Node's other methods do.
fn through_log(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    value::call_method(&console(cx).object, "log", args, cx)?;
    Ok(JsValue::undefined())
}

fn error(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    line(Stream::Stderr, format(args, cx)?, cx)
}

fn warn(message: String, cx: &mut Context) -> JsResult<JsValue> {
    line(Stream::Stderr, format!("(jsloop) Warning: {message}"), cx)
}

fn dir(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let options =
        Options { custom: false, ..Options::default() }.with(args.get_or_undefined(1), cx)?;
    line(Stream::Stdout, inspect::inspect(args.get_or_undefined(0), options, cx)?, cx)
}

fn trace(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let message = value::string(&format(args, cx)?);
    let here =
        cx.intrinsics().constructors().error().constructor().construct(&[message], None, cx)?;
    define(&here, "name", value::string("Trace"));
    line(Stream::Stderr, text(&get(&here, "stack", cx)?, cx)?, cx)
}

fn assert(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    match args {
        [holds, ..] if holds.to_boolean() => Ok(JsValue::undefined()),
        [] | [_] => line(Stream::Stderr, "Assertion failed".to_owned(), cx),
        [_, message @ ..] => {
            line(Stream::Stderr, format!("Assertion failed: {}", format(message, cx)?), cx)
        }
    }
}

fn label(args: &[JsValue], cx: &mut Context) -> JsResult<String> {
    let given = args.first().filter(|label| !label.is_undefined());
    given.map_or_else(|| Ok("default".to_owned()), |label| text(label, cx))
}

fn count(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let label = label(args, cx)?;
    let count = *console(cx)
        .counts
        .borrow_mut()
        .entry(label.clone())
        .and_modify(|it| *it += 1)
        .or_insert(1);
    through_log(&[value::string(&format!("{label}: {count}"))], cx)
}

fn count_reset(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let label = label(args, cx)?;
    match console(cx).counts.borrow_mut().remove(&label) {
        Some(_) => Ok(JsValue::undefined()),
        None => warn(format!("Count for '{label}' does not exist"), cx),
    }
}

fn time(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let label = label(args, cx)?;
    let console = console(cx);
    if console.starts.borrow().contains_key(&label) {
        return warn(format!("Label '{label}' already exists for console.time()"), cx);
    }
    console.starts.borrow_mut().insert(label, state(cx).meter.read());
    Ok(JsValue::undefined())
}

fn report_time(args: &[JsValue], ends: bool, cx: &mut Context) -> JsResult<JsValue> {
    let label = label(args, cx)?;
    let console = console(cx);
    let Some(start) = console.starts.borrow().get(&label).copied() else {
        let method = if ends { "timeEnd" } else { "timeLog" };
        return warn(format!("No such label '{label}' for console.{method}()"), cx);
    };
    let elapsed = duration(state(cx).meter.read().saturating_sub(start));
    let mut parts = vec![value::string("%s: %s"), value::string(&label), value::string(&elapsed)];
    if ends {
        console.starts.borrow_mut().remove(&label);
    } else {
        parts.extend(args.iter().skip(1).cloned());
    }
    through_log(&parts, cx)
}

fn duration(time: Duration) -> String {
    let (seconds, ms) = (time.as_secs(), time.subsec_millis());
    match seconds {
        0 => format!("{}ms", time.as_micros() as f64 / 1000.0),
        1..60 => format!("{seconds}.{ms:03}s"),
        60..3600 => format!("{}:{:02}.{ms:03} (m:ss.mmm)", seconds / 60, seconds % 60),
        _ => format!(
            "{}:{:02}:{:02}.{ms:03} (h:mm:ss.mmm)",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        ),
    }
}

fn group(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if !args.is_empty() {
        through_log(args, cx)?;
    }
    console(cx).groups.update(|groups| groups + 1);
    Ok(JsValue::undefined())
}

fn group_end(_: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    console(cx).groups.update(|groups| groups.saturating_sub(1));
    Ok(JsValue::undefined())
}

fn table(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    match args.get_or_undefined(0).as_object().filter(|data| !data.is_callable()) {
        Some(data) => through_log(
            &[value::string(&inspect::table(&data, args.get_or_undefined(1).as_object(), cx)?)],
            cx,
        ),
        None => through_log(std::slice::from_ref(args.get_or_undefined(0)), cx),
    }
}
