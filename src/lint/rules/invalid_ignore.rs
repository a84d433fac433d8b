use super::{Check, Example, Rule};

pub const RULE: Rule = Rule {
    name: "invalid-ignore",
    summary: "An `intutic-ignore` comment without a reason, or for an unknown rule.",
    details: "Such a comment silences nothing. A sound one that has no finding to silence is a warning.",
    bad: Example::Script(
        r#"// intutic-ignore regex-backtracking
if (/^(\w+-)+test$/.test(intutic.toolName)) intutic.verdict({ action: "warn" });"#,
    ),
    good: Example::Script(
        r#"// intutic-ignore regex-backtracking: tool names are short
if (/^(\w+-?)+test$/.test(intutic.toolName)) intutic.verdict({ action: "warn" });"#,
    ),
    check: Check::Reading,
};

#[cfg(test)]
mod tests {
    use crate::lint::tests::{hook_file, lint};

    fn messages(script: &str) -> Vec<String> {
        let body = format!("```js\nintutic.verdict({{ action: 'allow' }});\n{script}\n```");
        lint(&hook_file("hookPhase: PRE_TOOL", &body)).iter().map(|it| it.message.clone()).collect()
    }

    #[test]
    fn a_comment_silences_its_own_line_or_the_next() {
        for script in [
            "a; // intutic-ignore undefined-global: why",
            "/* intutic-ignore undefined-global: why */ a;",
            "// intutic-ignore undefined-global, forbidden-global: why\n\na(process);",
            "// intutic-ignore undefined-global: why\n// intutic-ignore forbidden-global: why\na(process);",
            "```\n<!-- intutic-ignore fence-language: a sketch -->\n```ts\nlet a: 1",
        ] {
            assert_eq!(messages(script), [""; 0], "{script}");
        }
    }

    #[test]
    fn it_silences_nothing_else() {
        for script in [
            "a; // intutic-ignore undefined-global: why\nb;",
            "// intutic-ignore undefined-global: why\na;\nb;",
            "'// intutic-ignore undefined-global: why'; b;",
        ] {
            assert_eq!(messages(script), ["`b` is not defined"], "{script}");
        }
    }

    #[test]
    fn a_faulty_comment_is_a_finding_and_has_no_effect() {
        for (comment, message) in [
            ("undefined-global", "this comment gives no reason"),
            ("undefined-global:  ", "this comment gives no reason"),
            (": why", "this comment names no rule"),
            ("undefined: why", "there is no rule `undefined`"),
            ("syntax: why", "`syntax` cannot be silenced"),
            ("no-verdict: why", "there is no `no-verdict` finding here to silence"),
        ] {
            let found = messages(&format!("// intutic-ignore {comment}\nb;"));
            assert_eq!(found, [message, "`b` is not defined"]);
        }
    }
}
