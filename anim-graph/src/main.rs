//! The `anim-graph` command.

fn main() -> std::process::ExitCode {
    anim_graph::run_command_line()
}
