//! The arguments of `console.log` as one line: `util.format`.

use rquickjs::{Coerced, Ctx, Object, Result, Symbol, Value};

use super::names::attempt;
use super::options::Options;
use super::walk::inspect_with;
use super::{hidden, raw};
use crate::value::{self, call_method, lossy, text};

pub fn format<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<String> {
    format_with(args, &Options::current(ctx)?)
}

pub fn format_with<'js>(args: &[Value<'js>], options: &Options<'js>) -> Result<String> {
    let mut pieces = Vec::with_capacity(args.len());
    let mut rest = args.iter();
    if let [first, _, ..] = args
        && let Some(template) = first.as_string()
    {
        rest.next();
        pieces.push(substitute(&lossy(template), &mut rest, options)?);
    }
    for value in rest {
        pieces.push(match value.as_string() {
            Some(text) => lossy(text),
            None => inspect_with(value, options.clone())?,
        });
    }
    Ok(pieces.join(" "))
}

fn substitute<'js>(
    template: &str,
    values: &mut std::slice::Iter<Value<'js>>,
    options: &Options<'js>,
) -> Result<String> {
    let mut line = String::new();
    let mut letters = template.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter != '%' || letters.next_if_eq(&'%').is_some() {
            line.push(letter);
        } else if let Some(specifier) =
            letters.next_if(|it| values.len() > 0 && "sdifjoOc".contains(*it))
            && let Some(value) = values.next()
        {
            line += &convert(specifier, value, options.clone())?;
        } else {
            line.push('%');
        }
    }
    Ok(line)
}

fn convert<'js>(specifier: char, value: &Value<'js>, options: Options<'js>) -> Result<String> {
    let ctx = value.ctx();
    let plain = Options { colors: false, ..options.clone() };
    match specifier {
        's' if value.is_string() || value.is_function() || has_own_text(value)? => text(value),
        's' => inspect_with(value, Options { depth: 0.0, compact: Some(3.0), ..plain }),
        'd' | 'i' if value.is_big_int() => inspect_with(value, plain),
        'd' | 'i' | 'f' if value.is_symbol() => Ok("NaN".to_owned()),
        'd' => inspect_with(&Value::new_float(ctx.clone(), value.get::<Coerced<f64>>()?.0), plain),
        'i' => inspect_with(&call_method(&ctx.globals(), "parseInt", (value,))?, plain),
        'f' => inspect_with(&call_method(&ctx.globals(), "parseFloat", (value,))?, plain),
        'j' => json(value),
        'o' => inspect_with(
            value,
            Options { depth: 4.0, show_hidden: true, show_proxy: true, ..options },
        ),
        'O' => inspect_with(value, options),
        // `%c` takes a style, which a terminal has no use for.
        _ => Ok(String::new()),
    }
}

fn json(value: &Value) -> Result<String> {
    let ctx = value.ctx();
    match attempt(&ctx.globals(), ctx.json_stringify(value))? {
        Ok(json) => Ok(json.as_ref().map_or_else(|| "undefined".to_owned(), lossy)),
        Err(error) if value::summary(&error).contains("circular") => Ok("[Circular]".to_owned()),
        Err(error) => Err(ctx.throw(error)),
    }
}

/// Whether the program gave this object a way to become a string.
fn has_own_text(value: &Value) -> Result<bool> {
    let object = value.as_object().cloned().and_then(hidden::behind_proxies);
    // The host gives dates a `toString` of its own.
    let Some(object) = object.filter(|object| raw::kind(object) != "Date") else {
        return Ok(false);
    };
    let to_primitive = Symbol::to_primitive(value.ctx().clone());
    let methods: [Value; 2] = [object.get("toString")?, object.get(to_primitive)?];
    Ok(methods.iter().filter_map(Value::as_object).any(|method: &Object| raw::is_scripted(method)))
}
