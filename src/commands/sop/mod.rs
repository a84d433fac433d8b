mod lint;
mod list;
mod matching;
mod show;
mod sync;

use super::{Outcome, Ui};
use crate::diagnostic::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    List(list::Args),
    Show(show::Args),
    Lint(lint::Args),
    Sync(sync::Args),
    Match(matching::Args),
}

impl Command {
    pub fn run(self, ui: &mut Ui) -> Result<Outcome> {
        match self {
            Self::List(args) => args.run(ui),
            Self::Show(args) => args.run(ui),
            Self::Lint(args) => args.run(ui),
            Self::Sync(args) => args.run(ui),
            Self::Match(args) => args.run(ui),
        }
    }
}
