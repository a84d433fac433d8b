//! Every agent's tools under one set of names, so that one policy governs them all.

pub(super) mod patch;
mod rewrite;
mod shell;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value, json};

use super::json::Loose;
use crate::call::{Call, MAX_CALL_BYTES, Phase, tool};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Shell,
    PowerShell,
    /// Watches a command, or something that is not one.
    Monitor,
    Read,
    Write,
    Edit,
    /// Reads, writes or edits, as its `command` says.
    Editor,
    Patch,
    Delete,
    Fetch,
}

const TOOLS: &[(Kind, &[&str])] = &[
    (Kind::Shell, &["Bash", "bash", "Shell", "shell", "run_shell_command", "execute_bash"]),
    (Kind::Shell, &["shell_command", "exec_command", "local_shell", "container.exec"]),
    (Kind::Shell, &[tool::RUN_COMMAND]),
    (Kind::PowerShell, &["PowerShell", "powershell"]),
    (Kind::Monitor, &["Monitor"]),
    (Kind::Read, &["Read", "NotebookRead", "view", "read_many_files", tool::READ_FILE]),
    (Kind::Write, &["Write", "create", tool::WRITE_FILE]),
    (Kind::Edit, &["Edit", "MultiEdit", "NotebookEdit", "edit", "replace", "str_replace"]),
    (Kind::Editor, &["str_replace_editor", "str_replace_based_edit_tool"]),
    (Kind::Patch, &["apply_patch"]),
    (Kind::Delete, &["Delete", tool::DELETE_FILE]),
    (Kind::Fetch, &["WebFetch", "Fetch", tool::WEB_FETCH]),
];

// The keys under which one agent or another gives each argument.
const COMMAND: &[&str] = &["command", "cmd"];
const PATH: &[&str] = &["file_path", "path", "absolute_path", "notebook_path"];
const CONTENT: &[&str] = &["content", "contents", "file_text"];
const OLD_TEXT: &[&str] = &["old_string", "old_str"];
const NEW_TEXT: &[&str] = &["new_string", "new_str", "new_source", "insert_text"];
const PATCH: &[&str] = &["command", "input", "patch"];
const FOLDER: &[&str] = &["workdir", "working_directory", "cwd", "dir_path"];

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Shell | Self::PowerShell | Self::Monitor => tool::RUN_COMMAND,
            Self::Read => tool::READ_FILE,
            Self::Write => tool::WRITE_FILE,
            Self::Edit | Self::Editor | Self::Patch => tool::EDIT_FILE,
            Self::Delete => tool::DELETE_FILE,
            Self::Fetch => tool::WEB_FETCH,
        }
    }
}

/// Each agent's own name for a tool, with the name that hooks see in its place.
pub fn native_tool_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let pairs =
        TOOLS.iter().flat_map(|(kind, names)| names.iter().map(|name| (*name, kind.name())));
    pairs.filter(|(name, _)| !tool::ALL.contains(name))
}

pub fn mcp_name(server: &str, tool: &str) -> String {
    format!("mcp__{server}__{tool}")
}

/// A tool call in an agent's own terms.
#[derive(Clone, Debug)]
pub struct ToolUse {
    pub name: String,
    pub input: Value,
    /// `mcp__server__tool`, where the agent spells that in another way.
    pub mcp_name: Option<String>,
}

/// One of the things that a tool call does.
struct Part {
    name: &'static str,
    arguments: String,
}

impl Part {
    fn new(name: &'static str, arguments: impl Into<String>) -> Self {
        Self { name, arguments: arguments.into() }
    }

    fn write(path: &str, content: &str) -> Self {
        Self::new(tool::WRITE_FILE, json!({"path": path, "content": content}).to_string())
    }

    fn edit(path: &str, edits: impl Iterator<Item = (String, String)>) -> Self {
        let edits: Vec<_> =
            edits.map(|(old, new)| json!({"oldText": old, "newText": new})).collect();
        Self::new(tool::EDIT_FILE, json!({"path": path, "edits": edits}).to_string())
    }
}

impl ToolUse {
    pub fn new(name: impl Into<String>, input: Value) -> Self {
        Self { name: name.into(), input, mcp_name: None }
    }

    /// The PRE_TOOL calls that hooks see, one for each file or URL, with the other fields of `base`.
    pub fn calls(&self, base: &Call) -> Vec<Call> {
        let mut metadata = base.metadata.clone().unwrap_or_default();
        let calls: Vec<_> = match self.parts() {
            Some(parts) => {
                parts.into_iter().map(|part| Call::tool(part.name, part.arguments)).collect()
            }
            None => {
                vec![Call::tool(self.mcp_name.as_ref().unwrap_or(&self.name), self.input.to_text())]
            }
        };
        self.describe(&mut metadata, calls.len());
        let base = Call { phase: Some(Phase::PreTool), metadata: Some(metadata), ..base.clone() };
        calls.into_iter().map(|call| call.or(&base)).collect()
    }

