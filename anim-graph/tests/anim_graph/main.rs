//! The library through its public API, and the command through its real binary.

mod animator;
mod brute_force;
mod cases;
mod character;
mod command;
mod corpus;
mod damage;
mod drawing;
mod examples;
mod exports;
mod frozen;
#[cfg(target_os = "linux")]
mod game_limits;
mod game_sketch;
mod godot_case;
mod godot_files;
mod godot_groups;
#[cfg(target_os = "linux")]
mod godot_limits;
mod godot_play;
mod godot_playback;
mod graph_rules;
mod help;
#[cfg(target_os = "linux")]
mod limits;
mod mess;
mod moves_proof;
mod one_door;
mod optional_moves;
mod outputs;
mod own_format;
mod own_move_graphs;
mod parked;
mod plain_statig;
mod player_rules;
mod project;
mod proof;
mod random_play;
mod real_godot;
mod real_godot_games;
mod replay;
mod reports;
mod saving;
mod scene;
mod settings;
mod sketch;
mod sprite_sheets;
mod unity_files;
mod unity_play;
mod unity_text;
mod whole_games;
mod wiring_rules;
mod wrapped;
