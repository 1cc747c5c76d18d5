//! The engine's messages that a table can put in V8's words.

use rquickjs::Value;

use super::values::{quoted, typed};
use crate::value::own_value;

/// Stands for the built-in when the language itself threw.
pub const LANGUAGE: &str = "-";
const ITERATING: &str = "Map Set WeakMap WeakSet from fromEntries groupBy all allSettled any race";
const CALLING: &str = "every filter find findIndex findLast findLastIndex flatMap forEach map reduce reduceRight some try";

/// The built-ins that throw it (any, if empty), the engine's message, and V8's. The first row that
/// fits is taken.
///
/// A `*` stands for the same text in both. `{name}` is the built-in's name, and `{value}` and
/// `{typed}` show its first argument. `{length}` and `{last}` are of the array that it was called on.
/// If one of these is not known, the row does not fit.
#[rustfmt::skip]
const TABLE: &[(&str, &str, &str)] = &[
    ("", "this is not initialized", "Must call super constructor in derived class before accessing 'this' or returning from derived constructor"),
    ("", "* is not initialized", "Cannot access '*' before initialization"),
    ("", "'this' can be initialized only once", "Super constructor may only be called once"),
    ("", "derived class constructor must return an object or undefined", "Derived constructors may only return object or undefined"),
    ("", "invalid lvalue in strict mode", "Unexpected eval or arguments in strict mode"),
    ("", "redeclaration of '*'", "Identifier '*' has already been declared"),
    ("", "invalid brand on object", "Receiver must be an instance of the class"),
    ("", "invalid property access", "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them"),
    ("", "operand 'prototype' property is not an object", "Function has non-object prototype 'undefined' in instanceof check"),
    ("", "value is not disposable", "Symbol(Symbol.dispose) is not a function"),
    // Conversions.
    ("", "toPrimitive", "Cannot convert object to primitive value"),
    ("", "cannot convert symbol to *", "Cannot convert a Symbol value to a *"),
    (LANGUAGE, "cannot convert BigInt to number", "Cannot mix BigInt and other types, use explicit conversions"),
    ("", "cannot convert BigInt to number", "Cannot convert a BigInt value to a number"),
    ("", "bigint argument with unary +", "Cannot convert a BigInt value to a number"),
    ("", "BigInt division by zero", "Division by zero"),
    ("", "BigInt negative exponent", "undefined must be positive"),
    ("", "BigInt is too large*", "Maximum BigInt size exceeded"),
    ("", "BigInt operands are forbidden for >>>", "BigInts have no unsigned right shift, use >> instead"),
    ("BigInt", "cannot convert to BigInt: not an integer", "The number {value} cannot be converted to a BigInt because it is not an integer"),
    ("BigInt", "cannot convert NaN or Infinity to BigInt", "The number {value} cannot be converted to a BigInt because it is not an integer"),
    ("BigInt", "cannot convert to *", "Cannot convert {value} to a BigInt"),
    ("BigInt", "invalid BigInt literal", "Cannot convert {value} to a BigInt"),
    ("", "BigInt are forbidden in JSON.stringify", "Do not know how to serialize a BigInt"),
    ("", "circular reference", "Converting circular structure to JSON"),
    // Promises, iterators and generators.
    ("", "promise self resolution", "Chaining cycle detected for promise #<Promise>"),
    ("Promise", "must be called with new", "Promise constructor cannot be invoked without 'new'"),
    ("Promise", "not a function", "Promise resolver {value} is not a function"),
    ("resolve", "not an object", "PromiseResolve called on non-object"),
    ("reject", "not an object", "PromiseReject called on non-object"),
    ("all allSettled any race withResolvers", "not an object", "Promise.{name} called on non-object"),
    ("fromEntries", "cannot read property 'Symbol.iterator' of undefined", "undefined is not iterable"),
    (ITERATING, "cannot read property 'Symbol.iterator' of *", "{typed} is not iterable (cannot read property Symbol(Symbol.iterator))"),
    (ITERATING, "value is not iterable", "{typed} is not iterable (cannot read property Symbol(Symbol.iterator))"),
    ("Map WeakMap fromEntries", "not an object", "Iterator value is not an entry object"),
    ("", "cannot invoke a running generator", "Generator is already running"),
    ("", "not a generator", "Method [Generator].prototype.{name} called on incompatible receiver undefined"),
    ("", "not an AsyncGenerator object", "Method [AsyncGenerator].prototype.next called on incompatible receiver undefined"),
    ("", "iterator does not have a throw method", "The iterator does not provide a 'throw' method."),
    ("", "iterator must return an object", "Iterator result is not an object"),
    ("take drop", "must be positive", "{value} must be positive"),
    // Calls.
    ("", "must be called with new", "Constructor {name} requires 'new'"),
    ("Symbol BigInt", "not a constructor", "{name} is not a constructor"),
    ("sort toSorted", "not a function", "The comparison function must be either a function or undefined: {value}"),
    ("bind", "not a function", "Bind must be called on a function"),
    (CALLING, "not a function", "{typed} is not a function"),
    ("", "not a object", "CreateListFromArrayLike called on non-object"),
    ("", "not a Date object", "this is not a Date object."),
    ("", "* object expected", "Method *.prototype.{name} called on incompatible receiver undefined"),
    // Objects.
    ("assign", "'*' is read-only", "Cannot assign to read only property '*' of object '{value}'"),
    ("sort reverse fill copyWithin shift unshift splice", "'*' is read-only", "Cannot assign to read only property '*' of object '[object Array]'"),
    ("push", "object is not extensible", "Cannot add property {length}, object is not extensible"),
    ("pop", "could not delete property", "Cannot delete property '{last}' of [object Array]"),
    ("setPrototypeOf", "object is not extensible", "{value} is not extensible"),
    ("create", "object prototype may only be an Object or null", "Object prototype may only be an Object or null: {value}"),
    ("getPrototypeOf", "not an object", "Cannot convert undefined or null to object"),
    ("defineProperty", "not an object", "Object.defineProperty called on non-object"),
    ("", "Invalid property descriptor. *", "Invalid property descriptor. *, #<Object>"),
    ("", "circular prototype chain", "Cyclic __proto__ value"),
    ("Proxy", "not an object", "Cannot create proxy with a non-object as target or handler"),
    ("ownKeys get set has", "not an object", "Reflect.{name} called on non-object"),
    ("", "invalid value used as WeakMap key", "Invalid value used as weak map key"),
    ("", "invalid value used as WeakSet key", "Invalid value used in weak set"),
    ("WeakRef", "invalid target", "WeakRef: invalid target"),
    ("keyFor", "not a symbol", "{value} is not a symbol"),
    // Arrays.
    ("ArrayBuffer", "invalid array *", "Invalid array buffer length"),
    ("set", "invalid array length", "offset is out of bounds"),
    ("", "invalid array length", "Invalid array length"),
    ("", "empty array", "Reduce of empty array with no initial value"),
    ("with", "invalid array index: *", "Invalid index : *"),
    ("", "out of bound", "Offset is outside the bounds of the DataView"),
    // Strings, numbers and dates.
    ("", "string too long", "Invalid string length"),
    ("", "invalid string length", "Invalid string length"),
    ("repeat", "invalid repeat count", "Invalid count value: {value}"),
    ("", "bad normalization form", "The normalization form should be one of NFC, NFD, NFKC, NFKD."),
    ("", "null or undefined are forbidden", "String.prototype.{name} called on null or undefined"),
    ("", "regexp must have the 'g' flag", "String.prototype.{name} called with a non-global RegExp argument"),
    ("", "regexp not supported", "First argument to String.prototype.{name} must not be a regular expression"),
    ("fromCodePoint", "invalid code point", "Invalid code point {value}"),
    ("decodeURI decodeURIComponent encodeURI encodeURIComponent", "*", "URI malformed"),
    ("RegExp", "expecting ')'", "Invalid regular expression: /{value}/: Unterminated group"),
    ("RegExp", "extraneous characters at the end", "Invalid regular expression: /{value}/: Unmatched ')'"),
    ("RegExp", "nothing to repeat", "Invalid regular expression: /{value}/: Nothing to repeat"),
    ("RegExp", "invalid class range", "Invalid regular expression: /{value}/: Range out of order in character class"),
    ("RegExp", "unexpected end", "Invalid regular expression: /{value}/: Unexpected end of pattern"),
    ("RegExp", "invalid regular expression flags", "Invalid flags supplied to RegExp constructor"),
    ("toFixed", "invalid number of digits", "toFixed() digits argument must be between 0 and 100"),
    ("toExponential", "invalid number of digits", "toExponential() argument must be between 0 and 100"),
    ("toPrecision", "invalid number of digits", "toPrecision() argument must be between 1 and 100"),
    ("", "Date value is NaN", "Invalid time value"),
];