    /// Whether this is a tool of the vocabulary whose input is not as expected. That includes an
    /// argument given in two spellings, of which hooks might see one and the tool use the other.
    pub fn is_malformed(&self) -> bool {
        let is_ambiguous = |keys: &[&str]| {
            let mut given =
                keys.iter().map(|key| &self.input[key]).filter(|value| !value.is_null());
            given.any(|value| value != self.input.any(keys))
        };
        let spellings = [
            COMMAND,
            PATH,
            CONTENT,
            OLD_TEXT,
            NEW_TEXT,
            PATCH,
            &["edits", "new_string", "new_str"],
        ];
        self.kind().is_some() && (self.parts().is_none() || spellings.into_iter().any(is_ambiguous))
    }

    fn describe(&self, metadata: &mut Map<String, Value>, copies: usize) {
        metadata.insert("toolName".into(), self.name.as_str().into());
        // A patch of very many files would otherwise take memory as its size squared.
        if copies == 1 || self.input.to_text().len().saturating_mul(copies) <= MAX_CALL_BYTES {
            metadata.insert("toolInput".into(), self.input.clone());
        }
        let Some(kind) = self.kind().filter(|kind| kind.name() == tool::RUN_COMMAND) else {
            return;
        };
        if kind == Kind::PowerShell || shell::is_powershell(self.input.any(COMMAND)) {
            metadata.insert("shell".into(), "powershell".into());
        }
        if let Some(folder) = self.input.any(FOLDER).as_str().filter(|folder| !folder.is_empty()) {
            let start = metadata.get("cwd").and_then(Value::as_str).unwrap_or_default();
            let folder = std::path::Path::new(start).join(folder);
            metadata.insert("cwd".into(), folder.to_string_lossy().into());
        }
    }

    fn kind(&self) -> Option<Kind> {
        let (kind, _) = TOOLS.iter().find(|(_, names)| names.contains(&self.name.as_str()))?;
        match (kind, self.input.string("command")) {
            _ if self.mcp_name.is_some() => None,
            (Kind::Monitor, None) => None,
            // Copilot gives its patch tool Claude Code's names in Claude Code's hooks.
            (Kind::Edit | Kind::Write, _) if self.input.is_string() => Some(Kind::Patch),
            (Kind::Editor, Some("view")) => Some(Kind::Read),
            (Kind::Editor, Some("create")) => Some(Kind::Write),
            _ => Some(*kind),
        }
    }

    /// `None` for a tool outside the vocabulary, or whose input is not as expected.
    fn parts(&self) -> Option<Vec<Part>> {
        let (kind, input) = (self.kind()?, &self.input);
        let path = input.any(PATH).as_str();
        let each =
            |texts: Vec<&str>| texts.into_iter().map(|text| Part::new(kind.name(), text)).collect();
        let parts: Vec<Part> = match kind {
            Kind::Shell | Kind::PowerShell | Kind::Monitor => {
                shell::parts(if input.is_string() { input } else { input.any(COMMAND) })?
            }
            Kind::Read | Kind::Delete => {
                let several = ["include", "paths"].iter().flat_map(|key| input[key].items());
                each(path.into_iter().chain(several.filter_map(Value::as_str)).collect())
            }
            Kind::Write => vec![Part::write(path?, &input.any(CONTENT).to_text())],
            Kind::Edit | Kind::Editor => {
                let edits = input.get("edits").unwrap_or(input).items().iter();
                let texts =
                    |edit: &Value| (edit.any(OLD_TEXT).to_text(), edit.any(NEW_TEXT).to_text());
                vec![Part::edit(path?, edits.map(texts))]
            }
            Kind::Patch => patch::parts(input.as_str().or(input.any(PATCH).as_str())?),
            Kind::Fetch => {
                let (url, prompt) = (input.string("url"), input.string("prompt"));
                // Gemini fetches what its prompt names. Claude Code's prompt is about the page.
                let named =
                    prompt.filter(|_| self.name == tool::WEB_FETCH).into_iter().flat_map(urls);
                let all: Vec<_> = url.into_iter().chain(named).collect();
                each(if all.is_empty() { vec![prompt?] } else { all })
            }
        };
        (!parts.is_empty()).then_some(parts)
    }
}

fn urls(prompt: &str) -> impl Iterator<Item = &str> {
    prompt.split_whitespace().filter(|word| word.contains("://")).map(|word| {
        word.trim_start_matches(|c: char| !c.is_alphabetic())
            .trim_end_matches(['.', ',', ';', ')', '>', '"', '\'', '`'])
    })
}
