//! `sop sync`.

use crate::support::Project;

/// Writes `sops/NAME.md`, a standard draft with the id `sop_NAME`.
pub fn standard(project: &Project, name: &str, settings: &str, text: &str) {
    let file = format!("---\nsopId: sop_{name}\ntitle: Rule {name}\n{settings}\n---\n\n{text}\n");
    project.write(&format!("sops/{name}.md"), file);
}

fn project() -> Project {
    let project = Project::new();
    standard(&project, "sql", "paths: ['**/*.py']", "# Queries\n\nBind every value.");
    standard(&project, "draft", "", "Not yet agreed.");
    project.hook("hook", "return;");
    project.enforce("sql");
    project.enforce("hook");
    project
}

#[test]
fn only_enforced_standard_sops_are_written_and_only_once() {
    let project = project();
    project.intutic("sop sync --check").exits(1).says("missing AGENTS.md");
    assert!(!project.path("AGENTS.md").exists());
    project.intutic("sop sync").exits(0).says("created AGENTS.md");
    insta::assert_snapshot!(project.read("AGENTS.md"), @r"
    <!-- intutic:begin -->
    <!-- Written by `intutic sop sync`. Change the SOPs, not this text. -->

    ## Standard operating procedures

    ### Rule sql (sop_sql)

    Applies to `**/*.py`.

    #### Queries

    Bind every value.

    <!-- intutic:end -->
    ");
    let report = project.intutic("sop sync --check --format json").exits(0).json();
    assert_eq!(report["files"][0]["status"], "current");
}

#[test]
fn every_byte_outside_the_markers_is_kept() {
    let project = project();
    let (before, after) = ("\u{feff}# Mine  \r\n\r\n", "\r\nAlso mine");
    let markers = "<!-- intutic:begin -->\r\nold\r\n<!-- intutic:end -->";
    project.write("CLAUDE.md", format!("{before}{markers}{after}"));
    project.intutic("sop sync --check").exits(1).says("stale   CLAUDE.md");
    project.intutic("sop sync").exits(0);
    let text = project.read("CLAUDE.md");
    assert!(text.starts_with(before) && text.ends_with(after), "{text:?}");
    assert!(text.contains("Bind every value.\r\n") && !text.contains("old"), "{text:?}");
}

#[test]
fn an_agent_that_reads_agents_md_does_not_get_the_sops_twice() {
    let project = project();
    project.write("AGENTS.md", "Ours.\n");
    project.write("CLAUDE.md", "@AGENTS.md\n");
    project.write("GEMINI.md", "Gemini's.\n");
    project.write(".github/copilot-instructions.md", "Copilot's.\n");
    let output = project.at("src").intutic("sop sync").exits(0);
    assert_eq!(output.stdout, "updated AGENTS.md\nupdated GEMINI.md\n");
}

#[test]
fn a_new_file_starts_with_what_its_agent_needs() {
    let project = project();
    project.write("AGENTS.md", "Ours.\n");
    for (file, opening) in [
        ("CLAUDE.md", "@AGENTS.md\n"),
        (".claude/CLAUDE.md", "@../AGENTS.md\n"),
        (".cursor/rules/sops.mdc", "\nalwaysApply: true\n---\n"),
        (".github/instructions/sops.instructions.md", "---\napplyTo: \"**\"\n---\n"),
    ] {
        project.run(&["sop", "sync", file]).exits(0).omits("warning");
        assert!(project.read(file).contains(opening), "{}", project.read(file));
    }
}

#[test]
fn a_file_that_its_agent_would_pass_over_is_reported() {
    let project = project();
    project.write("AGENTS.md", "word ".repeat(7000));
    project.write("AGENTS.override.md", "");
    project.intutic("sop sync AGENTS.md").exits(0).says("32 KiB").says("AGENTS.override.md");
    project.intutic("sop sync GEMINI.md .cursor/rules/sops.md").exits(2).says("`.mdc`");
    assert!(!project.path("GEMINI.md").exists());
}

#[test]
fn text_that_was_changed_after_approval_is_not_written() {
    let project = project();
    project.edit("sops/sql.md", "Bind every", "Bind no");
    project.intutic("sop sync").exits(2).says("sop revise");
    assert!(!project.path("AGENTS.md").exists());
}

#[test]
fn with_nothing_enforced_old_text_goes_and_no_file_is_made() {
    let project = Project::new();
    project.intutic("sop sync").exits(0).says("No standard SOP").omits("AGENTS.md");
    project.write("AGENTS.md", "<!-- intutic:begin -->\nRetired.\n<!-- intutic:end -->\n");
    project.intutic("sop sync").exits(0).says("updated");
    assert!(!project.read("AGENTS.md").contains("Retired"));
}
