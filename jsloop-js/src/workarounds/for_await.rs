//! The engine's `for await` does not wait for `return()` when its body throws, and it closes an
//! iterator whose own answer rejected. So it is written out with plain `await`s:
//!
//! ```js
//! { const @loop = new Loop();
//!   try {
//!     while (@loop.goesOn)
//!       label: for (const item of @loop.take(await (@loop.isOpen || @loop.open(items), @loop.ask())))
//!         body
//!   } catch (@error) {
//!     try { if (@loop.mustClose()) await @loop.close(); } catch {}
//!     throw @error;
//!   } finally {
//!     if (@loop.mustClose()) @loop.check(await @loop.close());
//!   } }
//! ```
//!
//! The inner `for` runs for one item. It is there so that the head, the labels, `break` and
//! `continue` keep their meaning, and it tells `@loop` when it is left early.

use oxc_ast::ast::{ForOfStatement, ForStatementLeft};
use oxc_span::{GetSpan, Span};

use crate::rewrite::Wait;
use crate::rewrite::facts::Usage;
use crate::rewrite::pass::Pass;

impl<'a> Pass<'_> {
    /// `start` is where its first label stands, if it has one.
    pub(crate) fn for_await(&mut self, it: &ForOfStatement<'a>, start: u32) {
        let (before, after) = self.pause(it.span.start, Wait::ForAwaitClose);
        let closed =
            format!("{before}@loop.close({}){after}", self.hidden_call(it.span.start, "return"));
        let open = "{const @loop=new(@.load('for_await'));try{while(@loop.goesOn)";
        let close = format!(
            "}}catch(@error){{try{{if(@loop.mustClose()){closed}}}catch{{}}throw @error}}\
             finally{{if(@loop.mustClose())@loop.check({closed})}}}}"
        );
        self.wrap(Span::new(start, it.span.end), open, &close, |this| {
            let keyword = this.next_token(it.span.start + "for".len() as u32);
            this.replace(Span::sized(keyword, "await".len() as u32), "");
            let pauses = this.function.pauses;
            match &it.left {
                // Only `for await` may have a variable called `async` here.
                ForStatementLeft::AssignmentTargetIdentifier(name) => {
                    this.wrap(name.span, "(", ")", |this| this.loop_head(&it.left));
                }
                head => this.loop_head(head),
            }
            // The engine cannot compile a `yield` in a loop's head inside `try`.
            if this.function.pauses > pauses && this.function.is_async_generator() {
                let what =
                    "'yield' or 'await' in the pattern of a 'for await' in an async generator";
                this.refuse(what, it.left.span().start);
            }
            let (before, after) = this.pause(it.span.start, Wait::ForAwaitNext);
            let close = format!("),@loop.ask({}){after})", this.hidden_call(it.span.start, "next"));
            let open = format!("@loop.take({before}@loop.isOpen||@loop.open(");
            this.wrap(it.right.span(), &open, &close, |this| {
                this.iterated(&it.right, Usage::ForAwait);
            });
            this.plain_body(it.span, &it.body);
        });
    }
}
