mod decisions;

use super::{Outcome, Ui};
use crate::diagnostic::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Decisions(decisions::Args),
}

impl Command {
    pub fn run(self, ui: &mut Ui) -> Result<Outcome> {
        match self {
            Self::Decisions(args) => args.run(ui),
        }
    }
}
