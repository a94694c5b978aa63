//! The `anim-graph` command: a file for each subcommand.

mod check;
mod completions;
mod draw;
mod explain;
mod export;
mod fix;
mod init;
mod output;
mod prove;
mod replay;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand, ValueEnum};
use controller_fsm::{ConfigWithMoves, Controller};
use tracing_subscriber::EnvFilter;

use crate::check::Checker;
use crate::error::Error;
use crate::formats::toml::read_config_with_moves;

/// Derive, prove, draw and check the animation graph of a 2D platformer character.
#[derive(Parser)]
#[command(name = "anim-graph", version, after_help = EXIT_STATUS)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Exit status:
  0  nothing above a note
  1  errors, warnings, or a verdict other than `proved`
  2  bad usage, nothing to check, or a file that could not be read";

#[derive(Subcommand)]
enum Command {
    /// Prove that a file's graph always shows the right clip, or derive and prove the controller's own
    Prove(prove::Prove),
    /// Check Unity, Godot and TOML animation setups
    Check(check::Check),
    /// Write a file's guessed binding to anim-graph.toml, for you to correct
    Init(init::Init),
    /// Say what a rule finds, why it matters and how to mend it
    Explain(explain::Explain),
    /// Draw the controller's graph, or a file's with its findings marked
    Draw(draw::Draw),
    /// Write the derived graph for Unity, Godot or this crate's animator
    Export(export::Export),
    /// Run a trace on the real controller, and on a graph beside it
    Replay(replay::Replay),
    /// Print a script that completes this command in your shell
    Completions(completions::Completions),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Faults = 1,
    Trouble = 2,
}

#[derive(Clone, Copy, ValueEnum)]
enum TextOrJson {
    Human,
    Json,
}

#[derive(Args)]
struct ControllerOption {
    /// The controller's config and the game's own moves, in TOML. Any key may be left out
    #[arg(long, value_name = "FILE")]
    controller: Option<PathBuf>,
}

impl ControllerOption {
    fn given(&self) -> Result<Option<ConfigWithMoves>, Error> {
        self.controller.as_ref().map(read_config_with_moves).transpose()
    }

    fn read(&self) -> Result<ConfigWithMoves, Error> {
        Ok(self.given()?.unwrap_or_default())
    }

    fn controller(&self) -> Result<Controller, Error> {
        Ok(self.read()?.controller()?)
    }
}

#[derive(Args)]
struct CheckerOptions {
    #[command(flatten)]
    controller: ControllerOption,
    /// Settings to use instead of the nearest anim-graph.toml
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl CheckerOptions {
    fn checker(&self) -> Result<Checker, Error> {
        self.checker_with(self.controller.given()?)
    }

    /// `None` leaves the controller to the settings.
    fn checker_with(&self, controller: Option<ConfigWithMoves>) -> Result<Checker, Error> {
        let checker = self.settings.iter().fold(Checker::new(), Checker::with_settings);
        let Some(ConfigWithMoves { config, moves, .. }) = controller else { return Ok(checker) };
        Ok(checker.with_controller(config)?.with_moves(moves))
    }
}

/// Runs the command on this process's arguments.
pub fn run() -> ExitCode {
    let command = CommandLine::parse().command;
    if let Ok(filter) = EnvFilter::try_from_default_env() {
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(anstream::stderr).init();
    }
    let outcome = match command {
        Command::Prove(prove) => prove.run(),
        Command::Check(check) => check.run(),
        Command::Init(init) => init.run(),
        Command::Explain(explain) => explain.run(),
        Command::Export(export) => export.run(),
        Command::Draw(draw) => draw.run(),
        Command::Replay(replay) => replay.run(),
        Command::Completions(completions) => completions.run(),
    };
    let status = outcome.unwrap_or_else(|error| {
        tell(format_args!("error: {error}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}

/// A line on stderr. If even that is closed, there is no one left to tell.
fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
