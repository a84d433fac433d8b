use super::{Check, Example, Rule};

const FIRST: &str = "---\nsopId: sop_tests\ntitle: Keep tests\n---\nNever delete a failing test.";

pub const RULE: Rule = Rule {
    name: "duplicate-id",
    summary: "Two files with the same `sopId`.",
    details: "The ledger and the fixtures know an SOP by its id, so only one of the files would count. \
        A revision in `NAME.next.md` shares the id of the version that it revises.",
    bad: Example::Files(&[
        FIRST,
        "---\nsopId: sop_tests\ntitle: Add tests\n---\nEvery fix comes with a test.",
    ]),
    good: Example::Files(&[
        FIRST,
        "---\nsopId: sop_new_tests\ntitle: Add tests\n---\nEvery fix comes with a test.",
    ]),
    check: Check::Reading,
};
