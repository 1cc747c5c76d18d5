//! The arguments of `console.log` as one line: `util.format`.

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::{Context, JsResult, JsSymbol, JsValue};

use super::options::Options;
use super::primitive::primitive;
use super::walk::inspect;
use crate::value::{call_method, get, text};

pub fn format(args: &[JsValue], cx: &mut Context) -> JsResult<String> {
    let mut pieces = Vec::with_capacity(args.len());
    let mut rest = args.iter();
    if let [first, _, ..] = args
        && let Some(template) = first.as_string()
    {
        rest.next();
        pieces.push(substitute(&template.to_std_string_lossy(), &mut rest, cx)?);
    }
    for value in rest {
        pieces.push(match value.as_string() {
            Some(text) => text.to_std_string_lossy(),
            None => inspect(value, Options::default(), cx)?,
        });
    }
    Ok(pieces.join(" "))
}

fn substitute(
    template: &str,
    values: &mut std::slice::Iter<JsValue>,
    cx: &mut Context,
) -> JsResult<String> {
    let mut line = String::new();
    let mut letters = template.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter != '%' || letters.next_if_eq(&'%').is_some() {
            line.push(letter);
        } else if let Some(specifier) =
            letters.next_if(|it| values.len() > 0 && "sdifjoOc".contains(*it))
            && let Some(value) = values.next()
        {
            line += &convert(specifier, value, cx)?;
        } else {
            line.push('%');
        }
    }
    Ok(line)
}

fn convert(specifier: char, value: &JsValue, cx: &mut Context) -> JsResult<String> {
    let defaults = Options::default();
    Ok(match specifier {
        's' if value.is_string() || value.is_callable() || has_own_text(value, cx)? => {
            text(value, cx)?
        }
        's' => inspect(value, Options { depth: 0.0, ..defaults }, cx)?,
        'd' | 'i' if value.is_bigint() => primitive(value),
        'd' | 'i' | 'f' if value.is_symbol() => "NaN".to_owned(),
        'd' => primitive(&value.to_number(cx)?.into()),
        'i' | 'f' => {
            let parser = if specifier == 'i' { "parseInt" } else { "parseFloat" };
            primitive(&call_method(&cx.global_object(), parser, std::slice::from_ref(value), cx)?)
        }
        'j' => {
            let json = cx.intrinsics().objects().json();
            match call_method(&json, "stringify", std::slice::from_ref(value), cx) {
                Err(error) if error.to_string().contains("circular structure") => {
                    "[Circular]".to_owned()
                }
                result => text(&result?, cx)?,
            }
        }
        'o' => inspect(value, Options { depth: 4.0, show_hidden: true, ..defaults }, cx)?,
        'O' => inspect(value, defaults, cx)?,
        // `%c` takes a style, which a terminal has no use for.
        _ => String::new(),
    })
}

/// Whether the program gave this object a way to become a string.
fn has_own_text(value: &JsValue, cx: &mut Context) -> JsResult<bool> {
    let Some(object) = value.as_object() else { return Ok(false) };
    let methods = [get(&object, "toString", cx)?, object.get(JsSymbol::to_primitive(), cx)?];
    Ok(methods.iter().filter_map(JsValue::as_object).any(|method| method.is::<OrdinaryFunction>()))
}
