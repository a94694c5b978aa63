//! A Godot 4 addon whose node, `PlatformerBody2D`, is a `CharacterBody2D` that `controller-fsm` drives.
//!
//! It has no Rust API. The manual is the repository's `docs/godot.md`.

mod animation;
mod export;
mod input;
mod motion;
mod moves_file;
mod node;
mod overlay;
mod saved;
mod units;

#[expect(unsafe_code, reason = "the `godot` crate requires it of every entry point")]
mod entry {
    use godot::init::{ExtensionLibrary, gdextension};

    struct Addon;

    // SAFETY: the addon has no other unsafe code, and starts no thread.
    #[gdextension(entry_symbol = controller_fsm_init)]
    unsafe impl ExtensionLibrary for Addon {}
}
