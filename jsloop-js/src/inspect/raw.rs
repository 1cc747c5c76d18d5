//! What the engine's C interface can tell about a value, and rquickjs cannot without side effects.
//!
//! Every call here is given a value that the caller borrows, with the context that the value
//! belongs to. So both are alive, and on this thread, for the whole call.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;

use rquickjs::{Error, Object, Result, TypedArray, Value, qjs};

/// The engine's numbers for the classes that share their names with others.
const MODULE_NAMESPACE: qjs::JSClassID = 11;
const BYTECODE_FUNCTION: qjs::JSClassID = 13;

fn class_id(object: &Object) -> qjs::JSClassID {
    // SAFETY: it only reads the object's header.
    unsafe { qjs::JS_GetClassID(object.as_raw()) }
}

/// The built-in class that `object` really has, whatever its prototype says: `Map`, `Uint8Array`,
/// `AsyncFunction`, `Map Iterator`, `Proxy`, `Module`, or just `Object`.
pub fn kind(object: &Object) -> String {
    if object.is_proxy() {
        return "Proxy".to_owned();
    } else if class_id(object) == MODULE_NAMESPACE {
        return "Module".to_owned();
    }
    let ctx = object.ctx().as_raw().as_ptr();
    // SAFETY: a live object's class is registered. The atom and the text are ours to free, and the
    // text is copied first.
    unsafe {
        let atom = qjs::JS_GetClassName(qjs::JS_GetRuntime(ctx), class_id(object));
        let text = qjs::JS_AtomToCStringLen(ctx, std::ptr::null_mut(), atom);
        qjs::JS_FreeAtom(ctx, atom);
        if text.is_null() {
            return String::new();
        }
        let name = CStr::from_ptr(text).to_string_lossy().into_owned();
        qjs::JS_FreeCString(ctx, text);
        name
    }
}

/// Whether `function` is an ordinary function or a class, written in JavaScript.
pub fn is_scripted(function: &Object) -> bool {
    class_id(function) == BYTECODE_FUNCTION
}

/// An own property.
pub struct Own<'js> {
    /// `None` for an accessor.
    pub value: Option<Value<'js>>,
    pub getter: Value<'js>,
    pub setter: Value<'js>,
    pub is_enumerable: bool,
    pub is_writable: bool,
}

/// Looks at a property without calling its getter. It fails for a module's uninitialised export.
pub fn own<'js>(object: &Object<'js>, key: &Value<'js>) -> Result<Option<Own<'js>>> {
    let ctx = object.ctx();
    let mut found = MaybeUninit::<qjs::JSPropertyDescriptor>::uninit();
    // SAFETY: the atom is ours, and is freed once.
    let status = unsafe {
        let ctx = ctx.as_raw().as_ptr();
        let atom = qjs::JS_ValueToAtom(ctx, key.as_raw());
        if atom == qjs::JS_ATOM_NULL {
            return Err(Error::Exception);
        }
        let status = qjs::JS_GetOwnProperty(ctx, found.as_mut_ptr(), object.as_raw(), atom);
        qjs::JS_FreeAtom(ctx, atom);
        status
    };
    if status <= 0 {
        return if status == 0 { Ok(None) } else { Err(Error::Exception) };
    }
    // SAFETY: a positive status means that the descriptor was filled, with values that we own.
    let (flags, [value, getter, setter]) = unsafe {
        let found = found.assume_init();
        let parts = [found.value, found.getter, found.setter];
        (found.flags as u32, parts.map(|part| Value::from_raw(ctx.clone(), part)))
    };
    Ok(Some(Own {
        value: (flags & qjs::JS_PROP_GETSET == 0).then_some(value),
        getter,
        setter,
        is_enumerable: flags & qjs::JS_PROP_ENUMERABLE != 0,
        is_writable: flags & qjs::JS_PROP_WRITABLE != 0,
    }))
}

/// The target and the handler of a proxy, unless it has been revoked.
pub fn proxy_parts<'js>(proxy: &Object<'js>) -> Option<[Object<'js>; 2]> {
    let ctx = proxy.ctx();
    let [target, handler] = [qjs::JS_GetProxyTarget, qjs::JS_GetProxyHandler].map(|get| {
        // SAFETY: the engine gives us a reference of our own, or else throws.
        unsafe { Value::from_raw(ctx.clone(), get(ctx.as_raw().as_ptr(), proxy.as_raw())) }
    });
    if target.is_exception() {
        ctx.catch();
        return None;
    }
    Some([target.into_object()?, handler.into_object()?])
}

/// A string's UTF-16 units, with any lone surrogates.
pub fn units(text: &rquickjs::String) -> Result<Vec<u16>> {
    let (ctx, mut length) = (text.ctx().as_raw().as_ptr(), 0);
    // SAFETY: a pointer that is not null leads to `length` units, which are copied and then freed.
    unsafe {
        let start = qjs::JS_ToCStringLenUTF16(ctx, &mut length, text.as_raw());
        if start.is_null() {
            return Err(Error::Exception);
        }
        let units = std::slice::from_raw_parts(start, length as usize).to_vec();
        qjs::JS_FreeCStringUTF16(ctx, start);
        Ok(units)
    }
}

/// A copy of an array's bytes.
pub fn bytes(array: &TypedArray<u8>) -> Vec<u8> {
    // SAFETY: no JavaScript runs, and so nothing moves the bytes, until they have been copied.
    unsafe { array.as_bytes() }.unwrap_or_default().to_vec()
}

/// Where an iterator of a `Map` or a `Set` stands.
pub struct Cursor<'js> {
    /// Undefined once the iterator has ended.
    pub collection: Value<'js>,
    /// The method that makes such an iterator.
    pub method: &'static str,
    /// Stands for the entry that it gave last, and is 0 before the first.
    pub entry: usize,
}

/// `None` for any other object.
pub fn cursor<'js>(iterator: &Object<'js>) -> Option<Cursor<'js>> {
    /// `JSMapIteratorData` in quickjs.c.
    #[repr(C)]
    struct Data {
        collection: qjs::JSValue,
        kind: u32,
        entry: *const c_void,
    }
    if !matches!(kind(iterator).as_str(), "Map Iterator" | "Set Iterator") {
        return None;
    }
    let ctx = iterator.ctx();
    // SAFETY: in the engine's pinned version, the opaque of these two classes is null or such a
    // struct. We take a reference of our own to the collection, and never follow `entry`.
    unsafe {
        let data =
            qjs::JS_GetOpaque(iterator.as_raw(), class_id(iterator)).cast::<Data>().as_ref()?;
        let collection = qjs::JS_DupValue(ctx.as_raw().as_ptr(), data.collection);
        Some(Cursor {
            collection: Value::from_raw(ctx.clone(), collection),
            method: ["keys", "values", "entries"].get(data.kind as usize)?,
            entry: data.entry.addr(),
        })
    }
}
