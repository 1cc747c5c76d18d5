//! The engine keeps a string that was built by `+=` as a tree of pieces, and rebuilds the whole tree
//! after every 20 KB or so. That makes the time to build a long text grow with its square.
//!
//! So an append is now and then followed by a probe, which joins the pieces into one each time that
//! the string has grown by about a sixteenth.

use std::cell::RefCell;

use oxc_ast::ast::{AssignmentExpression, AssignmentOperator, AssignmentTarget, Expression};
use rquickjs::{Ctx, Value};
use rustc_hash::FxHashSet;

use crate::engine::{raw, state};
use crate::rewrite::pass::Pass;

/// A prime, so that each of several strings that grow in turn is seen.
const APPENDS_PER_PROBE: u32 = 499;

/// The tree of a shorter string is quick to rebuild.
const LONG: usize = 1 << 18;

/// Whether `it` is plainly a string.
pub(crate) fn is_text(mut it: &Expression) -> bool {
    while let Expression::BinaryExpression(sum) = it.without_parentheses() {
        if sum.operator.as_str() != "+" {
            return false;
        } else if is_text(&sum.right) {
            return true;
        }
        it = &sum.left;
    }
    it.without_parentheses().is_string_literal()
}

impl<'a> Pass<'_> {
    /// Visits any assignment by calling `inside`.
    pub(crate) fn appending(
        &mut self,
        it: &AssignmentExpression<'a>,
        inside: impl FnOnce(&mut Self),
    ) {
        let began_as_text = || match &it.left {
            AssignmentTarget::AssignmentTargetIdentifier(name) => {
                let symbol = self.scoping.get_reference(name.reference_id()).symbol_id();
                symbol.is_some_and(|it| self.text_variables.contains(&it))
            }
            _ => false,
        };
        if it.operator != AssignmentOperator::Addition || !(is_text(&it.right) || began_as_text()) {
            return inside(self);
        }
        let close = format!(",--@appends?@seen:(@appends={APPENDS_PER_PROBE},@.appended(@seen)))");
        self.wrap(it.span, "(@seen=", &close, inside);
    }
}

/// Strings cannot be told apart, so they are known by their sizes when they were last joined.
#[derive(Default)]
struct Joined(RefCell<FxHashSet<u32>>);

/// The probe, which passes its value on.
pub(super) fn appended<'js>(ctx: Ctx<'js>, value: Value<'js>) -> Value<'js> {
    if let Some(text) = value.as_string()
        && let length @ LONG.. = raw::string_length(text)
    {
        // There are twelve sizes to each doubling.
        let size = ((length as f64).log2() * 12.0) as u32;
        let joined = state(&ctx).part::<Joined>();
        if joined.0.borrow_mut().insert(size) {
            joined.0.borrow_mut().remove(&(size - 1));
            state(&ctx).heap.excusing(|| raw::join_pieces(text));
        }
    }
    value
}
