//! The few calls into QuickJS for which rquickjs has no safe form.
//!
//! They all rest on one argument. A `Ctx` or a `Value` keeps its context alive, a run's engine never
//! leaves its thread, and QuickJS borrows its arguments and gives away its results, each of which is
//! wrapped in a `Value` at once so that it is freed exactly once.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CString, c_int};
use std::mem::MaybeUninit;

use rquickjs::{ArrayBuffer, Context, Ctx, Error, Object, Promise, Result, Value, qjs};

/// Calls `work` with the context. Unlike `Context::with`, this may be done from inside the engine.
pub fn with<T>(context: &Context, work: impl for<'js> FnOnce(&Ctx<'js>) -> T) -> T {
    // SAFETY: the lock that this skips only keeps other threads out, and a `Context` is not `Send`.
    // No value can escape `work`, which has to accept every lifetime.
    work(&unsafe { Ctx::from_raw(context.as_raw()) })
}

/// Takes over a result of the engine.
///
/// # Safety
/// `value` must be of this context's runtime, and the caller's to give away.
pub(super) unsafe fn owned<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> Result<Value<'js>> {
    // SAFETY: as the caller promised.
    unsafe {
        if qjs::JS_IsException(value) {
            return Err(Error::Exception);
        }
        Ok(Value::from_raw(ctx.clone(), value))
    }
}

/// An own property, with its value unless it is an accessor. A proxy has none, so no code of the
/// program runs.
pub fn own_property<'js>(object: &Object<'js>, name: &str) -> Option<Option<Value<'js>>> {
    if object.is_proxy() {
        return None;
    }
    let (ctx, raw) = (object.ctx(), object.ctx().as_raw().as_ptr());
    let mut descriptor = MaybeUninit::<qjs::JSPropertyDescriptor>::uninit();
    // SAFETY: the atom is made from a live slice and freed here. The descriptor is filled in
    // exactly when the answer is positive, and its three values are then ours.
    unsafe {
        let atom = qjs::JS_NewAtomLen(raw, name.as_ptr().cast(), name.len() as _);
        let found = qjs::JS_GetOwnProperty(raw, descriptor.as_mut_ptr(), object.as_raw(), atom);
        qjs::JS_FreeAtom(raw, atom);
        if found < 0 {
            ctx.catch();
        }
        let descriptor = (found > 0).then(|| descriptor.assume_init())?;
        let [value, ..] = [descriptor.value, descriptor.getter, descriptor.setter]
            .map(|part| Value::from_raw(ctx.clone(), part));
        Some((descriptor.flags & qjs::JS_PROP_GETSET as c_int == 0).then_some(value))
    }
}

/// Makes an error pass every `catch` and `finally`.
pub fn make_uncatchable(error: &Value) {
    // SAFETY: see the module.
    unsafe { qjs::JS_SetUncatchableError(error.ctx().as_raw().as_ptr(), error.as_raw()) }
}

/// Runs a classic script, in sloppy mode unless it says otherwise.
pub fn evaluate<'js>(ctx: &Ctx<'js>, name: &str, code: &str) -> Result<Value<'js>> {
    let (name, ended) = (CString::new(name)?, [code, "\0"].concat());
    let (raw, flags) = (ctx.as_raw().as_ptr(), qjs::JS_EVAL_TYPE_GLOBAL as c_int);
    // SAFETY: both texts end in a zero, as the engine requires.
    unsafe {
        owned(ctx, qjs::JS_Eval(raw, ended.as_ptr().cast(), code.len() as _, name.as_ptr(), flags))
    }
}

/// Sets how much native stack the engine may use. The safe form takes at most 16 MiB.
pub fn set_stack_size(ctx: &Ctx, bytes: usize) {
    // SAFETY: the engine only compares addresses with it. `run` asks its caller for that much stack.
    unsafe { qjs::JS_SetMaxStackSize(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), bytes as _) }
}

/// The size of the heap at which the engine will next look for cycles of garbage.
pub fn collection_threshold(ctx: &Ctx) -> usize {
    // SAFETY: see the module.
    unsafe { qjs::JS_GetGCThreshold(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) as usize }
}

/// Whether any job is waiting.
pub fn has_job(ctx: &Ctx) -> bool {
    // SAFETY: see the module.
    unsafe { qjs::JS_IsJobPending(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) }
}

