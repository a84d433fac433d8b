//! Runs the console blocks of the tutorial as one shell session.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{Output, Project, in_checkout};

const SEPARATOR: &str = "--- next command ---";

/// Each command, with its here-document, and the lines that it is shown to print.
fn session(markdown: &str) -> Vec<(String, Vec<String>)> {
    let (mut text, mut is_console) = (String::new(), false);
    for event in Parser::new(markdown) {
        match event {
            Event::Text(code) if is_console => text.push_str(&code),
            event => {
                is_console = matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if &*info == "console")
            }
        }
    }
    let (mut steps, mut lines) = (Vec::<(String, Vec<String>)>::new(), text.lines());
    while let Some(line) = lines.next() {
        match line.strip_prefix("$ ") {
            Some(command) if command.ends_with("<<'EOF'") => {
                let body: Vec<_> = lines.by_ref().take_while(|line| *line != "EOF").collect();
                steps.push((format!("{command}\n{}\nEOF", body.join("\n")), Vec::new()));
            }
            Some(command) => steps.push((command.to_owned(), Vec::new())),
            None => steps.last_mut().unwrap().1.push(line.to_owned()),
        }
    }
    steps
}

#[test]
fn every_command_works_and_prints_what_is_shown() {
    let steps = session(&std::fs::read_to_string(in_checkout("docs/tutorial.md")).unwrap());
    assert!(steps.len() > 10);
    let script: String = steps
        .iter()
        .map(|(command, _)| format!("{{ {command}\n}} 2>&1 || exit\necho '{SEPARATOR}'\n"))
        .collect();
    let output = Output::of(Project::empty().command("sh").args(["-c", &script]), b"").exits(0);
    for ((command, shown), printed) in steps.iter().zip(output.stdout.split(SEPARATOR)) {
        let mut printed_lines = printed.lines();
        for line in shown {
            assert!(
                printed_lines.any(|printed| printed == line),
                "`{command}` did not print {line:?}:{printed}"
            );
        }
    }
}
