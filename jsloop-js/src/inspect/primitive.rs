//! Numbers, strings and the other values that hold nothing.

use std::fmt::Write;

use rquickjs::{Result, Value};

use super::options::Options;
use super::raw::units;
use crate::value::{lossy, text};

/// A value that is not an object, with a string in quotes.
pub fn primitive(value: &Value) -> Result<String> {
    Ok(if let Some(string) = value.as_string() {
        quote(&units(string)?)
    } else if let Some(symbol) = value.as_symbol() {
        format!("Symbol({})", symbol.description()?.as_string().map(lossy).unwrap_or_default())
    } else if value.as_float().is_some_and(|number| number == 0.0 && number.is_sign_negative()) {
        "-0".to_owned()
    } else if value.is_big_int() {
        text(value)? + "n"
    } else {
        text(value)?
    })
}

/// As [`primitive`], for a value that stands `indent` columns in.
pub fn with_options(value: &Value, indent: usize, options: &Options) -> Result<String> {
    match value.as_string() {
        Some(string) => Ok(long_string(units(string)?, indent, options)),
        None if options.numeric_separator && (value.is_number() || value.is_big_int()) => {
            Ok(separated(&primitive(value)?))
        }
        None => primitive(value),
    }
}

/// A string is cut at the limit, and split after each newline if it is wide.
fn long_string(mut units: Vec<u16>, indent: usize, options: &Options) -> String {
    let cut = units.len().saturating_sub(options.max_string_length as usize);
    units.truncate(units.len() - cut);
    let is_wide = units.len() > 16 && (units.len() + indent + 4) as f64 > options.break_length;
    let quoted = if is_wide && options.compact.is_some() {
        let lines = units.split_inclusive(|&unit| unit == u16::from(b'\n')).map(quote);
        lines.collect::<Vec<_>>().join(&format!(" +\n{}", " ".repeat(indent + 2)))
    } else {
        quote(&units)
    };
    if cut > 0 { quoted + &more(cut, "character") } else { quoted }
}

/// Puts `_` between each three digits, counting away from the point.
fn separated(number: &str) -> String {
    if number.contains('e') {
        return number.to_owned();
    }
    let point = number.find(['.', 'n']).unwrap_or(number.len());
    let mut result = String::new();
    for (at, letter) in number.char_indices() {
        let starts_group = if at < point { point - at } else { at - point + 2 }.is_multiple_of(3);
        let is_digit = |letter: char| letter.is_ascii_digit();
        if starts_group && is_digit(letter) && result.ends_with(is_digit) {
            result.push('_');
        }
        result.push(letter);
    }
    result
}

pub fn more(count: usize, noun: &str) -> String {
    format!("... {count} more {noun}{}", if count == 1 { "" } else { "s" })
}

/// Uses the first kind of quote that needs no escaping.
fn quote(units: &[u16]) -> String {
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
