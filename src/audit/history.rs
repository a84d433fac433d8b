//! What git's history holds of ledgers and of SOPs' earlier texts.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use git2::{Odb, Oid, Sort};
use jiff::Timestamp;

use crate::diagnostic::{Diagnostic, Doing, Result};
use crate::registry::{Entry, Git, LEDGER_DIR, Record, Repo, SOPS_DIR, Snapshot, is_sop_path};
use crate::sop::{MAX_FILE_BYTES, Sop};

/// One content of one ledger, and the first commit of a walk that had it.
pub struct LedgerVersion {
    pub commit: Oid,
    blob: Oid,
}

/// For each SOP id, oldest first.
pub type LedgerVersions = BTreeMap<String, Vec<LedgerVersion>>;

/// The commits that lead to `tips` and not to `since`, oldest first, after `since` itself.
pub fn commits(
    git: &Git,
    tips: &[Oid],
    since: Option<Oid>,
    first_parent_only: bool,
) -> Result<Vec<Oid>> {
    let walk = || {
        let mut walk = git.repository.revwalk()?;
        walk.set_sorting(Sort::TOPOLOGICAL | Sort::REVERSE)?;
        if first_parent_only {
            walk.simplify_first_parent()?;
        }
        tips.iter().try_for_each(|&tip| walk.push(tip))?;
        since.map_or(Ok(()), |since| walk.hide(since))?;
        since.map(Ok).into_iter().chain(walk).collect::<Result<Vec<_>, _>>()
    };
    walk().doing("read the history")
}

/// HEAD, and whatever is being merged or picked into it.
pub fn tips(git: &Git) -> Result<Vec<Oid>> {
    let incoming = git.operation().and_then(|operation| operation.incoming);
    Ok(git.head()?.map(|head| head.id()).into_iter().chain(incoming).collect())
}

/// Every content that a ledger has in `commits`.
///
/// The folder of ledgers has an entry for each SOP, and nearly every commit changes one. So trees are
/// compared as bytes with the last one seen, which costs far less than having libgit2 parse them.
pub fn ledger_versions(git: &Git, commits: &[Oid]) -> Result<LedgerVersions> {
    let mut versions = LedgerVersions::new();
    let mut walk = || {
        let (objects, folder) = (git.repository.odb()?, git.path_of(LEDGER_DIR));
        let (mut last_id, mut last) = (None, Vec::new());
        for &commit in commits {
            let id = subtree(&objects, git.repository.find_commit(commit)?.tree_id(), &folder)?;
            let Some(id) = id.filter(|&id| Some(id) != last_id) else { continue };
            let tree = objects.read(id)?;
            let mut old = entries(&last, id).peekable();
            for entry in entries(tree.data(), id) {
                if old.next_if_eq(&entry).is_some() {
                    continue;
                }
                while old.next_if(|old| old.name < entry.name).is_some() {}
                let is_unchanged = old.next_if(|old| old.name == entry.name) == Some(entry);
                if let Some(sop_id) = str::from_utf8(entry.name)
                    .ok()
                    .and_then(|name| name.strip_suffix(".jsonl"))
                    .filter(|_| !is_unchanged)
                {
                    versions
                        .entry(sop_id.to_owned())
                        .or_default()
                        .push(LedgerVersion { commit, blob: Oid::from_bytes(entry.id)? });
                }
            }
            drop(old);
            tree.data().clone_into(&mut last);
            last_id = Some(id);
        }
        Ok::<_, git2::Error>(())
    };
    walk().doing("read the history").map_err(|error| {
        error.with_help("in a partial clone, get it all with `git fetch --refetch --no-filter`")
    })?;
    Ok(versions)
}

#[derive(Clone, Copy, PartialEq)]
struct TreeEntry<'a> {
    name: &'a [u8],
    id: &'a [u8],
}

