//! Values as a sort needs them: quick to copy, and quick to hand to a function.
//!
//! The argument for each call into the engine is that of `raw`.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::marker::PhantomData;

use rquickjs::{Coerced, Ctx, Function, Result, Value, qjs};

use super::raw::owned;

/// A value that can be copied without counting its references, since another holds it meanwhile.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Borrowed<'v, 'js>(qjs::JSValue, PhantomData<&'v Value<'js>>);

impl<'v, 'js> Borrowed<'v, 'js> {
    pub fn new(value: &'v Value<'js>) -> Self {
        Self(value.as_raw(), PhantomData)
    }

    /// Starts to bring an object or a string into the processor's cache.
    pub fn prefetch(self) {
        // SAFETY: any value may be read as an address, which is not followed.
        prefetch(unsafe { qjs::JS_VALUE_GET_PTR(self.0) });
    }

    /// The same for an object's properties, which are in a block of their own.
    pub fn prefetch_properties(self) {
        /// Before that block's address come two links, the flags and the shape.
        const WORDS_BEFORE: usize = 4;
        // SAFETY: the object is alive, and longer than five words. What is read is not followed, so
        // another layout would only make this useless.
        unsafe {
            if qjs::JS_IsObject(self.0) {
                prefetch(
                    qjs::JS_VALUE_GET_PTR(self.0).cast::<*mut c_void>().add(WORDS_BEFORE).read(),
                );
            }
        }
    }

    pub fn to_value(self, ctx: &Ctx<'js>) -> Value<'js> {
        // SAFETY: the value is alive, and the new reference to it is given away.
        unsafe { Value::from_raw(ctx.clone(), qjs::JS_DupValue(ctx.as_raw().as_ptr(), self.0)) }
    }
}

/// `+function(a, b)`, without the counting that the safe form does for each argument.
pub fn call_for_number<'js>(
    function: &Function<'js>,
    mut pair: [Borrowed<'_, 'js>; 2],
) -> Result<f64> {
    let (ctx, arguments) = (function.ctx(), pair.as_mut_ptr().cast());
    // SAFETY: see `raw`. A `Borrowed` is laid out as the engine's own value, and a number
    // needs no freeing.
    unsafe {
        let raw = ctx.as_raw().as_ptr();
        let answer = qjs::JS_Call(raw, function.as_raw(), qjs::JS_UNDEFINED, 2, arguments);
        Ok(match qjs::JS_VALUE_GET_TAG(answer) {
            qjs::JS_TAG_INT => qjs::JS_VALUE_GET_INT(answer).into(),
            qjs::JS_TAG_FLOAT64 => qjs::JS_VALUE_GET_FLOAT64(answer),
            _ => owned(ctx, answer)?.get::<Coerced<f64>>()?.0,
        })
    }
}

#[cfg(target_arch = "x86_64")]
fn prefetch(address: *mut c_void) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every such processor has the instruction, and it never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: *mut c_void) {}
