//! What a Node program has beyond timers and events: modules, TypeScript, files and the thread pool.

mod crypto;
mod file_url;
mod fs;
pub mod modules;
mod pool;
pub mod typescript;

use rquickjs::function::Func;
use rquickjs::{Ctx, Function, Object, Result, Undefined, Value};

pub use self::modules::{install, is_module, start};
use crate::engine::{async_context, jobs, state};
use crate::host::errors::coded;
use crate::host::{Part, scripts};
use crate::value;

/// What every CommonJS program needs. It is a part of its own so as to set up nothing else.
pub const LOADER: Part = Part {
    scripts: scripts!["common_js", "import"],
    natives: Some(modules::natives),
    modules: &[("module", "common_js.Module")],
    ..Part::EMPTY
};

pub const PART: Part = Part {
    scripts: scripts![
        "async_hooks",
        "crypto",
        "file_url",
        "fs",
        "fs_operations",
        "fs_stats",
        "os",
        "path",
    ],
    natives: Some(natives),
    modules: &[
        ("async_hooks", "async_hooks"),
        ("crypto", "crypto"),
        ("fs", "fs"),
        ("fs/promises", "fs.promises"),
        ("os", "os"),
        ("path", "path"),
        ("path/posix", "path.posix"),
        ("path/win32", "path.win32"),
    ],
    ..Part::EMPTY
};

fn natives<'js>(host: &Object<'js>) -> Result<()> {
    host.set("isWindows", cfg!(windows))?;
    host.set("isSandboxed", state(host.ctx()).options.sandbox)?;
    host.set("asyncContext", Func::from(|ctx: Ctx<'js>| async_context::get(&ctx)))?;
    let set_context = |ctx: Ctx<'js>, context: Value<'js>| async_context::set(&ctx, context);
    host.set("setAsyncContext", Func::from(set_context))?;
    let to_url = |path: String, is_windows: bool| file_url::from_path(&path, is_windows);
    host.set("pathToFileUrl", Func::from(to_url))?;
    host.set("fileUrlToPath", Func::from(file_url_to_path))?;
    crypto::natives(host)?;
    fs::natives(host)?;
    pool::natives(host)
}

/// Calls `then` from the `steps`-th microtask of a chain, or at once for 0. This stands for the
/// promises inside one of Node's own functions, of which only the count can be seen.
pub fn after_steps<'js>(
    ctx: Ctx<'js>,
    steps: u32,
    label: String,
    then: Function<'js>,
) -> Result<()> {
    let Some(left) = steps.checked_sub(1) else { return then.call(()) };
    let next = Function::new(ctx.clone(), after_steps)?;
    let next = value::call_method(&next, "bind", (Undefined, left, &label, then))?;
    jobs::queue_hidden_microtask(&ctx, &label, next.get()?)
}

fn file_url_to_path(ctx: Ctx, url: String, is_windows: bool) -> Result<String> {
    let url = url::Url::parse(&url).map_err(|_| ("ERR_INVALID_URL", "Invalid URL".to_owned()));
    url.and_then(|url| file_url::to_path(&url, is_windows))
        .map_err(|(code, message)| coded(&ctx, "TypeError", code, message))
}
