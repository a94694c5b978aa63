//! The library through its public API, and the command through its real binary.

mod animator;
mod article;
mod brute_force;
mod cases;
mod command;
mod corpus;
mod drawing;
mod graph_rules;
mod own_format;
mod player_rules;
mod project;
mod proof;
mod random_play;
mod replay;
mod reports;
mod settings;
mod sketch;
mod unity_files;
mod wrapped;
