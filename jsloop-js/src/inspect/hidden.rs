//! What an object holds outside its properties. It is read through the built-in methods as they
//! were at the start, so that a program's own methods can neither run nor lie.

use std::cell::RefCell;

use rquickjs::function::This;
use rquickjs::{Ctx, Exception, FromJs, Function, Object, Result, Symbol, Value};
use rustc_hash::FxHashMap;

use super::raw::{self, Cursor};
use crate::engine::state;
use crate::value::{self, Kept};

/// The methods and getters that are kept, by the kind of object that they are for.
const METHODS: [(&str, &[&str]); 9] = [
    ("Map", &["entries", "keys", "values", "size"]),
    ("Set", &["entries", "keys", "values", "size"]),
    ("Date", &["getTime", "toISOString"]),
    ("RegExp", &["source"]),
    ("Number", &["valueOf"]),
    ("String", &["valueOf"]),
    ("Boolean", &["valueOf"]),
    ("Symbol", &["valueOf"]),
    ("BigInt", &["valueOf"]),
];

#[derive(Default)]
struct Originals(RefCell<FxHashMap<(&'static str, &'static str), Kept<Value<'static>>>>);

/// Prepares a new engine for printing.
pub fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    let originals = state(ctx).part::<Originals>();
    let keep = |kind, holder: &Object<'js>, name| {
        let found = raw::own(holder, &value::string(holder.ctx(), name)?)?;
        let function = found.map(|found| Kept::save(ctx, found.value.unwrap_or(found.getter)));
        originals.0.borrow_mut().extend(function.map(|function| ((kind, name), function)));
        Result::Ok(())
    };
    let prototype = |class| ctx.globals().get::<_, Object>(class)?.get::<_, Object>("prototype");
    for (kind, names) in METHODS {
        let prototype = prototype(kind)?;
        names.iter().try_for_each(|name| keep(kind, &prototype, name))?;
    }
    for (kind, iterator_kind) in [("Map", "Map Iterator"), ("Set", "Set Iterator")] {
        let empty = ctx.globals().get::<_, rquickjs::Constructor>(kind)?.construct(())?;
        let iterator: Object = call(&empty, "keys")?;
        iterator.get_prototype().map_or(Ok(()), |holder| keep(iterator_kind, &holder, "next"))?;
    }
    let typed_array = prototype("Uint8Array")?.get_prototype();
    typed_array.map_or(Ok(()), |holder| keep("TypedArray", &holder, "length"))
}

/// The key of an object's own way to be printed.
pub fn custom_symbol<'js>(ctx: &Ctx<'js>) -> Result<Symbol<'js>> {
    Symbol::new_global(ctx.clone(), "nodejs.util.inspect.custom")
}

pub fn is_typed_array(kind: &str) -> bool {
    kind.ends_with("Array") && kind != "Array"
}

/// Calls the built-in method or getter `name` that the kind of `object` has.
pub fn call<'js, T: FromJs<'js>>(object: &Object<'js>, name: &str) -> Result<T> {
    let (ctx, kind) = (object.ctx(), raw::kind(object));
    let kind = if is_typed_array(&kind) { "TypedArray" } else { &kind };
    let originals = state(ctx).part::<Originals>();
    let found = originals.0.borrow().iter().find(|it| *it.0 == (kind, name)).map(|it| it.1.clone());
    let found = found.ok_or_else(|| Exception::throw_internal(ctx, "no such method was kept"))?;
    found.restore(ctx)?.get::<Function>()?.call((This(object.clone()),))
}

/// The first `most` things that the `method` of a `Map` or a `Set` goes through.
pub fn items<'js>(collection: &Object<'js>, method: &str, most: usize) -> Result<Vec<Value<'js>>> {
    steps(&call(collection, method)?).take(most).collect()
}

/// What an iterator has still to give. `None` if the entry where it stands has been deleted.
pub fn remaining<'js>(cursor: &Cursor<'js>) -> Result<Option<Vec<Value<'js>>>> {
    let Some(collection) = cursor.collection.as_object() else { return Ok(Some(Vec::new())) };
    let twin: Object = call(collection, cursor.method)?;
    let mut steps = steps(&twin);
    while raw::cursor(&twin).is_some_and(|twin| twin.entry != cursor.entry) {
        if steps.next().transpose()?.is_none() {
            return Ok(None);
        }
    }
    steps.collect::<Result<_>>().map(Some)
}

fn steps<'js>(iterator: &Object<'js>) -> impl Iterator<Item = Result<Value<'js>>> {
    let step = || {
        let step: Object = call(iterator, "next")?;
        if step.get("done")? { Ok(None) } else { step.get("value").map(Some) }
    };
    std::iter::from_fn(move || step().transpose())
}

/// Printing a proxy shows its target, and sets off none of its traps. `None` if it was revoked.
pub fn behind_proxies(mut object: Object<'_>) -> Option<Object<'_>> {
    while object.is_proxy() {
        [object, _] = raw::proxy_parts(&object)?;
    }
    Some(object)
}
