//! The engine has methods that Node 24 lacks, and a few that Chromium lacks too. A program that used
//! one would run here and fail there, so they are taken away.

use rquickjs::{Ctx, Object, Result};

use crate::engine::{raw, state};

/// Each owner, with its methods that are in neither host, and then those that only Chromium has.
const NEWER: [(&str, &str, &str); 9] = [
    ("ArrayBuffer.prototype", "immutable sliceToImmutable transferToImmutable", ""),
    ("Function.prototype", "columnNumber fileName lineNumber", ""),
    ("Iterator", "", "concat zip zipKeyed"),
    ("Iterator.prototype", "chunks windows", "includes join"),
    ("Map.prototype", "", "getOrInsert getOrInsertComputed"),
    ("WeakMap.prototype", "", "getOrInsert getOrInsertComputed"),
    ("Math", "", "sumPrecise"),
    ("Uint8Array", "", "fromBase64 fromHex"),
    ("Uint8Array.prototype", "", "setFromBase64 setFromHex toBase64 toHex"),
];

/// Gives those that Chromium has, under their names, for the host's own scripts.
pub(super) fn remove<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let (kept, is_browser) = (Object::new(ctx.clone())?, state(ctx).is_browser());
    for (path, in_neither, in_chromium) in NEWER {
        let owner = path.split('.').try_fold(ctx.globals(), |owner, name| owner.get(name))?;
        in_neither.split_whitespace().try_for_each(|name| owner.remove(name))?;
        for name in in_chromium.split_whitespace() {
            kept.set(name, raw::own_property(&owner, name).flatten())?;
            if !is_browser {
                owner.remove(name)?;
            }
        }
    }
    Ok(kept)
}
