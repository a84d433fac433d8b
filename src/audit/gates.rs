//! What a promotion has to pass. Every gate is tried, so that one refusal lists them all.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Grounds, Promotion, Session};
use crate::call::{Action, Decision};
use crate::diagnostic::{Diagnostic, Result};
use crate::lint;
use crate::registry::{Config, Record, Snapshot};
use crate::runner::Runner;
use crate::sop::{Policy, RiskTier, State};
use crate::testing::{
    self, Case, CaseResult, Coverage, Evidence, Mutation, Options, Report, Status,
};

pub struct Gates<'a> {
    session: &'a Session<'a>,
    grounds: &'a Grounds,
    may_self_approve: bool,
    config: Config,
}

impl<'a> Gates<'a> {
    /// The committed config's gates hold too, so that an edit which is never committed lifts none.
    pub fn new(
        session: &'a Session<'a>,
        grounds: &'a Grounds,
        may_self_approve: bool,
    ) -> Result<Self> {
        let mut config = Config::load(&Snapshot::work_tree(session.repo))?;
        if let Ok(committed) =
            Snapshot::at_revision(session.repo, "HEAD").and_then(|head| Config::load(&head))
        {
            config.gates.tighten(committed.gates);
        }
        Ok(Self { session, grounds, may_self_approve, config })
    }
    /// Why `promotions` may not be made, if they may not. They are judged as one change.
    pub fn refusals(&self, promotions: &[Promotion<'_>]) -> Result<Vec<Diagnostic>> {
        let Session { registry, suite, .. } = self.session;
        let mut runner = Runner::new(self.config.workspace_id());
        let approved: Vec<_> =
            promotions.iter().filter(|promotion| promotion.target == State::Active).collect();
        let ids: HashSet<&Arc<str>> =
            promotions.iter().map(|promotion| &promotion.entry.id).collect();

        let mut enforced = registry.policies(false);
        enforced.retain(|policy| {
            policy.sop().is_ok()
                && approved.iter().all(|promotion| promotion.entry.id != *policy.id())
        });
        enforced.extend(approved.iter().map(|promotion| Policy::Sound(Arc::clone(promotion.sop))));
        let select = |case: &Case| {
            if case.sop.is_some() {
                self.named_by(case).is_some_and(|id| ids.contains(id))
            } else {
                !approved.is_empty()
            }
        };
        let report = testing::run(
            &mut runner,
            registry,
            suite,
            Options { select: &select, ..Options::new(enforced.clone()) },
        )?;

        let mut refusals = report.unreadable.clone();
        for promotion in promotions {
            refusals.extend(lint::sop(promotion.sop).into_iter().filter(Diagnostic::is_error));
            refusals.extend(freshness(promotion));
            refusals.extend(
                self.cases_of(promotion, &report)
                    .filter(|result| result.status == Status::Failed)
                    .map(CaseResult::finding),
            );
        }
        for promotion in &approved {
            refusals.extend(self.ticket(promotion));
            refusals.extend(self.second_person(promotion));
            refusals.extend(self.both_kinds_of_case(promotion, &report));
        }
        refusals.extend(self.regressions(&mut runner, &report)?);
        refusals.extend(self.thoroughness(&approved, &Evidence::new(registry, &report, enforced))?);
        Ok(refusals)
    }

    /// Whether `promotion` rests on `--self-approve`.
    pub fn is_self_approval(&self, promotion: &Promotion<'_>) -> bool {
        let is_high = promotion.risk() == RiskTier::High;
        let address = |actor: &str| actor.rsplit('<').next().unwrap_or_default().to_lowercase();
        is_high && address(promotion.submitter(self.grounds)) == address(&self.grounds.actor)
    }

    fn named_by(&self, case: &Case) -> Option<&Arc<str>> {
        Some(&self.session.registry.find(case.sop.as_deref()?).ok()?.id)
    }

    fn cases_of<'r>(
        &self,
        promotion: &Promotion<'_>,
        report: &'r Report<'r>,
    ) -> impl Iterator<Item = &'r CaseResult<'r>> {
        let version = promotion.sop.meta.version.to_string();
        report.cases.iter().filter(move |result| {
            self.named_by(result.case) == Some(&promotion.entry.id)
                && result.case.version.as_ref().is_none_or(|pinned| *pinned == version)
        })
    }

    fn ticket(&self, promotion: &Promotion<'_>) -> Option<Diagnostic> {
        promotion
            .tickets(self.grounds)
            .is_empty()
            .then(|| refusal(promotion, "ticket", "needs a ticket", "add `--ticket TICKET`"))
    }

    fn second_person(&self, promotion: &Promotion<'_>) -> Option<Diagnostic> {
        let is_forbidden = self.config.gates.forbid_self_approval;
        let help = match (self.is_self_approval(promotion), is_forbidden) {
            (true, true) => {
                "submit it, and have someone else approve it: the config forbids --self-approve"
            }
            (true, false) if !self.may_self_approve => {
                "submit it and have someone else approve it, or add `--self-approve`, which is recorded"
            }
            _ => return None,
        };
        Some(refusal(
            promotion,
            "approver",
            "is HIGH risk, so its approver may not be its submitter",
            help,
        ))
    }

