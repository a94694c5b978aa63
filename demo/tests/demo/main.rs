//! The level, the workbench, the tour and the flag-based controller.

mod flag_faults;
mod gamepad;
mod level;
mod manual;
mod moves;
mod own_moves;
mod presets;
mod real_window;
mod tour;
mod window;
mod workbench;
