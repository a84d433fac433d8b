use std::collections::HashSet;

use oxc::ast::AstKind;
use oxc::ast::ast::{Expression, Statement};
use oxc::span::{GetSpan, Span};

use super::{Check, Example, Hook, Rule};
use crate::diagnostic::Diagnostic;
use crate::js::Part;

pub const RULE: Rule = Rule {
    name: "no-verdict",
    summary: "A hook that never calls `intutic.verdict`, or a verdict that nothing leads to.",
    details: "No verdict means `allow`. A verdict that is returned instead of passed, or that sits in a \
        function which nothing calls, or after a `return`, has no effect.",
    bad: Example::Script(
        r#"function check() {
  intutic.verdict({ action: "warn", reason: "Take care." });
}"#,
    ),
    good: Example::Script(
        r#"function check() {
  intutic.verdict({ action: "warn", reason: "Take care." });
}
check();"#,
    ),
    check: Check::Script(check),
};

fn check(hook: &Hook<'_, '_>) -> Vec<Diagnostic> {
    let sites = hook.api.verdict_sites(hook.tree);
    let mut findings = returned_verdicts(hook);
    let may_be_called_elsewhere =
        [Part::Verdict, Part::Intutic].into_iter().any(|part| hook.api.has_escaped(part));
    if sites.is_empty() && findings.is_empty() && !may_be_called_elsewhere {
        let first = hook.tree.program.body.first().map_or(Span::empty(0), GetSpan::span);
        let message = "this hook never gives a verdict, so it allows every call";
        findings.push(hook.finding(first, message, "call `intutic.verdict({ action, reason })`"));
    }
    let functions: HashSet<_> =
        sites.iter().filter_map(|&site| hook.tree.named_function_around(site)).collect();
    let scoping = hook.tree.semantic.scoping();
    for (function, symbol) in functions {
        let is_inside = |mention| hook.span(function).contains_inclusive(hook.span(mention));
        if hook.tree.references(symbol).all(is_inside) {
            let name = scoping.symbol_name(symbol);
            let message = format!("nothing calls `{name}`, so its verdict is never given");
            findings.push(hook.finding(
                scoping.symbol_span(symbol),
                message,
                "call it, or remove it",
            ));
        }
    }
    let unreachable = unreachable_statements(hook);
    for site in sites {
        let mut around = hook.tree.ancestors(site).map(|ancestor| ancestor.kind());
        if around.any(|kind| kind.is_statement() && unreachable.contains(&kind.span())) {
            let message = "the script never gets to this verdict";
            findings.push(hook.finding(
                hook.span(site),
                message,
                "move it above the jump before it",
            ));
        }
    }
    findings
}

/// `return { action: … }` at the top level.
fn returned_verdicts(hook: &Hook<'_, '_>) -> Vec<Diagnostic> {
    let finding = |node: &oxc::semantic::AstNode<'_>| {
        let statement = node.kind().as_return_statement()?;
        let Some(Expression::ObjectExpression(object)) = &statement.argument else { return None };
        let mut properties = object.properties.iter().filter_map(|it| it.as_property());
        let is_verdict = properties.any(|it| it.key.is_specific_static_name("action"))
            && hook.tree.function_around(node.id()).is_none();
        let message = "what a script returns is ignored";
        is_verdict.then(|| hook.finding(object.span, message, "pass it to `intutic.verdict(…)`"))
    };
    hook.tree.nodes().filter_map(finding).collect()
}

/// Those that follow a `return`, `throw`, `break` or `continue` in their block.
fn unreachable_statements(hook: &Hook<'_, '_>) -> HashSet<Span> {
    let blocks = hook.tree.kinds().filter_map(|kind| match kind {
        AstKind::Program(program) => Some(&program.body),
        AstKind::BlockStatement(block) => Some(&block.body),
        AstKind::FunctionBody(body) => Some(&body.statements),
        AstKind::SwitchCase(case) => Some(&case.consequent),
        _ => None,
    });
    let is_jump = |statement: &Statement<'_>| {
        use Statement::{BreakStatement, ContinueStatement, ReturnStatement, ThrowStatement};
        matches!(
            statement,
            ReturnStatement(_) | ThrowStatement(_) | BreakStatement(_) | ContinueStatement(_)
        )
    };
    blocks
        .flat_map(|block| block.iter().skip_while(|statement| !is_jump(statement)).skip(1))
        // A function declaration is hoisted above the jump.
        .filter(|statement| !matches!(statement, Statement::FunctionDeclaration(_)))
        .map(GetSpan::span)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;

    #[test]
    fn cases() {
        RULE.rejects(&[
            ("// intutic.verdict({})\nconsole.log(1)", "console.log(1)"),
            ("intutic.verdict;", "intutic.verdict;"),
            ("if (Math.E) return { action: 'block' }", "{ action: 'block' }"),
            ("const f = () => [1].map(() => intutic.verdict({}))", "f"),
            ("function a() { intutic.verdict({}) } function b() { a(); b() }", "b"),
            ("if (Math.E) { return; intutic.verdict({}) }", "intutic.verdict"),
        ]);
        RULE.accepts(&[
            "const { verdict } = intutic; verdict({})",
            "[{}].forEach(intutic.verdict)",
            "(function () { intutic.verdict({}) })()",
            "return f(); function f() { intutic.verdict({}) }",
            "function f() { return { action: 'warn' } } intutic.verdict(f())",
        ]);
    }
}
