//! Makes moves, one process at a time and each as exactly one commit.

use std::collections::BTreeSet;
use std::fs::File;
use std::rc::Rc;

use jiff::Timestamp;

use super::journal::{self, Journal};
use super::{Grounds, Move};
use crate::diagnostic::{Diagnostic, Doing, Result};
use crate::registry::{Config, Git, Registry, Repo, Snapshot};
use crate::source::write_file;
use crate::testing::Suite;

/// Set while a move commits. Its gates have just run, and nothing may stop an emergency move,
/// so `intutic check --staged` then stands aside.
pub const MOVE_VARIABLE: &str = "INTUTIC_MOVE";

pub struct Session<'a> {
    pub repo: &'a Repo,
    pub git: Rc<Git>,
    /// The work tree, as it was once the lock was held. A mistake in the config is left for the
    /// gates to report, so that it cannot stop an emergency move.
    pub registry: Registry,
    pub suite: Suite,
    /// What became of an earlier move that was cut short.
    pub recovered: Option<String>,
    lock: File,
}

impl<'a> Session<'a> {
    /// Waits for any other move, and ends one that was cut short.
    pub fn open(repo: &'a Repo) -> Result<Self> {
        let git = repo.require_git()?;
        let lock = lock_file(&git)
            .and_then(|lock| lock.lock().map(|()| lock))
            .doing("lock the repository")?;
        let recovered = Journal::load(&git)?.map(|journal| {
            let outcome = if journal.settle(&git)? { "had been committed" } else { "is undone" };
            Ok(format!("The interrupted move \"{}\" {outcome}.", journal.subject))
        });
        let (recovered, snapshot) = (recovered.transpose()?, Snapshot::work_tree(repo));
        Ok(Self {
            repo,
            registry: Registry {
                config: Config::load(&snapshot).unwrap_or_default(),
                ..Registry::load_sops(&snapshot)?
            },
            suite: Suite::all(&snapshot)?,
            git,
            recovered,
            lock,
        })
    }

    /// A move that was cut short, as opposed to one that is being made.
    pub fn interrupted(git: &Git) -> Option<Diagnostic> {
        let journal = Journal::load(git).ok()??;
        lock_file(git).ok()?.try_lock().ok()?;
        let problem = Diagnostic::new(format!("the move \"{}\" was interrupted", journal.subject));
        Some(
            problem
                .with_code("interrupted")
                .with_help("run `intutic sop resolve` to finish or undo it"),
        )
    }

    pub fn grounds(&self, tickets: &[String], reason: Option<&str>) -> Result<Grounds> {
        let identity = Git::output(self.git.command().args([
            "-c",
            "user.useConfigOnly=true",
            "var",
            "GIT_AUTHOR_IDENT",
        ]))
        .map_err(|_| {
            Diagnostic::new("git has no identity to record as the actor")
                .with_help("run `git config user.name NAME` and `git config user.email ADDRESS`")
        })?;
        let identity = String::from_utf8_lossy(&identity);
        Ok(Grounds {
            actor: identity.split_inclusive('>').next().unwrap_or_default().to_owned(),
            at: Timestamp::from_second(Timestamp::now().as_second()).doing("read the clock")?,
            tickets: tickets
                .iter()
                .map(|ticket| ticket.trim().to_owned())
                .filter(|ticket| !ticket.is_empty())
                .collect(),
            reason: reason.map(str::to_owned),
        })
    }

    /// Returns the files in which text was set aside. If it fails, all is as it was.
    pub fn commit(&self, planned: &Move) -> Result<Vec<String>> {
        if let Some(operation) = self.git.operation() {
            return Err(Diagnostic::new(format!(
                "a {} is under way, and a move needs a commit of its own",
                operation.name
            ))
            .with_help(format!("end it with `{}`, or abort it", operation.next_command())));
        }
        let (mut files, set_aside) = (self.written(planned)?, self.set_aside(planned));
        let mut paths: BTreeSet<String> = files.iter().map(|file| file.path.clone()).collect();
        paths.extend(self.companions(planned)?.iter().map(|path| self.git.path_of(path)));
        let tracked = self.git.tracked(&paths)?;
        // Git refuses a path that neither it nor the work tree knows.
        let is_removed =
            |path: &String| files.iter().any(|file| file.path == *path && file.after.is_none());
        paths.retain(|path| {
            !is_removed(path) || tracked.contains(path) || self.git.is_in_head(path)
        });
        let will_exist = |path: &String| {
            files.iter().any(|file| file.path == *path && file.after.is_some())
                || self.git.top.join(path).exists()
        };
        let new_in_index = paths
            .iter()
            .filter(|path| !tracked.contains(*path) && !is_removed(path) && will_exist(path))
            .cloned()
            .collect();

        let names = set_aside.iter().map(|file| file.path.clone()).collect();
        // What is set aside is written before what it saves is overwritten.
        files.splice(0..0, set_aside);
        let head = self.git.head()?.map(|head| head.id().to_string());
        let journal = Journal {
            subject: planned.subject.clone(),
            message: planned.message(),
            head,
            files,
            new_in_index,
        };
        match journal.apply(&self.git).and_then(|()| self.run_commit(&journal, &paths)) {
            Ok(()) => Journal::remove(&self.git)?,
            Err(_) if journal.settle(&self.git)? => {}
            Err(cause) => {
                return Err(Diagnostic::new(format!(
                    "git did not commit \"{}\":\n{}",
                    planned.subject, cause.message
                ))
                .with_help("nothing was changed: mend that, and run the command again"));
            }
        }
        Ok(names)
    }

    /// For a move that is to be part of the merge or rebase that is under way.
    pub fn stage(&self, planned: &Move) -> Result<Vec<String>> {
        let (files, set_aside) = (self.written(planned)?, self.set_aside(planned));
        set_aside.iter().chain(&files).try_for_each(|file| {
            journal::set(&self.git.top.join(&file.path), file.after.as_deref())
        })?;
        Git::output(
            self.git
                .command()
                .args(["update-index", "--add", "--remove", "--"])
                .args(files.iter().map(|file| &file.path)),
        )?;
        Ok(set_aside.into_iter().map(|file| file.path).collect())
    }

    fn run_commit(&self, journal: &Journal, paths: &BTreeSet<String>) -> Result<()> {
        // Git holds the lock too, so that it stays held if this process is killed first.
        let lock = || self.lock.try_clone().doing("share the lock");
        if !journal.new_in_index.is_empty() {
            Git::output(
                self.git
                    .command()
                    .stdin(lock()?)
                    .args(["add", "--force", "--intent-to-add", "--"])
                    .args(&journal.new_in_index),
            )?;
        }
        let message = self.git.own_folder().join("message");
        write_file(&message, journal.message.as_bytes())?;
        // `--literal-pathspecs` would be passed on to the user's hooks.
        let mut commit = std::process::Command::new("git");
        commit.current_dir(&self.git.top).stdin(lock()?).env(MOVE_VARIABLE, "1");
        commit
            .args([
                "commit",
                "--quiet",
                "--only",
                "--allow-empty",
                "--cleanup=whitespace",
                "--file",
            ])
            .arg(message)
            .arg("--");
        Git::output(commit.args(paths.iter().map(|path| format!(":(literal){path}")))).map(drop)
    }
}

fn lock_file(git: &Git) -> std::io::Result<File> {
    std::fs::create_dir_all(git.own_folder())?;
    File::options().read(true).append(true).create(true).open(git.own_folder().join("lock"))
}
