//! The engine's `sort` asks a comparison function about other pairs than V8's does. A program can
//! tell if it prints in the comparison, or if its comparison contradicts itself.

mod timsort;

use rquickjs::{Function, Object, Result, Value};

use crate::engine::borrowed::{Borrowed, call_for_number};
use crate::value;

impl timsort::Item for Borrowed<'_, '_> {
    fn foresee(near: Self, far: Self) {
        near.prefetch_properties();
        far.prefetch();
    }
}

/// Sorts a copy, so a comparison that throws leaves `array` as it was. `undefined` goes after the
/// other items, and holes after that.
pub(super) fn in_place<'js>(array: Object<'js>, compare: Function<'js>) -> Result<Object<'js>> {
    let length: u32 = array.get("length")?;
    let mut present: Vec<Value> = Vec::new();
    for index in 0..length {
        if array.contains_key(index)? {
            present.push(array.get(index)?);
        }
    }
    let mut items: Vec<_> =
        present.iter().filter(|it| !it.is_undefined()).map(Borrowed::new).collect();
    timsort::sort(&mut items, |a, b| Ok(call_for_number(&compare, [a, b])? < 0.0))?;
    for index in 0..length {
        match items.get(index as usize) {
            Some(item) => array.set(index, item.to_value(array.ctx()))?,
            None if (index as usize) < present.len() => {
                array.set(index, value::undefined(array.ctx()))?;
            }
            None => array.remove(index)?,
        }
    }
    Ok(array)
}
