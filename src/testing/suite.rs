//! The fixture files that a run is to use.

use std::collections::BTreeMap;

use super::fixture::EXTENSIONS;
use super::{Fixture, Judgments, MAX_FIXTURE_BYTES};
use crate::diagnostic::{Diagnostic, Result};
use crate::parallel;
use crate::registry::{FIXTURES_DIR, File, Snapshot};
use crate::sop::has_extension;

#[derive(Debug, Default)]
pub struct Suite {
    pub fixtures: Vec<Fixture>,
    /// Files that could not be read.
    pub problems: Vec<Diagnostic>,
    pub judgments: Judgments,
}

impl Suite {
    /// Everything in `fixtures/`, which may be nothing.
    pub fn all(snapshot: &Snapshot) -> Result<Self> {
        Self::of(snapshot, files_at(snapshot, FIXTURES_DIR)?, Vec::new())
    }

    /// The files and folders that a user named, as paths from the root.
    pub fn at(snapshot: &Snapshot, paths: &[String]) -> Result<Self> {
        let (mut files, mut problems) = (BTreeMap::new(), Vec::new());
        for path in paths.iter().map(|path| if path.is_empty() { FIXTURES_DIR } else { path }) {
            let found = files_at(snapshot, path)?;
            if found.is_empty() {
                let help =
                    format!("name a .{} file, or a folder that holds some", EXTENSIONS.join(", ."));
                problems.push(
                    Diagnostic::new("there is no fixture here").in_file(path).with_help(help),
                );
            }
            files.extend(found.into_iter().map(|file| (file.path.clone(), file)));
        }
        Self::of(snapshot, files.into_values().collect(), problems)
    }

    fn of(snapshot: &Snapshot, files: Vec<File<'_>>, problems: Vec<Diagnostic>) -> Result<Self> {
        let mut suite =
            Self { fixtures: Vec::new(), problems, judgments: Judgments::load(snapshot)? };
        let sources: Vec<_> = files.iter().map(|file| file.source(MAX_FIXTURE_BYTES)).collect();
        for fixture in parallel::map(&sources, |source| Fixture::parse(source.clone()?)) {
            match fixture {
                Ok(fixture) => suite.fixtures.push(fixture),
                Err(problem) => suite.problems.push(problem),
            }
        }
        Ok(suite)
    }

    /// Every file or case that could not be read.
    pub fn all_problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problems.iter().chain(self.fixtures.iter().flat_map(|fixture| &fixture.problems))
    }

    pub fn case_count(&self) -> usize {
        self.fixtures.iter().map(|fixture| fixture.cases.len()).sum()
    }
}

fn files_at<'a>(snapshot: &'a Snapshot, path: &str) -> Result<Vec<File<'a>>> {
    Ok(snapshot.files(path)?.into_iter().filter(|file| is_fixture(file, path)).collect())
}

/// Hidden files below the folder are an editor's, or intutic's own.
fn is_fixture(file: &File<'_>, folder: &str) -> bool {
    let is_hidden = file.path.strip_prefix(folder).is_some_and(|below| below.contains("/."));
    !is_hidden
        && (file.is_unreadable()
            || EXTENSIONS.iter().any(|extension| has_extension(&file.path, extension)))
}
