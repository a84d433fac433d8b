//! `intutic.yaml`.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diagnostic::Result;
use crate::prices::Prices;
use crate::probe;
use crate::sop::RiskTier;
use crate::source::Source;
use crate::yaml;

pub const CONFIG_FILE: &str = "intutic.yaml";

/// The settings of a policy repo. The file and each key in it are optional.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Config {
    /// The workspace of SOPs and calls that name none. By default `default`.
    workspace_id: Option<String>,
    pub gates: Gates,
    pub hindsight: Hindsight,
    pub probe: probe::Settings,
    /// What each model costs, from which `estimatedCostUsd` is worked out.
    pub prices: Prices,
}

/// What a promotion to ACTIVE needs beyond the built-in gates.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Gates {
    /// Refuse `--self-approve`, so that a HIGH risk SOP always needs a second person.
    pub forbid_self_approval: bool,
    /// The percentage of lines and branches that a hook's cases must reach, by risk tier.
    pub min_coverage: BTreeMap<RiskTier, f64>,
    /// The percentage of mutants that a hook's cases must catch, by risk tier.
    pub min_mutation_score: BTreeMap<RiskTier, f64>,
}

/// How matching standard SOPs reach an agent's context.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Hindsight {
    /// The most that the text for an agent may take. By default 8000.
    pub budget_bytes: usize,
    /// Have the live hook add the SOPs for a file that an agent touches, once in each conversation.
    pub live: bool,
}

impl Default for Hindsight {
    fn default() -> Self {
        Self { budget_bytes: 8000, live: false }
    }
}

impl Config {
    pub fn parse(source: &Arc<Source>) -> Result<Self> {
        Ok(yaml::parse::<Option<Self>>(source, 0..source.text.len())?.unwrap_or_default())
    }

    pub fn workspace_id(&self) -> &str {
        self.workspace_id.as_deref().unwrap_or("default")
    }
}
