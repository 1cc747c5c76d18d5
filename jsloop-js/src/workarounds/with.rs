//! Inside `with (scope)`, every name is first looked up in `scope`, and a proxy would see ours.
//!
//! So the body declares them all anew. To reach the probes it needs no name: they are lent to
//! `Number.prototype` until the body's first step takes them back.

use oxc_ast::ast::WithStatement;
use oxc_span::GetSpan;

use crate::rewrite::pass::Pass;
use crate::rewrite::{KEPT_VALUES, counters};

impl<'a> Pass<'_> {
    pub(crate) fn with_statement(&mut self, it: &WithStatement<'a>) {
        let frame = self.frame();
        self.wrap_expression(&it.object, "@.load('with')((", &format!("),{frame})"));
        let names = format!("{{let @=0..@,@frame={{id:@.lentFrame}},{KEPT_VALUES},{};", counters());
        self.open_withs += 1;
        self.scoped(it.scope_id(), |this| {
            this.wrap(it.body.span(), &names, "}", |this| {
                this.with_reader(it.body.span().start, true, |this| this.listed(&it.body));
            });
        });
        self.open_withs -= 1;
    }
}
