//! The level, the tour and the flag-based controller.

mod flag_faults;
mod level;
mod manual;
mod real_window;
mod tour;
mod workbench;
