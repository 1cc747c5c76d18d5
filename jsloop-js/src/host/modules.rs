//! Which of Node's built-in modules are here?

use rquickjs::{Ctx, Object, Result};

use super::errors::unsupported;
use super::library::find;
use super::parts::PARTS;
use crate::engine::state;

/// All of Node's, whether a part offers them or not.
const NODE_MODULES: &str = "assert assert/strict async_hooks buffer child_process cluster console \
    constants crypto dgram diagnostics_channel dns dns/promises domain events fs fs/promises http \
    http2 https inspector inspector/promises module net os path path/posix path/win32 perf_hooks \
    process punycode querystring readline readline/promises repl stream stream/consumers \
    stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty url \
    util util/types v8 vm wasi worker_threads zlib";
/// Without `node:`, these are the names of packages.
const PREFIXED_MODULES: &str = "sea sqlite test test/reporters";

/// Whether Node has a module of this name, which may start with `node:`.
pub fn is_builtin(specifier: &str) -> bool {
    let has = |list: &str, name| list.split(' ').any(|module| module == name);
    match specifier.strip_prefix("node:") {
        Some(name) => has(NODE_MODULES, name) || has(PREFIXED_MODULES, name),
        None => has(NODE_MODULES, specifier),
    }
}

/// The exports of a built-in module, or `None` if Node has none of that name.
pub fn builtin<'js>(ctx: &Ctx<'js>, specifier: &str) -> Result<Option<Object<'js>>> {
    if !is_builtin(specifier) {
        return Ok(None);
    }
    let name = specifier.strip_prefix("node:").unwrap_or(specifier);
    let found = PARTS.iter().flat_map(|part| part.modules).find(|(module, _)| *module == name);
    match found.filter(|_| !state(ctx).is_browser()) {
        Some((_, path)) => find(ctx, path)?.get(),
        None => Err(unsupported(ctx, &format!("the module '{specifier}'"))),
    }
}
