//! The patterns of the `tools` and `paths` keys.

use std::borrow::Cow;
use std::sync::OnceLock;

use globset::{Glob, GlobBuilder, GlobSet};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Debug)]
pub struct Globs {
    globs: Vec<Glob>,
    /// Built on first use: most runs need the patterns of few SOPs.
    set: OnceLock<GlobSet>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a pattern or a list of patterns")]
enum Patterns {
    One(String),
    Many(Vec<String>),
}

impl Globs {
    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.globs.iter().map(Glob::glob)
    }

    /// `*` stops at a `/`, and `**` does not.
    pub fn matches(&self, text: &str) -> bool {
        if !self.patterns().any(|pattern| pattern.contains(['*', '?', '[', '{', '\\'])) {
            return self.patterns().any(|pattern| pattern == text);
        }
        self.set.get_or_init(|| GlobSet::new(&self.globs).unwrap_or_default()).is_match(text)
    }
}

impl<'de> Deserialize<'de> for Globs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let patterns = match Patterns::deserialize(deserializer)? {
            Patterns::One(pattern) => vec![pattern],
            Patterns::Many(patterns) => patterns,
        };
        if patterns.is_empty() || patterns.iter().any(|pattern| pattern.trim().is_empty()) {
            return Err(D::Error::custom(
                "an empty pattern or list matches nothing: remove the key to match everything",
            ));
        }
        if let Some(joined) = patterns
            .iter()
            .find(|pattern| pattern.contains([',', '|']) && !pattern.contains(['{', '[']))
        {
            return Err(D::Error::custom(format_args!(
                "`{joined}` is one pattern: write several as a list, such as [a, b]"
            )));
        }
        let globs = patterns
            .iter()
            .map(|pattern| GlobBuilder::new(pattern).literal_separator(true).build());
        Ok(Self {
            globs: globs.collect::<Result<_, _>>().map_err(D::Error::custom)?,
            set: OnceLock::new(),
        })
    }
}

impl JsonSchema for Globs {
    fn schema_name() -> Cow<'static, str> {
        "Globs".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Patterns::json_schema(generator)
    }
}
