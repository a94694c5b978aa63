//! Opens the workbench, or prints a tour of the level where there is no display.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use demo::session::Session;
use demo::workbench::Workbench;
use eframe::egui::ViewportBuilder;
use tracing_subscriber::EnvFilter;

/// A playable workbench for the controller. RUST_LOG=controller_fsm=debug shows its trace.
#[derive(Parser)]
struct CommandLine {
    /// Print a scripted tour of the level instead of opening a window
    #[arg(long)]
    tour: bool,
    /// Animate the character with this Unity, Godot or TOML graph
    #[arg(long, value_name = "FILE", conflicts_with = "tour")]
    graph: Option<PathBuf>,
    /// Play with the tuning and the moves in this TOML file, and reload it when it changes
    #[arg(long, value_name = "FILE", conflicts_with = "tour")]
    controller: Option<PathBuf>,
}

fn main() -> ExitCode {
    let command_line = CommandLine::parse();
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::from_default_env())
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .without_time()
        .init();
    match run(command_line) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command_line: CommandLine) -> Result<(), Box<dyn Error>> {
    if !command_line.tour && has_display() {
        match open_window(&command_line) {
            Ok(()) => return Ok(()),
            Err(error) => eprintln!("No window could be opened: {error}"),
        }
    }
    if command_line.controller.is_some() {
        return Err("--controller needs a window; without one, use `anim-graph prove`".into());
    }
    if command_line.graph.is_some() {
        return Err("--graph needs a window; without one, use `anim-graph check`".into());
    }
    match write!(io::stdout(), "{}", demo::tour::Tour::play()?) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn open_window(command_line: &CommandLine) -> Result<(), Box<dyn Error>> {
    let mut workbench = Workbench::new(Session::new()?);
    workbench.set_spawner(|job| drop(std::thread::spawn(job)));
    if let Some(path) = &command_line.controller {
        workbench.open_character(path);
    }
    if let Some(path) = &command_line.graph {
        workbench.open_graph(path);
    }
    let viewport = ViewportBuilder::default()
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([1100.0, 620.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    Ok(eframe::run_native(
        "controller-fsm workbench",
        options,
        Box::new(|_| Ok(Box::new(workbench))),
    )?)
}