/// The values that a built-in was called with, as far as they are known.
pub struct Operands<'js> {
    pub receiver: Option<Value<'js>>,
    pub argument: Option<Value<'js>>,
}

/// V8's words for `message`, which came from `built_in`.
pub fn reword(built_in: &str, message: &str, operands: &Operands) -> Option<String> {
    let length = || own_value(operands.receiver.as_ref()?.as_object()?, "length")?.as_number();
    let filling = |hole| match hole {
        "name" => Some(built_in.to_owned()),
        "value" => operands.argument.as_ref().map(quoted),
        "typed" => operands.argument.as_ref().map(typed),
        "length" => length().map(|it| it.to_string()),
        _ => length().map(|it| (it - 1.0).to_string()),
    };
    TABLE.iter().find_map(|(throwers, engine, v8)| {
        let star = matched(engine, message)?;
        if !throwers.is_empty() && !throwers.split(' ').any(|it| it == built_in) {
            return None;
        }
        // Every other piece is the inside of a hole.
        let pieces = v8.split(['{', '}']).zip([false, true].into_iter().cycle());
        pieces
            .map(|(it, is_hole)| if is_hole { filling(it) } else { Some(it.replace('*', star)) })
            .collect()
    })
}

/// What the `*` in `pattern` stands for in `message`.
pub fn matched<'m>(pattern: &str, message: &'m str) -> Option<&'m str> {
    match pattern.split_once('*') {
        Some((before, after)) => message.strip_prefix(before)?.strip_suffix(after),
        None => (pattern == message).then_some(""),
    }
}
