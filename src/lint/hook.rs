//! A hook as the script rules see it.

use std::collections::HashSet;
use std::fmt::Display;

use oxc::ast::AstKind;
use oxc::ast::ast::UnaryOperator;
use oxc::semantic::{NodeId, SymbolId};
use oxc::span::{GetSpan, Span};

use crate::diagnostic::Diagnostic;
use crate::js::{self, Api, Part, Tree};
use crate::sop::Sop;

pub struct Hook<'t, 'a> {
    pub sop: &'t Sop,
    pub tree: &'t Tree<'a>,
    pub api: Api,
}

impl<'t, 'a> Hook<'t, 'a> {
    pub fn new(sop: &'t Sop, tree: &'t Tree<'a>) -> Self {
        Self { sop, tree, api: Api::of(tree) }
    }

    pub fn finding(&self, span: Span, message: impl Display, help: impl Display) -> Diagnostic {
        self.sop.diagnostic_in_script(js::range(span), message).with_help(help)
    }

    pub fn span(&self, node: NodeId) -> Span {
        self.tree.kind(node).span()
    }

    /// Each use of a global that hooks lack. `typeof` may ask about any name.
    pub fn missing_globals(&self) -> impl Iterator<Item = (NodeId, &'a str)> {
        self.tree.globals().filter(|&(node, name)| {
            let unary = self.tree.parent(node).kind().as_unary_expression();
            !js::GLOBALS.contains(&name)
                && name != "arguments"
                && unary.is_none_or(|unary| unary.operator != UnaryOperator::Typeof)
        })
    }

    /// The calls of `intutic.verdict`, and each mention of a function that leads to one.
    pub fn verdict_sites(&self) -> Vec<NodeId> {
        let calls = self.api.uses_of(Part::Verdict).filter(|&it| self.tree.call_of(it).is_some());
        let mut sites: Vec<_> = calls.collect();
        let (mut followed, mut next) = (HashSet::new(), 0);
        while let Some(&site) = sites.get(next) {
            let symbol = self.named_function_around(site).map(|(_, symbol)| symbol);
            if let Some(symbol) = symbol.filter(|&symbol| followed.insert(symbol)) {
                sites.extend(self.tree.references(symbol));
            }
            next += 1;
        }
        sites
    }

    /// The innermost function around `node` that is declared, or is the value of a variable.
    pub fn named_function_around(&self, node: NodeId) -> Option<(NodeId, SymbolId)> {
        self.tree.ancestors(node).filter(|it| it.kind().is_function_like()).find_map(|function| {
            let name = match (function.kind(), self.tree.parent(function.id()).kind()) {
                (_, AstKind::VariableDeclarator(variable)) => variable.id.get_binding_identifier(),
                (AstKind::Function(function), _) if function.is_declaration() => {
                    function.id.as_ref()
                }
                _ => None,
            };
            Some((function.id(), name?.symbol_id()))
        })
    }
}
