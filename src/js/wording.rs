//! The parts of a script that only shape a reason, a log line or an error's message.

use std::collections::HashSet;

use oxc::ast::AstKind;
use oxc::ast::ast::BindingPattern;
use oxc::semantic::{NodeId, SymbolId};
use oxc::span::GetSpan;

use super::Tree;

/// How many variables and parameters in a row a text is followed through.
const MAX_HOPS: usize = 4;

pub struct Wording<'t, 'a> {
    tree: &'t Tree<'a>,
    /// The variables that are used for nothing else.
    variables: HashSet<SymbolId>,
}

impl<'t, 'a> Wording<'t, 'a> {
    pub fn of(tree: &'t Tree<'a>) -> Self {
        let mut wording = Self { tree, variables: HashSet::new() };
        for _ in 0..MAX_HOPS {
            let mut nodes = HashSet::new();
            for node in tree.nodes().map(|node| node.id()) {
                if nodes.contains(&tree.parent(node).id()) || wording.includes(node) {
                    nodes.insert(node);
                }
            }
            let only_words = |symbol: &SymbolId| {
                tree.references(*symbol).next().is_some()
                    && tree.references(*symbol).all(|mention| nodes.contains(&mention))
            };
            wording.variables = tree.semantic.scoping().symbol_ids().filter(only_words).collect();
        }
        wording
    }

    /// Whether the value of `node` goes only into wording. What is inside such a node does too.
    pub fn includes(&self, node: NodeId) -> bool {
        match self.tree.parent(node).kind() {
            AstKind::ObjectProperty(property) => property.key.is_specific_static_name("reason"),
            AstKind::ThrowStatement(_) => true,
            AstKind::VariableDeclarator(variable) => self.only_words(&variable.id),
            AstKind::CallExpression(call) => {
                let is_log = self
                    .tree
                    .method_given(node)
                    .is_some_and(|(it, _)| it.is_specific_id("console"));
                let parameter = self.tree.parameter_for(call, self.tree.kind(node).span());
                is_log || parameter.is_some_and(|parameter| self.only_words(parameter))
            }
            _ => false,
        }
    }

    fn only_words(&self, pattern: &BindingPattern<'_>) -> bool {
        let name = pattern.get_binding_identifier();
        name.is_some_and(|name| self.variables.contains(&name.symbol_id()))
    }
}
