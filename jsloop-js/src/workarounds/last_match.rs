//! The engine has no `RegExp.$1` and its kin. To keep them slows every match, so only a text that
//! reads one of them asks `last_match.js` to.

use oxc_ast::ast::StaticMemberExpression;

use crate::rewrite::pass::Pass;

const WORDS: [&str; 5] = ["input", "lastMatch", "lastParen", "leftContext", "rightContext"];

impl Pass<'_> {
    pub(crate) fn notice_last_match(&mut self, it: &StaticMemberExpression) {
        let name = it.property.name.as_str();
        self.reads_last_match |= self.is_global(&it.object, "RegExp")
            && (name.starts_with('$') || WORDS.contains(&name));
    }
}
