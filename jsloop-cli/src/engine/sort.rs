//! Asks a comparison function about the same pairs as V8, in the same order.
//!
//! A program can tell if it prints in the comparison, or if its comparison is inconsistent. V8 sorts
//! a short array by finding the run at its start and then inserting each later item by binary
//! search. Longer arrays are left to the engine.

use boa_engine::{Context, JsObject, JsResult, JsValue};

use crate::value::{self, call, own, wrap_method};

/// From this length on, V8 merges runs.
const LONG: u64 = 64;

pub fn install(cx: &mut Context) -> JsResult<()> {
    let arrays = cx.intrinsics().constructors().array().prototype();
    wrap_method(&arrays, "sort", sort, cx)?;
    wrap_method(&arrays, "toSorted", to_sorted, cx)
}

fn sort(
    this: &JsValue,
    args: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let Some(items) = sorted(this, args, cx)? else { return call(original, this, args, cx) };
    let array = this.to_object(cx)?;
    for (index, item) in items.into_iter().enumerate() {
        array.set(index, item, true, cx)?;
    }
    Ok(this.clone())
}

fn to_sorted(
    this: &JsValue,
    args: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    match sorted(this, args, cx)? {
        Some(items) => Ok(value::array(items, cx)),
        None => call(original, this, args, cx),
    }
}

/// The items of a short array with no hole, getter or `undefined`.
fn plain_items(array: &JsObject) -> Option<Vec<JsValue>> {
    let length = value::own_value(array, "length")?.as_number()? as u64;
    let item = |index| own(array, index)?.value().filter(|it| !it.is_undefined()).cloned();
    (array.is_array() && length < LONG).then(|| (0..length).map(item).collect())?
}

fn sorted(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<Option<Vec<JsValue>>> {
    let Some(compare) = args.first().filter(|it| it.is_callable()) else { return Ok(None) };
    let Some(mut items) = this.as_object().and_then(|it| plain_items(&it)) else { return Ok(None) };
    let mut is_before = |a: &JsValue, b: &JsValue| {
        let order = call(compare, &JsValue::undefined(), &[a.clone(), b.clone()], cx)?;
        JsResult::Ok(order.to_number(cx)? < 0.0)
    };
    let [first, second, ..] = &items[..] else { return Ok(Some(items)) };
    let descends = is_before(second, first)?;
    let mut run = 2;
    while run < items.len() && is_before(&items[run], &items[run - 1])? == descends {
        run += 1;
    }
    if descends {
        items[..run].reverse();
    }
    for next in run..items.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if is_before(&items[next], &items[middle])? {
                (low, middle)
            } else {
                (middle + 1, high)
            };
        }
        items[low..=next].rotate_right(1);
    }
    Ok(Some(items))
}
