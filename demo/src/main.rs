//! Plays the level.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;

/// Plays a level with the controller. RUST_LOG=debug shows its trace.
#[derive(Parser)]
struct CommandLine {
    /// Print a scripted tour of the level
    #[arg(long)]
    tour: bool,
}

fn main() -> ExitCode {
    CommandLine::parse();
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::from_default_env())
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .without_time()
        .init();
    match print_tour() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn print_tour() -> Result<(), Box<dyn std::error::Error>> {
    match write!(io::stdout(), "{}", demo::tour::Tour::play()?) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
