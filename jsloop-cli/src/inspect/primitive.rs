//! Numbers, strings and the other values that hold nothing.

use std::fmt::Write;

use boa_engine::{JsString, JsValue, JsVariant};

use super::options::Options;

/// A value that is not an object, with a string in quotes.
pub fn primitive(value: &JsValue) -> String {
    match value.variant() {
        JsVariant::String(text) => quote(&text),
        JsVariant::Float64(number) if number == 0.0 && number.is_sign_negative() => "-0".to_owned(),
        JsVariant::Float64(number) => JsString::from(number).to_std_string_lossy(),
        JsVariant::BigInt(number) => format!("{number}n"),
        JsVariant::Symbol(symbol) => symbol.descriptive_string().to_std_string_lossy(),
        _ => value.display().to_string(),
    }
}

/// A string inside an object: cut at the limit, and split after each newline if it is wide.
pub fn long_string(text: &JsString, indent: usize, options: &Options) -> String {
    let mut units = text.to_vec();
    let cut = units.len().saturating_sub(options.max_string_length as usize);
    units.truncate(units.len() - cut);
    let is_wide = units.len() > 16 && (units.len() + indent + 4) as f64 > options.break_length;
    let quoted = if is_wide {
        let lines = units.split_inclusive(|&unit| unit == u16::from(b'\n')).map(quote_units);
        lines.collect::<Vec<_>>().join(&format!(" +\n{}", " ".repeat(indent + 2)))
    } else {
        quote_units(&units)
    };
    if cut > 0 { quoted + &more(cut, "character") } else { quoted }
}

pub fn more(count: usize, noun: &str) -> String {
    format!("... {count} more {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn quote(text: &JsString) -> String {
    quote_units(&text.to_vec())
}

/// Uses the first kind of quote that needs no escaping.
fn quote_units(units: &[u16]) -> String {
    let plain = String::from_utf16_lossy(units);
    let usable = |mark: &char| !(plain.contains(*mark) || *mark == '`' && plain.contains("${"));
    let mark = ['\'', '"', '`'].into_iter().find(usable).unwrap_or('\'');
    let mut quoted = String::from(mark);
    for letter in char::decode_utf16(units.iter().copied()) {
        let _ = match letter {
            Ok('\n') => quoted.write_str("\\n"),
            Ok('\t') => quoted.write_str("\\t"),
            Ok('\r') => quoted.write_str("\\r"),
            Ok('\u{8}') => quoted.write_str("\\b"),
            Ok('\u{c}') => quoted.write_str("\\f"),
            Ok(letter) if letter == mark || letter == '\\' => write!(quoted, "\\{letter}"),
            Ok(letter) if letter.is_control() => write!(quoted, "\\x{:02X}", u32::from(letter)),
            Ok(letter) => quoted.write_char(letter),
            Err(half) => write!(quoted, "\\u{:04x}", half.unpaired_surrogate()),
        };
    }
    quoted.push(mark);
    quoted
}
