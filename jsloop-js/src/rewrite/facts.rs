//! What is kept from the syntax tree, mostly so that `crate::wording` can word an error later.

use oxc_span::Span;
use rustc_hash::FxHashMap;

use super::Site;
use crate::shortcut::Shortcut;

#[derive(Default)]
pub(crate) struct Facts {
    /// The `b` of each `a.b`.
    pub properties: Vec<Span>,
    /// Each assignment, update or `delete` that can fail, the inner ones first.
    pub writes: Vec<Write>,
    /// The patterns that take a value apart.
    pub patterns: Vec<Pattern>,
    /// Where each `in` stands.
    pub searches: Vec<u32>,
    /// Where a function's or a class's text ends, by the site of its start.
    pub text_ends: FxHashMap<Site, u32>,
    pub shortcuts: FxHashMap<Site, Shortcut>,
    /// Whether it declares the variables for kept values itself.
    pub owns_kept_values: bool,
}

pub(crate) struct Write {
    pub span: Span,
    /// Where V8 points.
    pub operator: u32,
    /// The variable, or the property if it is written out.
    pub name: Option<String>,
    pub kind: WriteKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WriteKind {
    Variable,
    Property,
    Deletion,
}

pub(crate) struct Pattern {
    pub span: Span,
    pub is_array: bool,
    /// The first key of an object pattern, and where it stands.
    pub key: Option<(String, u32)>,
    pub key_has_default: bool,
    pub source: PatternSource,
    /// If its value is kept: the way from that to the value of this pattern and of each inside it.
    pub routes: Vec<Route>,
}

impl Pattern {
    pub fn new(span: Span, is_array: bool, source: PatternSource) -> Self {
        Self { span, is_array, key: None, key_has_default: false, source, routes: Vec::new() }
    }
}

pub(crate) struct Route {
    pub pattern: Span,
    pub keys: Vec<String>,
    pub has_default: bool,
}

/// Where a pattern's value comes from.
#[derive(Clone, Copy)]
pub(crate) enum PatternSource {
    /// The value is in the variable `kept`. V8 spells it out in a message only if `is_spelt`.
    Expression {
        value: Span,
        is_spelt: bool,
    },
    /// A parameter whose value is in `kept` too.
    Argument {
        has_default: bool,
    },
    Parameter,
    LoopHead,
    Catch,
    OuterPattern,
}

impl PatternSource {
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Expression { .. } | Self::Argument { .. })
    }
}

/// What the engine was about to do at a position.
///
/// The engine reports an error at the last name that it compiled before the failing step. In
/// `f(g(x))` that is `x` for both calls. So an operand `x` is written as `1 ? x : name`. That
/// compiles to just `x`, but leaves the position of `name`, which is the mark.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Call(Call),
    Iteration { subject: Span, usage: Usage },
}

#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub callee: Span,
    /// Where V8 points: at the method's name, or at `new`.
    pub offset: u32,
    pub is_new: bool,
    pub first_argument: FirstArgument,
    /// Whether the method's owner is in the variable `receiver`.
    pub keeps_receiver: bool,
    /// What the last argument spreads, if it does.
    pub spread: Option<Span>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FirstArgument {
    Absent,
    /// It is in the variable `kept`.
    Kept,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    /// With the start of the loop's head.
    ForOf(u32),
    ForAwait,
    ArraySpread,
    CallSpread,
    Delegation,
}
