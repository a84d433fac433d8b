//! The records of all ledgers, each with the commit that landed it on this branch.

use std::collections::HashMap;

use serde::Serialize;

use super::history;
use crate::diagnostic::Result;
use crate::registry::{Entry, Record, Repo};

#[derive(Debug, Serialize)]
pub struct Event<'a> {
    pub event: &'static str,
    #[serde(flatten)]
    pub record: &'a Record,
    /// `None` where it is not committed, or there is no history.
    pub commit: Option<String>,
    /// Whether that commit carries a signature. `git verify-commit` tells whose.
    pub signed: Option<bool>,
}

/// Oldest first, and in the order of its ledger for each SOP.
pub fn events<'a>(repo: &Repo, entries: &[&'a Entry]) -> Result<Vec<Event<'a>>> {
    let git = repo.git()?;
    let mut landed = HashMap::new();
    if let Some(git) = &git {
        let head: Vec<_> = git.head()?.iter().map(git2::Commit::id).collect();
        let commits = history::commits(git, &head, None, true)?;
        let versions = history::ledger_versions(git, &commits)?;
        for version in entries.iter().filter_map(|entry| versions.get(&*entry.id)).flatten() {
            for hash in version.text(git)?.lines().filter_map(history::hash_in) {
                if !landed.contains_key(hash) {
                    landed.insert(hash.to_owned(), version.commit);
                }
            }
        }
    }
    let mut events = Vec::new();
    for entry in entries {
        // Clocks differ, and the chain is the better witness to the order.
        let mut latest = jiff::Timestamp::MIN;
        for record in &entry.ledger.records {
            latest = latest.max(record.at);
            let commit = landed.get(&record.migration_hash);
            let signed = commit
                .zip(git.as_ref())
                .map(|(commit, git)| git.repository.extract_signature(commit, None).is_ok());
            events.push((
                latest,
                Event {
                    event: record.event(),
                    record,
                    commit: commit.map(ToString::to_string),
                    signed,
                },
            ));
        }
    }
    events.sort_by_key(|(at, _)| *at);
    Ok(events.into_iter().map(|(_, event)| event).collect())
}
