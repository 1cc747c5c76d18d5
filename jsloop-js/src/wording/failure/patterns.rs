//! The errors of a pattern that cannot take its value apart.

use rquickjs::Value;

use super::{CANNOT_ITERATE, Failure, Reworded, at, not_iterable};
use crate::engine::raw;
use crate::rewrite::facts::{Mark, Pattern, PatternSource, Route, Usage, WriteKind};
use crate::value::{chain, own_value, undefined};
use crate::wording::values::{quoted, typed};

/// How V8 spells a parameter that has a default.
const DEFAULTED: &str = "(intermediate value)(intermediate value)(intermediate value)";

impl<'f, 'js> Failure<'f, 'js> {
    /// The patterns that may have failed, in order. The engine compiles a pattern before its value,
    /// but a loop's head after what it iterates.
    fn patterns(&self) -> impl Iterator<Item = &'f Pattern> {
        self.position.into_iter().flat_map(|(script, spot)| {
            let from = match spot.mark {
                Some(Mark::Iteration { usage: Usage::ForOf(head), .. }) => head,
                _ => spot.offset,
            };
            script.facts.patterns.iter().filter(move |it| it.span.end > from)
        })
    }

    /// The first pattern whose value `fails`, with that value, if it can be found from the kept one.
    fn traced(
        &self,
        is_array: bool,
        fails: impl Fn(&Value<'js>) -> bool,
    ) -> Option<(&'f Pattern, Value<'js>)> {
        let kept = self.variable("kept")?;
        let outer = self.patterns().next()?;
        let is_defaulted = matches!(outer.source, PatternSource::Argument { has_default: true });
        outer.routes.iter().filter(|_| !(is_defaulted && kept.is_undefined())).find_map(|route| {
            let value = follow(route, &kept).filter(&fails)?;
            let pattern = self.patterns().find(|it| it.span == route.pattern)?;
            (pattern.is_array == is_array).then_some((pattern, value))
        })
    }

    pub(super) fn of_object_pattern(&self) -> Option<Reworded> {
        let kept = self.variable("kept")?;
        // The engine does not say whether it met null, so without the value undefined is the guess.
        let (pattern, nothing) = match self.traced(false, is_missing) {
            Some((pattern, value)) => (pattern, quoted(&value)),
            None => {
                // If the value was there, it is an inner pattern that found nothing.
                let may_fail = |it: &&Pattern| is_missing(&kept) || !it.source.is_kept();
                let pattern = self.patterns().filter(may_fail).find(|it| !it.is_array)?;
                match pattern.source {
                    PatternSource::Expression { .. } => (pattern, quoted(&kept)),
                    PatternSource::LoopHead => (pattern, first_missing(&kept).to_owned()),
                    _ => (pattern, "undefined".to_owned()),
                }
            }
        };
        // `delete` has the same message, which is V8's too.
        let deletion = self.write(|it| it.kind == WriteKind::Deletion);
        if deletion.is_some_and(|it| it.span.end < pattern.span.start) {
            return None;
        }
        let subject = match pattern.source {
            PatternSource::Expression { value, .. } => self.spell(value)?,
            PatternSource::Argument { has_default: true } => DEFAULTED.to_owned(),
            PatternSource::LoopHead => ".for".to_owned(),
            PatternSource::Catch => ".catch".to_owned(),
            _ if nothing == "null" => "object null".to_owned(),
            _ => "undefined".to_owned(),
        };
        let Some((key, offset)) = &pattern.key else {
            let message = format!("Cannot destructure '{subject}' as it is {nothing}.");
            return at(pattern.span.start, message);
        };
        let is_read =
            pattern.key_has_default || matches!(pattern.source, PatternSource::OuterPattern);
        let message = match is_read {
            true => format!("Cannot read properties of {nothing} (reading '{key}')"),
            false => {
                format!("Cannot destructure property '{key}' of '{subject}' as it is {nothing}.")
            }
        };
        at(*offset, message)
    }

    /// `nothing` is "null" or "undefined" if the value was.
    pub(super) fn of_array_pattern(&self, nothing: Option<&str>) -> Option<Reworded> {
        let traced = self.traced(true, |value| !self.is_iterable(value));
        let (pattern, value) = match traced {
            Some((pattern, value)) => (pattern, Some(value)),
            None => {
                let is_inner = self.kept_is_iterable();
                let may_fail = |it: &&Pattern| !(is_inner && it.source.is_kept());
                let pattern = self.patterns().filter(may_fail).find(|it| it.is_array)?;
                (pattern, self.variable("kept").filter(|_| pattern.source.is_kept()))
            }
        };
        let message = match (pattern.source, value, nothing) {
            (PatternSource::Expression { value, is_spelt: true }, ..) => {
                not_iterable(&self.spell(value)?, "iterable")
            }
            (PatternSource::LoopHead, ..) => ".for is not iterable".to_owned(),
            (_, Some(value), _) => format!("{} {CANNOT_ITERATE}", typed(&value)),
            (.., Some("null")) => format!("object null {CANNOT_ITERATE}"),
            _ => format!("{} {CANNOT_ITERATE}", nothing.unwrap_or("value")),
        };
        at(pattern.span.start, message)
    }
}

fn is_missing(value: &Value) -> bool {
    value.is_null() || value.is_undefined()
}

/// The value at the end of `route`, unless a default, a getter or a proxy decides it.
fn follow<'js>(route: &Route, start: &Value<'js>) -> Option<Value<'js>> {
    let end = route.keys.iter().try_fold(start.clone(), |holder, key| {
        let holder = holder.into_object().filter(|it| !it.is_proxy())?;
        let property = chain(&holder).find_map(|link| raw::own_property(&link, key));
        property.unwrap_or_else(|| Some(undefined(start.ctx())))
    })?;
    (!(route.has_default && end.is_undefined())).then_some(end)
}

/// Which of null and undefined comes first in an array.
fn first_missing(items: &Value) -> &'static str {
    let item = |index: u32| own_value(items.as_object()?, &index.to_string());
    let missing = (0..).map_while(item).find(is_missing);
    if missing.is_some_and(|it| it.is_null()) { "null" } else { "undefined" }
}
