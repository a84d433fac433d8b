use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::{Argument, Expression, RegExpFlags};
use oxc::regular_expression::{LiteralParser, Options};
use oxc::span::GetSpan;

use super::{Check, Example, Hook, Rule};
use crate::diagnostic::Diagnostic;
use crate::js::backtracks_exponentially;

pub const RULE: Rule = Rule {
    name: "regex-backtracking",
    summary: "A regular expression that can take exponential time.",
    details: "If a repeated group can match one text in two ways, a few dozen characters that almost \
        match use up the hook's CPU time. Left alone are nested repetition with only one reading, such as \
        `(\\S+ )*`, a pattern that cannot fail after the loop, and one that is only polynomial, such as \
        `a.*b.*c`. The check covers literals and `RegExp` of a constant string, on ASCII text, and does \
        not follow a loop through an assertion or a back-reference.",
    bad: Example::Script(
        r#"if (/^(\w+\s?)+$/.test(intutic.toolArguments)) intutic.verdict({ action: "allow" });"#,
    ),
    good: Example::Script(
        r#"if (/^\w+(\s\w+)*\s?$/.test(intutic.toolArguments)) intutic.verdict({ action: "allow" });"#,
    ),
    check: Check::Script(check),
};

fn check(hook: &Hook<'_, '_>) -> Vec<Diagnostic> {
    let is_slow = |kind| match kind {
        AstKind::RegExpLiteral(literal) => {
            let regex = &literal.regex;
            Some(backtracks_exponentially(regex.pattern.pattern.as_ref()?, regex.flags))
        }
        AstKind::NewExpression(new) => constructs_slow(hook, &new.callee, &new.arguments),
        AstKind::CallExpression(call) => constructs_slow(hook, &call.callee, &call.arguments),
        _ => None,
    };
    let message = "this regular expression can take exponential time";
    let help = "a repeated group matches the same text in two ways: give each round a separator \
        that the rest of it cannot match";
    hook.tree
        .kinds()
        .filter(|kind| is_slow(*kind) == Some(true))
        .map(|kind| hook.finding(kind.span(), message, help))
        .collect()
}

/// `None` unless this is `RegExp` of constant strings.
fn constructs_slow<'a>(
    hook: &Hook<'_, 'a>,
    callee: &Expression<'_>,
    arguments: &'a [Argument<'a>],
) -> Option<bool> {
    let text = |argument: &'a Argument<'a>| hook.tree.text(argument.as_expression()?);
    let source = text(arguments.first().filter(|_| callee.is_specific_id("RegExp"))?)?;
    let letters = arguments.get(1).map_or(Some(""), text)?;
    let flags = letters.chars().filter_map(|letter| RegExpFlags::try_from(letter).ok()).collect();
    let allocator = Allocator::default();
    let parser = LiteralParser::new(&allocator, source, Some(letters), Options::default());
    Some(backtracks_exponentially(&parser.parse().ok()?, flags))
}

#[cfg(test)]
mod tests {
    use super::RULE;

    #[test]
    fn ambiguous_loops_that_can_fail_are_flagged() {
        let patterns = [
            "/(a+)+$/",
            "/(a*)*b/",
            "/^(a|aa)+$/",
            r"/(\w|\d)+!/",
            "/(a|A)+b/i",
            "/(.*,)*x/",
            r"/git(\s+.*)*--force/",
            r"/^(\d{1,3})+$/",
            "/^(a+){1,50}$/",
            "/(?=(a+)+b)/",
            r#"/"(\\.|[^"])*"/"#,
            r"new RegExp('^(\\s*\\w+)*$', 'i')",
        ];
        RULE.rejects(&patterns.map(|pattern| (pattern, pattern)));
    }

    #[test]
    fn other_patterns_are_not() {
        RULE.accepts(&[
            "/(a+)+/",
            "/(a|A)+b/",
            "/(ab|ac)+$/",
            r"/ (\S+ )*x/",
            r"/^[\w-]+(\.[\w-]+)+$/",
            r"/^(\d{3})+$/",
            r"/^(\d+\.?){4}$/",
            r"/^(\w+\b\s*)+$/",
            r#"/"(\\.|[^"\\])*"/"#,
            "/a.*b.*c/",
            "/^(é|è)+$/",
            "/((a{999}){999}){999}(){99999999999}/",
        ]);
    }
}
