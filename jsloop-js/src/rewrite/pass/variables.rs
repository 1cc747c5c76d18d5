//! How does a watched run see a frame's variables?
//!
//! The engine has no way to look. So a block that brings new ones into sight starts with a *reader*,
//! `(k) => k === 0 ? a : b`, which each statement hands to its probe. Reading a variable runs none
//! of the program's code, and the block's own declarations tell which ones have a value yet.
//!
//! In a loop each statement spells its reader out, so that none is made while its probe is off.

use oxc_ast::ast::{Expression, Program, Statement, VariableDeclarator};
use oxc_semantic::{ScopeId, Scoping, SymbolFlags, SymbolId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Pass;
use crate::rewrite::{Note, off_switch};

/// The most variables shown at once. The innermost come first.
const SHOWN: usize = 24;

#[derive(Default)]
pub(super) struct Variables {
    /// What each scope declares, in order.
    declared: FxHashMap<ScopeId, Vec<SymbolId>>,
    /// For each function's scope, the variables that it uses from the code around it.
    borrowed: FxHashMap<ScopeId, Vec<SymbolId>>,
    /// The readers around the node being visited: the code for each, and what it reads.
    readers: Vec<(String, Vec<SymbolId>)>,
}

impl Variables {
    pub fn new(program: &Program, scoping: &Scoping) -> Self {
        let mut variables = Self::default();
        let required = required(program);
        let is_data = |&symbol: &SymbolId| {
            let flags = scoping.symbol_flags(symbol);
            flags.intersects(SymbolFlags::Variable)
                && !flags.intersects(SymbolFlags::Function)
                && !required.contains(&symbol)
        };
        for symbol in scoping.symbol_ids().filter(is_data) {
            let scope = scoping.symbol_scope_id(symbol);
            variables.declared.entry(scope).or_default().push(symbol);
            let owner = function_of(scoping, scope);
            for reference in scoping.get_resolved_references(symbol) {
                let user = function_of(scoping, reference.scope_id());
                let borrowed = variables.borrowed.entry(user).or_default();
                if user != owner && borrowed.last() != Some(&symbol) {
                    borrowed.push(symbol);
                }
            }
        }
        variables
    }

    /// The variables in sight from `scope`, outermost first.
    fn in_sight(&self, scoping: &Scoping, scope: ScopeId) -> Vec<SymbolId> {
        let function = function_of(scoping, scope);
        let blocks = scoping.scope_ancestors(scope).take_while(|&it| it != function);
        let own = blocks.chain([function]).filter_map(|it| self.declared.get(&it));
        let all = own.chain(self.borrowed.get(&function)).flatten().copied();
        let is_unshadowed =
            |&it: &SymbolId| scoping.find_binding(scope, scoping.symbol_ident(it)) == Some(it);
        let mut symbols: Vec<_> = all.filter(is_unshadowed).take(SHOWN).collect();
        symbols.sort();
        symbols
    }
}

/// The names that the top level takes from `require`. Like imports, they are not worth showing.
fn required(program: &Program) -> FxHashSet<SymbolId> {
    let is_required = |it: &&VariableDeclarator| {
        let module =
            it.init.as_ref().map(|it| it.as_member_expression().map_or(it, |it| it.object()));
        matches!(module, Some(Expression::CallExpression(call)) if call.is_require_call())
    };
    let declarators = program.body.iter().flat_map(|it| match it {
        Statement::VariableDeclaration(it) => it.declarations.as_slice(),
        _ => &[],
    });
    let names = declarators.filter(is_required).flat_map(|it| it.id.get_binding_identifiers());
    names.map(|it| it.symbol_id()).collect()
}

/// The scope of the function that `scope` is in, or the top level's.
fn function_of(scoping: &Scoping, scope: ScopeId) -> ScopeId {
    let found = scoping.scope_ancestors(scope).find(|&it| scoping.scope_flags(it).is_function());
    found.unwrap_or(scoping.root_scope_id())
}

impl Pass<'_> {
    /// Visits the statements that start at `offset`. They get a reader of their own if their scope
    /// declares something, or if they are the `first` under a head that may have.
    pub fn with_reader(&mut self, offset: u32, first: bool, inside: impl FnOnce(&mut Self)) {
        let declares = self.variables.declared.contains_key(&self.scope());
        if !self.setting.is_watched || !(first || declares) {
            return inside(self);
        }
        let symbols = match self.open_withs {
            0 => self.variables.in_sight(self.scoping, self.scope()),
            _ => Vec::new(),
        };
        let names = symbols.iter().map(|&it| self.scoping.symbol_name(it)).enumerate();
        let choices: String = names.map(|(key, name)| format!("@key==={key}?{name}:")).collect();
        let mut reader = format!("(@key=>{choices}0)");
        if !symbols.is_empty() && self.function.loops.is_empty() {
            // Classic scripts share their top level, so the name must be unique in the whole run.
            let name = format!("@read{}", self.site(offset));
            let if_seen = if self.function.has_frame { "@frame&&" } else { "" };
            self.insert(offset, &format!("const {name}={if_seen}{reader};"));
            reader = name;
        }
        self.variables.readers.push((reader, symbols));
        inside(self);
        self.variables.readers.pop();
    }

    /// The probe before the statement at `offset`.
    pub(super) fn statement_probe(&mut self, offset: u32) -> String {
        let (scoping, function) = (self.scoping, function_of(self.scoping, self.scope()));
        let (reader, symbols) =
            self.variables.readers.last().map_or(("", &[][..]), |it| (&it.0, &it.1));
        let exists = |symbol| {
            scoping.symbol_span(symbol).end <= offset
                || function_of(scoping, scoping.symbol_scope_id(symbol)) != function
                || scoping.symbol_flags(symbol).contains(SymbolFlags::FunctionScopedVariable)
        };
        let shown = (0..).zip(symbols).filter(|&(_, &symbol)| exists(symbol));
        let variables = shown.map(|(key, &it)| (scoping.symbol_name(it).to_owned(), key)).collect();
        let reader = if symbols.is_empty() { "void 0" } else { reader }.to_owned();
        let site = self.noted_site(offset, Note::Statement { variables });
        format!("@.{}||@.at({site},{},{reader})", off_switch(site), self.frame())
    }
}
