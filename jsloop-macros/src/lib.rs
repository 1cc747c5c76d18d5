//! The attributes of jsloop. Use them through that crate: `#[jsloop::main]`.
//!
//! Each expands to plain public calls that a reader could have typed.
#![warn(missing_docs)]

mod async_fn;
mod entry;

use proc_macro::TokenStream;
use quote::ToTokens;
use syn::ItemFn;

use entry::Entry;

/// Runs a function as the script, then the loop until nothing keeps it alive.
///
/// The function may be plain or `async`, and returns `()` or a `Result<(), E: Debug>`. An async one
/// is called by the script, as in `main()` at the foot of a JavaScript file. An uncaught error or an
/// unhandled rejection is printed with the line that made it, and the exit code is 1.
///
/// | Option | Values, the default first | Overridden by |
/// |---|---|---|
/// | `host = ".."` | `node`, `esm`, `browser` | `JSLOOP_HOST` |
/// | `clock = ".."` | `real`, `virtual` | `JSLOOP_CLOCK` |
///
/// `RUST_LOG=jsloop=trace` shows the spans, and `JSLOOP_EXPLAIN=1` explains the run.
#[proc_macro_attribute]
pub fn main(options: TokenStream, item: TokenStream) -> TokenStream {
    expand(item, |function| entry::expand(Entry::Main, options.into(), function))
}

/// As [`main`](macro@main), for a test. The clock is virtual by default, and `JSLOOP_HOST` and
/// `JSLOOP_CLOCK` are ignored.
///
/// The test fails on a panic in any callback, an uncaught error or a returned `Err`, and then prints
/// the last rows of its timeline and what was still waiting. It also fails where it would have hung:
/// after about 3 s of a deadlock, or of an interval or a listener that outlives its body. A body that
/// is still at work may simulate for 60 s.
///
/// With `explore`, the body runs under many schedules: each `latency` takes other times in its range,
/// work on the pool ends in other orders, and timers slip by up to 2 ms. A small test is searched
/// fully, and a large one at random, for at most 10,000 runs or 10 s; `explore = 500` sets the runs
/// and lifts the time limit. A failure names the fewest delays that cause it, and the value of
/// `JSLOOP_SCHEDULE` that replays it. This needs jsloop's `explain` feature, which is on by default.
#[proc_macro_attribute]
pub fn test(options: TokenStream, item: TokenStream) -> TokenStream {
    expand(item, |function| entry::expand(Entry::Test, options.into(), function))
}

/// Makes an `async fn` behave as JavaScript's: a call starts it at once, and returns a `Promise`.
///
/// The function goes on after its caller has returned, so its arguments must be owned or `'static`.
/// A method takes `self` or `self: Rc<Self>`.
#[proc_macro_attribute]
pub fn async_fn(options: TokenStream, item: TokenStream) -> TokenStream {
    expand(item, |function| async_fn::expand(options.into(), function))
}

fn expand(
    item: TokenStream,
    rewrite: impl FnOnce(ItemFn) -> proc_macro2::TokenStream,
) -> TokenStream {
    match syn::parse(item.clone()) {
        Ok(function) => rewrite(function).into(),
        Err(error) => {
            let problem = "this attribute goes on a function with a body";
            let mut tokens = syn::Error::new(error.span(), problem).into_compile_error();
            // Keeping the item spares the user an error for each use of it.
            proc_macro2::TokenStream::from(item).to_tokens(&mut tokens);
            tokens.into()
        }
    }
}
