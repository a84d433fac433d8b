//! The registry that a live call is judged by.
//!
//! Every tool call of an agent loads it, so the few files that matter are kept beside git's own
//! data, under the ids of the trees they came from. The usual reader then reads that copy.

use std::collections::BTreeMap;
use std::path::Path;

use super::{
    CONFIG_FILE, Entry, Git, Ledger, MAX_LEDGER_BYTES, Registry, Repo, SOPS_DIR, Snapshot,
};
use crate::diagnostic::{Doing, Result};
use crate::sop::{Policy, SopType, hash};
use crate::source::write_file;

type Files = BTreeMap<String, Vec<u8>>;

impl Registry {
    /// What is committed at `revision` (by default HEAD), or the files where git does not track the policy.
    pub fn committed(repo: &Repo, revision: Option<&str>) -> Result<Self> {
        Self::load(&Snapshot::committed(repo, revision)?)
    }

    /// As [`Registry::committed`], but it may leave out whatever is not an enforced, faulty or submitted hook.
    pub fn committed_hooks(repo: &Repo, revision: Option<&str>) -> Result<Self> {
        let snapshot = Snapshot::committed(repo, revision)?;
        let Snapshot::Commit(git, commit) = &snapshot else { return Self::load(&snapshot) };
        let key = format!("{} {:?}", env!("CARGO_PKG_VERSION"), git.policy_ids(*commit)?);
        let path = git.own_folder().join(format!("live-{:.16}", hash::of_bytes(&git.prefix)));
        if let Some(files) = read_copy(&path, &key) {
            return Self::load(&Snapshot::Memory(files));
        }
        let registry = Self::load(&snapshot)?;
        if let Some(bytes) =
            registry.hook_files(&snapshot).and_then(|files| postcard::to_stdvec(&(key, files)).ok())
        {
            // A read-only repository only costs time.
            let _ = write_file(&path, &bytes);
        }
        Ok(registry)
    }

    /// `None` where some policy is faulty: that takes the whole registry to explain.
    fn hook_files(&self, snapshot: &Snapshot) -> Option<Files> {
        let mut paths = vec![CONFIG_FILE.to_owned()];
        for entry in self.entries.values() {
            if runs_live(entry)? {
                paths.extend(
                    entry.files().map(|sop| sop.path().to_owned()).chain([Ledger::path(&entry.id)]),
                );
            }
        }
        let mut files = Files::new();
        for path in paths {
            if let Some(file) = snapshot.file(&path).ok()? {
                files.insert(path, file.bytes(MAX_LEDGER_BYTES).ok()?);
            }
        }
        Some(files)
    }
}

fn runs_live(entry: &Entry) -> Option<bool> {
    let is_hook = |policy: Policy| policy.sop().ok().map(|sop| sop.sop_type() == SopType::Hook);
    entry
        .enforced()
        .into_iter()
        .chain(entry.under_review())
        .try_fold(false, |any, policy| Some(is_hook(policy)? | any))
}

fn read_copy(path: &Path, key: &str) -> Option<Files> {
    let bytes = std::fs::read(path).ok()?;
    let (stored_key, files): (&str, BTreeMap<&str, &[u8]>) = postcard::from_bytes(&bytes).ok()?;
    (stored_key == key)
        .then(|| files.into_iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect())
}

impl Snapshot {
    pub fn committed(repo: &Repo, revision: Option<&str>) -> Result<Self> {
        if let Some(revision) = revision {
            return Self::at_revision(repo, revision);
        }
        if let Some(git) = repo.git()?
            && let Some(head) = git.head()?.map(|head| head.id())
            && git.policy_ids(head)?[0].is_some()
        {
            return Ok(Self::Commit(std::rc::Rc::clone(&git), head));
        }
        Ok(Self::work_tree(repo))
    }
}

impl Git {
    /// The ids of `sops/` and of the config in a commit.
    fn policy_ids(&self, commit: git2::Oid) -> Result<[Option<git2::Oid>; 2]> {
        let tree = self
            .repository
            .find_commit(commit)
            .and_then(|commit| commit.tree())
            .doing("read the committed policies")?;
        let id_of = |name| match tree.get_path(Path::new(&self.path_of(name))) {
            Err(error) if error.code() == git2::ErrorCode::NotFound => Ok(None),
            entry => entry.map(|entry| Some(entry.id())).doing("read the committed policies"),
        };
        Ok([id_of(SOPS_DIR)?, id_of(CONFIG_FILE)?])
    }
}
