//! The library through its public API, and the command through its real binary.

mod animator;
mod command;
mod drawing;
mod own_format;
mod proof;
mod random_play;
mod replay;
mod wrapped;