    fn both_kinds_of_case(
        &self,
        promotion: &Promotion<'_>,
        report: &Report<'_>,
    ) -> Vec<Diagnostic> {
        let Some(phase) = promotion.sop.meta.hook_phase else { return Vec::new() };
        let id = &promotion.entry.id;
        let unnamed = report
            .cases
            .iter()
            .filter(|result| result.case.sop.is_none() && result.case.call.phase() == phase);
        let passed = self
            .cases_of(promotion, report)
            .chain(unnamed)
            .filter(|result| result.status == Status::Passed);
        let is_triggered = |decision: &Decision| {
            decision
                .verdicts
                .iter()
                .any(|verdict| verdict.sop_id == *id && verdict.action != Action::Allow)
        };
        let seen: HashSet<bool> = passed
            .filter_map(|result| result.decision.as_ref())
            .filter(|decision| !decision.has_failure())
            .map(is_triggered)
            .collect();
        let kinds = [
            (true, "triggers it", "block`, `warn` or `modify"),
            (false, "leaves it silent", "allow"),
        ];
        let missing = kinds.into_iter().filter(|(kind, ..)| !seen.contains(kind));
        missing
            .map(|(_, kind, expect)| {
                refusal(
                    promotion,
                    "cases",
                    &format!("has no passing case that {kind}"),
                    &format!("add one with `sop: {id}` and `expect: {expect}`"),
                )
            })
            .collect()
    }

    /// The config's minimum coverage and mutation score.
    fn thoroughness(
        &self,
        approved: &[&Promotion<'_>],
        evidence: &Evidence<'_>,
    ) -> Result<Vec<Diagnostic>> {
        let gates = &self.config.gates;
        let mut refusals = Vec::new();
        for promotion in approved.iter().filter(|promotion| promotion.sop.script.is_some()) {
            let (hook, risk) = (std::slice::from_ref(promotion.sop), promotion.risk());

            if let Some(&minimum) = gates.min_coverage.get(&risk) {
                let coverage = Coverage::of(evidence, hook)
                    .unwrap_or_else(|problem| noted(&mut refusals, problem));
                refusals.extend(coverage.iter().filter_map(|coverage| {
                    Some(coverage.shortfall(minimum)?.with_code("coverage"))
                }));
            }
            if let Some(&minimum) = gates.min_mutation_score.get(&risk) {
                let mutation = Mutation::of(evidence, hook, &|_, _| {})
                    .unwrap_or_else(|problem| noted(&mut refusals, problem));
                let shortfalls = mutation
                    .iter()
                    .filter_map(|mutation| Mutation::shortfall(mutation.ratio(), minimum));
                refusals.extend(shortfalls.map(|shortfall| {
                    shortfall.in_file(promotion.sop.path()).with_code("mutation")
                }));
            }
        }
        Ok(refusals)
    }

    /// The failing cases that name no SOP and whose decision the promotions change.
    /// One that fails just as it did is waiting for some other SOP.
    fn regressions(&self, runner: &mut Runner, report: &Report<'_>) -> Result<Vec<Diagnostic>> {
        let mut enforced = self.session.registry.policies(false);
        enforced.retain(|policy| policy.sop().is_ok());
        let set = runner.load(&enforced);
        let mut regressions = Vec::new();
        for result in report.failures().filter(|result| result.case.sop.is_none()) {
            let (before, after) = (
                runner.decide(set, &result.case.call)?,
                result.decision.clone().unwrap_or_default(),
            );
            let was_met =
                result.case.expect.as_ref().is_some_and(|expect| expect.is_met_by(&before));
            if result.decision.is_some() && (was_met || before.action != after.action) {
                regressions.push(result.finding().with_help(
                    "this case names no SOP, and would fail once the promotion is made",
                ));
            }
        }
        Ok(regressions)
    }
}

/// What cannot be measured has not passed, and the other gates are still to be listed.
fn noted<T>(refusals: &mut Vec<Diagnostic>, problem: Diagnostic) -> Vec<T> {
    refusals.push(problem);
    Vec::new()
}

fn freshness(promotion: &Promotion<'_>) -> Vec<Diagnostic> {
    let Promotion { entry, sop, .. } = promotion;
    let Some(settled) = entry.ledger.settled() else { return Vec::new() };
    let mut refusals = Vec::new();
    if sop.meta.based_on.as_ref() != Some(&settled.fingerprint()) {
        let message = format!(
            "this revision is stale: it is not based on {} {}, which now stands",
            entry.id, settled.version
        );
        let help = format!(
            "bring over what `intutic sop diff {}` shows it lacks, then write `basedOn: {}`",
            entry.id,
            settled.fingerprint()
        );
        refusals.push(sop.diagnostic_at_key("basedOn", message).with_code("stale").with_help(help));
    }
    // After a revert, the very same text may be approved again under its number.
    let is_taken = |record: &&Record| record.to == State::Active && !record.describes(sop);
    let approved = entry.ledger.records.iter().filter(is_taken).chain([settled]);
    if let Some(highest) = approved
        .map(|record| &record.version)
        .max()
        .filter(|highest| sop.meta.version.cmp_precedence(highest).is_le())
    {
        let message = format!("a revision needs a higher version than {highest}");
        refusals.push(
            sop.diagnostic_at_key("version", message).with_code("version").with_help("raise it"),
        );
    }
    refusals
}

fn refusal(promotion: &Promotion<'_>, gate: &'static str, why: &str, help: &str) -> Diagnostic {
    Diagnostic::new(format!("{} {why}", promotion.entry.id)).with_code(gate).with_help(help)
}
