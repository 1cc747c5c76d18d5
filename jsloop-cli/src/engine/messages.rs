//! The engine's messages that can be put in V8's words without knowing anything else.

/// The engine's message and V8's. A `*` stands for the same text in both.
const PLAIN: &[(&str, &str)] = &[
    ("cannot mutate an immutable binding '*'", "Assignment to constant variable."),
    ("no promise in Promise.any was fulfilled.", "All promises were rejected"),
    ("SameValue(resolution, promise) is true", "Chaining cycle detected for promise #<Promise>"),
    (
        "Promise NewTarget cannot be undefined",
        "Promise constructor cannot be invoked without 'new'",
    ),
    ("Promise.resolve() called on a non-object", "PromiseResolve called on non-object"),
    ("Promise.reject() called on a non-object", "PromiseResolve called on non-object"),
    ("Promise.*() called on a non-object", "Promise.* called on non-object"),
    (
        "Promise.prototype.then: this is not a promise",
        "Method Promise.prototype.then called on incompatible receiver undefined",
    ),
    ("cannot call `*` constructor without new", "Constructor * requires 'new'"),
    ("calling a builtin * constructor without new is forbidden", "Constructor * requires 'new'"),
    ("*: cannot call constructor without `new`", "Constructor * requires 'new'"),
    (
        "method `*` called on incompatible receiver",
        "Method * called on incompatible receiver undefined",
    ),
    (
        "Array.prototype.*: called on an empty array and with no initial value",
        "Reduce of empty array with no initial value",
    ),
    ("invalid array length", "Invalid array length"),
    ("bad length for array", "Invalid array length"),
    ("array exceeded max size", "Invalid array length"),
    ("cannot convert null or undefined to Object", "Cannot convert undefined or null to object"),
    ("cannot convert object to primitive value", "Cannot convert object to primitive value"),
    ("can't convert symbol to string", "Cannot convert a Symbol value to a string"),
    ("argument must not be a symbol", "Cannot convert a Symbol value to a number"),
    ("argument must not be a bigint", "Cannot convert a BigInt value to a number"),
    (
        "cannot mix BigInt and other types, use explicit conversions",
        "Cannot mix BigInt and other types, use explicit conversions",
    ),
    ("BigInt division by zero", "Division by zero"),
    ("cannot convert string '*' to bigint primitive", "Cannot convert * to a BigInt"),
    ("cannot convert undefined to a BigInt", "Cannot convert undefined to a BigInt"),
    ("cannot convert null to a BigInt", "Cannot convert null to a BigInt"),
    (
        "cannot convert * to a BigInt",
        "The number * cannot be converted to a BigInt because it is not an integer",
    ),
    ("cannot serialize bigint to JSON", "Do not know how to serialize a BigInt"),
    (
        "right-hand side of 'instanceof' is not callable",
        "Right-hand side of 'instanceof' is not callable",
    ),
    (
        "right-hand side of 'instanceof' should be an object, got `*`",
        "Right-hand side of 'instanceof' is not an object",
    ),
    ("cannot redefine property: *", "Cannot redefine property: *"),
    ("cannot assign to uninitialized global property `*`", "* is not defined"),
    (
        "cannot get key and value from primitive item of `iterable`",
        "Iterator value is not an entry object",
    ),
    ("cannot reinitialize `this` binding", "Super constructor may only be called once"),
    ("Generator should not be executing", "Generator is already running"),
    ("next value should be an object", "Iterator result undefined is not an object"),
    ("returned iterator is not an object", "Result of the Symbol.iterator method is not an object"),
    (
        "precision must be an integer at least 1 and no greater than 100",
        "toPrecision() argument must be between 1 and 100",
    ),
    (
        "radix must be an integer at least 2 and no greater than 36",
        "toString() radix must be between 2 and 36",
    ),
    ("cannot create a string longer than the maximum allowed length (*)", "Invalid string length"),
    ("repeat count must be a positive finite number *", "Invalid string length"),
    (
        "WeakMap.set: expected target argument of type `object`, got *",
        "Invalid value used as weak map key",
    ),
    (
        "WeakSet.add: expected target argument of type `object`, got *",
        "Invalid value used in weak set",
    ),
    ("iterator does not have a throw method", "The iterator does not provide a 'throw' method."),
    ("invalid escape character found", "URI malformed"),
    ("cannot delete non-configurable property: *", "Cannot delete property '*' of [object Array]"),
    (
        "Object.create: expected 'proto' to be an Object or null, got `*`",
        "Object prototype may only be an Object or null: *",
    ),
    (
        "Object.setPrototypeOf: expected 'proto' to be an Object or null, got `*`",
        "Object prototype may only be an Object or null: *",
    ),
    ("Invalid property descriptor.Cannot *", "Invalid property descriptor. Cannot *, #<Object>"),
    ("'this' is not a Date", "this is not a Date object."),
    ("WeakRef: expected target argument *", "WeakRef: invalid target"),
    (
        "Proxy constructor called with non-object *",
        "Cannot create proxy with a non-object as target or handler",
    ),
    ("cannot create list from a primitive", "CreateListFromArrayLike called on non-object"),
    ("cannot bind `this` without *", "Bind must be called on a function"),
    ("codepoint `*` outside of Unicode range", "Invalid code point *"),
    ("invalid regular expression flag *", "Invalid flags supplied to RegExp constructor '*'"),
    ("failed to create matcher: *", "Invalid regular expression: *"),
    (
        "function has non-object prototype in instanceof check",
        "Function has non-object prototype 'undefined' in instanceof check",
    ),
    ("Object.define*: expected 'this' to be an Object", "Object.define* called on non-object"),
];

pub fn plain(message: &str) -> Option<String> {
    PLAIN.iter().find_map(|(engine, v8)| Some(v8.replace('*', matched(engine, message)?)))
}

/// What the `*` in `pattern` stands for in `message`.
pub fn matched<'m>(pattern: &str, message: &'m str) -> Option<&'m str> {
    match pattern.split_once('*') {
        Some((before, after)) => message.strip_prefix(before)?.strip_suffix(after),
        None => (pattern == message).then_some(""),
    }
}
