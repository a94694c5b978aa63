//! Reads a game's own moves from a TOML file.

use controller_fsm::{Config, ConfigWithMoves, Moves};
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;

/// Far more than the most moves that a controller takes.
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct MovesFile {
    /// In pixels.
    pub(crate) moves: Moves,
    /// The file also has tuning, which the node takes only from its properties.
    pub(crate) has_tuning: bool,
}

/// An empty path gives no moves. An error starts with the path.
pub(crate) fn read(path: &GString, scale: f32) -> Result<MovesFile, String> {
    if path.is_empty() {
        return Ok(MovesFile::default());
    }
    let text = read_text(path).map_err(|why| format!("{path}: {why}"))?;
    let file: ConfigWithMoves = toml::from_str(&text)
        .map_err(|error| format!("{path}{}: {}", line_of(&error, &text), error.message()))?;
    let moves = Moves::new(file.moves.iter().map(|own| own.clone().scaled(scale)))
        .map_err(|why| format!("{path}, with a moves_scale of {scale}: {why}"))?;
    Ok(MovesFile { moves, has_tuning: file.config != Config::default() })
}

fn read_text(path: &GString) -> Result<String, String> {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let why = godot::global::error_string(FileAccess::get_open_error().ord().into());
        return Err(format!("cannot be read ({why})"));
    };
    let length = file.get_length();
    if length > MAX_BYTES {
        return Err(format!("has {length} bytes, but the limit is {MAX_BYTES}"));
    }
    String::from_utf8(file.get_buffer(length as i64).to_vec())
        .map_err(|why| format!("must be saved as UTF-8 ({why})"))
}

fn line_of(error: &toml::de::Error, text: &str) -> String {
    // A fault in a move spans the whole list, and its message says which move is meant.
    match error.span().and_then(|span| text.get(..span.start)) {
        Some(before) if !error.message().starts_with("moves[") => {
            format!(":{}", before.matches('\n').count() + 1)
        }
        _ => String::new(),
    }
}