/// Whether the oldest job was queued on `ctx`, and not on another context of its runtime.
pub fn owns_next_job(ctx: &Ctx) -> bool {
    let raw = ctx.as_raw().as_ptr();
    // SAFETY: see the module. The answer is only compared.
    unsafe { qjs::JS_GetPendingJobContext(qjs::JS_GetRuntime(raw)) == raw }
}

/// Runs the oldest job, if there is one.
pub fn run_job(ctx: &Ctx) -> Result<()> {
    let mut owner = std::ptr::null_mut();
    // SAFETY: see the module.
    let status =
        unsafe { qjs::JS_ExecutePendingJob(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), &mut owner) };
    if status < 0 { Err(Error::Exception) } else { Ok(()) }
}

/// Attaches handlers to a promise without looking at its `then` or its `constructor`.
pub fn then<'js>(
    promise: &Value<'js>,
    fulfilled: &Value<'js>,
    rejected: &Value<'js>,
) -> Result<()> {
    let (ctx, raw) = (promise.ctx(), promise.ctx().as_raw().as_ptr());
    // SAFETY: see the module. The engine checks that `promise` is one.
    unsafe {
        owned(
            ctx,
            qjs::JS_PromiseThen(raw, promise.as_raw(), fulfilled.as_raw(), rejected.as_raw()),
        )
    }
    .map(drop)
}

/// `Promise.resolve(value)`, whatever the program has done to `Promise`.
pub fn promise_resolve<'js>(value: &Value<'js>) -> Result<Value<'js>> {
    let ctx = value.ctx();
    // SAFETY: see the module.
    unsafe { owned(ctx, qjs::JS_NewSettledPromise(ctx.as_raw().as_ptr(), false, value.as_raw())) }
}

/// Keeps a promise's rejection from being reported. A handler would add a microtask to do that.
pub fn mark_handled(promise: &Promise) {
    // SAFETY: see the module.
    unsafe { qjs::JS_PromiseMarkAsHandled(promise.ctx().as_raw().as_ptr(), promise.as_raw()) }
}

/// What a promise was fulfilled or rejected with.
pub fn promise_result<'js>(promise: &Value<'js>) -> Value<'js> {
    let ctx = promise.ctx();
    // SAFETY: see the module. For any other value the answer is `undefined`.
    unsafe {
        Value::from_raw(ctx.clone(), qjs::JS_PromiseResult(ctx.as_raw().as_ptr(), promise.as_raw()))
    }
}

/// The length of a string. Unlike reading it, this does not join the pieces that it was built from.
pub fn string_length(string: &rquickjs::String) -> usize {
    let mut length = 0;
    // SAFETY: see the module. A string's length is always there.
    unsafe { qjs::JS_GetLength(string.ctx().as_raw().as_ptr(), string.as_raw(), &mut length) };
    length as usize
}

/// Makes a string that was built from pieces into one piece.
pub fn join_pieces(string: &rquickjs::String) {
    let (ctx, held) = (string.ctx(), string.clone());
    // SAFETY: see the module. The engine keeps the joined text in a string that is held twice.
    if unsafe { owned(ctx, qjs::JS_ToString(ctx.as_raw().as_ptr(), held.as_raw())) }.is_err() {
        ctx.catch();
    }
}

/// Lends `work` the bytes of each buffer. It is `Send` so that it can hold no value of the engine's,
/// and so can run no JavaScript.
pub fn with_bytes<T>(
    buffers: &[ArrayBuffer],
    work: impl Send + FnOnce(Vec<&[Cell<u8>]>) -> T,
) -> T {
    // SAFETY: only JavaScript could free or move the bytes, and no other thread can reach them. Two
    // of the buffers may be the same, which cells allow.
    let cells = |bytes: std::ptr::NonNull<[u8]>| unsafe { &*(bytes.as_ptr() as *const [Cell<u8>]) };
    work(buffers.iter().map(|buffer| buffer.as_raw().map_or(&[][..], cells)).collect())
}

/// A number that no other object has while this one lives.
pub fn address(object: &Object) -> u64 {
    // SAFETY: an object's value holds a pointer, which is not followed.
    unsafe { qjs::JS_VALUE_GET_PTR(object.as_raw()) }.addr() as u64
}
