use super::{Check, Example, Rule};

pub const RULE: Rule = Rule {
    name: "schema",
    summary: "A file in `sops/` that does not load as an SOP.",
    details: "Its frontmatter is missing, has an unknown key or a wrong value, or holds a setting that \
        would have no effect; or it is a hook without a script. Keys that start with `x-` are yours.",
    bad: Example::Files(&[
        "---\nsopId: sop_tests\ntitle: Keep tests\nrisk: HIGH\n---\nNever delete a failing test.",
    ]),
    good: Example::Files(&[
        "---\nsopId: sop_tests\ntitle: Keep tests\nriskTier: HIGH\n---\nNever delete a failing test.",
    ]),
    check: Check::Reading,
};