/// A tree object is a run of `MODE NAME\0ID`, with ids as long as its own.
fn entries(mut tree: &[u8], own_id: Oid) -> impl Iterator<Item = TreeEntry<'_>> {
    let id_length = own_id.as_bytes().len();
    std::iter::from_fn(move || {
        let (head, rest) = tree.split_at(memchr::memchr(0, tree)?);
        let id;
        (id, tree) = rest.get(1..)?.split_at_checked(id_length)?;
        Some(TreeEntry { name: head.splitn(2, |&byte| byte == b' ').nth(1)?, id })
    })
}

fn subtree(objects: &Odb<'_>, mut id: Oid, path: &str) -> Result<Option<Oid>, git2::Error> {
    for name in path.split('/') {
        let tree = objects.read(id)?;
        let found = entries(tree.data(), id).find(|entry| entry.name == name.as_bytes());
        let Some(entry) = found.filter(|_| tree.kind() == git2::ObjectType::Tree) else {
            return Ok(None);
        };
        id = Oid::from_bytes(entry.id)?;
    }
    Ok(Some(id))
}

impl LedgerVersion {
    pub fn text(&self, git: &Git) -> Result<String> {
        Ok(String::from_utf8_lossy(
            git.repository.find_blob(self.blob).doing("read a ledger from the history")?.content(),
        )
        .into_owned())
    }
}

/// The `migrationHash` of a ledger's line, without the cost of parsing it.
pub fn hash_in(line: &str) -> Option<&str> {
    line.rsplit_once("\"migrationHash\"")?.1.split('"').nth(1)
}

/// The SOP as `record` froze it: its file if that is unchanged, and else from the history.
pub fn text_of(repo: &Repo, entry: &Entry, record: &Record) -> Result<Arc<Sop>> {
    if let Some(sop) = entry.files().find(|sop| record.describes(sop)) {
        return Ok(Arc::clone(sop));
    }
    let git = repo.require_git()?;
    let versions = ledger_versions(&git, &commits(&git, &tips(&git)?, None, false)?)?;
    // A move commits the ledger with the file, so only those commits need a look.
    for version in versions.get(&*entry.id).into_iter().flatten().rev() {
        if !version.text(&git)?.contains(&record.content_hash) {
            continue;
        }
        let snapshot = Snapshot::Commit(Rc::clone(&git), version.commit);
        let mut files = snapshot.files(SOPS_DIR)?;
        files.sort_by_key(|file| entry.files().all(|sop| sop.path() != file.path));
        let sources = files
            .iter()
            .filter(|file| is_sop_path(&file.path))
            .filter_map(|file| file.source(MAX_FILE_BYTES).ok());
        let mut sops = sources
            .filter(|source| source.text.contains(&*entry.id))
            .filter_map(|source| Sop::parse(source).ok());
        if let Some(sop) = sops.find(|sop| record.describes(sop)) {
            return Ok(Arc::new(sop));
        }
    }
    let help = if git.repository.is_shallow() {
        "run `git fetch --unshallow`"
    } else {
        "a squash merge keeps only a branch's last version"
    };
    Err(Diagnostic::new(format!(
        "this history does not hold the text of {} {}",
        entry.id, record.version
    ))
    .with_help(help))
}

/// Whether HEAD has this file as it now reads.
pub fn is_committed(repo: &Repo, sop: &Sop) -> bool {
    let committed = || {
        Snapshot::at_revision(repo, "HEAD")
            .ok()?
            .file(sop.path())
            .ok()??
            .source(MAX_FILE_BYTES)
            .ok()
    };
    committed().is_some_and(|source| source.text.lines().eq(sop.source.text.lines()))
}

/// The commit that this branch was at, at `time`. `None` is before its first.
pub fn commit_at(git: &Git, time: Timestamp) -> Result<Option<Oid>> {
    let mut commits = std::iter::successors(git.head()?, |commit| commit.parent(0).ok());
    match commits.find(|commit| commit.time().seconds() <= time.as_second()) {
        None if git.repository.is_shallow() => {
            Err(Diagnostic::new(format!("this shallow clone does not reach back to {time}"))
                .with_help("run `git fetch --unshallow`"))
        }
        commit => Ok(commit.map(|commit| commit.id())),
    }
}
