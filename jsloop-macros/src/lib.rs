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

/// As [`main`](macro@main), for a test. The clock is virtual by default, and the environment is ignored.
///
/// The test fails on a panic in any callback, an uncaught error or a returned `Err`. It also fails
/// where it would have hung: on a drain that lasts 20 s, on an async test that nothing can resume,
/// after 10 s of waiting for nothing but a waker, and after 60 s of simulated timers that never end.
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
