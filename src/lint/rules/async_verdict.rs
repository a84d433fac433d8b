use std::collections::HashMap;

use oxc::ast::AstKind;
use oxc::semantic::NodeId;
use oxc::span::GetSpan;

use super::{Check, Example, Hook, Rule};
use crate::diagnostic::Diagnostic;

pub const RULE: Rule = Rule {
    name: "async-verdict",
    summary: "A verdict after `await`, in an async function, or in a promise's callback.",
    details: "The call is decided when the script's last line has run. Promise jobs never run, so such \
        a verdict is never given and the call is allowed. Even before its first `await`, an async function \
        turns a throw into a promise, so that a hook which failed would allow the call.",
    bad: Example::Script(
        r#"Promise.resolve(intutic.toolName).then((name) => {
  if (name === "web_fetch") intutic.verdict({ action: "warn" });
});"#,
    ),
    good: Example::Script(
        r#"if (intutic.toolName === "web_fetch") intutic.verdict({ action: "warn" });"#,
    ),
    check: Check::Script(check),
};

fn check(hook: &Hook<'_, '_>) -> Vec<Diagnostic> {
    let first_awaits = first_awaits(hook);
    let is_late = |node: NodeId| {
        let end = hook.tree.call_of(node).map_or(hook.span(node).end, |call| call.span.end);
        let awaited = hook.tree.function_around(node).and_then(|it| first_awaits.get(&it));
        awaited.is_some_and(|&awaited| awaited < end)
            || matches!(hook.tree.method_given(node), Some((_, "then" | "catch" | "finally")))
    };
    // A callback is late if the place where it is written is. A named function has sites of its own.
    let is_in_late_code = |site: NodeId| {
        let named = hook.tree.named_function_around(site).map(|(function, _)| function);
        std::iter::successors(Some(site), |&node| hook.tree.function_around(node))
            .take_while(|&node| Some(node) != named)
            .any(is_late)
    };
    let is_in_async_function = |site: NodeId| {
        hook.tree.semantic.nodes().ancestor_kinds(site).any(|kind| match kind {
            AstKind::Function(function) => function.r#async,
            AstKind::ArrowFunctionExpression(arrow) => arrow.r#async,
            _ => false,
        })
    };
    let finding = |site: NodeId| {
        let message = if is_in_late_code(site) {
            "this verdict waits for a promise, and is never given"
        } else if is_in_async_function(site) {
            "this verdict is in an async function, where a throw would go unnoticed"
        } else {
            return None;
        };
        Some(hook.finding(hook.span(site), message, "decide without `async`, `await` or promises"))
    };
    hook.api.verdict_sites(hook.tree).into_iter().filter_map(finding).collect()
}

/// The offset at which each async function first gives way.
fn first_awaits(hook: &Hook<'_, '_>) -> HashMap<NodeId, u32> {
    let mut firsts = HashMap::new();
    for node in hook.tree.nodes() {
        let offset = match node.kind() {
            AstKind::AwaitExpression(awaited) => awaited.span.end,
            AstKind::ForOfStatement(each) if each.r#await => each.right.span().end,
            _ => continue,
        };
        if let Some(function) = hook.tree.function_around(node.id()) {
            let first = firsts.entry(function).or_insert(offset);
            *first = offset.min(*first);
        }
    }
    firsts
}

#[cfg(test)]
mod tests {
    use super::RULE;

    #[test]
    fn cases() {
        RULE.rejects(&[
            ("(async () => { await 1; intutic.verdict({}) })()", "intutic.verdict"),
            ("(async () => intutic.verdict(await 1))()", "intutic.verdict"),
            ("(async () => { await 1; [1].map(() => intutic.verdict({})) })()", "intutic.verdict"),
            ("async function f() { for await (a of []) intutic.verdict({}) }", "intutic.verdict"),
            ("const say = () => intutic.verdict({}); say(); Promise.reject().catch(say)", "say"),
            ("function say() { intutic.verdict({}) } (async () => { await 1; say() })()", "say"),
            ("(async () => { intutic.verdict({}); await 1 })()", "intutic.verdict"),
        ]);
        RULE.accepts(&[
            "new Promise(() => intutic.verdict({}))",
            "(async () => { await 1 })(); intutic.verdict({})",
        ]);
    }
}
