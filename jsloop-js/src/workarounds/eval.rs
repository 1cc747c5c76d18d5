//! How does the text of an `eval` get the edits that the program has?
//!
//! The program's `eval` is a stand-in, which rewrites the text first. But `eval(x)` sees its caller's
//! variables only if it calls the real one. So the real one is lent to `globalThis` for just as long
//! as it takes to look the name up:
//!
//! ```js
//! (helper.lend(), eval(...helper.rewritten(isStrict, helper.takeBack(), x)))
//! ```

use oxc_ast::ast::CallExpression;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use rquickjs::{Ctx, Exception, Result, Value};

use crate::engine::{state, unsupported};
use crate::rewrite::pass::Pass;
use crate::{value, wording};

const HELPER: &str = "@.load('eval')";

impl<'a> Pass<'_> {
    pub(crate) fn direct_eval(&mut self, it: &CallExpression<'a>) {
        let Some(first) = it.arguments.first() else { return };
        let arguments = Span::new(first.span().start, it.span.end - 1);
        let open = format!("...{HELPER}.rewritten({},{HELPER}.takeBack(),", self.is_strict());
        self.wrap(it.span, &format!("({HELPER}.lend(),"), ")", |this| {
            this.wrap(arguments, &open, ")", |this| this.visit_arguments(&it.arguments));
        });
    }
}

/// Anything but a string is passed on, as `eval` would.
pub(super) fn rewrite<'js>(
    ctx: Ctx<'js>,
    source: Value<'js>,
    is_strict: bool,
) -> Result<Value<'js>> {
    let Some(source) = source.as_string() else { return Ok(source) };
    let caller = wording::stack(&ctx).into_iter().next().map(|frame| frame.place);
    match state(&ctx).scripts.add_evaluated(&escaped(source)?, is_strict, caller) {
        Ok(script) => value::string(&ctx, script.code()),
        Err(refusal) => Err(match refusal.message.strip_prefix("SyntaxError: ") {
            Some(mistake) => Exception::throw_syntax(&ctx, mistake),
            None => match refusal.message.strip_prefix("jsloop does not support ") {
                Some(what) => unsupported(&ctx, what),
                None => Exception::throw_range(&ctx, &refusal.message),
            },
        }),
    }
}

/// Rust's text cannot hold half of a surrogate pair, so that is written as `\ud83d`. The engine
/// gives such a half as three bytes, as if it were a character.
fn escaped(source: &rquickjs::String) -> Result<String> {
    let source = source.clone().to_cstring()?;
    let (mut text, mut rest) = (String::new(), source.as_bytes());
    while let Some(chunk) = rest.utf8_chunks().next() {
        text += chunk.valid();
        let [_, middle, last, after @ ..] = &rest[chunk.valid().len()..] else { break };
        text +=
            &format!("\\u{:x}", 0xd000 | u32::from(middle & 0x3f) << 6 | u32::from(last & 0x3f));
        rest = after;
    }
    Ok(text)
}
