//! Which small changes to a hook its cases fail to notice.
//!
//! A mutant meets only the cases that reach it, the likeliest first, in rounds that double in size.
//! Most are caught in the first round, and all mutants share each round's batches.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::evidence::{Trace, inspect, script_of};
use super::{Evidence, Ratio};
use crate::call::Decision;
use crate::diagnostic::{Diagnostic, Result};
use crate::js::{Change, Mutant};
use crate::runner::{HookSet, Task};
use crate::sop::Sop;
use crate::source::MIB;

/// More groups tell more exactly which cases reach a mutant, and each costs a compilation.
const TRACED_GROUPS: usize = 32;
/// A runner keeps every script that it loads, so it is replaced after about this much.
const BYTES_PER_RUNNER: usize = 4 * MIB;
/// How many words of the changed text are looked for in each case.
const MAX_CLUES: usize = 4;

pub struct Mutation {
    pub sop: Arc<Sop>,
    pub caught: usize,
    pub survivors: Vec<Survivor>,
}

pub struct Survivor {
    pub mutant: Mutant,
    /// Whether any case runs the changed code.
    pub is_reached: bool,
}

/// A mutant on its way through the cases.
struct Suspect<'s> {
    hook: usize,
    sop: &'s Sop,
    mutant: Mutant,
    script: Arc<str>,
    /// Positions of trials, in the order in which to try them.
    trials: Vec<usize>,
    /// By the key of a trial.
    sets: HashMap<usize, HookSet>,
    is_caught: bool,
    is_wording: bool,
}

impl Mutation {
    /// `progress` is told how many more mutants are settled, and how many there are.
    pub fn of(
        evidence: &Evidence<'_>,
        hooks: &[Arc<Sop>],
        progress: &dyn Fn(usize, usize),
    ) -> Result<Vec<Self>> {
        let traces = evidence.trace(hooks, TRACED_GROUPS)?;
        let mut mutants = Vec::new();
        for (hook, sop) in hooks.iter().enumerate() {
            mutants.extend(inspect(sop, Mutant::all_in)?.into_iter().map(|mutant| (hook, mutant)));
        }
        let untried = |sop| Self { sop: Arc::clone(sop), caught: 0, survivors: Vec::new() };
        let mut results: Vec<_> = hooks.iter().map(untried).collect();
        let (total, mut mutants) = (mutants.len(), mutants.into_iter());
        while mutants.len() > 0 {
            let (mut suspects, mut bytes) = (Vec::new(), 0);
            while bytes < BYTES_PER_RUNNER
                && let Some((hook, mutant)) = mutants.next()
            {
                let suspect = Suspect::new(evidence, hook, &hooks[hook], &traces[hook], mutant);
                bytes += suspect.script.len() + size_of_val(suspect.trials.as_slice());
                suspects.push(suspect);
            }
            try_all(evidence, &mut suspects)?;
            progress(suspects.len(), total);
            suspects.into_iter().for_each(|suspect| results[suspect.hook].add(suspect));
        }
        Ok(results)
    }

    pub fn ratio(&self) -> Ratio {
        Ratio { count: self.caught, total: self.caught + self.survivors.len() }
    }

    /// The complaint, if the percentage of mutants that were `caught` is under `minimum`.
    pub fn shortfall(caught: Ratio, minimum: f64) -> Option<Diagnostic> {
        let score = caught.percent();
        (score < minimum).then(|| {
            Diagnostic::new(format!(
                "the cases catch {score}% of the mutants, and the minimum is {minimum}%"
            ))
            .with_help("add cases for the changes that `intutic hook test --mutate` lists")
        })
    }

    fn add(&mut self, suspect: Suspect<'_>) {
        if suspect.is_caught {
            self.caught += 1;
        } else if !suspect.is_wording {
            let is_reached = !suspect.trials.is_empty();
            self.survivors.push(Survivor { mutant: suspect.mutant, is_reached });
        }
    }
}

fn try_all(evidence: &Evidence<'_>, suspects: &mut [Suspect<'_>]) -> Result<()> {
    let mut runner = evidence.runner();
    let mut tried = 0;
    loop {
        let mut tasks = Vec::new();
        for (position, suspect) in suspects.iter_mut().enumerate().filter(|(_, it)| !it.is_caught) {
            for &trial in suspect.trials.iter().skip(tried).take(tried + 1) {
                let trial = &evidence.trials[trial];
                let set = *suspect.sets.entry(trial.key).or_insert_with(|| {
                    runner.load_changed(
                        &trial.policies,
                        &[(suspect.sop, Arc::clone(&suspect.script))],
                    )
                });
                tasks.push(Task { call: Cow::Borrowed(&*trial.call), set, tag: (position, trial) });
            }
        }
        if tasks.is_empty() {
            return Ok(());
        }
        runner.decide_all(tasks, |Task { tag: (position, trial), .. }, decision| {
            let suspect = &mut suspects[position];
            suspect.is_caught |= !trial.passes_with(&decision);
            suspect.is_wording |= is_quoted_in(&suspect.mutant, &decision);
            ControlFlow::Continue(())
        })?;
        tried = 2 * tried + 1;
    }
}

impl<'s> Suspect<'s> {
    fn new(
        evidence: &Evidence<'_>,
        hook: usize,
        sop: &'s Sop,
        trace: &Trace,
        mutant: Mutant,
    ) -> Self {
        let probe = trace.instrumented.probe_before(&mutant.span);
        let groups = trace.groups.iter();
        let reaching =
            groups.filter(|(_, reached)| probe.is_none_or(|probe| reached.contains(&probe)));
        let mut trials: Vec<usize> = reaching.flat_map(|(trials, _)| trials).copied().collect();

        // The case that notices a changed string or pattern usually holds its words.
        let changed = script_of(sop).get(mutant.span.clone()).unwrap_or_default();
        let words = changed.split(|c: char| !c.is_alphanumeric() && c != '-');
        let clues: Vec<_> = words.filter(|word| word.len() > 1).take(MAX_CLUES).collect();
        trials.sort_by_cached_key(|&trial| {
            let trial = &evidence.trials[trial];
            let payload = trial.call.payload().unwrap_or_default();
            (
                Reverse(clues.iter().filter(|clue| payload.contains(**clue)).count()),
                trial.policies.len(),
            )
        });
        let script = mutant.applied_to(script_of(sop)).into();
        Self {
            hook,
            sop,
            mutant,
            script,
            trials,
            sets: HashMap::new(),
            is_caught: false,
            is_wording: false,
        }
    }
}

/// Whether a changed phrase turns up in a reason or a log, by a way that the syntax tree does not show.
fn is_quoted_in(mutant: &Mutant, decision: &Decision) -> bool {
    let phrase = mutant.replacement.trim_matches(['"', '\'']).trim();
    let mut texts = decision.verdicts.iter().flat_map(|it| it.reason.iter().chain(&it.logs));
    mutant.change == Change::String
        && phrase.contains(' ')
        && texts.any(|text| text.contains(phrase))
}
