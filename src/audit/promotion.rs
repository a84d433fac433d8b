//! The moves that take a version to UNDER_REVIEW and to ACTIVE.

use std::sync::Arc;

use super::change::About;
use super::moves::{make_way, refusal, require_sound};
use super::{Grounds, Move};
use crate::diagnostic::Result;
use crate::registry::{Entry, Ledger, Record};
use crate::sop::State::{self, Active, Draft, UnderReview};
use crate::sop::{RiskTier, Sop};

/// A version on its way forward.
pub struct Promotion<'a> {
    pub entry: &'a Entry,
    pub sop: &'a Arc<Sop>,
    /// The record of its submission, unless it has yet to be submitted as it now reads.
    pub submission: Option<&'a Record>,
    pub target: State,
}

impl<'a> Promotion<'a> {
    /// By default, one step on.
    pub fn of(entry: &'a Entry, target: Option<State>) -> Result<Self> {
        require_sound(entry)?;
        let Some(sop) = entry.pending_file() else {
            let Some(record) = entry.ledger.settled() else { return Err(entry.why_no_file()) };
            return Err(refusal(
                entry,
                &format!("is already {}", record.to),
                "revise",
                "starts a new version",
            ));
        };
        let submission = Self::submission_of(entry);
        let target = target.unwrap_or(if submission.is_some() { Active } else { UnderReview });
        if target == UnderReview && submission.is_some() {
            return Err(refusal(
                entry,
                "is already UNDER_REVIEW",
                "promote",
                "with a --ticket approves it",
            ));
        }
        Ok(Self { entry, sop, submission, target })
    }

    pub fn submission_of(entry: &Entry) -> Option<&Record> {
        let sop = entry.pending_file()?;
        entry.ledger.pending().filter(|record| record.to == UnderReview && record.describes(sop))
    }

    /// The higher of the two versions', so that a revision cannot escape a gate by lowering its own risk.
    pub fn risk(&self) -> RiskTier {
        self.entry.files().map(|sop| sop.meta.risk_tier).max().unwrap_or_default()
    }

    pub fn submitter<'s>(&'s self, grounds: &'s Grounds) -> &'s str {
        self.submission.map_or(&grounds.actor, |record| &record.actor)
    }

    /// Those given now, or else with the submission.
    pub fn tickets(&self, grounds: &Grounds) -> Vec<String> {
        self.submission
            .filter(|_| grounds.tickets.is_empty())
            .map_or(&grounds.tickets, |record| &record.tickets)
            .clone()
    }

    pub fn moves(&self, grounds: &Grounds, self_approved: bool) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        if self.submission.is_none() {
            moves.push(self.submit(grounds)?);
        }
        if self.target == Active {
            let ledger = moves.last().map_or(&self.entry.ledger, |submitted| &submitted.ledger);
            moves.push(self.approve(ledger, grounds, self_approved)?);
        }
        Ok(moves)
    }

    fn submit(&self, grounds: &Grounds) -> Result<Move> {
        let Self { entry, sop, .. } = self;
        let outdated = entry.ledger.pending().filter(|record| record.to == UnderReview);
        let verb = if outdated.is_some() { "Resubmit" } else { "Submit" };
        let mut planned = Move::new(
            &entry.id,
            &entry.ledger,
            grounds,
            format!("{verb} {} {} for review", entry.id, sop.meta.version),
        );
        if let Some(outdated) = outdated {
            planned.record(About::Record(outdated), Some(UnderReview), Draft)?;
        }
        planned.record(About::File(sop), Some(Draft), UnderReview)?;
        planned.write(sop, sop.path(), UnderReview, false)?;
        Ok(planned)
    }

    fn approve(&self, ledger: &Ledger, grounds: &Grounds, self_approved: bool) -> Result<Move> {
        let Self { entry, sop, .. } = self;
        let mut planned = Move::new(
            &entry.id,
            ledger,
            grounds,
            format!("Approve {} {}", entry.id, sop.meta.version),
        );
        planned.grounds.tickets = self.tickets(grounds);
        planned.put(sop.path(), None);
        let path = make_way(&mut planned, entry, sop)?;
        planned.append(Record {
            self_approved,
            ..planned.next_record(About::File(sop), Some(UnderReview), Active)
        })?;
        planned.write(sop, &path, Active, true)?;
        Ok(planned)
    }
}
