//! The one function that JavaScript can call in the worker. The rules of a verdict are here, out of a hook's reach.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::engine::SCRIPT_NAME;
use super::limits::{self, Limit, MAX_OUTPUT, Page};
use super::protocol::{Dialect, Field, Outcome};
use crate::call::{Action, Failure, FailureKind, MAX_CALL_BYTES};
use crate::diagnostic::suggest;
use crate::shell;
use crate::source::clipped;

/// What the prelude can ask for.
#[derive(Clone, Copy, Debug)]
pub enum Ask {
    Verdict,
    Log,
    Threw,
    OwnCommands,
    Commands,
    Reached,
    RunAlone,
}

impl Ask {
    pub const ALL: [Self; 7] = [
        Self::Verdict,
        Self::Log,
        Self::Threw,
        Self::OwnCommands,
        Self::Commands,
        Self::Reached,
        Self::RunAlone,
    ];
}

const MAX_MESSAGE_BYTES: usize = 2000;

pub struct Host {
    pub page: &'static Page,
    pub notes: RefCell<Notes>,
}

/// What the runs of one segment have said so far, by position.
#[derive(Default)]
pub struct Notes {
    pub outcomes: BTreeMap<usize, Outcome>,
    pub to_run_alone: BTreeSet<usize>,
    pub reached: Vec<bool>,
    /// The position of the last run that logged, and its bytes.
    output: (usize, usize),
}

impl Host {
    pub fn answer(&self, arguments: [Field<'_>; 4]) -> Option<String> {
        let [Field::Number(ask), first, second, third] = arguments else { return None };
        let (mut notes, position) = (self.notes.borrow_mut(), self.page.position());
        match (Ask::ALL.get(ask as usize)?, first, second) {
            (Ask::Verdict, action, reason) => {
                let outcome = notes.outcomes.entry(position).or_default();
                let complaint = add_verdict(outcome, action, reason, third).err()?;
                outcome
                    .failure
                    .get_or_insert_with(|| Failure::new(FailureKind::Invalid, &complaint));
                return Some(complaint);
            }
            (Ask::Log, Field::Text(line), _) => {
                self.page.note_log(&line);
                notes.log(position, line.into_owned());
            }
            (Ask::Threw, message, stack) => {
                let outcome = notes.outcomes.entry(position).or_default();
                let message = clipped(text(&message), MAX_MESSAGE_BYTES);
                outcome.failure.get_or_insert_with(|| Failure::new(FailureKind::Threw, message));
                outcome.failed_line = line_in_script(text(&stack));
            }
            // Which hook happens to ask first must not decide which one runs out of time.
            (Ask::OwnCommands, line, Field::Number(dialect)) => {
                return limits::excused(|| commands(text(&line), dialect as u8));
            }
            (Ask::Commands, line, _) => return commands(text(&line), Dialect::Posix as u8),
            (Ask::Reached, Field::Number(point), _) => {
                let point = (point as usize).min(1 << 20);
                let length = notes.reached.len().max(point + 1);
                notes.reached.resize(length, false);
                notes.reached[point] = true;
            }
            (Ask::RunAlone, ..) => {
                self.page.abandon_run();
                notes.to_run_alone.insert(position);
            }
            _ => {}
        }
        None
    }
}

impl Notes {
    pub fn forget(&mut self, position: usize) {
        self.outcomes.remove(&position);
        self.output = (position, 0);
    }

    fn log(&mut self, position: usize, line: String) {
        // An empty line counts too, or there would be no bound on them.
        self.output = (
            position,
            line.len().max(1) + if self.output.0 == position { self.output.1 } else { 0 },
        );
        if self.output.1 > MAX_OUTPUT {
            limits::stop(Limit::Output);
        }
        self.outcomes.entry(position).or_default().logs.push(line);
    }
}

fn add_verdict(
    outcome: &mut Outcome,
    action: Field<'_>,
    reason: Field<'_>,
    content: Field<'_>,
) -> Result<(), String> {
    let Field::Text(name) = action else {
        return Err(
            "a verdict needs an action, as in intutic.verdict({ action: 'block', reason: '…' })"
                .into(),
        );
    };
    let Some(&action) = Action::ALL.iter().find(|action| action.as_str() == name) else {
        let name = clipped(&name, 40);
        return Err(format!("unknown action `{name}`: {}", suggest(name, Action::NAMES)));
    };
    let reason = match reason {
        Field::Text(reason) if !reason.trim().is_empty() => {
            Some(clipped(&reason, MAX_OUTPUT).to_owned())
        }
        _ if action == Action::Block => return Err("a block needs a reason, as a string".into()),
        Field::Text(_) | Field::Absent => None,
        _ => return Err("a verdict's reason must be a string".into()),
    };
    let content = match content {
        _ if action != Action::Modify => None,
        Field::Text(content) if content.len() <= 2 * MAX_CALL_BYTES => Some(content.into_owned()),
        Field::Text(_) => {
            return Err("modifiedContent is more than twice as large as a call may be".into());
        }
        _ => return Err("a modify needs modifiedContent, as a string".into()),
    };
    if action > outcome.action
        || (action == Action::Allow && outcome.action == action && outcome.reason.is_none())
    {
        (outcome.action, outcome.reason, outcome.modified_content) = (action, reason, content);
    }
    Ok(())
}

fn commands(line: &str, dialect: u8) -> Option<String> {
    let commands = match dialect {
        _ if dialect == Dialect::Posix as u8 => shell::commands(line),
        _ if dialect == Dialect::PowerShell as u8 => shell::unknown(line, "PowerShell"),
        _ => Vec::new(),
    };
    serde_json::to_string(&commands).ok()
}

/// The innermost frame of the hook's own. Its wrapper takes the first line.
fn line_in_script(stack: &str) -> Option<usize> {
    let (_, place) = stack.split_once(&format!("{SCRIPT_NAME}:"))?;
    place.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()?.checked_sub(1)
}

fn text<'a>(field: &'a Field<'_>) -> &'a str {
    if let Field::Text(text) = field { text } else { "" }
}
