mod replay;
mod run;
mod test;
mod watch;

use super::{Outcome, Ui};
use crate::diagnostic::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Test(test::Args),
    Run(run::Args),
    Replay(replay::Args),
}

impl Command {
    pub fn run(self, ui: &mut Ui) -> Result<Outcome> {
        match self {
            Self::Test(args) => args.run(ui),
            Self::Run(args) => args.run(ui),
            Self::Replay(args) => args.run(ui),
        }
    }
}
