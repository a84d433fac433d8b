use super::{Check, Example, Rule};

pub const RULE: Rule = Rule {
    name: "script-size",
    summary: "A script of more than 65,536 bytes.",
    details: "The sandbox does not load it. The size is that of the script alone, with LF line ends \
        and without the white space around it.",
    bad: Example::Padded {
        line: r#"if (intutic.toolArguments === "https://example.com/docs/1") return;"#,
        times: 1000,
        script: r#"intutic.verdict({ action: "warn", reason: "Unknown page." });"#,
    },
    good: Example::Script(
        r#"if (intutic.toolArguments?.startsWith("https://example.com/docs/")) return;
intutic.verdict({ action: "warn", reason: "Unknown page." });"#,
    ),
    check: Check::Reading,
};
