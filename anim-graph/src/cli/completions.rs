use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::output::print;
use super::{CommandLine, Status};
use crate::error::Error;

#[derive(Args)]
pub(super) struct Completions {
    /// The shell. In bash, for one: source <(anim-graph completions bash)
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Status, Error> {
        // The generator panics if a write fails, so it is not given stdout.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CommandLine::command(), "anim-graph", &mut script);
        // For bash, clap_complete 4.6 spells a hyphen in two ways, and then matches no subcommand.
        let script = String::from_utf8_lossy(&script).replace("anim__subcmd__graph", "anim__graph");
        print(|out| out.write_all(script.as_bytes()))?;
        Ok(Status::Clean)
    }
}
